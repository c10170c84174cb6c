"""The visitor's own table of texts and labels."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from core import limits
from core.embeddings.labelled import MOST_TEXTS, Labelled, from_table, likely_columns
from core.i18n import _
from core.tables import ReadOptions, Table, open_table

from ...frame.events import change, describe, keep, use
from ...runtime.kept import Kept
from ...runtime.memory import cached
from ...widgets import controls, doubts
from ...widgets.encodings import option_box
from ...widgets.uploads import Files, uploader
from ...widgets.words import small
from ..learning_settings import LearningSettings
from ..learning_state import LABELLED, LabelledAbout

MOST_BYTES = 50 * limits.MEGABYTE


@cached
def _table(work: Kept[LabelledAbout]) -> Table:
    return open_table(work.content(), work.about.options)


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
        likely_columns(open_table(content, ReadOptions()).frame)  # refuses what cannot be used
        use(settings, LABELLED, keep(LABELLED, name, content, LabelledAbout(ReadOptions())).id)

    def set_header(row: int | None) -> None:
        if work is not None:
            _reread(settings, work, {"header": row})

    help = _("A CSV, Excel or Parquet file with a column of texts and a column of labels.")
    uploader(_("Upload a table"), help, "labelled", MOST_BYTES, take)
    controls.kept_picker(settings, "table")
    if work is not None:
        table = _table(work)
        for name, column in zip(("text_column", "label_column"), columns_of(settings, work), strict=True):
            controls.select_among(settings, name, list(table.frame.columns), column)
        if table.preview:
            rows = {0: _("No header"), 1: _("Row {number}", number=1)}
            option_box(_("Header"), rows, work.about.options.header, f"labelled-header-{work.id}", set_header)
        small(*table.notes)


def _reread(settings: LearningSettings, work: Kept[LabelledAbout], answer: Mapping[str, Any]) -> None:
    options = work.about.options.answered(answer)
    frame = open_table(work.content(), options).frame
    likely_columns(frame)  # refuses what cannot be used
    describe(LABELLED, work, LabelledAbout(options))
    if not set(columns_of(settings, work)) <= set(frame.columns):
        change(settings, text_column=None, label_column=None)


def about_table(settings: LearningSettings, work: Kept[LabelledAbout]) -> None:
    """What the reader had to guess, and which rows are left out."""
    doubts.show_doubts(_table(work).doubts, "labelled", partial(_reread, settings, work))
    used = len(labelled_texts(work, columns_of(settings, work), settings.seed).texts)
    if used < len(_table(work).frame):
        small(
            _(
                "{used:,} of the {rows:,} rows are used. Blanks and repeated texts are left out, "
                "and at most {most:,} rows are drawn.",
                used=used,
                rows=len(_table(work).frame),
                most=MOST_TEXTS,
            )
        )
