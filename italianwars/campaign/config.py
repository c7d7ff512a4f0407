"""campaign.toml: the format, the name, the settings, the players and the GM's mailbox."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal, TypeVar
from zoneinfo import ZoneInfo, available_timezones

import msgspec
import tomli_w
from msgspec import Struct
from msgspec.structs import asdict, replace

from italianwars.campaign.addresses import address_fault, addresses_in
from italianwars.campaign.files import CONFIG
from italianwars.campaign.mail_account import MailAccount, read_account
from italianwars.campaign.settings import FIXED, MEANINGS, allowed, read_settings
from italianwars.campaign.spelling import spelt_as, suggestion, unknown
from italianwars.core.settings import Settings
from italianwars.errors import InputError, Problem
from italianwars.game_data.text import read_text
from italianwars.notation.headings import power_named

FORMAT = 1
STYLES = ("automa", "caretaker")
ADDRESS_REMEDY = "Write it as name@example.org, with a comma between two."
_SITE = re.compile(r"(https://[^/#?\s]+|http://(127\.0\.0\.1|localhost)(:\d+)?)(/[^#?\s]*)?")

Section = TypeVar("Section", bound=Struct)
Value = TypeVar("Value")


class Person(Struct, frozen=True):
    """`email` is as it was typed, and may hold several addresses."""

    name: str = ""
    email: str = ""

    @property
    def addresses(self) -> tuple[str, ...]:
        return addresses_in(self.email)


class GameMaster(Person, frozen=True):
    """`site` is the web address at which the players' pages are published."""

    site: str = ""


class Player(Person, frozen=True):
    """`automa` is the style of the stand-in who plays when no Return is sent."""

    automa: Literal["automa", "caretaker"] | None = None


class Config(Struct, frozen=True, kw_only=True):
    """With no `time_zone`, times are by this computer's clock."""

    name: str = "The Great Italian Wars"
    time_zone: str = ""
    settings: Settings = Settings()
    gm: Person = GameMaster()
    players: dict[str, Player] = {}
    mail: MailAccount | None = None
    page_keys: dict[str, str] = {}  # kept in a file of their own

    @property
    def site(self) -> str:
        return self.gm.site if isinstance(self.gm, GameMaster) else ""

    @property
    def zone(self) -> ZoneInfo | None:
        return ZoneInfo(self.time_zone) if self.time_zone else None

    @property
    def address_faults(self) -> list[Problem]:
        """Addresses that are not used. They stop no turn, which can be played without mail."""
        people = {"gm": self.gm} | {f"players.{x}": each for x, each in self.players.items()}
        return [
            Problem(f"{CONFIG}, [{section}]", fault, ADDRESS_REMEDY)
            for section, person in people.items()
            if (fault := address_fault(person.email))
        ]

    @property
    def addresses(self) -> dict[str, str]:
        return {power: player.email for power, player in self.players.items()}

    @property
    def stand_ins(self) -> dict[str, str]:
        """The style for each power that nobody plays."""
        return {power: player.automa for power, player in self.players.items() if player.automa}


def read_toml(path: Path) -> dict[str, object]:
    text = read_text(path)
    try:
        with suppress(tomllib.TOMLDecodeError):
            return tomllib.loads(text)
        return tomllib.loads(re.sub("[“”„]", '"', text))  # as some editors curl them
    except (ValueError, RecursionError) as fault:
        remedy = 'Write each line as key = "text", with plain double quotes, and each key once.'
        raise InputError(Problem(path.name, f"it cannot be read: {fault}.", remedy)) from None


def read_config(path: Path) -> Config:
    return config_from(read_toml(path))


def config_from(document: Mapping[str, object]) -> Config:
    check_format(document.get("format"), CONFIG)
    parts = _known(document, ("format", *Config.__struct_fields__), CONFIG)
    players = _section(parts.get("players", {}), "players")
    return Config(
        name=str(parts.get("name", Config().name)),
        time_zone=read_time_zone(str(parts.get("time_zone", "")), CONFIG),
        settings=read_settings(_section(parts.get("settings", {}), "settings"), CONFIG),
        gm=_person(parts.get("gm", {}), GameMaster, "gm"),
        players={power: _person(players[power], Player, f"players.{power}") for power in players},
        mail=_account(parts["mail"]) if "mail" in parts else None,
    )


def read_time_zone(typed: str, place: str) -> str:
    if not typed.strip():
        return ""
    with suppress(LookupError, ValueError, OSError):  # listing the zones is slow
        return ZoneInfo(typed).key
    zones = sorted(available_timezones())
    cities = {zone.rpartition("/")[2]: zone for zone in zones}
    if zone := spelt_as(typed, zones) or cities.get(spelt_as(typed, cities) or ""):
        return zone
    remedy = f"{suggestion(typed, zones)}Write one such as Europe/Rome or America/Chicago."
    raise InputError(Problem(place, f"there is no time zone '{typed}'.", remedy))


