"""What the server does around the pages: starting up, compressing, and turning away other sites."""

import threading
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import urlparse

import streamlit as st
from starlette.datastructures import URL, Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from . import housekeeping


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    housekeeping.start()
    if not st.get_option("server.headless"):
        threading.Timer(0.5, webbrowser.open, [f"http://localhost:{st.get_option('server.port')}"]).start()
    yield


class SameOriginOnly:
    """Refuse connections that a page of another site opens.

    Streamlit refuses them too, but only after asking an outside host for this machine's address.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            headers = Headers(scope=scope)
            if "origin" in headers and urlparse(headers["origin"]).netloc != headers.get("host"):
                await send({"type": "websocket.close", "code": 1008})
                return
        await self.app(scope, receive, send)


class CompressForTheNetwork(GZipMiddleware):
    """Compression suits wifi, and only slows a browser on this computer.

    Left alone, Streamlit compresses downloads for everyone and its scripts for no one.
    """

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and URL(scope=scope).hostname in ("localhost", "127.0.0.1", "::1"):
            del MutableHeaders(scope=scope)["accept-encoding"]
        is_script = scope["type"] == "http" and scope["path"].endswith(".js")
        await (super().__call__ if is_script else self.app)(scope, receive, send)


MIDDLEWARE = [Middleware(SameOriginOnly), Middleware(CompressForTheNetwork, compresslevel=4)]
