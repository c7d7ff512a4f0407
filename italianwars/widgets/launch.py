"""Starting JupyterLab on this machine alone, at the Desk's live widgets."""

import os
import secrets
import warnings
from collections.abc import Callable
from importlib import import_module
from os import PathLike
from pathlib import Path

import zmq
from jupyter_server.services.kernels.kernelmanager import MappingKernelManager
from jupyterlab.handlers.announcements import NeverCheckForUpdate
from jupyterlab.labapp import LabApp
from traitlets.config import Config

from italianwars.bundled import bundled
from italianwars.campaign import files
from italianwars.campaign.config import CONFIG
from italianwars.campaign.folder import Folder
from italianwars.errors import InputError, Problem
from italianwars.widgets.common import offline
from italianwars.widgets.kernels import OneKernel, OwnKernelSpecs
from italianwars.widgets.starter import DESK, STARTER


def open_desk(
    path: str | PathLike[str], *, browser: bool = True, say: Callable[[str], object] = print
) -> None:
    """Serve the campaign until Ctrl-C. Where there is none yet, the Desk offers to start one."""
    root = Path(path).expanduser().resolve()
    page = f"/voila/render/{landing(root, str(path))}"
    # Jupyter warns of its own old ways, and voila on import turns those warnings back on.
    with warnings.catch_warnings(record=True):
        import_module("voila")
    warnings.filterwarnings("ignore", category=DeprecationWarning)
    os.environ.update(offline.environment(os.environ))
    try:
        config = _config(root, page, browser)
        server = LabApp.initialize_server(argv=list(offline.OPTIONS), config=config)  # type: ignore[no-untyped-call]
        token = server.identity_provider.token
        say(f"The Desk is at http://{server.ip}:{server.port}{page}?token={token}")
        say("Leave this window open while you work. To stop, press Ctrl-C here.")
        server.io_loop.add_callback(server.kernel_manager.warm)
        server.start()
    finally:
        files.discard(root / STARTER)


def landing(root: Path, place: str) -> str:
    """Put in place any notebook that the folder lacks, and name the one to open."""
    if (root / CONFIG).is_file():
        notebooks = Folder(root).notebooks  # unchecked, so that the Desk can advise on damage
        for source in files.entries(bundled("notebooks")):
            if source.is_file() and not (notebooks / source.name).exists():
                files.copy(source, notebooks / source.name)
        return DESK
    if root.is_file() or any(each.name not in (".git", STARTER) for each in files.entries(root)):
        what = f"there is no {CONFIG} here, and this is not an empty folder."
        raise InputError(Problem(place, what, "Give a campaign's folder, or a new name."))
    files.copy(bundled(DESK), root / STARTER)
    return STARTER


def _config(root: Path, page: str, browser: bool) -> Config:
    server = {
        "ip": "127.0.0.1",
        "root_dir": str(root),
        "default_url": page,
        "open_browser": browser,
        "allow_root": True,
        "answer_yes": True,
        "log_level": "ERROR",
        "terminals_enabled": False,
        "kernel_spec_manager_class": OwnKernelSpecs,
        "kernel_manager_class": OneKernel,
    }
    lab = {
        "default_url": page,
        "open_browser": browser,
        "log_level": "ERROR",
        "news_url": None,
        "check_for_updates_class": NeverCheckForUpdate,
        "extension_manager": "readonly",
    }
    config = Config(ServerApp=server, LabApp=lab, IdentityProvider={"token": secrets.token_hex(24)})
    if zmq.has("curve") and hasattr(MappingKernelManager, "transport_encryption"):
        config.MappingKernelManager.transport_encryption = "auto"
    return config
