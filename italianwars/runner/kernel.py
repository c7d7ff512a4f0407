"""The season notebook's kernel: this very Python, whatever kernels the user has installed."""

import atexit
import sys
from pathlib import Path
from threading import RLock, Timer
from typing import Any

import zmq
from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager
from jupyter_core.utils import run_sync

from italianwars.campaign.sealing import STAGE_VARIABLE, Stage

START_SECONDS = 180
KEPT_SECONDS = 900
_INLINE = "module://matplotlib_inline.backend_inline"  # charts go in the record, not in windows
_ENCRYPTED = zmq.has("curve") and hasattr(AsyncKernelManager, "transport_encryption")
# A kernel that lives for a few turns need not look for cycles every few hundred allocations.
_LAUNCH = (
    "import gc; gc.set_threshold(200_000); "
    "from ipykernel.kernelapp import launch_new_instance; launch_new_instance()"
)
_AFRESH = """
import os
os.environ[{variable!r}] = {stage!r}
os.chdir({root!r})
get_ipython().reset()
"""


class Kernel(AsyncKernelManager):
    """papermill starts it, and leaves it running."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(**({"transport_encryption": "auto"} if _ENCRYPTED else {}))
        self._clients: list[AsyncKernelClient] = []
        self._spec = KernelSpec(
            argv=[sys.executable, "-P", "-c", _LAUNCH, "-f", "{connection_file}"],
            language="python",
            env={STAGE_VARIABLE: stage.path.name, "MPLBACKEND": _INLINE},
            metadata={"supported_encryption": ["curve"]} if _ENCRYPTED else {},
        )

    @property
    def kernel_spec(self) -> KernelSpec:
        return self._spec

    def client(self, **options: Any) -> AsyncKernelClient:  # type: ignore[override]
        self._clients.append(super().client(**options))
        return self._clients[-1]

    def begin_afresh(self, root: Path, stage: Stage) -> bool:
        """Forget the last run's names, but not its imports. False if the kernel is gone."""
        if not run_sync(self.is_alive)():
            return False
        code = _AFRESH.format(variable=STAGE_VARIABLE, stage=stage.path.name, root=str(root))
        run_sync(self._execute)(code)
        return True

    def hang_up(self) -> None:
        while self._clients:
            self._clients.pop().stop_channels()

    def end(self) -> None:
        self.hang_up()
        if self.has_kernel:
            run_sync(self.shutdown_kernel)(now=True)

    async def _execute(self, code: str) -> None:
        client = self.client()
        client.start_channels(iopub=False, stdin=False, hb=False, control=False)
        await client.execute(code, silent=True, reply=True, timeout=START_SECONDS)


class KeptKernel:
    """Holds a waiting turn's kernel for a while, since its imports are most of the next run."""

    def __init__(self) -> None:
        self._held: tuple[Kernel, Timer] | None = None
        self._lock = RLock()
        atexit.register(self.end)

    def keep(self, kernel: Kernel) -> None:
        self.end()
        kernel.hang_up()
        timer = Timer(KEPT_SECONDS, self.end)
        timer.daemon = True
        self._held = kernel, timer
        timer.start()

    def take(self) -> Kernel | None:
        with self._lock:
            held, self._held = self._held, None
        if held:
            held[1].cancel()
        return held[0] if held else None

    def end(self) -> None:
        if kernel := self.take():
            kernel.end()


KEPT = KeptKernel()


def kernel_for(root: Path, stage: Stage) -> Kernel:
    if kept := KEPT.take():
        if kept.begin_afresh(root, stage):
            return kept
        kept.end()
    return Kernel(stage)
