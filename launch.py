"""The `chalklab` command."""

import argparse
import os
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
CLASSROOM_UPLOAD_MEGABYTES = 100


def main() -> None:
    sys.path.insert(0, str(HERE))
    try:
        if sys.argv[1:2] == ["mark"]:
            mark(sys.argv[2:])
        else:
            serve(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)


def serve(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(
        prog="chalklab",
        description="Start Chalklab in your browser.",
        epilog="To mark homework, see: chalklab mark --help",
    )
    parser.add_argument("--port", type=int, help="default: 8501, or the next free one")
    parser.add_argument("--classroom", action="store_true", help="let in everyone who has the class code")
    parser.add_argument("--listen", metavar="ADDRESS", help="default: 127.0.0.1, or all with --classroom")
    parser.add_argument("--new-code", action="store_true", help="change the class code and the teacher's key")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser tab")
    options = _parse_with_lessons(parser, arguments)
    if options.listen not in (None, "127.0.0.1", "::1", "localhost") and not options.classroom:
        parser.error("other computers need a class code: add --classroom")
    if options.classroom:
        os.environ["CHALKLAB_CLASSROOM"] = "1"
    if options.port is not None and not 0 < options.port < 65_536:
        parser.error("a port is a number from 1 to 65535")
    _check_the_environment(parser)
    if options.new_code:
        from core.errors import InputError
        from pages.runtime.classroom import change_keys

        try:
            change_keys()
        except InputError as error:
            parser.error(error.message)

    from streamlit.web import cli

    cli.main(["run", str(HERE / "app.py"), *streamlit_flags(options)], prog_name="chalklab")


def _check_the_environment(parser: argparse.ArgumentParser) -> None:
    from pages.runtime import options

    try:
        options.check()
    except ValueError as error:
        parser.error(str(error))


def streamlit_flags(options: argparse.Namespace) -> list[str]:
    flags = []
    if options.port:
        flags.append(f"--server.port={options.port}")
    if options.no_browser:
        flags.append("--server.headless=true")
    if options.listen:
        flags.append(f"--server.address={options.listen}")
    elif options.classroom and "STREAMLIT_SERVER_ADDRESS" not in os.environ:
        flags.append("--server.address=0.0.0.0")
    if options.classroom and "STREAMLIT_SERVER_MAX_UPLOAD_SIZE" not in os.environ:
        flags.append(f"--server.maxUploadSize={CLASSROOM_UPLOAD_MEGABYTES}")
    return flags


def mark(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="chalklab mark", description="Turn hand-ins into a CSV of marks.")
    parser.add_argument("paths", type=Path, nargs="+", metavar="FILE_OR_FOLDER")
    parser.add_argument("-o", "--output", type=Path, metavar="CSV", help="default: print it")
    options = _parse_with_lessons(parser, arguments)

    from pages.lessons.mark_command import mark_files

    try:
        mark_files(options.paths, options.output)
    except OSError as error:
        parser.error(f"cannot write {options.output}: {error.strerror}")


def _parse_with_lessons(parser: argparse.ArgumentParser, arguments: list[str]) -> argparse.Namespace:
    parser.add_argument("--lessons", type=Path, metavar="FOLDER", help="add your own lesson files")
    options = parser.parse_args(arguments)
    if options.lessons:
        if not options.lessons.is_dir():
            parser.error(f"there is no folder {options.lessons}")
        os.environ["CHALKLAB_LESSONS"] = str(options.lessons.resolve())
    return options


if __name__ == "__main__":
    main()
