"""What Map says about its picture."""

from core.embeddings import atlas
from core.errors import quote, quote_some
from core.i18n import _, ngettext

from . import map_figure, number_rows, sources
from .map_layout import tsne_rounds
from .sources import load
from .word_map import WordMap


def what_is_close(chart: WordMap, row: int) -> str:
    space, rows = load(chart.plan.source), chart.plan.rows
    word = quote(space.words[row])
    if chart.focus is None and row in rows:
        return ngettext(
            "This map has {count:,} word.",
            "This map has {count:,} words. Zoom in and more names appear, or search to fly to one.",
            len(rows),
        )
    if chart.focus is None:
        return _("{word} is not on this map. Its nearest words are listed beside it.", word=word)
    if not chart.near_dots:
        return _("No other dot is near {word} on this map.", word=word)
    false = [dot for dot in chart.near_dots if dot.only_looks_close]
    if not false:
        return ngettext(
            "The dot nearest to {word} is truly close: it ranks {rank:,} of {words:,} in the full space.",
            "The {count} dots nearest to {word} are truly close: all are in its top {rank:,} of {words:,}.",
            len(chart.near_dots),
            word=word,
            rank=max(dot.rank for dot in chart.near_dots),
            words=len(space.words),
        )
    names = [space.words[rows[dot.place]] for dot in false]
    return ngettext(
        "{others} only looks close to {word}: in the full space, {first} ranks {rank:,} of {words:,}.",
        "{others} only look close to {word}: in the full space, {first} ranks {rank:,} of {words:,}.",
        len(false),
        others=quote_some(names, 3),
        first=quote(names[0]),
        word=word,
        rank=false[0].rank,
        words=len(space.words),
    )


def what_was_kept(chart: WordMap) -> list[str]:
    plan, space = chart.plan, load(chart.plan.source)
    if chart.flat.explained is not None:
        share = float(chart.flat.explained.sum())
        kept = _("The map keeps {share:.0%} of the chosen words' spread.", share=share) if share else ""
        sentences: list[str] = [kept]
        if chart.flat.stretch >= 1.05:
            sentences.append(_("It is stretched sideways {stretch:.1f} times.", stretch=chart.flat.stretch))
        if plan.is_crowd:
            across, up = map_figure.axis_titles(chart)
            sentences.append(_("Across is {across}, and up is {up}.", across=across, up=up))
        return sentences
    sentences = [_("t-SNE keeps neighbours together, but not distances.")]
    if not plan.base and len(space.words) > len(plan.rows):
        sentences.append(_("The first {count:,} words are drawn.", count=len(plan.rows)))
    if not plan.base and tsne_rounds(plan) and len(plan.rows) > atlas.LANDMARKS:
        placed = _(
            "It placed {count:,} words, and the rest stand beside those most like them.",
            count=atlas.LANDMARKS,
        )
        sentences.insert(1, placed)
    return sentences


def about_the_numbers(source: sources.Source, row: int) -> list[str]:
    space, (near, far) = load(source), number_rows.compared_rows(source, row)
    word = quote(space.words[row])
    sentences: list[str] = [
        ngettext(
            "{word} is {count:,} number.",
            "{word} is a list of {count:,} numbers.",
            space.dimensions,
            word=word,
        )
    ]
    if near and far:
        sentences.append(
            _(
                "{near} has the same sign, and so the same colour, in {near_count:,} of them, and {far} in "
                "{far_count:,}.",
                near=quote(space.words[near[0]]),
                far=quote(space.words[far[0]]),
                near_count=number_rows.same_signs(source, row, near[0]),
                far_count=number_rows.same_signs(source, row, far[0]),
            )
        )
    return sentences
