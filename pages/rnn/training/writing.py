"""The panel beside the curves: the text to learn from, and then what the network writes."""

from core.i18n import _, ngettext
from core.rnn.plan import Split

from ...widgets import html
from ...widgets.literal import in_html
from ..painting import with_copies_marked
from .results import RunAbout

SHORT_LINE = 10  # characters, on average
BY_HEART = 40_000  # characters; in a longer text, stretches repeat without anything being memorised


def preview(split: Split) -> str:
    opening = split.text[:1_500]
    return _panel(html.heading(_("The text to learn from")), _box(in_html(opening), split))


def written(run: RunAbout, check: int, split: Split) -> str:
    """What it wrote at one of the checks, under what it wrote before training."""
    step = run.curves.checks[check].step
    source = split.text if len(split.text) <= BY_HEART else ""
    sample, copied = with_copies_marked(run.samples[check], source)
    before = html.heading(_("Before training, it writes"))
    if step == 0:
        return _panel(before, _box(sample, split))
    first = in_html(run.samples[0].replace("\n", "↵"))
    after = html.heading(ngettext("After {count:,} step", "After {count:,} steps", step))
    note = html.small(_("Pink stretches are copied from the training text.")) if copied else ""
    return _panel(before, f'<p class="ck-text ck-first">{first}</p>', after, _box(sample, split), note)


def _box(markup: str, split: Split) -> str:
    opening = split.text[:1_500]
    has_short_lines = len(opening) < SHORT_LINE * opening.count("\n")
    return f'<p class="{"ck-text ck-short" if has_short_lines else "ck-text"}">{markup}</p>'


def _panel(*parts: str) -> str:
    return f'<div class="ck-writing">{"".join(parts)}</div>'
