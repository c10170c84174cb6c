"""My work: everything that is kept for this browser."""

import math
import re
from collections.abc import Mapping
from datetime import datetime, timedelta, timezone
from functools import partial
from urllib.parse import parse_qsl

import streamlit as st

from core.errors import quote
from core.i18n import _, ngettext
from core.limits import MEGABYTE

from .frame import shell
from .frame.events import event, naming
from .frame.lab import Lab
from .frame.settings import encode, kept_controls
from .labs import LABS, load_lab
from .lessons.menu import lessons_of
from .runtime import options, runs
from .runtime.kept import Kind
from .runtime.state import kinds_of
from .runtime.store import Row
from .runtime.tab import tab
from .runtime.workspace import LONGEST_NAME
from .runtime.workspace_file import MOST_BYTES, open_workspace, save_workspace
from .widgets.literal import in_markdown
from .widgets.uploads import Files, uploader
from .widgets.words import fold, heading, notice, small

SHOWN_AT_FIRST = 25


def show(pages: Mapping[str, st.Page]) -> None:
    with shell.plain_page("work", _("My work")):
        rows = tab().workspace.rows()
        labs = {name: load_lab(name) for name in LABS}
        lessons = {name: _lessons(lab) for name, lab in labs.items()}
        notice(*_terms(is_empty=not rows and not any(lessons.values())))
        _whole_workspace()
        for name, lab in labs.items():
            own = [(kind, row) for row in rows for kind in kinds_of(lab.state) if kind.name == row.kind]
            if own or lessons[name]:
                heading(LABS[name])
                _list(lab, pages[name], own[:SHOWN_AT_FIRST])
            if older := own[SHOWN_AT_FIRST:]:
                more = _("Older work ({count:,})", count=len(older))
                fold(more, f"older-{name}", partial(_list, lab, pages[name], older))
            for label, query in lessons[name]:
                st.page_link(
                    pages[name], label=in_markdown(label), icon=":material/school:", query_params=query
                )


def _lessons(lab: Lab) -> list[tuple[str, dict[str, str]]]:
    """The place in a lesson, and each homework that has answers, with the link to it."""
    records, found = tab().workspace.records(), []
    place = records.get(f"settings/{lab.name}", {})
    for lesson in lessons_of(lab.name):
        if place.get("lesson") == lesson.name:
            label = _("{title}, step {step}", title=lesson.title.now(), step=place.get("step", 1))
            found.append((label, place))
        elif any(key.startswith(f"homework/{lab.name}/{lesson.name}/") for key in records):
            found.append((_("Your answers to {title}", title=lesson.title.now()), {"lesson": lesson.name}))
    return list(found)


def _terms(is_empty: bool) -> list[str]:
    workspace, days = tab().workspace, options.workspace_days()
    sentences = [_("What you upload, edit or train is kept for this browser, and no other browser sees it.")]
    if is_empty:
        sentences.append(_("There is nothing yet."))
    if workspace.quota is not None:
        used, most = workspace.size() / MEGABYTE, workspace.quota // MEGABYTE
        sentences.append(_("You use {used:,.1f} of your {most:,} MB on this server.", used=used, most=most))
    if days is not None:
        sentences.append(
            ngettext(
                "It is deleted {count} day after your last visit.",
                "It is deleted {count} days after your last visit.",
                days,
            )
        )
    return list(sentences)


def _whole_workspace() -> None:
    workspace = tab().workspace
    with st.container(horizontal=True):
        st.download_button(
            _("Save everything to one file"),
            partial(save_workspace, workspace),
            "chalklab-work.zip",
            icon=":material/download:",
            on_click="ignore",
        )
        with st.popover(_("Open a saved file"), icon=":material/upload:", key=f"saved-{tab().uploads}"):
            help = _("Its work is added to what is here.")
            uploader(_("A file saved from My work"), help, "workspace", MOST_BYTES, _open)
        with st.popover(
            _("Forget everything"), icon=":material/delete_sweep:", key=f"forget-{tab().uploads}"
        ):
            small(_("For a shared computer: this deletes all that is kept for this browser, for good."))
            st.button(_("Delete all my work"), type="primary", on_click=event(_forget))


