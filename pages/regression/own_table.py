"""Bring a table: upload or paste it, see how it was read, and overrule the guesses."""

from dataclasses import asdict, replace
from typing import Any

import pandas as pd
import streamlit as st

from core import limits
from core.errors import InputError, quote_some
from core.regression.features import identifiers
from core.tables import ReadOptions, read_table, sheet_names

from ..common.uploads import paste_box, uploaded
from ..common.visitor import remember, state, visitor
from ..common.words import fold, showing_errors, small, table
from . import controls as c
from . import experiment
from .experiment import Dataset, RegressionState, Upload

PREVIEW_CELLS = 2 * limits.TABLE_COLUMNS
CHOICES: dict[str, tuple[str, dict[Any, str]]] = {
    "header": ("Header", {0: "None", **{row: f"Row {row}" for row in range(1, 31)}}),
    "separator": ("Separator", {",": "Comma", ";": "Semicolon", "\t": "Tab", "spaces": "Spaces", "|": "Bar"}),
    "decimal": ("Decimal mark", {".": "Point: 1.5", ",": "Comma: 1,5"}),
    "encoding": (
        "Encoding",
        {
            name: name
            for name in (
                "utf-8",
                "utf-16",
                "gb18030",
                "big5",
                "cp932",
                "euc-jp",
                "cp949",
                "cp1252",
                "cp1250",
                "cp1251",
            )
        },
    ),
    "day_first": ("Date order", {True: "Day first", False: "Month first"}),
}


def intake() -> None:
    for file in uploaded("Upload a table", "CSV, TSV, aligned text, Excel or Parquet.", limits.TEXT_BYTES):
        with st.spinner("Reading…"):
            _offer(Upload(*file))
    fold("Paste a table", _paste)


def _paste() -> None:
    def take(text: str) -> None:
        _offer(Upload("the pasted table", text.encode("utf-8-sig", "replace"), is_pasted=True))

    paste_box("Rows", "Copy cells from a spreadsheet, or type CSV.", "table", take)


def _offer(upload: Upload) -> None:
    mine = state(RegressionState)
    mine.upload, mine.options = upload, ReadOptions()
    _read(mine)


def _read(mine: RegressionState) -> None:
    """Only a table that can be fitted replaces the one in use."""
    assert mine.upload is not None
    try:
        found = read_table(mine.upload.content, mine.upload.name, **asdict(mine.options))
        data = Dataset.of(mine.upload.name, found, upload=mine.upload, options=mine.options)
        if not data.features and len(found.frame.columns) == 1:
            raise InputError(f"{data.name} has only one column. A fit needs two: check the separator.")
        same_columns = mine.own is not None and list(mine.own.frame) == list(found.frame)
        experiment.solution(data, experiment.columns(data) if same_columns else (data.target, data.features))
    except InputError as error:
        mine.refusal = str(error)
        return
    if not same_columns:
        c.TARGET.set(None)
        c.FEATURES.set(None)
    mine.own, mine.refusal = data, ""


def preview() -> None:
    """Above the view: why a file was refused, and what was read."""
    mine = state(RegressionState)
    if c.SOURCE.value != "own":
        return
    if mine.upload is None:
        small("Upload or paste a table in the sidebar. Until then, this is generated data.")
        return
    if mine.refusal:
        with showing_errors():
            raise InputError(mine.refusal)
    if mine.refusal and mine.own:
        st.button(
            "Dismiss, and keep the last table",
            on_click=_go_back,
            args=(mine.own,),
            help="It is still in use.",
        )
    encoding = experiment.dataset().table.encoding or "utf"
    if not mine.options.encoding and not encoding.lower().startswith(("utf", "ascii")):
        small(
            f"This file is not UTF-8 and was read as {encoding}. If its names look wrong, set Encoding below."
        )
    fold("What was read: check it, or overrule a guess", _details)


def _go_back(data: Dataset) -> None:
    mine = state(RegressionState)
    mine.upload, mine.options, mine.refusal = data.upload, data.options, ""
    visitor().uploads += 1  # draws the options afresh


def _details() -> None:
    mine, data = state(RegressionState), experiment.dataset()
    assert mine.upload is not None
    _options(mine, mine.upload)
    if data.upload is not mine.upload:
        small(f"These options are for {mine.upload.name}, which could not be used as it was read.")
        return
    skipped = identifiers(data.frame)
    size = "{:,} rows × {} columns.".format(*data.frame.shape)
    small(size, *data.table.notes[:12], f"Not features at first: {quote_some(skipped)}." * bool(skipped))
    head = data.frame.head(min(20, PREVIEW_CELLS // len(data.frame.columns)))
    with st.container(key="first_rows"):
        table(list(head.columns), [map(_as_read, row) for row in head.to_numpy(object)])


def _as_read(cell: Any) -> str:
    if pd.isna(cell):
        return ""
    if isinstance(cell, pd.Timestamp):
        return str(cell).removesuffix(" 00:00:00")
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)[:100]


def _options(mine: RegressionState, upload: Upload) -> None:
    def widget(name: str, help: str) -> dict[str, Any]:
        key = f"read-{name}-{id(upload)}-{visitor().uploads}"

        def changed() -> None:
            value = st.session_state[key]
            mine.options = replace(mine.options, **{name: None if value == "" else value})
            _read(mine)

        return {"key": key, "on_change": changed, "help": help}

    choices = dict(CHOICES)
    if sheets := remember("sheets", upload, lambda: sheet_names(upload.content)):
        del choices["separator"], choices["encoding"]
        choices = {"sheet": ("Sheet", {name: name for name in sheets}), **choices}
    with st.container(horizontal=True):
        for name, (label, labels) in choices.items():
            labels = {"": "Automatic", **labels}
            value = getattr(mine.options, name)
            index = 0 if value is None else list(labels).index(value)
            st.selectbox(
                label, list(labels), index, labels.__getitem__, **widget(name, "Overrules the guess.")
            )
        st.text_input(
            "Missing value",
            mine.options.missing or "",
            **widget("missing", "One more spelling of “no value”, such as -200."),
        )
