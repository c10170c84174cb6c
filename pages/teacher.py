"""The teacher's page of a class server. It shows no student's uploads, nor their names."""

from datetime import UTC, datetime
from urllib.parse import urlsplit

import segno
import streamlit as st

from core.i18n import _, ngettext

from .frame import shell
from .frame.events import event
from .frame.links import opening
from .labs import LABS, load_lab
from .lessons.hand_in import LARGEST_FILE
from .lessons.marking import mark, marks_as_csv
from .lessons.panel import own_text
from .lessons.places import Place
from .lessons.reading import all_lessons
from .runtime import classroom, door, options, runs
from .runtime.guard import is_loopback
from .runtime.tab import tab
from .widgets import html
from .widgets.literal import in_html
from .widgets.palette import BLUE
from .widgets.training import status
from .widgets.words import fold, fragment, heading, notice, small, table


def show() -> None:
    with shell.plain_page("teacher", _("Your class")):
        left, right = st.columns([2, 3], gap="large")
        with left:
            _join()
        with right:
            fragment(_tally, run_every=2)()
            fragment(_runs, run_every=2)()
            fragment(_count_hand_ins, run_every=5)()
            fold(_("Marks"), "marks", _marks)


def _join() -> None:
    origins = door.public_origins()
    here = urlsplit(st.context.url or "")
    if here.hostname and not is_loopback(here.hostname) and not options.public_address():
        origins = [f"{here.scheme}://{here.netloc}"]  # it works for the teacher, through any proxy
    origin = st.selectbox(_("Network"), origins) if len(origins) > 1 else origins[0]
    address = door.join_address(origin)
    picture = segno.make(address, micro=False).png_data_uri(scale=8)
    st.html(
        f'<div class="ck-join"><img src="{picture}" alt="{in_html(address)}">'
        f"<p>{in_html(origin + door.base_path())}</p><b>{classroom.keys().code}</b></div>"
    )
    notice(_("Students scan this, or open the address and type the code."))


def _tally() -> None:
    heading(_("The class's guesses"))
    lessons = {(lesson.lab, lesson.name): lesson for lesson in all_lessons()[0]}
    tallies = classroom.tallies()
    titles, steps = {}, {}
    for key in tallies:
        lesson, number = lessons.get(key[:2]), key[2]
        if lesson and number <= len(lesson.steps):
            steps[key] = lesson.steps[number - 1]
            titles[key] = _("{title}, step {step}", title=lesson.title.now(), step=number)
    if not steps:
        small(_("Guesses appear here as students pick them in a lesson."))
        return
    # The question that you have open in a lab, or else the one answered last.
    places = [tab().workspace.records().get(f"settings/{name}", {}) | {"lab": name} for name in LABS]
    open_now = [(place["lab"], place.get("lesson")) for place in places]
    shown = next((key for key in steps if key[:2] in open_now), next(iter(steps)))
    with st.container(horizontal=True, vertical_alignment="center"):
        picked = st.selectbox(
            _("Question"),
            sorted(steps),
            None,
            titles.__getitem__,
            key="question",
            placeholder=titles[shown],
            label_visibility="collapsed",
        )
        st.button(_("Clear"), on_click=event(classroom.clear_guesses))
    step, counts = steps[picked or shown], tallies[picked or shown]
    lab_name, name, number = picked or shown
    lab = load_lab(lab_name)
    st.markdown(own_text(lab, step, opening(lab, Place(name, number))))
    rows = [
        (choice.now(), counts[place] / counts.total(), str(counts[place]), BLUE)
        for place, choice in enumerate(step.choices)
    ]
    with st.container(key="tally"):
        st.html(html.bars(rows, pickable=False))


def _runs() -> None:
    heading(_("Runs"))
    active = [run for run in runs.all_runs() if run.active]
    if not active:
        small(_("Nobody is training."))
    for run in active:
        with st.container(horizontal=True, vertical_alignment="center"):
            st.progress(
                min(1.0, run.progress), _("{work}: {status}", work=run.kind.label, status=status(run))
            )
            stop = event(run.cancel, _("Your teacher stopped this run. Your earlier results are kept."))
            st.button(_("Stop"), key=f"stop-{id(run)}", on_click=stop)


def _count_hand_ins() -> None:
    heading(_("Hand-ins"))
    small(ngettext("{count:,} has arrived.", "{count:,} have arrived.", len(classroom.received())))


def _marks() -> None:
    files = [
        (f"{each.student} {datetime.fromtimestamp(each.time, UTC):%Y-%m-%d %H:%M} UTC", each.content)
        for each in classroom.received()
    ]
    label = _("Add hand-ins that came as files")
    added = st.file_uploader(label, accept_multiple_files=True, max_upload_size=LARGEST_FILE // 1_000_000)
    with st.spinner(_("Marking…")):
        rows = mark(files + [(file.name, file.getvalue()) for file in added])
    st.download_button(_("Marks (CSV)"), marks_as_csv(rows), "marks.csv", on_click="ignore", type="primary")
    table(
        [_("student"), _("homework"), _("mark"), _("points left to you"), _("problem")],
        [
            [
                row.student or row.file,
                row.homework,
                f"{row.total:g} / {row.out_of:g}",
                f"{row.unread:g}",
                row.problem,
            ]
            for row in rows
        ],
    )
