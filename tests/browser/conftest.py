"""A JupyterLab server with voila on loopback, and a real Chromium that may reach nothing else."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote, urlsplit

import pytest

from italianwars.widgets.server.lab import OFFLINE, offline_environment
from tests.mail.servers import PASSWORD

PATIENCE = 90  # seconds; a cold kernel on a busy machine is slow


class Site:
    """Serves `root`. A test makes its campaign in a folder of its own under it."""

    def __init__(self, root, url, token, pid):
        self.root, self.url, self.token, self.pid = root, url, token, pid

    def address(self, campaign, notebook):
        path = (Path(campaign) / "notebooks" / f"{notebook}.ipynb").relative_to(self.root)
        return f"{self.url}voila/render/{quote(path.as_posix())}?token={self.token}"


@pytest.fixture(scope="session")
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        stop = pytest.fail if os.environ.get("CI", "").lower() == "true" else pytest.skip
        stop("The browser tests need Chromium, and there is no 'chromium' on PATH.")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def site(chromium, tmp_path_factory):
    root, private = tmp_path_factory.mktemp("site"), tmp_path_factory.mktemp("jupyter")
    token = secrets.token_hex(16)
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    env = os.environ | {name: str(private / name) for name in folders} | {"JUPYTER_TOKEN": token}
    env["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), env["PATH"]])
    env["ITALIANWARS_MAIL_PASSWORD"] = PASSWORD  # of the servers that the mail tests start
    command = [sys.executable, "-m", "jupyterlab", "--no-browser", "--allow-root"]
    command += ["--ip=127.0.0.1", "--port=0", f"--ServerApp.root_dir={root}", *OFFLINE]
    command += ["--ServerApp.kernel_manager_class=italianwars.widgets.server.kernels.OneKernel"]
    log = private / "server.log"
    with log.open("wb") as output:
        server = subprocess.Popen(
            command, env=offline_environment(env), stdout=output, stderr=output
        )
    try:
        port = _port(server, private / "JUPYTER_RUNTIME_DIR", log)
        yield Site(root, f"http://127.0.0.1:{port}/", token, server.pid)
    finally:
        server.terminate()
        server.wait(PATIENCE)


def _port(server, runtime, log):
    deadline = time.monotonic() + PATIENCE
    while server.poll() is None and time.monotonic() < deadline:
        if b"is running at" in log.read_bytes():
            with suppress(StopIteration, ValueError):  # it is not yet written whole
                return json.loads(next(runtime.glob("jpserver-*.json")).read_bytes())["port"]
        time.sleep(0.1)
    pytest.fail(f"JupyterLab did not start:\n{log.read_text(encoding='utf-8')}")


@pytest.fixture
def visit(chromium, site):
    """`visit(campaign, "orders")` opens a tab on a live notebook. Leaving loopback fails."""
    context = chromium.new_context(viewport={"width": 1366, "height": 768})
    context.set_default_timeout(PATIENCE * 1000)
    strays = []

    def stop(route):
        strays.append(route.request.url)
        route.abort()

    context.route(lambda url: urlsplit(url).hostname not in ("127.0.0.1", None), stop)

    def open_tab(campaign, notebook):
        tab = context.new_page()
        tab.goto(site.address(campaign, notebook))
        tab.locator(".iw-masthead").wait_for()
        return tab

    yield open_tab
    context.close()
    assert not strays, f"The page must work offline, but asked for {strays}"