def check_site(typed: str, place: str) -> None:
    """A page's key follows the address after a #, and a browser decrypts only on a secure site."""
    if not _SITE.fullmatch(typed):
        remedy = "Write it as https://example.org/club, with no # or ? in it."
        raise InputError(Problem(place, f"'{typed}' will not do as the site.", remedy))


def check_format(version: object, place: str) -> None:
    if not isinstance(version, int) or version < 1:
        remedy = f"Put the line 'format = {FORMAT}' at the top."
        raise InputError(Problem(place, "it does not say which format it is in.", remedy))
    if version > FORMAT:
        what = f"this is in format {version}, newer than the format {FORMAT} of this release."
        raise InputError(Problem(place, what, "Upgrade italianwars to open it."))


def seated(config: Config, powers: Iterable[str]) -> Config:
    """The same, with each player under the tables' spelling of the power.

    A blank section under another name, such as one left from another board, is dropped.
    """
    powers = list(powers)
    listed = {key: x for key, x in config.players.items() if key in powers or x != Player()}
    named = {power_named(key, powers) or key: each for key, each in listed.items()}
    place = f"{CONFIG}, [players]"
    if len(named) < len(listed):
        raise InputError(Problem(place, "a power is listed twice.", "Keep one section for each."))
    players = _known(named, powers, place, "power")
    return replace(config, players=players)


def config_text(config: Config) -> str:
    """The file, with a comment on everything that a GM may edit."""
    lines = [
        "# Edit this file in any text editor. Text goes in plain double quotes.",
        f"format = {FORMAT}  # of this folder: leave it as it is",
        _toml("name", config.name).rstrip(),
        '# Of deadlines, such as "Europe/Rome". With none, they are by this computer\'s clock.',
        _toml("time_zone", config.time_zone),
        "[settings]",
    ]
    for key, value in asdict(config.settings).items():
        fixed = " Fixed once a turn is sealed." * (key in FIXED)
        meaning = f"# {MEANINGS[key]}{fixed}\n" if key in MEANINGS else ""
        line = _toml(key, "none" if value is None else value)
        lines += [f"{meaning}# Write {allowed(key)}.", line]
    players = {
        power: {key: x for key, x in asdict(player).items() if x is not None}
        for power, player in config.players.items()
    }
    lines += [
        "# The game master, from whom the mail drafts come. If you put what 'italianwars publish'",
        "# writes on the web, give that address as the site: each player's mail then has his link.",
        _toml("gm", config.gm),
        '# For a power that nobody plays, add the line automa = "automa",',
        '# or automa = "caretaker" for a stand-in who only defends.',
        '# A player may have several addresses: email = "a@example.org, b@example.org".',
        _toml("players", players),
    ]
    if config.mail:
        lines += ["# Your mailbox. Its password is never kept here.", _toml("mail", config.mail)]
    return "\n".join(lines)


def _toml(key: str, value: object) -> str:
    return tomli_w.dumps({key: msgspec.to_builtins(value)})


def _section(value: object, name: str) -> dict[str, object]:
    if not isinstance(value, dict):
        remedy = f"Write [{name}] on a line of its own, with its keys below."
        raise InputError(Problem(CONFIG, f"{name} must be a section.", remedy))
    return value


def _known(
    table: Mapping[str, Value], names: Iterable[str], place: str, noun: str = "key"
) -> dict[str, Value]:
    found, problems = {}, []
    for key, value in table.items():
        if name := spelt_as(key, names):
            found[name] = value
        elif spelt_as(key, Settings.__struct_fields__):
            problems.append(Problem(place, f"{key} is a setting.", "Move it under [settings]."))
        else:
            problems.append(unknown(place, noun, key, names))
    if problems:
        raise InputError(*problems)
    return found


def _account(table: object) -> MailAccount:
    place, section = f"{CONFIG}, [mail]", _section(table, "mail")
    if any(spelt_as(key, ["password"]) for key in section):
        remedy = "Take the line out, and give the password on the Desk, which keeps it safe."
        raise InputError(Problem(place, "a password must not be kept in this file.", remedy))
    return read_account(_known(section, MailAccount.__struct_fields__, place), place)


def _person(table: object, kind: type[Section], section: str) -> Section:
    place = f"{CONFIG}, [{section}]"
    known = _known(_section(table, section), kind.__struct_fields__, place)
    texts = {k: ", ".join(map(str, x)) if isinstance(x, list) else str(x) for k, x in known.items()}
    values = {key: " ".join(text.split()) for key, text in texts.items()}
    if values.get("site"):
        check_site(values["site"], place)
    style = values.pop("automa", "").casefold()
    if style not in ("", "false", "no", "none"):
        values["automa"] = STYLES[0] if style in ("true", "yes") else style
        if values["automa"] not in STYLES:
            raise InputError(unknown(place, "style of automa", style, STYLES))
    return msgspec.convert(values, kind)
