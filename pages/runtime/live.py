"""A websocket route for what cannot wait for a rerun, such as a drag or a keystroke.

A function marked `@live` turns settings and an event into new settings and a drawing. The browser sends
the settings each time, and commits them to Streamlit on release. The route remembers only the size of a plot,
so that the next page can be drawn to fit it.
"""

import json
import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, fields
from typing import Any
from weakref import WeakKeyDictionary

from starlette.concurrency import run_in_threadpool
from starlette.routing import WebSocketRoute
from starlette.websockets import WebSocket, WebSocketDisconnect

from core.errors import InputError, quote_some
from core.i18n import LANGUAGES, _, speaking, translate

from ..frame.events import change, present
from ..frame.settings import controls_of, decode, encode
from ..widgets.plot_drawing import Drawing, Live, Room, as_json
from . import memory
from .line import in_line
from .state import load_state, size_in_use
from .tab import tab
from .workspace import Workspace
from .workspaces import workspace_of

KINDS = ("drag", "remove", "click", "input", "press", "view")
LONGEST_MESSAGE = 500_000
LARGEST_NUMBER = 1e100
TOO_LARGE, NOT_TEXT = 1009, 1003  # websocket closing codes


@dataclass(frozen=True)
class View:
    """What a plot shows now: the ends of its axes, and its size and font in pixels."""

    x0: float
    x1: float
    y0: float
    y1: float
    width: float
    height: float
    font: float


@dataclass(frozen=True)
class Event:
    kind: str
    name: str  # of the handle, input or button, or else the plot's key
    x: float = 0.0
    y: float = 0.0
    value: str = ""
    count: int = 0  # how often a press has been repeated
    view: View | None = None


@dataclass(frozen=True)
class Reply:
    settings: Any
    drawing: Drawing = field(default_factory=Drawing)
    again: bool = False  # asks for the same press again, until the visitor does something else


@dataclass(frozen=True)
class Handler:
    name: str
    function: Callable[[Any, Any, Event], Reply]
    settings: type
    state: type

    def __call__(self, settings: Any, state: Any, event: Event) -> Reply:
        return self.function(settings, state, event)

    def on(self, settings: Any) -> Live:
        """What `plot` and `markup` need in order to call this function."""

        def commit(parameters: dict[str, str]) -> None:
            new: Any = decode(self.settings, parameters)[0]
            moved = [
                name for name in controls_of(self.settings) if getattr(new, name) != getattr(settings, name)
            ]
            change(present(settings), **{name: getattr(new, name) for name in moved})

        return Live(self.name, encode(settings), commit, _rooms.get(tab().workspace, {}).get(self.name))


_HANDLERS: dict[str, Handler] = {}
_rooms: WeakKeyDictionary[Workspace, dict[str, Room]] = WeakKeyDictionary()  # by handler


def live(settings: type, state: type) -> Callable[[Callable[[Any, Any, Event], Reply]], Handler]:
    """Let browsers call a function. It runs in a thread of its own, where Streamlit's calls do not work."""

    def register(function: Callable[[Any, Any, Event], Reply]) -> Handler:
        name = f"{function.__module__}.{function.__name__}"
        _HANDLERS[name] = Handler(name, function, settings, state)
        return _HANDLERS[name]

    return register


def answer(text: str, cookies: Mapping[str, str]) -> str:
    """The reply to one message, which may be anything at all."""
    try:
        handler, code, parameters, event = _read(text)
    except (ValueError, RecursionError):
        return as_json({"error": _("The server did not understand this page. Reload it.")})
    with in_line(), speaking(code):
        try:
            return as_json(_call(handler, parameters, event, cookies))
        except InputError as error:
            return as_json({"error": translate(error.message)})
        except Exception:
            logging.getLogger(__name__).exception("%s failed", handler.name)
            return as_json({"error": _("That did not work. Your settings are as they were.")})


def _call(
    handler: Handler, parameters: dict[str, str], event: Event, cookies: Mapping[str, str]
) -> dict[str, Any]:
    settings = _decoded(handler, parameters)
    workspace = workspace_of(cookies)
    with memory.turn(size_in_use(settings, workspace)):
        reply = handler(settings, load_state(handler.state, settings, workspace), event)
    if event.view and min(room := (event.view.width, event.view.height, event.view.font)) >= 1:
        _rooms.setdefault(workspace, {})[handler.name] = room
    before, after = encode(settings), encode(reply.settings)
    _decoded(handler, after)
    changes = {name: after.get(name) for name in before | after if after.get(name) != before.get(name)}
    return {"changes": changes, "drawing": reply.drawing.plain(), "again": reply.again}


def _decoded(handler: Handler, parameters: dict[str, str]) -> Any:
    settings: Any
    settings, refused = decode(handler.settings, parameters)
    if refused:
        raise InputError(_("That value of {names} cannot be used.", names=quote_some(refused)))
    return settings


def _read(text: str) -> tuple[Handler, str, dict[str, str], Event]:
    match json.loads(text):
        case {
            "name": str(name),
            "language": str(code),
            "parameters": dict(parameters),
            "event": {"kind": str(kind), "name": str(target), **rest},
        } if name in _HANDLERS and code in LANGUAGES and kind in KINDS:
            view = None
            if kind == "view":
                view = View(*(_number(rest.get("view"), each.name, None) for each in fields(View)))
            x, y, count = (_number(rest, name, 0) for name in ("x", "y", "count"))
            event = Event(kind, _text(target), x, y, _text(rest.get("value", "")), int(count), view)
            return _HANDLERS[name], code, {key: _text(value) for key, value in parameters.items()}, event
    raise ValueError("not a live message")


def _number(source: object, name: str, default: float | None) -> float:
    value = source.get(name, default) if isinstance(source, dict) else None
    if not isinstance(value, int | float) or not abs(value) < LARGEST_NUMBER:
        raise ValueError(f"{name} is not a number")
    return float(value)


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError("not text")
    return value.encode(errors="replace").decode()  # JSON can spell half of a surrogate pair


async def _serve(socket: WebSocket) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        while (message := await socket.receive())["type"] == "websocket.receive":
            text = message.get("text")
            if text is None or len(text) > LONGEST_MESSAGE:
                await socket.close(NOT_TEXT if text is None else TOO_LARGE)
                return
            await socket.send_text(await run_in_threadpool(answer, text, socket.cookies))


# Streamlit does not put its base path before an app's own routes.
ROUTES = [WebSocketRoute("/{base:path}_live", _serve)]
