"""The `chalklab` command."""

import argparse
import os
import socket
import sys
from pathlib import Path

CLASSROOM_UPLOAD_MEGABYTES = 100


def main() -> None:
    parser = argparse.ArgumentParser(prog="chalklab", description="Start Chalklab in your browser.")
    parser.add_argument("--port", type=int, help="default: 8501, or the next free one")
    parser.add_argument("--classroom", action="store_true", help="let everyone on this network connect")
    parser.add_argument("--lessons", type=Path, metavar="FOLDER", help="add your own lesson files")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser tab")
    options = parser.parse_args()
    if options.lessons:
        if not options.lessons.is_dir():
            parser.error(f"there is no folder {options.lessons}")
        os.environ["CHALKLAB_LESSONS"] = str(options.lessons.resolve())
    if options.classroom:
        os.environ["CHALKLAB_PRELOAD"] = "1"
        options.port = options.port or 8501
        print("Anyone on this network can now use Chalklab, with no password, at:")
        for address in network_addresses():
            print(f"  http://{address}:{options.port}")

    from streamlit.web import cli

    here = Path(__file__).resolve().parent
    sys.path.insert(0, str(here))
    cli.main(["run", str(here / "app.py"), *streamlit_flags(options)], prog_name="chalklab")


def streamlit_flags(options: argparse.Namespace) -> list[str]:
    flags = [f"--server.port={options.port}"] * bool(options.port)
    flags += ["--server.headless=true"] * options.no_browser
    if options.classroom:
        flags += [
            "--server.address=0.0.0.0",
            # Without a name of its own, Streamlit asks an outside host for this machine's address.
            "--browser.serverAddress=localhost",
            f"--server.maxUploadSize={CLASSROOM_UPLOAD_MEGABYTES}",
        ]
    return flags


def network_addresses() -> list[str]:
    import psutil

    addresses = [entry for entries in psutil.net_if_addrs().values() for entry in entries]
    return [a.address for a in addresses if a.family == socket.AF_INET and not a.address.startswith("127.")]


if __name__ == "__main__":
    main()
