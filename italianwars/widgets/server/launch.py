"""Opening a folder at the Desk's live widgets."""

from collections.abc import Callable
from os import PathLike
from pathlib import Path

from italianwars.bundled import bundled
from italianwars.campaign import files
from italianwars.campaign.files import CONFIG
from italianwars.errors import InputError, Problem
from italianwars.widgets import DESK, STARTER
from italianwars.widgets.server.head_start import start_early


def open_desk(
    path: str | PathLike[str], *, browser: bool = True, say: Callable[[str], object] = print
) -> None:
    """Serve the campaign until Ctrl-C. Where there is none yet, the Desk offers to start one."""
    root = Path(path).expanduser().resolve()
    page = f"/voila/render/{landing(root, str(path))}"
    try:
        kernel = start_early(root)
        from italianwars.widgets.server.lab import serve  # slow to load

        serve(root, page, kernel, browser, say)
    finally:
        files.discard(root / STARTER)


def landing(root: Path, place: str) -> str:
    """Put in place any notebook that the folder lacks, and name the one to open."""
    if (root / CONFIG).is_file():
        notebooks = root / Path(DESK).parent  # unchecked, so that the Desk can advise on damage
        for source in files.entries(bundled("notebooks")):
            if source.is_file() and not (notebooks / source.name).exists():
                files.copy(source, notebooks / source.name)
        return DESK
    if root.is_file() or any(each.name not in (".git", STARTER) for each in files.entries(root)):
        what = f"there is no {CONFIG} here, and this is not an empty folder."
        raise InputError(Problem(place, what, "Give a campaign's folder, or a new name."))
    files.copy(bundled(DESK), root / STARTER)
    return STARTER
