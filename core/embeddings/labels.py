"""The Embedding Projector's metadata file: one column with no header, or several with one."""

import re
from collections import Counter
from itertools import zip_longest

from ..errors import InputError, quote
from ..tables.cells import looks_like_number
from ..tables.layout import distinct_names
from ..text import decode

LABEL_HEADERS = {"word", "words", "label", "labels", "token", "name"}


def read_labels(data: bytes | None, count: int) -> tuple[list[str], dict[str, list[str]], list[str]]:
    """A distinct word for each of `count` vectors, the metadata columns, and notes."""
    if data is None:
        note = "These vectors came with no labels, so they are numbered. Upload the metadata file too."
        return [f"row {i + 1}" for i in range(count)], {}, [note]
    lines = decode(data)[0].removesuffix("\n").split("\n")
    several = "\t" in lines[0].rstrip()
    header = lines.pop(0) if several or (len(lines) > count and lines[0].lower() in LABEL_HEADERS) else ""
    if len(lines) > count:  # an empty line is a label only if the count needs it
        lines = [line for line in lines if line.strip()]
    if len(lines) != count:
        raise InputError(
            f"There are {count:,} vectors but {len(lines):,} labels. Choose the pair that was saved "
            "together. One column of labels has no header; several columns have one."
        )
    if not several:
        return _distinct([line.strip(" \t") for line in lines]), {}, []
    names = distinct_names(_cells(header.rstrip())[:100])
    columns = zip_longest(*(_cells(line)[: len(names)] for line in lines), fillvalue="")
    metadata = {name: list(column) for name, column in zip(names, columns, strict=False)}

    def suits_as_label(name: str) -> tuple[bool, bool, int]:
        return (
            not looks_like_number(metadata[name][0]),
            name.lower() in LABEL_HEADERS,
            len(set(metadata[name])),
        )

    label = max(metadata, key=suits_as_label)
    return _distinct(metadata[label]), metadata, [f"The points are labelled by the column {quote(label)}."]


def _cells(line: str) -> list[str]:
    """Spreadsheets may put quotation marks around a cell."""
    return [re.sub(r'^"(.+)"$', r"\1", cell.strip(" ")) for cell in line.split("\t")]


def _distinct(labels: list[str]) -> list[str]:
    """Points may share a label, such as their class. Later ones get a number."""
    seen: Counter[str] = Counter()
    words = []
    for label in labels:
        seen[label] += 1
        words.append(label if seen[label] == 1 else f"{label} #{seen[label]}")
    return words
