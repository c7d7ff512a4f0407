"""The pages' kernel, which loads the Desk while the server is still loading itself."""

import gc
import json
import os
import sys
from importlib import import_module
from pathlib import Path
from subprocess import PIPE, Popen
from typing import Any

from jupyter_client.connect import KernelConnectionInfo
from jupyter_client.launcher import launch_kernel
from jupyter_client.provisioning.local_provisioner import LocalProvisioner


def start_early(root: Path) -> Popen[bytes]:
    process: Popen[bytes] = launch_kernel(
        [sys.executable, "-P", "-m", __name__], PIPE, cwd=str(root)
    )
    return process


class Adopting(LocalProvisioner):
    """Gives the `early` process the arguments with which a kernel would have been launched."""

    early: Popen[bytes] | None = None

    async def launch_kernel(self, cmd: list[str], **kwargs: Any) -> KernelConnectionInfo:
        process, self.early = self.early, None
        if not (process and process.stdin) or process.poll() is not None:
            return await super().launch_kernel(cmd, **kwargs)
        self.process, self.pid, self.cwd = process, process.pid, kwargs["cwd"]
        self.pgid = process.pid if hasattr(os, "getpgid") else None  # it leads a session
        with process.stdin as pipe:
            pipe.write(json.dumps([cmd[cmd.index("-f") :], kwargs["env"]]).encode())
        return self.connection_info


def main() -> None:
    gc.set_threshold(50_000)  # the usual 700 slows imports and turns by a tenth
    kernel = import_module("ipykernel.kernelapp")
    import_module("italianwars.widgets.desk").desk()
    import_module(
        "ipywidgets"
    ).Widget.close_all()  # that Desk was only to load tables and templates
    if told := sys.stdin.read():  # nothing, if the server gave up
        arguments, variables = json.loads(told)
        os.environ.update(variables)
        kernel.launch_new_instance(arguments)


if __name__ == "__main__":
    main()
