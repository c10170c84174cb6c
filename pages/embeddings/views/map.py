"""Map: the vectors flattened, with each word's true neighbours beside them."""

from collections.abc import Callable

import streamlit as st

from core.embeddings import atlas, samples
from core.errors import quote, quote_some
from core.i18n import _, ngettext

from ...frame.events import change, event
from ...runtime.live import Event, Reply, live
from ...widgets import controls, html
from ...widgets.listing import show_the_code
from ...widgets.numerals import fixed
from ...widgets.palette import BLUE
from ...widgets.plot import markup, plot
from ...widgets.plot_drawing import Change, Drawing
from ...widgets.words import heading, notice, showing_errors, small
from .. import chooser, map_figure, number_rows, sources
from .. import word_map as maps
from ..crowd import crowd
from ..settings import GROUPS, SHOWN, Settings
from ..sources import load
from ..state import State
from ..word_map import WordMap, word_map

MOST_NAMED = 110  # a flat map of more words names them as there is room


def sidebar(settings: Settings, state: State) -> None:
    source = sources.source(settings, state)
    if settings.picture == "few":
        _few_words_controls(settings, source)
    if settings.picture != "numbers" and (metadata := load(source).metadata):
        columns = {maps.CLUSTER: _("Cluster"), **{name: name for name in metadata}}
        controls.select_among(settings, "colour", columns, maps.colour_column(settings, source))


def _few_words_controls(settings: Settings, source: sources.Source) -> None:
    own = samples.ready_groups(sources.word_language(source))
    offered = {
        name: label for name, label in SHOWN.items() if name not in GROUPS or name in (*own, settings.show)
    }
    controls.select_among(settings, "show", offered, settings.show)
    if settings.show == "typed":
        controls.text_box(settings, "words", sources.typed_list(settings, source))
    elif settings.show in ("frequent", "near"):
        controls.slider(settings, "count")
    controls.buttons(settings, "projection")
    if settings.projection != "axis":
        controls.toggle(settings, "solid")
        return
    with st.container(horizontal=True, wrap=False):
        for name, word in zip(("from_", "to"), maps.axis_words(settings, source), strict=True):
            controls.text_box(settings, name, word)


def show(settings: Settings, state: State) -> None:
    source, row = sources.source(settings, state), sources.focus_row(settings, state)
    pick = event(_pick, settings, source)
    left, right = st.columns([10, 3], gap="medium")
    with right, st.container(key="nearest", gap="xsmall"):
        chooser.word_box(settings, state, label_visibility="collapsed")
        _nearest(settings, source, row)
    with left, st.container(key="word-picture", gap="xsmall"), showing_errors():
        controls.buttons(settings, "picture", labelled=False)
        if settings.picture == "numbers":
            markup(number_rows.number_rows(source, row), "numbers", on_pick=pick)
            notice(*_about_the_numbers(source, row))
        else:
            _map(settings, state, pick)
    show_the_code("word_vectors:unit_rows", "word_vectors:cos_add")
    chooser.credit_line(settings, state)


def _pick(settings: Settings, source: sources.Source, row: str) -> None:
    words = load(source).words
    if row.isdecimal() and int(row) < len(words):
        change(settings, word=words[int(row)])


def _nearest(settings: Settings, source: sources.Source, row: int) -> None:
    near = maps.neighbours(source, row)
    heading(_("Nearest to {word}, by cosine", word=quote(load(source).words[row], 20)))
    places = {str(place): word for place, (word, _cosine) in enumerate(near)}
    bars = html.bars((word, cosine, fixed(cosine), BLUE) for word, cosine in near)
    markup(bars, "neighbours", on_pick=event(lambda place: change(settings, word=places.get(place))))


