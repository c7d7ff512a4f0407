"""Starting or restoring a campaign in the folder that the Desk is being served from."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from italianwars.bundled import bundled
from italianwars.campaign import files
from italianwars.campaign.backup import restore
from italianwars.campaign.config import Config
from italianwars.campaign.create import create
from italianwars.campaign.folder import Folder
from italianwars.campaign.launcher import write_launcher
from italianwars.campaign.verify import Audit
from italianwars.widgets import DESK, STARTER


def start_campaign(root: Path, config: Config, data: Mapping[str, bytes] = {}) -> Folder:
    with _vacated(root):
        folder = create(root, config, data=data)
    write_launcher(folder.root)
    return folder


def restore_campaign(backup: Path, root: Path) -> Audit:
    with _vacated(root):
        return restore(backup, root)


@contextmanager
def _vacated(root: Path) -> Iterator[None]:
    """The lent notebook makes way, since a campaign needs an empty folder."""
    lent = (root / STARTER).exists()
    files.discard(root / STARTER)
    try:
        yield
    except BaseException:
        if lent:
            files.copy(bundled(DESK), root / STARTER)
        raise
