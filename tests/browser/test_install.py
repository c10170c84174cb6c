"""Installed outside the checkout, on a laptop where torch and numba have no wheel."""

import asyncio
import re
import subprocess
import sys
import sysconfig
import venv
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.serving import ROOT, printed, serving
from benchmarks.wire import Client
from pages.labs import LABS, load_lab


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    if not (ROOT / ".git").exists() or sys.platform == "win32":
        pytest.skip("needs a git checkout and a POSIX system")
    folder = tmp_path_factory.mktemp("laptop")
    venv.create(folder / "environment")
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": folder / "environment"}))
    # The new environment borrows this one's libraries, so that nothing is downloaded, and hides two of them.
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    for name in ("torch", "numba", "llvmlite"):
        (packages / f"{name}.py").write_text(f"raise ModuleNotFoundError('No module', name={name!r})")

    def pip(command, source):
        options = ["--quiet", "--no-deps", "--no-build-isolation", "--no-cache-dir", "--no-index"]
        python = folder / "environment/bin/python"
        subprocess.run([python, "-m", "pip", command, *options, source], cwd=folder, check=True)

    pip("wheel", f"git+{ROOT.as_uri()}")
    pip("install", next(folder.glob("*.whl")))
    return folder


@pytest.fixture(scope="module")
def laptop(browser, folder):
    """An ordinary launch, which is when Streamlit would offer its skills to an editor."""
    (folder / ".cursor").mkdir()
    settings = {"HOME": str(folder), "STREAMLIT_SERVER_HEADLESS": "false", "BROWSER": "true"}
    with serving([folder / "environment/bin/chalklab"], folder, **settings) as server:
        yield server
        assert "Traceback" not in server.output()


def test_the_wheel_holds_every_file_of_the_app(folder):
    command = ["git", "ls-tree", "-rz", "--name-only", "HEAD", "core", "pages", "assets", ".streamlit"]
    wanted = subprocess.check_output(command, cwd=ROOT, encoding="utf-8").strip("\0").split("\0")
    names = zipfile.ZipFile(next(folder.glob("*.whl"))).namelist()
    held = {name.removeprefix("chalklab/") for name in names if name.startswith("chalklab/")}
    assert held == {*wanted, "app.py", "launch.py", "run.py"}


def test_every_view_opens_without_torch_and_numba(laptop):
    async def open_each():
        for lab in LABS:
            for view in load_lab(lab).views:
                client = await Client.arrive(laptop.url, lab, f"view={view}")
                await client.leave()
                assert not client.errors, (lab, view)

    with ThreadPoolExecutor() as pool:  # Playwright has this thread's event loop
        pool.submit(asyncio.run, open_each()).result()
    assert printed(laptop, r"Chalklab is at (\S+)") == f"http://localhost:{laptop.port}/"


@pytest.mark.parametrize(("lab", "package"), [("rnn", "torch"), ("embeddings", "(numba|llvmlite)")])
def test_train_says_why_it_cannot(visit, laptop, lab, package):
    page = visit(f"/{lab}?view=train", laptop)
    page.locator("[class*=st-key-start-] button:visible").click()
    expect(page.get_by_role("alert")).to_contain_text(re.compile(f"needs the package {package},"))
    assert "skills" not in page.locator("body").inner_text()
