"""Kills and a full disk at every change to the file system, and two runs at once."""

import builtins
import errno
import io
import os
import shutil
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import pytest

from italianwars.campaign import files
from italianwars.campaign.folder import Folder
from italianwars.campaign.verify import verify
from tests.campaign.club import ALL_HOLD, BATTLE, RESULT, child, command, snapshot

NEXT = {"venice.txt": b"give Milan 1d\n", "gm.txt": b"adjust Venice: +1d\n"}


@contextmanager
def watching(hook):
    """Call `hook(kind, path)` before each change to the file system, but for the hook's own."""
    busy = []

    def watched(kind, real):
        def call(path, *words, **options):
            mode = words[0] if words else options.get("mode", "r")
            if not busy and (kind != "open" or "w" in mode) and not str(path).endswith(".lock"):
                busy.append(kind)
                try:
                    hook(kind, path)
                finally:
                    busy.clear()
            return real(path, *words, **options)

        return call

    with pytest.MonkeyPatch.context() as patch:
        for kind in ("replace", "unlink", "mkdir", "rmdir", "utime"):
            patch.setattr(os, kind, watched(kind, getattr(os, kind)))
        patch.setattr(os, "fsync", watched("fsync", lambda handle: None))
        for module in (io, builtins):
            patch.setattr(module, "open", watched("open", module.open))
        yield


def after_each_kill(club, *words):
    """Copies of the folder as a kill would leave it, at each moment when that is different."""
    copies, seen = [], []

    def keep(torn=None):
        if torn or seen != [now := snapshot(club.root)]:
            seen[:] = [] if torn else [now]
            copies.append(club.copy(club.root.with_name(f"killed-{len(copies)}")))
            if torn:
                (copies[-1].root / Path(torn).relative_to(club.root)).write_bytes(b"")

    def hook(kind, path):
        keep()
        if kind == "open":
            keep(torn=path)

    with watching(hook):
        command(words[0], club.root, *words[1:])
    return copies


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda handle: None)
    monkeypatch.setattr(files, "_PAUSES", ())


@pytest.fixture
def undone(club):
    """Spring is open again and ready to seal, and Summer's Returns are set aside."""
    club.send(**BATTLE).rule(RESULT + "adjust France: +1d\n").run()
    for name, text in NEXT.items():
        (club.inbox / name).write_bytes(text)
    club.do("undo")
    shutil.rmtree(club.root / "undone" / "1494-spring-1")
    return club


def test_a_run_killed_at_any_moment_carries_on_with_no_repair(undone):
    others = ["imperial", "milan", "florence", "ottoman", "hungary", "genoa", "savoy", "sienna"]
    sent = undone.send(**dict.fromkeys(others, "all hold\n")).sent()
    killed = after_each_kill(undone, "run", "--plain")
    assert len(killed) >= 100
    assert {len(club.sealed()) for club in killed} == {0, 1}
    for club in killed:
        if club.sealed():
            club.do("run", "--plain", "--turn", "1494-spring", expect=2)
        else:
            assert club.sent() == sent
            club.run()
        assert snapshot(club.turns) == snapshot(undone.turns)
        assert snapshot(club.inbox) == snapshot(undone.inbox)
    assert undone.sent() == NEXT
    assert verify(Folder.open(undone.root)).faults == []


def test_an_undo_killed_at_any_moment_loses_neither_inbox(undone):
    sent = undone.sent()
    undone.run()
    record = snapshot(undone.spring)
    killed = after_each_kill(undone, "undo")
    assert len(killed) >= 20
    assert {len(club.sealed()) for club in killed} == {0, 1}
    for club in killed:
        assert verify(Folder.open(club.root)).faults == []
        if club.sealed():
            assert club.sent() == NEXT
            club.do("undo")
        club.run()
        assert snapshot(club.root / "undone" / "1494-spring-1") == record
        assert (snapshot(club.spring / "inbox"), club.sent()) == (sent, NEXT)


def test_what_is_sent_after_a_kill_is_kept_and_what_was_played_is_not(club):
    club.send(france="give Venice 1d\n", milan="", gm=ALL_HOLD + "adjust France: +1d\n")
    inbox = snapshot(club.inbox)
    club.run()
    files.write_all(club.inbox, inbox)  # as if killed between sealing and clearing
    club.send(milan="A Milan H\n").rule("walls Lucca: 3\n").do("check")
    assert club.sent() == {"milan.txt": b"A Milan H\n", "gm.txt": b"walls Lucca: 3\n"}


def test_a_disk_that_fills_at_any_moment_gives_a_message_and_loses_nothing(undone, tmp_path):
    sent, statuses = undone.sent(), set()
    for room in count(0, 4):
        club, writes = undone.copy(tmp_path / str(room)), count()

        def fill(kind, path, room=room, writes=writes):
            if kind in ("open", "fsync") and next(writes) >= room:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

        with watching(fill):
            status, said = command("run", club.root, "--plain")
        if "disk is full" not in said:
            break
        statuses.add(status)
        assert (status, club.sealed()) in [(2, []), (0, ["1494-spring"])]
        if status:
            assert club.sent() == sent
            assert not (club.root / ".work").exists()
        else:
            club.do("check")
            assert club.sent() == NEXT
    assert statuses == {0, 2}


def test_a_full_disk_leaves_no_half_of_a_new_campaign(tmp_path):
    def fill(kind, path):
        if kind == "open" and "seed" in str(path):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with watching(fill):
        assert command("new", tmp_path / "club")[0] == 2
    assert command("new", tmp_path / "club")[0] == 0


def test_a_return_held_open_by_another_program_is_not_played_twice(club):
    def hold(kind, path):
        if kind == "unlink" and path == club.inbox / "france.txt":
            raise PermissionError(errno.EACCES, "Permission denied", str(path))

    with watching(hold):
        assert "Excel" in club.play(france="give Venice 1d\n")
        assert "Excel" in club.do("run", "--plain", expect=2)
    assert "absent France" in club.run(expect=3)


def test_of_two_runs_at_once_one_is_told_so(club):
    with Folder.open(club.send(gm=ALL_HOLD).root).locked():
        second = child("run", club.root, "--plain")
        assert "another run" in club.refuses("undo")
    assert (second.returncode, b"another run" in second.stderr) == (2, True)
    club.run()
