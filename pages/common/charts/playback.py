"""Play, pause and scrub, which run in the browser."""

from urllib.parse import quote

from ..palette import BLUE, GREY, faded
from .figure import Figure
from .series import Spec

HEIGHT = 52
FRAME_MILLISECONDS = 110


def playable(base: Spec, figure: Figure, font: int) -> Spec:
    last, track = len(figure.frames) - 1, {"width": 5, "cap": "round"}
    unseen = {"color": "transparent", "borderWidth": 0}
    base["timeline"] = {
        **{"left": 0, "right": 8 * font, "bottom": 2, "height": HEIGHT - 12, "padding": 0},
        "axisType": "category",
        "data": list(figure.frames),
        "currentIndex": last,
        "playInterval": FRAME_MILLISECONDS,
        "label": {"show": False},
        "tooltip": {"show": False},
        "lineStyle": track | {"color": faded(GREY, 0.3)},
        # Unseen stops that touch each other, so that a click anywhere on the track lands on one.
        **{"symbol": "rect", "symbolSize": [44, 30], "itemStyle": unseen, "emphasis": {"itemStyle": unseen}},
        "progress": {"lineStyle": track | {"color": BLUE}, "itemStyle": unseen},
        "checkpointStyle": {"symbolSize": 20, "color": BLUE, "animation": False, "shadowBlur": 0},
        "controlStyle": {
            **{"showPrevBtn": False, "showNextBtn": False, "itemSize": HEIGHT - 12, "itemGap": 24},
            "playIcon": _button("M15 11v18l15-9z"),
            "stopIcon": _button("M13 12h5v16h-5zm9 0h5v16h-5z"),
        },
    }
    caption = {"right": 0, "bottom": HEIGHT / 2 - 4 - font / 2, "padding": 0}
    base["title"].append({"id": "frame", "textStyle": {"fontSize": font + 1, "fontWeight": 400}, **caption})
    moving = [(str(place), series.frames) for place, series in enumerate(figure.series) if series.frames]
    frames = [
        {
            "title": {"id": "frame", "text": text},
            "series": [{"id": name, **columns[frame]} for name, columns in moving],
            # A play stops at the end, and from there Play starts again.
            "timeline": {"loop": frame == last},
        }
        for frame, text in enumerate(figure.frames)
    ]
    return base | {"options": frames}


def _button(sign: str) -> str:
    picture = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="40" height="40" viewBox="0 0 40 40">'
        f'<circle cx="20" cy="20" r="20" fill="{BLUE}"/><path d="{sign}" fill="#fff"/></svg>'
    )
    return "image://data:image/svg+xml," + quote(picture)
