"""What the server does around the pages: starting up, the workspace's cookie, and compressing."""

import gc
import itertools
import threading
import time
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import streamlit as st
from starlette.datastructures import URL, MutableHeaders
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ..labs import LABS, load_lab
from ..widgets import plot_files
from . import door, live, options, runs, workspaces
from .door import Door
from .guard import KnownHostsOnly, is_loopback
from .upload_gate import UploadGate

COOKIE_SECONDS = 400 * workspaces.DAY  # the longest that browsers allow; each visit starts it again


@asynccontextmanager
async def lifespan(app: st.App) -> AsyncIterator[None]:
    threading.Thread(target=_keep_house, name="housekeeping", daemon=True).start()
    if options.is_classroom():
        first = door.teacher_address(options.public_address() or door.own_origin())
        print("Students join at:", *map(door.join_address, door.public_origins()), sep="\n  ")
        print(f"The teacher's page, which is for you alone:\n  {first}")
    else:
        first = door.own_origin() + door.base_path()
        print(f"Chalklab is at {first}")
    print("Press Ctrl-C to stop it.", flush=True)
    if not st.get_option("server.headless"):
        threading.Timer(0.5, webbrowser.open, [first]).start()
    yield


def _keep_house() -> None:
    for name in LABS:  # while the first browser is still fetching its scripts
        load_lab(name)
    gc.freeze()  # or every full collection would walk through all that the libraries define
    gc.set_threshold(10_000)  # more than a page makes, so most of its objects are gone before a collection
    for minute in itertools.count():
        workspaces.tend()
        if minute % 60 == 0:
            workspaces.sweep()
            runs.sweep()
        time.sleep(60)


class WorkspaceCookie:
    """Give each browser its secret with the page."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if message["status"] == 200 and headers.get("content-type", "").startswith("text/html"):
                    token = workspaces.token_in(HTTPConnection(scope).cookies)
                    secure = "; Secure" if scope["scheme"] == "https" else ""
                    rules = f"Path=/; Max-Age={COOKIE_SECONDS}; HttpOnly; SameSite=Lax{secure}"
                    headers.append("set-cookie", f"{workspaces.COOKIE}={token}; {rules}")
                    # A page from a cache would come without a cookie, or with someone else's.
                    headers["cache-control"] = "no-store"
            await send(message)

        await self.app(scope, receive, send_with_cookie if scope["type"] == "http" else send)


class CompressForTheNetwork(GZipMiddleware):
    """Compression suits wifi, and only slows a browser on this computer.

    Left alone, Streamlit compresses downloads for everyone and its scripts for no one.
    """

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and is_loopback(URL(scope=scope).hostname or ""):
            del MutableHeaders(scope=scope)["accept-encoding"]
        is_script = scope["type"] == "http" and scope["path"].endswith(".js")
        await (super().__call__ if is_script else self.app)(scope, receive, send)


MIDDLEWARE = [
    Middleware(KnownHostsOnly),
    Middleware(Door),
    Middleware(WorkspaceCookie),
    Middleware(UploadGate),
    Middleware(CompressForTheNetwork, compresslevel=4),
]
ROUTES = [*plot_files.ROUTES, *live.ROUTES]
