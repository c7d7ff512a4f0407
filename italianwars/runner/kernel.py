"""The season notebook's kernel: this very Python, whatever kernels the user has installed."""

import atexit
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty
from threading import RLock, Timer
from typing import Any, cast
from uuid import uuid4

import zmq
from jupyter_client.asynchronous.client import AsyncKernelClient
from jupyter_client.kernelspec import KernelSpec
from jupyter_client.manager import AsyncKernelManager
from jupyter_core.utils import run_sync

START_SECONDS = 180
KEPT_SECONDS = 900
_INLINE = "module://matplotlib_inline.backend_inline"  # charts go in the record, not in windows
_ENCRYPTED = zmq.has("curve") and hasattr(AsyncKernelManager, "transport_encryption")
_AFRESH = """
import os
os.environ.update({variables!r})
os.chdir({root!r})
if get_ipython().execution_count > 1:
    get_ipython().reset()
"""


class PromptClient(AsyncKernelClient):
    opening = ""  # code to run before the notebook's

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        # They would all have their manager's ID, and of two such the kernel answers only the later.
        self.session.session = str(uuid4())

    async def wait_for_ready(self, timeout: float | None = None) -> None:
        """The usual wait ends by listening to silence for a fifth of a second."""
        self.execute(self.opening, silent=True)
        for _ in range(START_SECONDS):
            with suppress(Empty):
                await self.get_shell_msg(timeout=1)
                break
            if not await self.is_alive():
                raise RuntimeError("it died as it started")
        else:
            raise RuntimeError(f"it did not start in {START_SECONDS} seconds")
        while not await self.iopub_channel.msg_ready():  # until its outputs are heard too
            await self.kernel_info(reply=True, timeout=START_SECONDS)


class Kernel(AsyncKernelManager):
    """It starts when it is made, and papermill leaves it running."""

    def __init__(self) -> None:
        super().__init__(**({"transport_encryption": "auto"} if _ENCRYPTED else {}))
        self.client_factory, self._opening = PromptClient, ""
        self._clients: list[AsyncKernelClient] = []
        self._spec = KernelSpec(
            argv=[sys.executable, "-P", "-m", f"{__name__}_main", "-f", "{connection_file}"],
            language="python",
            env={"MPLBACKEND": _INLINE, "OPENBLAS_NUM_THREADS": "1"},  # idle ones spin
            metadata={"supported_encryption": ["curve"]} if _ENCRYPTED else {},
        )
        run_sync(self.start_kernel)()

    @property
    def kernel_spec(self) -> KernelSpec:
        return self._spec

    def client(self, **options: Any) -> AsyncKernelClient:  # type: ignore[override]
        client = cast(PromptClient, super().client(**options))
        client.opening = self._opening
        self._clients.append(client)
        return client

    def begin(self, root: Path, variables: Mapping[str, str]) -> None:
        """Have its next notebook run in a campaign. It forgets the last one's names."""
        self._opening = _AFRESH.format(variables=dict(variables), root=str(root))

    def hang_up(self) -> None:
        while self._clients:
            self._clients.pop().stop_channels()

    def end(self) -> None:
        self.hang_up()
        if self.has_kernel:
            process = getattr(self.provisioner, "process", None)
            if process:  # the manager would look only every tenth of a second
                process.kill()
                process.wait()
            run_sync(self.shutdown_kernel)(now=True)


class KeptKernel:
    """Holds a kernel for the next run, for a while, since its imports are half of one."""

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


@contextmanager
def a_kernel(*, keep: bool) -> Iterator[Kernel]:
    """The one that was kept, if it is still there, or else a new one. A failure ends it."""
    kernel = KEPT.take() or Kernel()
    if not run_sync(kernel.is_alive)():
        kernel.end()
        kernel = Kernel()
    try:
        yield kernel
    except BaseException:
        kernel.end()
        raise
    if keep:
        KEPT.keep(kernel)
    else:
        kernel.end()
