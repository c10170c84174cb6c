"""Installed outside the checkout, the `chalklab` command serves all three labs."""

import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.serving import ROOT, serving


@pytest.mark.parametrize("way", ["wheel", "git URL"])
def test_the_installed_command(visit, tmp_path, way):
    if not (ROOT / ".git").exists() or sys.platform == "win32":
        pytest.skip("needs a git checkout and a POSIX system")
    home = tmp_path / "environment"
    venv.create(home)
    # The new environment borrows this one's libraries, so that nothing is downloaded.
    Path(sysconfig.get_path("purelib", "venv", {"base": home}), "borrowed.pth").write_text(
        sysconfig.get_path("purelib")
    )

    def pip(command, *arguments):
        options = ["--quiet", "--no-deps", "--no-build-isolation", "--no-cache-dir"]
        subprocess.run(
            [home / "bin/python", "-m", "pip", command, *options, *arguments], cwd=tmp_path, check=True
        )

    source = f"git+{ROOT.as_uri()}"
    if way == "wheel":
        pip("wheel", source)
        (source,) = tmp_path.glob("*.whl")
    pip("install", source)

    with serving([home / "bin/chalklab"], tmp_path) as server:
        assert f"URL: http://127.0.0.1:{server.port}" in (visit("/", server) and server.output())
        for address, words in (
            ("/regression", "normal equation"),
            ("/embeddings?view=analogies", "queen"),
            ("/rnn", "gets"),
        ):
            expect(visit(address, server).locator(".ck-notice")).to_contain_text(words)
