"""The Embedding Projector's metadata file: one column with no header, or several with one."""

import re
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from statistics import median

from ...doubts import Doubt
from ...encodings import decode
from ...errors import InputError, quote
from ...i18n import _
from .layout import CONTROL, LABEL_HEADERS, NUMBER

COLUMNS = 100  # further ones are left out


@dataclass(frozen=True)
class Labels:
    words: list[str]
    metadata: dict[str, list[str]] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    doubts: tuple[Doubt, ...] = ()


def looks_like_labels(head: bytes) -> bool:
    """Columns between tabs, or short lines. Prose and comma-separated tables are not."""
    lines = [line.strip(b" \r") for line in head[:100_000].split(b"\n")[:200] if line.strip()]
    if len(lines) < 2 or CONTROL.search(head[:100_000]):
        return False
    if b"\t" in lines[0]:
        return True
    is_table = all(b"," in line or b";" in line for line in lines)
    return not is_table and median(map(len, lines)) <= 40 and median(len(line.split()) for line in lines) <= 3


def read_labels(data: bytes | None, count: int, encoding: str | None) -> Labels:
    """A distinct word for each of `count` vectors."""
    if data is None:
        note = _("These vectors came with no labels, so they are numbered. Upload the metadata file too.")
        return Labels([f"row {i + 1}" for i in range(count)], notes=(note,))
    decoded = decode(data, encoding)
    found = decoded.text.count("\n")
    lines = decoded.text.removesuffix("\n").split("\n", 3 * count + 100)  # more cannot match
    several = "\t" in lines[0].rstrip()
    has_header = several or (len(lines) > count and _cells(lines[0])[0].lower() in LABEL_HEADERS)
    header = lines.pop(0) if has_header else ""
    while len(lines) > count and not lines[-1].strip():
        lines.pop()
    if len(lines) > count:  # an empty line is a label only if the count needs it
        lines = [line for line in lines if line.strip()]
    if len(lines) != count:
        raise InputError(
            _(
                "There are {vectors:,} vectors but {labels:,} labels. Choose the pair that was saved "
                "together. One column of labels has no header; several columns have one.",
                vectors=count,
                labels=found if "\n" in "".join(lines[-1:]) else len(lines),
            )
        )
    labels = _columns(header, lines) if several else Labels(_distinct([line.strip(" \t") for line in lines]))
    return replace(labels, notes=(*decoded.notes, *labels.notes), doubts=decoded.doubts)


def _columns(header: str, lines: list[str]) -> Labels:
    cells = _cells(header.rstrip())[:COLUMNS]
    names = _distinct([name or f"column {i + 1}" for i, name in enumerate(cells)])
    columns = zip_longest(*(_cells(line)[: len(names)] for line in lines), fillvalue="")
    metadata = {name: list(column) for name, column in zip(names, columns, strict=False)}

    def suits_as_label(name: str) -> tuple[bool, bool, int]:
        is_text = not all(NUMBER.fullmatch(cell.encode()) for cell in metadata[name])
        return is_text, name.lower() in LABEL_HEADERS, len(set(metadata[name]))

    label = max(metadata, key=suits_as_label)
    note = _("The points are labelled by the column {name}.", name=quote(label))
    return Labels(_distinct(metadata[label]), metadata, (note,))


def _cells(line: str) -> list[str]:
    """Spreadsheets may put quotation marks around a cell."""
    return [re.sub(r'^"(.+)"$', r"\1", cell.strip(" ")) for cell in line.split("\t", COLUMNS)]


def _distinct(labels: list[str]) -> list[str]:
    """Points may share a label, such as their class. Later ones get a number."""
    seen: Counter[str] = Counter()
    taken, words = set(labels), []
    for label in labels:
        seen[label] += 1
        while seen[label] > 1 and f"{label} #{seen[label]}" in taken:
            seen[label] += 1
        words.append(label if seen[label] == 1 else f"{label} #{seen[label]}")
    return words
