"""The frame around every lab: its link, its views, its lessons and its notebook."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import streamlit as st

from .browser import set_address
from .controls import Choice, Controls
from .theme import STYLE
from .lesson_panel import LessonPanel
from .lessons import Facts
from .notebook import Cell, notebook
from .visitor import visitor
from .waiting import showing_progress
from .words import showing_errors, small


@dataclass(frozen=True)
class Lab:
    title: str
    controls: Controls
    view: Choice[str]
    views: Mapping[str, Callable[[], None]]
    sidebar: Callable[[], object]
    facts: Facts  # what lessons may quote and claim
    notebook: Callable[[], list[Cell]]
    own_data: Callable[[], str | None]  # the name of the upload or trained model in use
    train: Callable[[], None] | None = None  # what a lesson's `train` starts
    follow_runs: Callable[[], None] = lambda: None  # takes in finished work, and shows how the rest is going
    above_view: Callable[[], None] = lambda: None
    chores: tuple[Callable[[], object], ...] = ()  # slow loading, done in quiet moments once the lab is open

    @property
    def lessons(self) -> LessonPanel:
        return LessonPanel(self.controls, self.facts, self.train)

    def show(self) -> None:
        st.html(f"<style>{STYLE}</style>")
        with showing_progress():
            self._show(self._follow_link())

    def _show(self, remark: str) -> None:
        self._toolbar()
        with st.sidebar, showing_errors():
            self.sidebar()
        with st.container(gap="xsmall") if remark or self.lessons.place else st.empty():
            small(remark)
            self.lessons.show()
        with st.container(key=f"view-{self.view.value}"), showing_errors():
            self.above_view()
            self.views[self.view.value]()
        if own := self.own_data():
            small(f"You are using {own}. It stays in this tab and is not part of the link.")
        self.update_address()

    def update_address(self, key: str = "address") -> None:
        set_address(self.controls.lab, self._link(), key)

    def _link(self) -> dict[str, str]:
        parameters = self.controls.to_link(with_data_names=self.own_data() is None)
        if place := self.lessons.place:
            parameters = {"lesson": place.name, "step": str(place.step), **parameters}
        return parameters

    def _follow_link(self) -> str:
        """On arriving, take the settings from the address. Returns a remark on what could not be used."""
        person, lab = visitor(), self.controls.lab
        arriving, person.page = person.page != lab, lab
        parameters = st.query_params.to_dict()
        # The Back button returns to our own address, which leaves out what is said about an upload.
        if not (arriving and parameters) or (lab in person.values and parameters == self._link()):
            return ""
        values, refused = self.controls.from_link(parameters)
        self.lessons.close()
        if "lesson" in parameters:
            step = parameters.get("step", "")[:3]
            self.lessons.go_to(parameters["lesson"][:200], int(step) if step.isdecimal() else 1)
        if values or "lesson" not in parameters:
            self.controls.replace_all(values)
        return f"The link's value for {', '.join(refused)} cannot be used, so the default is shown." * bool(
            refused
        )

    def _toolbar(self) -> None:
        with st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute"):
            self.view.show_buttons(labelled=False)
            self.follow_runs()
            with st.container(horizontal=True, vertical_alignment="center", width="content", gap="xsmall"):
                self.lessons.menu()
                if not visitor().presenting:
                    self._notebook_menu()
                elif st.toggle("Controls", key="controls", help="Bring the settings back, beside the view."):
                    st.html("<style>html:root { --ck-sidebar: block; }</style>")
                st.toggle(
                    "Present",
                    visitor().presenting,
                    key="present",
                    help="Larger text and charts, with the controls folded away.",
                    on_change=lambda: setattr(visitor(), "presenting", st.session_state["present"]),
                )

    def _notebook_menu(self) -> None:
        menu = st.popover("Notebook", icon=":material/download:", key="notebook", on_change="rerun")
        if not menu.open:
            return
        with menu, showing_errors():
            small("A Jupyter notebook that redoes this experiment. To share the page, copy its address.")
            st.download_button(
                "Download the notebook",
                notebook(self.title, self.notebook()),
                f"chalklab-{self.controls.lab}.ipynb",
                "application/x-ipynb+json",
                on_click="ignore",
                type="primary",
            )
