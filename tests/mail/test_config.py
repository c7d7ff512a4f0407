"""Addresses, the time zone and the [mail] section, as a GM types them."""

import tomllib

import pytest

from italianwars.campaign.addresses import powers_of
from italianwars.campaign.config import config_from, config_text
from italianwars.errors import InputError

DAVE, WORK = "milan@example.org", "dave@work.example"
ACCOUNT = (
    '[mail]\nuser = "gm@example.org"\nimap = "imap.example.org"\nsmtp = "smtp.example.org:587"\n'
)


def read(text):
    return config_from(tomllib.loads(f"format = 1\n{text}"))


def milan(email):
    return read(f"[players.Milan]\nemail = {email}\n[players.Venice]\nemail = 'v@example.org'")


@pytest.mark.parametrize(
    ("typed", "addresses"),
    [
        (f"'Dave <{DAVE}>'", [DAVE]),
        (f"'\"Smith, Dave\" <{DAVE}>'", [DAVE]),
        (f"'Smith, Dave J. <{DAVE}>'", [DAVE]),
        (f"'Dave {DAVE}'", [DAVE]),
        (f"'mailto:{DAVE}'", [DAVE]),
        (f"'{DAVE}.'", [DAVE]),
        (f"'{DAVE} (not v@example.org)'", [DAVE]),
        (f"'\"v@example.org\" <{DAVE}>'", [DAVE]),
        (f"'v@example.org <{DAVE}>'", [DAVE]),
        (f"'{DAVE}, {WORK}'", [DAVE, WORK]),
        (f"'{DAVE}; Dave <{WORK}>;'", [DAVE, WORK]),
        (f"'{DAVE} or {WORK}'", [DAVE, WORK]),
        (f"'{DAVE}/{WORK}'", [DAVE, WORK]),
        (f"['{DAVE}', 'Dave <{WORK}>']", [DAVE, WORK]),
        ("'o’neil@example.org'", ["o’neil@example.org"]),
        ("'josé.p@example.org'", ["josé.p@example.org"]),
        ("'a=b#c@münchen.example'", ["a=b#c@münchen.example"]),
    ],
)
def test_every_spelling_gives_the_player_his_own_power_and_no_other(typed, addresses):
    config = milan(typed)
    assert list(config.players["Milan"].addresses) == addresses
    assert not config.address_faults
    assert all(powers_of(x.upper(), config.addresses) == ["Milan"] for x in addresses)
    assert powers_of("v@example.org", config.addresses) == ["Venice"]


def test_a_mailbox_is_known_as_mail_programs_spell_it():
    addresses = milan("'o’neil@münchen.example'").addresses
    assert powers_of("O'Neil@xn--mnchen-3ya.example", addresses) == ["Milan"]
    assert powers_of("neil@münchen.example", addresses) == []


@pytest.mark.parametrize("typed", ["ask Bob", "dave@", "a@b@example.org", "a..b@example.org"])
def test_what_is_no_address_is_named_and_the_campaign_still_opens(typed):
    config = milan(repr(typed))
    assert config.players["Milan"].addresses == ()
    (fault,) = config.address_faults
    assert f"[players.Milan]: '{typed}' is no e-mail address." in str(fault)


def test_the_mail_section_and_the_zone_are_saved_as_they_were_read():
    config = read(f"time_zone = 'new york'\n{ACCOUNT}run_turns = true")
    assert config.time_zone == "America/New_York"
    assert config.mail.imap_server == ("imap.example.org", 993)
    assert config.mail.smtp_server == ("smtp.example.org", 587)
    assert config_from(tomllib.loads(config_text(config))) == config


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("time_zone = 'Europe/Rom'", "Did you mean Europe/Rome?"),
        ("time_zone = '../etc'", "there is no time zone"),
        ("[mail]\nuser = 'gm'", "imap is missing"),
        (ACCOUNT.replace(":587", ":many"), "smtp cannot be 'smtp.example.org:many'"),
        (ACCOUNT.replace('"imap.', '"imaps://imap.'), "imap cannot be"),
        (ACCOUNT + "run_turns = 'maybe'", "run_turns = true"),
        (ACCOUNT + "foldr = 'Wars'", "Did you mean folder?"),
        (ACCOUNT + "password = 'hunter2'", "must not be kept in this file"),
    ],
)
def test_a_slip_is_refused_with_the_remedy(text, said):
    with pytest.raises(InputError) as refusal:
        read(text)
    assert said in str(refusal.value)
    assert "hunter2" not in str(refusal.value)
