"""Install what Chalklab needs into .venv, once, then start it or test it.

python3 run.py [--help | options of the chalklab command]
python3 run.py test [options of pytest]
python3 run.py install
"""

from __future__ import annotations  # so that an old Python gets as far as being told so

import os
import platform
import re
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
PIP = [PYTHON, "-m", "pip", "install", "--disable-pip-version-check"]
WHEELS_ONLY = "--only-binary=:all:"  # a laptop has no compiler
CPU_TORCH = "https://download.pytorch.org/whl/cpu"
COMPILED = "numpy, pandas, pyarrow, scipy.linalg, sklearn, icu4py"
OPTIONAL = {"numba": "training word2vec on a whole text", "torch": "training a character model"}

NO_WHEEL = (
    f"A package has no build for Python {platform.python_version()} on this computer "
    f"({platform.system()}, {platform.machine()}). Chalklab needs a 64-bit Python, 3.11 to 3.15."
)
CAUSES = {  # the first whose pattern is in the failure's text
    r"No space left|Disk quota exceeded|WinError 112": "The disk is full. Chalklab needs about 2 GB.",
    r"(?i)long.path|WinError 206": (
        "A file's path is too long for Windows. Move this folder to a short path, such as C:\\chalklab, "
        "or turn on long paths in Windows' settings."
    ),
    r"DLL load failed|WinError (126|1114)\b|Visual C\+\+|Could not find module .*dll": (
        "Microsoft's Visual C++ runtime is missing or old. "
        "Install it from https://aka.ms/vs/17/release/vc_redist.x64.exe."
    ),
    r"ensurepip|No module named '?venv": (
        "This Python lacks its venv module. On Debian or Ubuntu, run: sudo apt install python3-venv"
    ),
    r"Permission denied|Access is denied|Read-only file system": (
        "This folder cannot be written to. Close any running Chalklab, or copy the folder to your own files."
    ),
    r"CERTIFICATE_VERIFY_FAILED": (
        "The network answers with a certificate that is not trusted. Sign in to the wifi, or try another."
    ),
    r"from versions: \d": NO_WHEEL,  # the index did answer, whatever hiccups came before
    r"Connect\w*Error|ProxyError|Read ?[Tt]ime|Connection broken|IncompleteRead|incomplete-download": (
        "The packages could not be downloaded. Check the connection."
    ),
    r"No matching distribution|ResolutionImpossible": NO_WHEEL,
}


class Failure(Exception):
    """Its text is the cause, as a sentence."""


def cause_of(text: str) -> str:
    found = (cause for pattern, cause in CAUSES.items() if re.search(pattern, text))
    return next(found, "The reason is in the lines above.")


def call(command: list[str], watched: str = "stderr") -> None:
    """Everything is shown as it comes. Only one stream is read, so that pip's progress bars still move."""
    lines = []
    stdout, stderr = (None, subprocess.PIPE) if watched == "stderr" else (subprocess.PIPE, subprocess.STDOUT)
    with subprocess.Popen(command, stdout=stdout, stderr=stderr, text=True, errors="replace") as process:
        for line in process.stdout or process.stderr or ():
            print(line, end="", file=sys.stderr)
            lines.append(line)
    if process.returncode:
        raise Failure(cause_of("".join(lines)))


def requirements(file: str) -> list[str]:
    lines = (HERE / file).read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith(("#", "-r"))]


def is_installed(name: str, wanted: list[str]) -> bool:
    stamp = VENV / f"installed-{name}"
    return stamp.exists() and stamp.read_text(encoding="utf-8").splitlines() == wanted


def mark_installed(name: str, wanted: list[str]) -> None:
    (VENV / f"installed-{name}").write_text("\n".join(wanted), encoding="utf-8")


def announce(step: str) -> None:
    print(f"\n== {step}", flush=True)


def install(for_tests: bool) -> None:
    if not (os.path.exists(PYTHON) and (VENV / "made").exists()):
        announce("Making .venv. The installation happens once, and takes a few minutes.")
        call([sys.executable, "-m", "venv", "--clear", str(VENV)], watched="both")
        (VENV / "made").touch()
    lines = requirements("requirements.txt")
    needed = [line for line in lines if not line.startswith(tuple(OPTIONAL))]
    if not is_installed("labs", needed):
        announce("Step 1 of 3: what the labs need")
        call([*PIP, WHEELS_ONLY, *needed])
        call([PYTHON, "-c", f"import {COMPILED}"])
        mark_installed("labs", needed)
    for step, (name, use) in enumerate(OPTIONAL.items(), 2):
        versions = [line.partition(";")[0] for line in lines if line.startswith(name)]
        if not is_installed(name, versions):
            announce(f"Step {step} of 3: {name}, for {use}")
            install_optional(name, versions)
    tools = requirements("requirements-dev.txt") if for_tests else []
    if tools and not is_installed("tools", tools):
        announce("What the tests need")
        call([*PIP, *tools])
        mark_installed("tools", tools)


def install_optional(name: str, versions: list[str]) -> None:
    """Take the first range of versions that has a wheel. Chalklab starts whatever happens here."""
    without = f"Everything works but {OPTIONAL[name]}."
    for version in versions:
        if name == "torch" and sys.platform == "linux":  # the default build brings gigabytes of GPU code
            for_the_cpu = [*PIP, "--no-deps", "--retries=0", "--index-url", CPU_TORCH, version]
            subprocess.run(for_the_cpu, stderr=subprocess.DEVNULL)
        try:
            call([*PIP, WHEELS_ONLY, version])
            call([PYTHON, "-c", f"import {name}"])
            break
        except Failure as failure:
            if str(failure) != NO_WHEEL:
                print(f"\n{failure}\n{without} The next start tries {name} again.", flush=True)
                return
    else:
        print(f"\n{name} has no build for this computer and this Python. {without}", flush=True)
    mark_installed(name, versions)


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Chalklab needs Python 3.11 or newer, and this is {platform.python_version()}.")
    for_tests = sys.argv[1:2] == ["test"]
    try:
        install(for_tests)
    except (Failure, OSError) as error:
        cause = error if isinstance(error, Failure) else f"{error}\n{cause_of(str(error))}"
        sys.exit(f"\nThe installation stopped. {cause}\nThen run this again; it goes on where it stopped.")
    if sys.argv[1:] == ["install"]:
        return 0
    if for_tests:
        return subprocess.call([PYTHON, "-m", "pytest", *sys.argv[2:]], cwd=HERE)
    command = [PYTHON, str(HERE / "launch.py"), *sys.argv[1:]]
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that stopping this process stops the server
    return subprocess.call(command)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        print("\nStopped.")
        sys.exit(130)
