"""A visitor without a browser: it speaks Streamlit's protocol over a real websocket."""

import asyncio
import time
from typing import Any

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect


class Client:
    def __init__(self, socket: ClientConnection, lab: str) -> None:
        self.socket, self.lab = socket, lab
        self.widgets: dict[str, tuple[str, str]] = {}  # by label: the id, and the fragment that holds it
        self.timers: dict[str, tuple[float, float]] = {}  # by fragment: the interval, and when it last ran
        self.fresh: set[str] = set()  # the labels and fragments that the present run has sent
        self.errors: list[str] = []
        self.progress = ""

    @classmethod
    async def arrive(cls, port: int, lab: str, query: str = "") -> "Client":
        client = cls(await connect(f"ws://127.0.0.1:{port}/_stcore/stream", max_size=None), lab)
        await client.run(query=query)
        return client

    async def act(self, label: str, value: Any) -> float:
        """Set a widget, and return the seconds until the page has been sent in full."""
        widget, fragment = self.widgets[label]
        return await self.run(fragment, widget=widget, value=value)

    async def poll(self) -> None:
        """Refresh the fragments that a browser would refresh by itself."""
        for fragment, (interval, last) in list(self.timers.items()):
            if fragment in self.timers and time.perf_counter() - last >= interval:
                self.timers[fragment] = (interval, time.perf_counter())
                await self.run(fragment)

    async def run(self, fragment: str = "", query: str = "", widget: str = "", value: Any = None) -> float:
        message = BackMsg()
        request = message.rerun_script
        request.page_name, request.query_string, request.fragment_id = self.lab, query, fragment
        if widget:
            state = request.widget_states.widgets.add(id=widget)
            if value is True:
                state.trigger_value = True
            elif isinstance(value, str):
                state.string_value = value
            elif isinstance(value, list):
                state.string_array_value.data.extend(value)
            else:
                state.double_array_value.data.append(value)
        began = time.perf_counter()
        await self.socket.send(message.SerializeToString())
        async with asyncio.timeout(60):
            while not self._read(ForwardMsg.FromString(await self.socket.recv(decode=False))):
                pass
        return time.perf_counter() - began

    def _read(self, message: ForwardMsg) -> bool:
        """True at the end of a run."""
        kind = message.WhichOneof("type")
        if kind == "new_session":
            self.fresh = set()
        elif kind == "script_finished" and message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY:
            self.widgets = {label: widget for label, widget in self.widgets.items() if label in self.fresh}
            self.timers = {
                fragment: timer for fragment, timer in self.timers.items() if fragment in self.fresh
            }
        elif kind == "auto_rerun":
            self.fresh.add(message.auto_rerun.fragment_id)
            self.timers[message.auto_rerun.fragment_id] = (message.auto_rerun.interval, time.perf_counter())
        elif kind == "delta" and (name := message.delta.new_element.WhichOneof("type")):
            element = getattr(message.delta.new_element, name)
            if name in ("exception", "alert"):
                self.errors.append(str(element))
            elif name == "progress":
                self.progress = element.text
            elif hasattr(element, "label") and hasattr(element, "id"):
                self.fresh.add(element.label)
                self.widgets[element.label] = (element.id, message.delta.fragment_id)
        return kind == "script_finished" and message.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN
