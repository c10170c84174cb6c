"""By hand: a line that the student fits by dragging, beside the bowl of every line's cost."""

import streamlit as st

from core.i18n import _

from ...frame.settings import changed
from ...runtime.live import Event, Reply, live
from ...widgets import controls
from ...widgets.listing import show_the_code
from ...widgets.plot import markup, plot
from ...widgets.plot_drawing import Change, Drawing
from ..settings import Settings
from ..state import State
from . import board, bowl, moves, panels
from .facts import FACTS
from .moves import BOARD, BOWL
from .notebook import notebook
from .scene import Scene
from .settings import points_of

__all__ = ["FACTS", "notebook", "show", "touched"]
CODE = {
    "squared": ("least_squares:cost", "least_squares:gradient", "least_squares:normal_equation"),
    "absolute": ("least_absolute:cost", "least_absolute:gradient", "least_absolute:best_line"),
}


@live(Settings, State)
def touched(settings: Settings, state: State, event: Event) -> Reply:
    new = moves.after(settings, event)
    # The other views follow the board, but a data set that the visitor chose gives way only to new points.
    if points_of(new) != points_of(settings) or settings.data == Settings.data:
        new = changed(new, data="hand", target=None, features=None)
    scene = Scene(new)
    again = event.name == "run" and moves.runs_on(Scene(settings), scene, event.count + 1)
    return Reply(new, drawing(scene), again)


def drawing(scene: Scene) -> Drawing:
    plots = {BOARD: Change(shapes=board.shapes(scene))}
    if scene.settings.detail == "bowl":
        plots[BOWL] = Change(shapes=bowl.shapes(scene))
    return Drawing(plots, panels.parts(scene))


def show(settings: Settings, state: State) -> None:
    scene, tie = Scene(settings), touched.on(settings)
    drawn = drawing(scene)

    def show_parts(*keys: str) -> None:
        for key in keys:
            if key in drawn.parts:
                markup(drawn.parts[key], key, live=tie)

    has_bowl = BOWL in drawn.plots
    left, right = st.columns(
        [1.3 if has_bowl else 2, 1], gap="medium", vertical_alignment="top" if has_bowl else "center"
    )
    with left, st.container(key="hand_left" if has_bowl else "hand_alone", gap="xsmall"):
        show_parts("hand_task")
        alt = _("Points and a line that you can drag, with the error at each point")
        plot(board.figure(), BOARD, alt, shapes=drawn.plots[BOARD].shapes or (), live=tie)
        if has_bowl:
            show_parts("hand_score", "hand_notice")
    with right, st.container(gap="xsmall"):
        if has_bowl:
            hint = _("Drag the dot. Bluer is lower, and the arrow points downhill.")
            st.html(panels.title(_("Every line is one place in this bowl"), hint))
            alt = _("The cost of every height and slope, with a dot for your line and a star for the best")
            plot(bowl.figure(scene), BOWL, alt, shapes=drawn.plots[BOWL].shapes or (), live=tie)
            show_parts("hand_descent", "hand_step")
        else:
            show_parts("hand_score", "hand_notice")
    with st.container(key="hand_footer", horizontal=True, vertical_alignment="center"):
        markup(panels.tools(), "hand_tools", live=tie)
        controls.buttons(settings, "detail", labelled=False)
    show_the_code(*CODE[settings.loss], "gradient_descent:descent")
