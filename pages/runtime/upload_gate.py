"""Large uploads wait their turn, because Streamlit holds each one in memory until a page has read it.

While a file arrives it goes to a temporary file, so only its last piece waits: a slow sender delays nobody.
"""

import asyncio
import time
from dataclasses import dataclass

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from core.limits import MEGABYTE

from . import options

SMALL = 5 * MEGABYTE
PATIENCE = 60  # seconds for a page to read a file that has arrived; its tab may have closed


@dataclass
class Pending:
    session: str
    size: int
    until: float = 0.0


_pending: dict[str, Pending] = {}  # by Streamlit's id for the file


def release(file_id: str) -> None:
    _pending.pop(file_id, None)


def _has_room(upload: Pending) -> bool:
    for file_id, other in list(_pending.items()):
        if other.until < time.monotonic():
            release(file_id)
    # Files chosen together are read together, so one tab's never wait for each other.
    others = sum(other.size for other in list(_pending.values()) if other.session != upload.session)
    return not others or others + upload.size <= options.memory_bytes() // 4


class UploadGate:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_upload = scope.get("method") == "PUT" and "/_stcore/upload_file/" in scope["path"]
        length = Headers(scope=scope).get("content-length", "") if is_upload else ""
        if not length.isdecimal() or int(length) < SMALL:
            await self.app(scope, receive, send)
            return
        session, file_id = scope["path"].split("/")[-2:]
        upload = Pending(session, int(length))

        async def receive_in_turn() -> Message:
            message = await receive()
            if message["type"] == "http.request" and not message.get("more_body"):
                while not _has_room(upload):
                    await asyncio.sleep(0.1)
                upload.until = time.monotonic() + PATIENCE
                _pending[file_id] = upload
            return message

        await self.app(scope, receive_in_turn, send)
