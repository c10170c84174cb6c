"""run.py, with a stand-in for pip, and with the real pip where that needs no download."""

import ast
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import run

ROOT = Path(__file__).parents[1]
NONE_FITS = "ERROR: Could not find a version (from versions: 2.2.2)\nERROR: No matching distribution found"
OFFLINE = "Retrying after NewConnectionError\n(from versions: none)\nERROR: No matching distribution found"
posix = pytest.mark.skipif(sys.platform == "win32", reason="uses a shell script in place of Python")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (OFFLINE, "connection"),
        ("urllib3.exceptions.ReadTimeoutError: Read timed out.", "connection"),
        (NONE_FITS, "no build"),
        ("Retrying after ReadTimeoutError\n" + NONE_FITS, "no build"),
        ("(from versions: none)\nERROR: No matching distribution found", "no build"),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("The virtual environment was not created successfully because ensurepip is not", "python3-venv"),
        (
            'OSError: [WinError 126] The specified module could not be found. Error loading "c10.dll"',
            "Visual C++",
        ),
        ("ImportError: DLL load failed while importing lib", "Visual C++"),
        ("HINT: this system does not have Windows Long Path support enabled.", "too long"),
        ("SSLError: CERTIFICATE_VERIFY_FAILED\n" + OFFLINE, "certificate"),
        ("PermissionError: [WinError 5] Access is denied", "cannot be written"),
        ("Something new", "lines above"),
    ],
)
def test_the_cause_is_named(text, words):
    assert words in run.cause_of(text)


def test_the_real_pip_tells_a_missing_wheel_from_a_missing_connection(tmp_path, monkeypatch):
    from benchmarks.serving import free_port

    pip = [sys.executable, "-m", "pip", "--isolated", "--disable-pip-version-check", "install", "--dry-run"]
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    with pytest.raises(run.Failure, match="no build"):
        run.call([*pip, "--no-index", "chalklab-absent"])
    with pytest.raises(run.Failure, match="connection"):
        run.call([*pip, "--retries=1", f"--index-url=http://127.0.0.1:{free_port()}", "chalklab-absent"])


@pytest.fixture
def folder(tmp_path):
    """A copy whose .venv/bin/python notes its arguments and then obeys the shell script `behaviour`."""
    for name in ("run.py", "requirements.txt", "start-mac.command"):
        shutil.copy(ROOT / name, tmp_path)
    python = tmp_path / ".venv" / "bin" / "python"
    python.parent.mkdir(parents=True)
    python.write_text(f'#!/bin/sh\ncd "{tmp_path}"\necho "$*" >>calls\n. ./behaviour\n')
    python.chmod(0o755)
    (tmp_path / ".venv" / "made").touch()
    return tmp_path


def start(folder, failing="nothing", message="", command=(sys.executable, "run.py")):
    (folder / "behaviour").write_text(f'case "$*" in *{failing}*) echo "{message}" >&2; exit 1;; esac\n')
    (folder / "calls").write_text("")
    done = subprocess.run([*command, "--port", "9"], cwd=folder, capture_output=True, text=True)
    return done.stdout + done.stderr, (folder / "calls").read_text().splitlines()


@posix
def test_without_a_wheel_for_torch_it_starts_and_does_not_try_again(folder):
    said, calls = start(folder, "torch", NONE_FITS)
    assert "Step 3 of 3" in said and "torch has no build" in said
    assert calls[-1].endswith("launch.py --port 9") and "-c import numba" in calls
    assert start(folder, command=["./start-mac.command"])[1] == calls[-1:]


@posix
@pytest.mark.parametrize(
    ("failing", "message", "words"),
    [("torch", OFFLINE, "connection"), ("import?torch", "[WinError 126]", "Visual C++")],
)
def test_after_another_failure_of_torch_it_starts_and_tries_again(folder, failing, message, words):
    said, calls = start(folder, failing, message)
    assert words in said and "launch.py" in calls[-1]
    calls = start(folder)[1]
    assert "-c import torch" in calls and not any("streamlit" in call for call in calls)


@posix
def test_without_what_the_labs_need_it_stops(folder):
    said, calls = start(folder, "streamlit", "No space left on device")
    assert "disk is full" in said and "Traceback" not in said and len(calls) == 1


@posix
def test_ctrl_c_is_quiet(folder):
    (folder / "behaviour").write_text("echo downloading; exec sleep 60\n")
    with subprocess.Popen(
        [sys.executable, "run.py"],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        assert "downloading\n" in iter(process.stdout.readline, "")
        os.killpg(process.pid, signal.SIGINT)
        assert process.stdout.read().strip() == "Stopped."


def test_the_textbook_imports_only_numpy_torch_and_the_standard_library():
    imported = set()
    for path in ROOT.glob("core/textbook/*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and node.level != 1:
                imported.add(str(node.module).partition(".")[0])
    assert {"numpy"} <= imported - sys.stdlib_module_names <= {"numpy", "torch"}
