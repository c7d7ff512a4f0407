"""JupyterLab, on this machine alone, with pages that ask nothing of the internet."""

import os
import secrets
import warnings
from collections.abc import Callable, Mapping
from importlib import import_module
from pathlib import Path
from subprocess import Popen

import zmq
from jupyter_server.services.kernels.kernelmanager import MappingKernelManager
from jupyterlab.handlers.announcements import NeverCheckForUpdate
from jupyterlab.labapp import LabApp
from traitlets.config import Config

from italianwars.widgets.server.kernels import OneKernel, OwnKernelSpecs

OFFLINE = ("--VoilaConfiguration.template=offline",)


def serve(
    root: Path, page: str, kernel: Popen[bytes], browser: bool, say: Callable[[str], object]
) -> None:
    # Jupyter warns of its own old ways, and voila on import turns those warnings back on.
    with warnings.catch_warnings(record=True):
        import_module("voila")
    warnings.filterwarnings("ignore", category=DeprecationWarning)
    os.environ.update(offline_environment(os.environ))
    config = _config(root, page, browser)
    server = LabApp.initialize_server(argv=list(OFFLINE), config=config)  # type: ignore[no-untyped-call]
    token = server.identity_provider.token
    soon = server.io_loop.add_callback  # only then does the server listen
    soon(say, f"The Desk is at http://{server.ip}:{server.port}{page}?token={token}")
    soon(say, "Leave this window open while you work. To stop, press Ctrl-C here.")
    soon(server.kernel_manager.warm, kernel)
    server.start()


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
        "jpserver_extensions": {"jupyter_lsp": False},  # it runs programs in search of others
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


def offline_environment(base: Mapping[str, str]) -> dict[str, str]:
    """The server's variables, with the folder that holds the template on Jupyter's path."""
    folders = (str(Path(__file__).with_name("jupyter")), base.get("JUPYTER_PATH"))
    return {**base, "JUPYTER_PATH": os.pathsep.join(filter(None, folders))}
