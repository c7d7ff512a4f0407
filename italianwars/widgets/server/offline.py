"""What a Jupyter server must be told, so that voila's pages ask nothing of the internet."""

import os
from collections.abc import Mapping
from pathlib import Path

OPTIONS = ("--VoilaConfiguration.template=offline",)


def environment(base: Mapping[str, str]) -> dict[str, str]:
    """The server's variables, with the folder that holds the template on Jupyter's path."""
    folders = (str(Path(__file__).with_name("jupyter")), base.get("JUPYTER_PATH"))
    return {**base, "JUPYTER_PATH": os.pathsep.join(filter(None, folders))}
