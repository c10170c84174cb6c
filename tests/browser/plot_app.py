"""A small app that uses every part of the plot component, for test_plot.py."""

import html
from dataclasses import dataclass, replace

import numpy as np
import plotly.graph_objects as go
import streamlit as st

from pages.frame import shell
from pages.frame.settings import decode, encode, number, text
from pages.runtime import live
from pages.widgets import plot_files
from pages.widgets.plot import markup, player, plot
from pages.widgets.plot_drawing import INK, Change, Drawing, Frame, Live, dot, in_plot, label

HOSTILE = '<b>&amp; %{x} $a$ "q" 王'


@dataclass(frozen=True)
class Settings:
    x: float = number(2.0, "x", "", 0.0, 10.0)
    typed: str | None = text("Typed", "")


@dataclass(frozen=True)
class State:
    pass


def shapes(settings):
    return [dot(settings.x, 5, "#e8702a", handle="knob", title="Knob"), label(settings.x, 6, HOSTILE)]


def echo(settings):
    return f'<p id="echo">{settings.x:.1f} {html.escape(settings.typed or "")}</p>'


@live.live(Settings, State)
def moved(settings, state, event):
    if event.kind == "drag":
        settings = replace(settings, x=min(10.0, max(0.0, event.x)))
    if event.kind == "input":
        settings = replace(settings, typed=event.value)
    return live.Reply(
        settings, Drawing({"handled": Change(shapes=shapes(settings))}, {"echo": echo(settings)})
    )


def main():
    memory = st.session_state
    settings = memory.get("settings", Settings())
    tie = Live(moved.name, encode(settings), lambda new: memory.update(settings=decode(Settings, new)[0]))
    memory["runs"] = memory.get("runs", 0) + 1
    st.set_page_config(layout="wide")
    lift = st.checkbox("Lift")
    st.text(f"heard {memory.get('heard')}; kept {settings.x:.1f} {settings.typed}; run {memory['runs']}")
    if lift:
        st.write("This moves everything down.")
    left, middle, right = st.columns(3)
    with left:
        x = np.arange(10.0)
        dots = go.Scatter(x=x, y=x + lift, mode="markers", customdata=np.arange(10), marker_color=INK)
        dots.update(name=in_plot(HOSTILE), showlegend=True, marker_size=12)
        plot(
            go.Figure(dots, {"xaxis": {"range": [-1, 10 + lift]}}),
            "dots",
            "Ten dots",
            "short",
            on_pick=lambda value: memory.update(heard=f"dot {value}"),
            on_click=lambda x, y: memory.update(heard=f"place {x:.0f} {y:.0f}"),
        )
    with middle:
        axes = {"xaxis": {"range": [0, 10]}, "yaxis": {"range": [0, 10]}}
        plot({"layout": axes}, "handled", "A knob", "short", shapes=shapes(settings), live=tie)
    with right:
        if st.query_params.get("solid"):
            # The camera looks at the middle dot.
            z = np.array([0, 1, 2]) + lift
            balls = go.Scatter3d(x=[0, 1, 2], y=[2, 1, 0], z=z, mode="markers", customdata=["a", "b", "c"])
            plot(go.Figure(balls), "solid", "Three dots", "short", lambda value: memory.update(heard=value))
    frames = [Frame({"dots": Change(first={0: k})}, {"told": f"{k} dots"}, f"Step {k}") for k in range(1, 11)]
    player(frames, "player", seconds=0.5)
    markup("", "told")
    markup(echo(settings), "echo")
    box = f'<input aria-label="Typed" data-input="typed" value="{html.escape(settings.typed or "")}">'
    markup(box, "box", live=tie)
    markup('<button data-pick="a b">Pick</button>', "pick", lambda value: memory.update(heard=value))
    shell.set_address(st.query_params.to_dict())


app = st.App(main, routes=[*plot_files.ROUTES, *live.ROUTES])
