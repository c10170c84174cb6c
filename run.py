"""Install what Chalklab needs into .venv, once, then start it or test it.

python3 run.py [--help | options of the chalklab command]
python3 run.py test [options of pytest]
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

HERE = Path(__file__).resolve().parent
VENV = HERE / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
CPU_TORCH = "https://download.pytorch.org/whl/cpu"


def install(requirements: str) -> None:
    stamp = VENV / f"installed-{requirements}"
    wanted = (HERE / "requirements.txt").read_text() + (HERE / requirements).read_text()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing into .venv. This happens once and takes a few minutes.", flush=True)
    if not (VENV / "made").exists():
        venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
        (VENV / "made").touch()
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if sys.platform == "linux":  # the default build there brings gigabytes of GPU code
        torch = next(line for line in wanted.splitlines() if line.startswith("torch"))
        subprocess.run(
            [*pip, "--no-deps", "--retries=0", "--index-url", CPU_TORCH, torch], capture_output=True
        )
    if subprocess.run([*pip, "-r", str(HERE / requirements)]).returncode:
        sys.exit("The installation failed; pip's reason is above. Check the connection and run this again.")
    stamp.write_text(wanted)


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Chalklab needs Python 3.11 or newer.")
    if sys.argv[1:2] == ["test"]:
        install("requirements-dev.txt")
        return subprocess.call([PYTHON, "-m", "pytest", *sys.argv[2:]], cwd=HERE)
    install("requirements.txt")
    command = [PYTHON, str(HERE / "launch.py"), *sys.argv[1:]]
    if os.name != "nt":
        os.execv(PYTHON, command)  # so that stopping this process stops the server
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main())
