"""Turn away requests that another site makes a browser send."""

import ipaddress
import logging
from fnmatch import fnmatch
from urllib.parse import urlsplit

import streamlit as st
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from . import options

POLICY_VIOLATION = 1008
log = logging.getLogger(__name__)


class KnownHostsOnly:
    """A site can point its own name at 127.0.0.1, and so pass any check of the origin alone.

    Streamlit checks the origin only for its own websocket, and asks an outside host before it refuses.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        reason = objection(scope) if scope["type"] in ("http", "websocket") else ""
        if reason:
            log.warning("Refused a request. %s", reason)
            await refuse(PlainTextResponse(reason, 403), scope, receive, send)
        else:
            await self.app(scope, receive, send)


async def refuse(response: Response, scope: Scope, receive: Receive, send: Send) -> None:
    if scope["type"] == "websocket":
        await send({"type": "websocket.close", "code": POLICY_VIOLATION})
    else:
        await response(scope, receive, send)


def objection(scope: Scope) -> str:
    headers = Headers(scope=scope)
    host, origin = headers.get("host", ""), headers.get("origin")
    if not is_known_host(_name_in(host)):
        return (
            f"Chalklab does not answer to the name {host[:100]!r}. "
            "Start it with --classroom, or add the name to Streamlit's setting server.allowedHosts."
        )
    if origin is None or origin.partition("://")[2] == host or not st.get_option("server.enableCORS"):
        return ""
    if _name_in(origin) not in _proxy_names():
        return (
            f"A page of {origin[:100]!r} may not use Chalklab. "
            "If that is your proxy, add it to Streamlit's setting server.corsAllowedOrigins."
        )
    return ""


def is_known_host(name: str) -> bool:
    patterns = st.get_option("server.allowedHosts")
    if is_loopback(name) or name in _proxy_names() or any(fnmatch(name, each.lower()) for each in patterns):
        return True
    return options.is_classroom() and not patterns  # there, the class code keeps other sites out


def is_loopback(name: str) -> bool:
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return name == "localhost" or name.endswith(".localhost")


def _proxy_names() -> set[str]:
    names = set(map(_name_in, st.get_option("server.corsAllowedOrigins")))
    public = _name_in(st.get_option("browser.serverAddress"))
    if public != "localhost":  # the default, which says nothing about a proxy
        names.add(public)
    return names - {""}


def _name_in(address: str) -> str:
    try:
        return (urlsplit(address if "://" in address else f"//{address}").hostname or "").rstrip(".")
    except ValueError:
        return ""