def _map(settings: Settings, state: State, pick: Callable[[str], None]) -> None:
    plan = maps.plan_of(settings, state)
    with st.container(key="laying-out"):
        _lay_out(plan)
    chart = word_map(settings, state)
    alt = ngettext("A map of {count:,} word", "A map of {count:,} words", len(plan.rows))
    if not plan.base or (plan.axes == 2 and len(plan.rows) > MOST_NAMED):
        is_searched = bool(settings.word) and settings.word in load(plan.source)
        crowd(chart, alt, fly=is_searched and not plan.base, on_pick=pick)
        hint = _("Drag to move, and scroll or pinch to zoom: names appear as there is room.")
    else:
        of_what = repr((plan.source, plan.base, plan.method, plan.axes, plan.ends))
        figure, follow = map_figure.figure(chart), place_names.on(settings) if plan.axes == 2 else None
        plot(figure, "map", alt, on_pick=pick, live=follow, follow_view=bool(follow), zoom=str(hash(of_what)))
        hint = _("Drag to turn the map.") if plan.axes == 3 else _("Drag across a crowd to zoom in.")
    notice(_what_is_close(chart, sources.focus_row(settings, state)))
    remark = maps.chosen_rows(settings, state)[1] if plan.base else ""
    small(remark, *_what_was_kept(chart), _("Click a dot to go to its word."), hint)


def _lay_out(plan: maps.Plan) -> None:
    rounds, bar = maps.tsne_rounds(plan), st.empty()
    for done in range(rounds + 1 if rounds else 0):
        bar.progress((done + 0.3) / (rounds + 1), _("t-SNE is moving the words into place…"))
        if done < rounds:
            maps.after_rounds(plan, done + 1)
    maps.flatten(plan)
    bar.empty()


@live(Settings, State)
def place_names(settings: Settings, state: State, event: Event) -> Reply:
    """The browser has said how large the map is, and how far it is zoomed."""
    chart = word_map(settings, state)
    if chart.plan.axes != 2 or len(chart.plan.rows) > MOST_NAMED:
        return Reply(settings)
    annotations = map_figure.names(chart).annotations(event.view)
    return Reply(settings, Drawing(plots={"map": Change(layout={"annotations": annotations})}))


def _what_is_close(chart: WordMap, row: int) -> str:
    space, rows = load(chart.plan.source), chart.plan.rows
    word = quote(space.words[row])
    if chart.focus is None:
        return _("{word} is not on this map. Its nearest words are listed beside it.", word=word)
    if not chart.near_dots:
        return _("{word} is alone on this map.", word=word)
    false = [dot for dot in chart.near_dots if dot.only_looks_close]
    if not false:
        return ngettext(
            "The dot nearest to {word} is truly close: it ranks {rank:,} of {words:,} in the full space.",
            "The {count} dots nearest to {word} are truly close: in the full space, all are among its "
            "nearest {rank:,} of {words:,} words.",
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


def _what_was_kept(chart: WordMap) -> list[str]:
    plan, space = chart.plan, load(chart.plan.source)
    if chart.flat.explained is not None:
        share = float(chart.flat.explained.sum())
        kept = _("The map keeps {share:.0%} of the chosen words' spread.", share=share) if share else ""
        if plan.axes == 2 and len(plan.rows) > MOST_NAMED:
            across, up = map_figure.axis_titles(chart)
            return [kept, _("Across is {across}, and up is {up}.", across=across, up=up)]
        return [kept]
    sentences = [_("t-SNE keeps neighbours together, but not distances.")]
    if not plan.base and len(space.words) > len(plan.rows):
        sentences.append(_("The first {count:,} words are drawn.", count=len(plan.rows)))
    if not plan.base and maps.tsne_rounds(plan) and len(plan.rows) > atlas.LANDMARKS:
        placed = _(
            "It placed {count:,} words, and the rest stand beside those most like them.",
            count=atlas.LANDMARKS,
        )
        sentences.insert(1, placed)
    return sentences


def _about_the_numbers(source: sources.Source, row: int) -> list[str]:
    space, (near, far) = load(source), number_rows.compared_rows(source, row)
    word = quote(space.words[row])
    sentences = [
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
