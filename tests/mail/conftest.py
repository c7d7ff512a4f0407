"""The servers, and a campaign whose papers are quick to make."""

import os
import shutil

import keyring
import pytest
from keyring.backend import KeyringBackend
from msgspec.structs import replace

from italianwars.campaign.create import create
from italianwars.campaign.notices import Notices
from italianwars.core.settings import Settings
from italianwars.core.units import AUTONOMOUS
from italianwars.papers import edition
from italianwars.runner import post
from tests.mail import servers
from tests.mail.postal import Postal
from tests.papers.press import CONFIG, sketch

QUIET = replace(
    CONFIG,
    players={x: y for x, y in CONFIG.players.items() if x != AUTONOMOUS},
    settings=Settings(famine=False, plague=False, cards=False),
)


class MemoryKeyring(KeyringBackend):
    priority = 1

    def __init__(self):
        self.kept = {}

    def get_password(self, service, username):
        return self.kept.get((service, username))

    def set_password(self, service, username, password):
        self.kept[service, username] = password


@pytest.fixture(autouse=True)
def store(monkeypatch):
    """No test may touch the system's own store of passwords."""
    monkeypatch.setattr(keyring.core, "_keyring_backend", MemoryKeyring())
    return keyring.get_keyring()


@pytest.fixture(scope="session")
def certificates():
    return servers.Certificates()


@pytest.fixture(scope="session")
def imap(certificates):
    if not servers.DOVECOT:
        stop = pytest.fail if os.environ.get("CI", "").lower() == "true" else pytest.skip
        stop("The mail tests need Dovecot, from the package dovecot-imapd.")
    with servers.dovecot(certificates) as server:
        yield server


@pytest.fixture
def smtp(certificates):
    with servers.smtp(certificates) as server:
        yield server


@pytest.fixture(scope="session")
def new_campaign(tmp_path_factory):
    folder = create(tmp_path_factory.mktemp("mail") / "club", QUIET, 1)
    shutil.rmtree(folder.map)
    return folder.root


@pytest.fixture
def club(new_campaign, imap, smtp, tmp_path, monkeypatch):
    """In Spring 1494, with nothing sent. Its PDFs, workbooks and map are only sketched."""
    monkeypatch.setenv("ITALIANWARS_MAIL_PASSWORD", servers.PASSWORD)
    monkeypatch.setattr(post, "draw_turn_map", lambda scene, folder: sketch(scene))
    monkeypatch.setattr(edition, "pdf", lambda paper, *picture, **size: repr(paper).encode())
    monkeypatch.setattr(edition, "page", lambda *content: b"<p>")
    monkeypatch.setattr(edition, "return_workbook", lambda blank: b"PK")
    return Postal(shutil.copytree(new_campaign, tmp_path / "club")).connect(imap, smtp)


@pytest.fixture
def begun(club):
    """With the opening's mails sent, and the server's count begun afresh."""
    club.mail("send")
    club.opening = {address: mail for address, mail in club.smtp.got if "Return" in mail["Subject"]}
    club.smtp.got.clear()
    return club


@pytest.fixture
def give_notice(monkeypatch):
    """Stands for the lines of gm.txt that give a deadline and announcements."""

    def give(deadline=None, *announcements):
        given = Notices(deadline, announcements)
        monkeypatch.setattr("italianwars.campaign.notices.notices_in", lambda gm, zone: given)

    return give
