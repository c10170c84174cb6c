"""Write a Jupyter notebook. Users' text enters it only as Python literals, through `repr`."""

import json
from dataclasses import dataclass

from .uploads import NamedText

OPENING = """# {title}

This notebook redoes an experiment from Chalklab. It needs the `chalklab` package: in your copy of
Chalklab, run `pip install .` with the Python that runs this notebook."""


@dataclass(frozen=True)
class Cell:
    about: str  # our own words, in Markdown
    code: str


def notebook(title: str, cells: list[Cell]) -> str:
    parts: list[dict[str, object]] = [{"cell_type": "markdown", "source": OPENING.format(title=title)}]
    for cell in cells:
        parts.append({"cell_type": "markdown", "source": cell.about})
        parts.append(
            {"cell_type": "code", "source": cell.code.strip(), "execution_count": None, "outputs": []}
        )
    document = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}},
        "cells": [{"id": f"cell-{i}", "metadata": {}, **part} for i, part in enumerate(parts)],
    }
    return json.dumps(document, ensure_ascii=False, indent=1)


def text_cell(source: NamedText) -> Cell:
    if callable(source.origin):
        module, name = source.origin.__module__, source.origin.__name__
        return Cell("A sample text.", f"from chalklab.{module} import {name}\n\ntext = {name}()")
    if source.origin == "pasted":
        return Cell("Your text.", f"text = {source.text!r}")
    code = (
        "from pathlib import Path\n"
        "from chalklab.core.text import read_text\n\n"
        f"text = read_text(Path({source.name!r}).read_bytes())"
    )
    return Cell("Your text. Put its file beside this notebook.", code)


def keywords(**values: object) -> str:
    return ", ".join(f"{name}={value!r}" for name, value in values.items() if value is not None)
