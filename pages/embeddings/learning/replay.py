"""The replay that One step and a whole text share."""

import streamlit as st

from core.i18n import _

from ...runtime.kept import Kept
from ...widgets.plot import player, plot
from .replay_figures import frames, loss_curve, moving_words


def show_replay(run: Kept, flattened: bool) -> None:
    replay = run.about.replay
    left, right = st.columns([7, 3])
    with left:
        figure = moving_words(replay, flattened)
        plot(figure, "moving_words", _("The words finding their places"), "medium", zoom=run.digest)
    with right:
        plot(loss_curve(replay.losses), "loss", _("The loss in each epoch"), "medium", zoom=run.digest)
    player(frames(replay, flattened, "loss", "moving_words"), "replay", restart=run.digest)