def _open(files: Files) -> None:
    kinds = {kind.name: kind for name in LABS for kind in kinds_of(load_lab(name).state)}
    open_workspace(files[0][1], tab().workspace, kinds)


def _forget() -> None:
    here = tab()
    runs.forget(here.workspace)
    here.workspace.forget_everything()
    here.settings, here.places, here.saved = {}, {}, {}
    here.uploads += 1
    for key in [key for key in st.session_state if key != "tab"]:  # pasted text among them
        del st.session_state[key]


def _list(lab: Lab, page: st.Page, work: list[tuple[Kind, Row]]) -> None:
    workspace = tab().workspace
    for kind, row in work:
        with st.container(horizontal=True, vertical_alignment="center", key=f"work-{row.id}"):
            key = f"name-{row.id}-{hash(row.name)}"  # a new name from another tab makes a new box
            st.text_input(
                _("Name"),
                row.name,
                max_chars=LONGEST_NAME,
                key=key,
                label_visibility="collapsed",
                icon=":material/edit:",
                width=460,
                on_change=event(_rename, row, key),
            )
            small(_("{kind}, {size}, {time}", kind=kind.label, size=_size(row.size), time=_local(row.saved)))
            if not workspace.is_saved(row):
                st.badge(_("Not saved"), color="orange")
            _actions(page, _link(lab, kind, row), kind, row)


def _actions(page: st.Page, link: dict[str, str] | None, kind: Kind, row: Row) -> None:
    with st.container(horizontal=True, vertical_alignment="center", width="content"):
        if link is not None:
            st.page_link(page, label=_("Open"), icon=":material/open_in_new:", query_params=link)
        st.download_button(
            _("Download"),
            partial(tab().workspace.content, row),
            _file_name(kind, row),
            key=f"download-{row.id}",
            type="tertiary",
            icon=":material/download:",
            on_click="ignore",
            disabled=not row.size,
        )
        with st.popover(_("Delete"), type="tertiary", icon=":material/delete:", key=f"ask-{row.id}"):
            label = in_markdown(_("Delete {name} for good", name=quote(row.name)))
            st.button(label, key=f"delete-{row.id}", type="primary", on_click=event(_delete, row))


def _rename(row: Row, key: str) -> None:
    if st.session_state[key].strip():
        tab().workspace.rename(row.id, st.session_state[key])
    else:
        st.session_state[key] = row.name


def _delete(row: Row) -> None:
    tab().workspace.delete(row.id)


def _link(lab: Lab, kind: Kind, row: Row) -> dict[str, str] | None:
    """To a view that uses the work, or else to the one that made it."""
    if kind.link:
        return dict(parse_qsl(kind.link))
    values = naming(lab.settings, kind, row.id)
    if values:
        controls = [control for control in kept_controls(lab.settings).values() if control.kind == kind]
        views = list(controls[0].views)
    else:
        views = [name for name, view in lab.views.items() if kind in view.runs]
    if views:
        values = {"view": views[0], **values}
    return encode(lab.settings(**values)) if values else None


def _file_name(kind: Kind, row: Row) -> str:
    name = re.sub(r'[\\/:*?"<>|]', "_", row.name)
    has_suffix = re.search(r"\.[a-z][a-z0-9]*$", name, re.IGNORECASE)  # and "rate 0.5" has none
    return name if has_suffix else name + kind.suffix


def _size(size: int) -> str:
    return f"{size / MEGABYTE:,.1f} MB" if size >= MEGABYTE else f"{math.ceil(size / 1_000)} kB"


def _local(time: float) -> str:
    zone = timezone(timedelta(minutes=-(st.context.timezone_offset or 0)))
    return f"{datetime.fromtimestamp(time, zone):%Y-%m-%d %H:%M}"
