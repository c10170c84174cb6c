"""A visitor without a browser: it speaks Streamlit's protocol, and the live route's, over real websockets."""

import asyncio
import json
import secrets
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import randrange
from typing import Any

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.Common_pb2 import FileURLsRequest
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import ClientConnection, connect

PATIENCE = 600  # seconds for one answer


class Silence(AssertionError):
    """The server answered, but not with a page."""


@dataclass
class Page:
    """What the last run of the script, and its fragments since, have drawn."""

    widgets: dict[str, tuple[str, str]] = field(default_factory=dict)  # by key: its id and its fragment
    timers: dict[str, float] = field(default_factory=dict)  # by fragment: seconds between its runs
    live: dict[str, Any] = field(default_factory=dict)  # what a component tells the live route
    reporter: tuple[str, str] = ("", "")  # the id and fragment of the component that commits
    changes: dict[str, str | None] = field(default_factory=dict)  # by the live route, and not yet committed
    query: str = ""  # of the address bar
    progress: str = ""
    picture: str = ""  # the last one drawn
    axes: dict[str, float] | None = None  # of a picture that is yet to report its view
    text: str = ""


class Form:
    """A file as a browser sends it. The parts are not copied, so thirty visitors can share their rows."""

    TYPE = "multipart/form-data; boundary=chalklab"

    def __init__(self, name: str, parts: Sequence[bytes]) -> None:
        head = f'--chalklab\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'
        self.parts = [head.encode(), *parts, b"\r\n--chalklab--\r\n"]

    def __len__(self) -> int:
        return sum(map(len, self.parts))

    def __iter__(self) -> Iterator[bytes]:
        return iter(self.parts)


