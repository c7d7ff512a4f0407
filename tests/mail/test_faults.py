"""Each fault of the account or the line gives status 2 and the remedy."""

import socket

import keyring.backends.fail
import pytest
from click.testing import CliRunner

from italianwars.cli import app
from tests.mail import servers
from tests.mail.postal import MILAN, ORDERS, letter

BOTH = pytest.mark.parametrize("verb", ["fetch", "send"])


def both_at(club, port):
    return club.account(imap=f"{servers.HOST}:{port}", smtp=f"{servers.HOST}:{port}")


@pytest.mark.parametrize("verb", ["fetch", "send", "watch"])
def test_no_section_no_password_and_a_wrong_password(club, verb, monkeypatch):
    monkeypatch.setenv("ITALIANWARS_MAIL_PASSWORD", "wrong-horse")
    said = club.mail(verb, expect=2)
    assert "refused the password" in said
    assert "wrong-horse" not in said
    monkeypatch.delenv("ITALIANWARS_MAIL_PASSWORD")
    assert "no password is kept" in club.mail(verb, expect=2)
    assert "no [mail] section" in club.change(mail=None).mail(verb, expect=2)


@BOTH
def test_an_untrusted_certificate_is_given_nothing(club, verb):
    assert "certificate is not trusted" in club.account(ca_file="").mail(verb, expect=2)
    assert "ca_file 'lost.pem' is missing" in club.account(ca_file="lost.pem").mail(verb, expect=2)
    assert club.smtp.logins == 0


def test_a_server_with_no_encryption_is_not_given_the_password(club, certificates):
    with servers.smtp(certificates, "none") as plain:
        assert "offers no encryption" in both_at(club, plain.port).mail("send", expect=2)
    assert plain.logins == 0


def test_the_ports_of_tls_are_encrypted_from_the_start(club, certificates, monkeypatch):
    with servers.smtp(certificates, "tls") as server:
        monkeypatch.setattr("italianwars.mail.servers.TLS_PORTS", (club.imap.tls_port, server.port))
        both_at(club, server.port).account(imap=f"{servers.HOST}:{club.imap.tls_port}")
        assert "13 mails sent" in club.mail("send")
        assert "1 new mail" in club.receive(letter(MILAN, ORDERS)).mail("fetch")
        assert "not trusted" in club.account(ca_file="").mail("fetch", expect=2)
        assert "not trusted" in club.mail("send", expect=2)


@BOTH
def test_a_closed_port_and_a_silent_server(club, verb, monkeypatch):
    monkeypatch.setattr("italianwars.mail.servers.TIME_LIMIT", 0.2)
    with socket.socket() as own:
        own.bind((servers.HOST, 0))
        assert "Nothing is lost" in both_at(club, own.getsockname()[1]).mail(verb, expect=2)
        own.listen()
        assert "did not answer in 0.2 seconds" in club.mail(verb, expect=2)


def test_a_missing_folder_names_those_that_there_are(club):
    assert "no folder 'Wars'. Choose from: INBOX." in club.account(folder="Wars").mail(
        "fetch", expect=2
    )


def test_the_password_is_tried_and_then_kept_in_the_systems_store(club, store, monkeypatch):
    def give(password):
        return CliRunner().invoke(app, ["mail", str(club.root), "password"], input=f"{password}\n")

    monkeypatch.delenv("ITALIANWARS_MAIL_PASSWORD")
    assert "only plain letters" in give("pässword").output
    assert not store.kept
    assert servers.PASSWORD not in give(servers.PASSWORD).output
    assert "No new mail" in club.mail("fetch")
    monkeypatch.setattr(keyring.core, "_keyring_backend", keyring.backends.fail.Keyring())
    assert "set the variable ITALIANWARS_MAIL_PASSWORD" in give(servers.PASSWORD).output


def test_a_line_that_drops_in_a_fetch_loses_nothing(club):
    port, mails = club.imap.starttls_port, [letter(MILAN, ORDERS + "#\n" * 5000) for _ in range(3)]
    with servers.frayed_line(port, 30_000) as frayed:
        assert "Nothing is lost" in club.account(imap=frayed).receive(*mails).mail(
            "fetch", expect=2
        )
    assert len(club.fetched()) == 1
    club.account(imap=f"{servers.HOST}:{port}").mail("fetch")
    assert len(club.fetched()) == 3
