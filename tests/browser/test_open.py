"""`italianwars open` itself, whose kernel starts before its server does."""

import os
import re
import subprocess
import sys

import psutil

from tests.browser.conftest import PATIENCE


def test_a_campaign_is_started_and_a_turn_sealed_and_no_process_is_left(chromium, tmp_path):
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    env = os.environ | {name: str(tmp_path / name) for name in folders} | {"JUPYTER_PORT": "0"}
    command = [sys.executable, "-m", "italianwars", "open", tmp_path / "war", "--no-browser"]
    with (
        subprocess.Popen(command, env=env, stdout=subprocess.PIPE, text=True) as server,
        chromium.new_context() as context,
    ):
        try:
            context.set_default_timeout(PATIENCE * 1000)
            tab = context.new_page()
            tab.goto(re.search(r"http://127\.0\.0\.1:\S+", server.stdout.readline())[0])
            for words in ("Start the campaign", "All hold", "Run and seal Spring 1494"):
                tab.get_by_role("button", name=words).click()
            tab.locator(".iw-masthead", has_text="Summer 1494").wait_for()
            kernels = psutil.Process(server.pid).children(recursive=True)
        finally:
            server.terminate()
    assert (tmp_path / "war" / "turns" / "1494-spring" / "season.ipynb").is_file()
    assert len(kernels) == 1
    assert psutil.wait_procs(kernels, PATIENCE)[1] == []
