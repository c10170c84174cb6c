"""Building blocks for Plotly figures, kept as plain dicts: plotly's own classes take longer to
check a figure than the labs take to compute it. The tests do that checking."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from .palette import GREY, faded

Spec = dict[str, Any]
FRAME_MILLISECONDS = 110


def short(values: Any) -> np.ndarray:
    """Seven digits are enough to draw with, and halve what goes over the wifi."""
    return np.clip(values, -1e30, 1e30).astype(np.float32, order="C")


def xy(points: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    x, y = points.reshape(-1, 2).T
    return x, y


def on(panel: int) -> Spec:
    suffix = str(panel) if panel > 1 else ""
    return {"xaxis": "x" + suffix, "yaxis": "y" + suffix}


def line(x: Any, y: Any, colour: str, name: str = "", panel: int = 1, **style: Any) -> Spec:
    return {
        "type": "scatter",
        "mode": "lines",
        "x": np.ascontiguousarray(x),
        "y": np.ascontiguousarray(y),
        "name": name,
        "showlegend": bool(name),
        "hoverinfo": "x+y",
        "line": {"color": colour, "width": 2.5, **style},
        **on(panel),
    }


def dots(x: Any, y: Any, colour: Any, name: str = "", panel: int = 1, **style: Any) -> Spec:
    return {
        **line(x, y, GREY, name, panel),
        "mode": "markers",
        "marker": {"color": colour, "size": 7, **style},
    }


def axis(title: str, **options: Any) -> Spec:
    return {
        "title": {"text": title, "standoff": 6},
        "zeroline": False,
        "showgrid": True,
        "gridcolor": faded(GREY, 0.15),
        "exponentformat": "power",
        "minexponent": 4,
        **options,
    }


def figure(
    data: list[Spec], panels: Sequence[tuple[str, Spec, Spec]], stacked: bool = False, gap: float = 0.085
) -> Spec:
    """Panels of (title, x axis, y axis), side by side or, for a phone, one above another."""
    layout: Spec = {
        "annotations": [],
        "margin": {"l": 55, "r": 10, "t": 34 if any(title for title, _, _ in panels) else 10, "b": 45},
        "legend": {"orientation": "h", "x": 0, "yref": "container", "y": 1, "yanchor": "top"},
        "hovermode": "closest",
    }
    gap = 0.4 / len(panels) if stacked else gap
    size = (1 - gap * (len(panels) - 1)) / len(panels)
    for number, (title, x, y) in enumerate(panels, start=1):
        start = (size + gap) * (len(panels) - number if stacked else number - 1)
        share = [start, min(1.0, start + size)]
        across, up = ([0.0, 1.0], share) if stacked else (share, [0.0, 1.0])
        names = on(number)
        layout["xaxis" + names["xaxis"][1:]] = {**x, "domain": across, "anchor": names["yaxis"]}
        layout["yaxis" + names["yaxis"][1:]] = {**y, "domain": up, "anchor": names["xaxis"]}
        layout["annotations"].append(
            {
                "text": f"<b>{title}</b>",
                "xref": "paper",
                "yref": "paper",
                "x": across[0],
                "y": up[1],
                "xanchor": "left",
                "yanchor": "bottom",
                "showarrow": False,
            }
        )
    if any(trace.get("showlegend") for trace in data):
        layout["showlegend"] = True
        layout["margin"]["t"] += 60 if stacked else 26
    return {"data": data, "layout": layout}


def playable(
    spec: Spec, frames: dict[str, list[Spec]], traces: list[int], prefix: str, redraw: bool = False
) -> Spec:
    """Add play, pause and scrub, which run in the browser. The figure opens on the last frame."""
    spec["frames"] = [{"name": name, "data": data, "traces": traces} for name, data in frames.items()]

    def jump(milliseconds: int) -> Spec:
        return {
            "mode": "immediate",
            "frame": {"duration": milliseconds, "redraw": redraw},
            "transition": {"duration": 0},
        }

    below = {"y": 0, "yanchor": "top", "xanchor": "left", "x": 0}
    spec["layout"]["margin"]["b"] = 110
    spec["layout"]["updatemenus"] = [
        {
            **below,
            "type": "buttons",
            "direction": "left",
            "showactive": False,
            "pad": {"t": 66},
            "bgcolor": "#f2f1ec",
            "bordercolor": GREY,
            "font": {"color": "#1d2733", "size": 14},
            "buttons": [
                {
                    "label": "Play",
                    "method": "animate",
                    "args": [None, {**jump(FRAME_MILLISECONDS), "fromcurrent": True}],
                },
                {"label": "Pause", "method": "animate", "args": [[None], jump(0)]},
            ],
        }
    ]
    spec["layout"]["sliders"] = [
        {
            **below,
            "active": len(frames) - 1,
            "pad": {"t": 48, "l": 165},
            "ticklen": 0,
            "minorticklen": 0,
            "bgcolor": faded(GREY, 0.5),
            "borderwidth": 0,
            "font": {"color": faded(GREY, 0), "size": 1},
            "currentvalue": {
                "prefix": prefix,
                "xanchor": "right",
                "offset": 4,
                "font": {"color": GREY, "size": 15},
            },
            "steps": [{"label": name, "method": "animate", "args": [[name], jump(0)]} for name in frames],
        }
    ]
    return spec


def padded(values: Any, share: float = 0.08) -> list[float]:
    low, high = float(np.min(values)), float(np.max(values))
    margin = share * (high - low) or abs(low) * share or 1.0
    return [low - margin, high + margin]