class Client:
    def __init__(self, url: str, lab: str, http: requests.Session, socket: ClientConnection) -> None:
        self.url, self.lab, self.http, self.socket = url, lab, http, socket
        self.live_socket: ClientConnection | None = None
        self.page, self.session, self.page_hash = Page(), "", ""
        self.errors: list[str] = []
        self.room = {"width": randrange(600, 1_000), "height": randrange(380, 520), "font": 14}
        self._kept: dict[
            str, ForwardMsg
        ] = {}  # a browser keeps large messages, and is sent only their hashes

    @classmethod
    async def arrive(cls, url: str, lab: str, query: str = "", code: str = "") -> "Client":
        """As a new browser, with cookies of its own."""
        http = requests.Session()
        for path in (f"/join?code={code}" if code else "/", "/_stcore/health"):
            (await asyncio.to_thread(http.get, url + path)).raise_for_status()
        client = cls(url, lab, http, await _connect(f"{url}/_stcore/stream", http))
        client.page.query = query
        await client.run()
        return client

    async def leave(self) -> None:
        await self.socket.close()
        if self.live_socket:
            await self.live_socket.close()
        self.http.close()

    async def act(self, key: str, value: Any) -> None:
        """Set a widget, and wait until the page has been sent in full."""
        id, fragment = self.page.widgets[key]
        state = WidgetState(id=id)
        if value is True:
            state.trigger_value = True
        elif isinstance(value, str):
            state.string_value = value
        elif isinstance(value, list):
            state.string_array_value.data.extend(value)
        else:
            state.double_array_value.data.append(value)
        await self.run(fragment, state)

    async def touch(self, **event: Any) -> None:
        """A drag or a keystroke, which goes by the live route."""
        self.live_socket = self.live_socket or await _connect(f"{self.url}/_live", self.http)
        merged = self.page.live["parameters"] | self.page.changes
        parameters = {name: text for name, text in merged.items() if text is not None}
        await self.live_socket.send(json.dumps({**self.page.live, "parameters": parameters, "event": event}))
        reply = json.loads(await asyncio.wait_for(self.live_socket.recv(), PATIENCE))
        if "drawing" not in reply:
            raise Silence(reply)
        self.page.changes |= reply["changes"]

    async def report_view(self) -> None:
        """Ask where a picture's names go, as a browser does if they were placed for another size."""
        axes, self.page.axes = self.page.axes or {}, None
        await self.touch(kind="view", name="map", view=axes | self.room)

    async def release(self) -> None:
        """Commit what the touches changed, and wait for the page that has it."""
        (id, fragment), ticket = self.page.reporter, secrets.token_hex(4)
        commit = {"name": self.page.live["name"], "ticket": ticket, "changes": self.page.changes}
        self.page.changes = {}
        await self.run(fragment, WidgetState(id=id, json_value=json.dumps({"commit": commit})))
        if self.page.live["committed"] != ticket:
            raise Silence(f"/{self.lab}?{self.page.query} did not take a commit")

    async def upload(self, name: str, *parts: bytes) -> None:
        request = BackMsg(file_urls_request=FileURLsRequest(file_names=[name], session_id=self.session))
        await self.socket.send(request.SerializeToString())
        while not (message := await self._next()).HasField("file_urls_response"):
            pass
        urls = message.file_urls_response.file_urls[0]
        headers = {"X-Xsrftoken": str(self.http.cookies["_streamlit_xsrf"]), "Content-Type": Form.TYPE}
        form = Form(name, parts)
        sent = await asyncio.to_thread(self.http.put, self.url + urls.upload_url, data=form, headers=headers)
        assert sent.ok, sent.text
        id, fragment = next(widget for key, widget in self.page.widgets.items() if key.startswith("upload-"))
        state = WidgetState(id=id)
        state.file_uploader_state_value.uploaded_file_info.add(
            name=name, size=sum(map(len, parts)), file_id=urls.file_id, file_urls=urls
        )
        await self.run(fragment, state)

    async def run(self, fragment: str = "", *states: WidgetState) -> None:
        message = BackMsg()
        request = message.rerun_script
        request.page_name, request.page_script_hash = self.lab, self.page_hash
        request.query_string, request.fragment_id = self.page.query, fragment
        request.widget_states.widgets.extend(states)
        request.cached_message_hashes.extend(self._kept)
        await self.socket.send(message.SerializeToString())
        messages, ending = await self._one_run()
        while ending == ForwardMsg.FINISHED_EARLY_FOR_RERUN:
            messages, ending = await self._one_run()
        if ending == ForwardMsg.FINISHED_SUCCESSFULLY:  # the whole script, and not a fragment alone
            self.page = Page(query=self.page.query)
        for each in messages:
            self._read(each)
        is_empty = not any(each.HasField("delta") for each in messages)
        if is_empty or f"{self.lab}-view" not in self.page.widgets:
            raise Silence(f"a visitor of /{self.lab}?{self.page.query} got no page: {self.errors}")

    async def _next(self) -> ForwardMsg:
        message = ForwardMsg.FromString(await asyncio.wait_for(self.socket.recv(decode=False), PATIENCE))
        if message.metadata.cacheable:
            self._kept[message.hash] = message
        return self._kept[message.ref_hash] if message.ref_hash else message

    async def _one_run(self) -> tuple[list[ForwardMsg], int]:
        messages = []
        while not (message := await self._next()).HasField("script_finished"):
            messages.append(message)
        return messages, message.script_finished

    def _read(self, message: ForwardMsg) -> None:
        kind = message.WhichOneof("type")
        if kind == "new_session":
            self.session = message.new_session.initialize.session_id
        elif kind == "navigation":
            self.page_hash = message.navigation.page_script_hash
        elif kind == "auto_rerun":
            self.page.timers[message.auto_rerun.fragment_id] = message.auto_rerun.interval
        elif kind == "stop_auto_rerun":
            for fragment in message.stop_auto_rerun.fragment_ids:
                self.page.timers.pop(fragment, None)
        elif kind == "delta" and (name := message.delta.new_element.WhichOneof("type")):
            self._see(name, getattr(message.delta.new_element, name), message.delta.fragment_id)

    def _see(self, name: str, element: Any, fragment: str) -> None:
        if name in ("exception", "alert"):
            self.errors.append(str(element))
        elif name == "progress":
            self.page.progress = element.text
        elif name == "html":
            self.page.text += element.body
        elif name == "bidi_component":
            data = json.loads(element.bytes or element.json or element.mixed.json or "{}")
            if "query" in data:
                self.page.query, self.page.reporter = data["query"], (element.id, fragment)
            self.page.live = data.get("live", self.page.live)
            if data.get("kind") == "plot":
                self.page.picture = data["figure"]
            if data.get("followView") and data["room"] != list(self.room.values()):
                layout = json.loads(data["figure"])["layout"]
                ends = [*layout["xaxis"]["range"], *layout["yaxis"]["range"]]
                self.page.axes = dict(zip(["x0", "x1", "y0", "y1"], ends, strict=True))
        elif getattr(element, "id", ""):
            self.page.widgets[element.id.split("-", 2)[-1]] = (element.id, fragment)


async def _connect(url: str, http: requests.Session) -> ClientConnection:
    cookies = "; ".join(f"{name}={value}" for name, value in http.cookies.items())
    return await connect(
        url.replace("http", "ws", 1),
        additional_headers={"Cookie": cookies},
        max_size=None,
        max_queue=None,  # or a visitor who is not reading would leave the server's pings unanswered
        open_timeout=PATIENCE,
        ping_interval=None,
    )
