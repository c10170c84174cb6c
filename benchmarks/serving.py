"""Start a real server and a real browser, on loopback. The browser tests use these too."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from playwright.sync_api import Browser, Page, sync_playwright

ROOT = Path(__file__).resolve().parent.parent
CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")


@dataclass(frozen=True)
class Server:
    port: int
    pid: int
    log: IO[str]
    home: Path

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def output(self) -> str:
        return Path(self.log.name).read_text()


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_for_port(port: int) -> None:
    for _ in range(3_000):
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.02)
    raise TimeoutError(f"nothing listens on port {port}")


@contextmanager
def serving(command: Sequence[str] = (), folder: Path = ROOT, **environment: str) -> Iterator[Server]:
    """A cold server, which ends by kill -9. Its home is a new one unless CHALKLAB_HOME is given here.

    The command, `streamlit run app.py` by default, gets its port from the environment.
    """
    command = command or [sys.executable, "-m", "streamlit", "run", "app.py"]
    with tempfile.NamedTemporaryFile("w+") as log, tempfile.TemporaryDirectory() as home:
        settings = {
            "STREAMLIT_SERVER_PORT": str(free_port()),
            "STREAMLIT_SERVER_HEADLESS": "true",
            "CHALKLAB_HOME": home,
            **environment,
        }
        port = int(settings["STREAMLIT_SERVER_PORT"])
        process = subprocess.Popen(command, cwd=folder, env=os.environ | settings, stdout=log, stderr=log)
        try:
            wait_for_port(port)
            yield Server(port, process.pid, log, Path(settings["CHALKLAB_HOME"]))
        finally:
            process.kill()
            process.wait()


def classroom(**environment: str) -> AbstractContextManager[Server]:
    return serving([sys.executable, "launch.py", "--classroom", "--listen", "127.0.0.1"], ROOT, **environment)


def printed(server: Server, pattern: str) -> str:
    """The port is open a moment before the server says where it is."""
    for _ in range(3_000):
        if found := re.search(pattern, server.output()):
            return found[1]
        time.sleep(0.02)
    raise TimeoutError(server.output())


def class_code(server: Server) -> str:
    return printed(server, r"join\?code=(\S+)")


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-background-networking"])


def settle(page: Page) -> None:
    """Wait for the run that the last action started."""
    page.wait_for_timeout(250)
    page.wait_for_selector("[data-test-script-state=notRunning]", timeout=120_000)


def open_lab(page: Page, url: str) -> Page:
    page.goto(url)
    page.wait_for_selector(".ck-notice, .ck-hero", timeout=60_000)
    settle(page)
    return page


def choose(page: Page, label: str, option: str) -> None:
    page.get_by_role("combobox", name=label).click()
    page.get_by_role("option", name=option).click()
    settle(page)


def switch(page: Page, name: str) -> None:
    """Press one of a row of buttons, such as the views."""
    page.get_by_test_id("stButtonGroup").get_by_text(name, exact=True).first.click()
    settle(page)


def upload(page: Page, name: str, content: bytes) -> None:
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": content})
    page.wait_for_timeout(500)
    settle(page)
