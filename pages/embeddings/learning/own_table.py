"""The visitor's own table of texts and labels."""

from dataclasses import replace
from typing import Any

import streamlit as st

from core import limits
from core.embeddings.labelled import Labelled, from_table, likely_columns
from core.i18n import _, translate
from core.tables import ReadOptions, Table, read_table

from ...frame.events import describe, event, keep, use
from ...runtime.kept import Kept
from ...runtime.memory import cached
from ...widgets import controls
from ...widgets.literal import in_markdown
from ...widgets.uploads import Files, uploader
from ...widgets.words import remark, small
from ..learning_settings import LearningSettings
from ..learning_state import LABELLED, LabelledAbout

MOST_BYTES = 50 * limits.MEGABYTE


@cached
def _table(work: Kept[LabelledAbout]) -> Table:
    return read_table(work.content(), "table")


@cached
def _likely_columns(work: Kept[LabelledAbout]) -> tuple[str, str]:
    return likely_columns(_table(work).frame)


def columns_of(settings: LearningSettings, work: Kept[LabelledAbout]) -> tuple[str, str]:
    text, label = _likely_columns(work)
    return settings.text_column or text, settings.label_column or label


@cached
def labelled_texts(work: Kept[LabelledAbout], columns: tuple[str, str], seed: int) -> Labelled:
    return from_table(_table(work).frame, *columns, seed)


def chooser(settings: LearningSettings, work: Kept[LabelledAbout] | None) -> None:
    def take(files: Files) -> None:
        ((name, content),) = files
        likely_columns(read_table(content, "table").frame)  # refuses what cannot be used
        use(settings, LABELLED, keep(LABELLED, name, content, LabelledAbout(ReadOptions())).id)

    help = _("A CSV, Excel or Parquet file with a column of texts and a column of labels.")
    uploader(_("Upload a table"), help, "labelled", MOST_BYTES, take)
    controls.kept_picker(settings, "table")
    if work is not None:
        table = _table(work)
        for name, column in zip(("text_column", "label_column"), columns_of(settings, work), strict=True):
            controls.select_among(settings, name, list(table.frame.columns), column)
        small(*table.notes)


def show_doubts(work: Kept[LabelledAbout]) -> None:
    def settle(options: dict[str, Any]) -> None:
        describe(LABELLED, work, replace(work.about, options=replace(work.about.options, **options)))

    for number, doubt in enumerate(_table(work).doubts):
        with st.container(horizontal=True, vertical_alignment="center"):
            remark(doubt)
            for place, answer in enumerate(doubt.answers):
                label = in_markdown(translate(answer.label))
                st.button(label, key=f"doubt-{number}-{place}", on_click=event(settle, answer.options))
