"""`chalklab mark`: a folder of hand-ins in, a CSV of marks out."""

import sys
from collections.abc import Iterator
from pathlib import Path

from .hand_in import LARGEST_FILE
from .marking import Marks, mark, marks_as_csv


def mark_files(paths: list[Path], output: Path | None) -> None:
    readable, unreadable = [], []
    for path in _files(paths):
        try:
            with path.open("rb") as file:
                readable.append((str(path), file.read(LARGEST_FILE + 1)))
        except OSError as error:
            unreadable.append(Marks(str(path), problem=f"{error.strerror}."))
    rows = mark(readable) + unreadable
    for row in rows:
        if row.problem:
            print(f"{row.file}: {row.problem}", file=sys.stderr)
    if output is None:
        sys.stdout.buffer.write(marks_as_csv(rows))
    else:
        output.write_bytes(marks_as_csv(rows))
    print(f"Marked {sum(bool(row.answers) for row in rows)} of {len(rows)} files.", file=sys.stderr)


def _files(paths: list[Path]) -> Iterator[Path]:
    for path in paths:
        if path.is_dir():
            yield from sorted(each for each in path.glob("**/[!.]*") if each.is_file())
        else:
            yield path
