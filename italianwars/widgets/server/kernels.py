"""The server's kernels: this very Python's, and one that all the GM's pages share."""

import os
from asyncio import Lock
from pathlib import PurePosixPath
from subprocess import Popen
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from jupyter_server.utils import ensure_async

from italianwars.runner.kernel import PromptClient
from italianwars.widgets.server.head_start import Adopting

_PAGES = ("desk", "orders", "charts", "analysis", "start")
_FIRST_PAGE = """
import ipywidgets
from italianwars.widgets.desk import desk
ipywidgets.register_comm_target()  # there was no kernel yet when it was imported
desk()
"""


class OwnKernelSpecs(KernelSpecManager):
    """With no folders to search, the one kernel is this very Python's."""

    def _kernel_dirs_default(self) -> list[str]:
        return []


class OneKernel(AsyncMappingKernelManager):
    """Voila asks for a kernel at each load of a page, and is given the same one again."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self._shared, self._campaign, self._starting = "", "", Lock()
        self._early: Popen[bytes] | None = None

    def pre_start_kernel(self, kernel_name: str | None, kwargs: Any) -> tuple[Any, str, str]:
        kernel, name, kernel_id = super().pre_start_kernel(kernel_name, kwargs)
        kernel.client_factory = PromptClient
        if self._early:
            provisioner = Adopting(
                kernel_id=kernel_id, kernel_spec=kernel.kernel_spec, parent=kernel
            )
            kernel.provisioner, provisioner.early, self._early = provisioner, self._early, None
        return kernel, name, kernel_id

    async def start_kernel(self, **options: Any) -> str:  # type: ignore[override]
        asked_by = PurePosixPath(options.get("env", {}).get("SCRIPT_NAME", ""))
        if asked_by.stem not in _PAGES:
            return await super().start_kernel(**options)
        campaign = options["path"].removesuffix("notebooks").strip("/")
        async with self._starting:
            if self._shared in self:
                is_alive = await ensure_async(self.get_kernel(self._shared).is_alive())
                if is_alive and campaign == self._campaign:
                    return self._shared
                await self.shutdown_kernel(self._shared, now=True)  # type: ignore[no-untyped-call]
            self._shared, self._campaign = await super().start_kernel(**options), campaign
            return self._shared

    async def warm(self, early: Popen[bytes]) -> None:
        """Make the Desk, in a process that `start_early` began, while the browser is starting."""
        self._early = early
        env = os.environ | {"SCRIPT_NAME": "desk.ipynb", "VOILA_KERNEL_ID": "unknown"}
        client = self.get_kernel(await self.start_kernel(path="", env=env)).client()
        client.start_channels(iopub=False, stdin=False, hb=False, control=False)
        try:
            await client.execute(_FIRST_PAGE, silent=True, reply=True)
        finally:
            client.stop_channels()
