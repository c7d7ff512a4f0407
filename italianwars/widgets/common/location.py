"""Finding the campaign that a notebook belongs to."""

from pathlib import Path

from italianwars.campaign.folder import Folder, campaign_root
from italianwars.errors import InputError, Problem


def find_folder(start: Path | None = None) -> Folder:
    root = campaign_root(start)
    if root is None:
        remedy = "Start one at the Desk, or open yours with 'italianwars open'."
        raise InputError(Problem("This notebook", "it is in no campaign's folder.", remedy))
    return Folder.open(root)
