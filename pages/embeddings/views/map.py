"""Map: the vectors flattened, with each word's true neighbours beside them."""

from collections.abc import Callable

import streamlit as st

from core.embeddings import samples
from core.errors import quote
from core.i18n import _, ngettext

from ...frame.events import change, event
from ...frame.lab import View
from ...runtime.live import Event, Reply, live
from ...widgets import controls, html
from ...widgets.listing import show_the_code
from ...widgets.numerals import fixed
from ...widgets.palette import BLUE
from ...widgets.plot import markup, player, plot
from ...widgets.plot_drawing import Change, Drawing
from ...widgets.words import heading, notice, showing_errors, small
from .. import chooser, map_colours, map_figure, map_notebook, map_sentences, number_rows, solid_map, sources
from .. import map_layout as layout
from ..crowd import crowd
from ..named_dots import ALWAYS_NAMED
from ..settings import GROUPS, SHOWN, Settings
from ..sources import load
from ..state import State
from ..word_map import word_map


def sidebar(settings: Settings, state: State) -> None:
    source = sources.source(settings, state)
    if settings.picture == "few":
        _few_words_controls(settings, source)
    if settings.picture != "numbers" and (metadata := load(source).metadata):
        columns = {map_colours.CLUSTER: _("Cluster"), **{name: name for name in metadata}}
        controls.select_among(settings, "colour", columns, map_colours.colour_column(settings, source))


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
        for name, word in zip(("from_", "to"), layout.axis_words(settings, source), strict=True):
            controls.text_box(settings, name, word)


def show(settings: Settings, state: State) -> None:
    source, row = sources.source(settings, state), sources.focus_row(settings, state)
    pick = event(_pick, settings, source)
    left, right = st.columns([10, 3], gap="medium")
    with left, st.container(key="picture-choice"):
        controls.buttons(settings, "picture", labelled=False)
        bar = st.container(key="laying-out")
    with right:
        chooser.search_box(settings, state, label_visibility="collapsed")
    with st.container(key="unknown-word", horizontal=True, vertical_alignment="center", gap="xsmall"):
        chooser.explain_unknown_word(settings, state)
    left, right = st.columns([10, 3], gap="medium")
    with right, st.container(key="nearest", gap="xsmall"):
        _nearest(settings, source, row)
    with left, st.container(key="word-picture", gap="xsmall"), showing_errors():
        if settings.picture == "numbers":
            markup(number_rows.number_rows(source, row), "numbers", on_pick=pick)
            notice(*map_sentences.about_the_numbers(source, row))
        else:
            with bar:
                _lay_out(layout.plan_of(settings, state))
            _map(settings, state, pick)
    show_the_code("word_vectors:unit_rows", "word_vectors:cos_add")
    chooser.credit_line(settings, state)


def _is_slow(settings: Settings) -> bool:
    """Whether t-SNE may have to run."""
    return settings.picture == "all" or settings.projection == "tsne"


def _pick(settings: Settings, source: sources.Source, row: str) -> None:
    words = load(source).words
    if row.isdecimal() and int(row) < len(words):
        change(settings, word=words[int(row)])


def _nearest(settings: Settings, source: sources.Source, row: int) -> None:
    near = layout.neighbours(source, row)
    heading(_("Nearest to {word}, by cosine", word=quote(load(source).words[row], 20)))
    places = {str(place): word for place, (word, _cosine) in enumerate(near)}
    bars = html.bars((word, cosine, fixed(cosine), BLUE) for word, cosine in near)
    markup(bars, "neighbours", on_pick=event(lambda place: change(settings, word=places.get(place))))


def _map(settings: Settings, state: State, pick: Callable[[str], None]) -> None:
    plan = layout.plan_of(settings, state)
    chart = word_map(settings, state)
    alt = ngettext("A map of {count:,} word", "A map of {count:,} words", len(plan.rows))
    if plan.is_crowd:
        crowd(chart, alt, fly=not plan.base, on_pick=pick)
        hint: str = _("Drag to move; scroll or pinch to zoom.")
    else:
        of_what = repr((plan.source, plan.base, plan.method, plan.axes, plan.ends))
        follow = place_names.on(settings) if plan.axes == 2 else None
        figure = map_figure.figure(chart, follow.room if follow else None)
        plot(figure, "map", alt, on_pick=pick, live=follow, follow_view=bool(follow), zoom=str(hash(of_what)))
        hint = _("Drag across a crowd to zoom in.") if len(plan.rows) > ALWAYS_NAMED else ""
        if plan.axes == 3:
            player(solid_map.turning("map"), "turning", start=0, seconds=9)
            hint = _("Drag to turn the map.")
    notice(map_sentences.what_is_close(chart, sources.focus_row(settings, state)))
    remark = layout.chosen_rows(settings, state)[1] if plan.base else ""
    small(remark, *map_sentences.what_was_kept(chart), _("Click a dot to go to its word."), hint)


def _lay_out(plan: layout.Plan) -> None:
    rounds = layout.tsne_rounds(plan)
    if not rounds:
        return
    bar = st.empty()
    for done in range(rounds + 1):
        bar.progress((done + 0.3) / (rounds + 1), _("t-SNE is moving the words into place…"))
        if done < rounds:
            layout.after_rounds(plan, done + 1)
    layout.flatten(plan)
    bar.empty()


@live(Settings, State)
def place_names(settings: Settings, state: State, event: Event) -> Reply:
    """The browser has said how large the map is, and how far it is zoomed."""
    chart = word_map(settings, state)
    if event.view is None or chart.plan.axes != 2 or chart.plan.is_crowd:
        return Reply(settings)
    annotations = map_figure.names(chart).annotations(event.view)
    return Reply(settings, Drawing(plots={"map": Change(layout={"annotations": annotations})}))


VIEW = View(
    show,
    sidebar,
    map_notebook.notebook,
    sidebar_settings=("picture", "show", "words", "count", "projection", "solid", "from_", "to", "colour"),
    is_slow=_is_slow,
)
