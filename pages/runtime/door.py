"""A class server's door. Without the class code, nothing is served but the page that asks for it."""

import logging
import re
import secrets
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from socket import AF_INET
from string import Template
from urllib.parse import urlencode

import psutil
import streamlit as st
from cachetools import TTLCache
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from core.i18n import LANGUAGES, _, speaking, translate
from core.machine import ASSETS

from ..widgets.literal import in_html
from . import classroom, options
from .guard import is_loopback, refuse
from .workspaces import DAY

STUDENT_COOKIE, TEACHER_COOKIE = "chalklab_class", "chalklab_teacher"
MOST_WRONG, PAUSE = 20, 60  # after that many wrong codes, an address waits that many seconds
EVERYWHERE = (None, "0.0.0.0", "::")
ICON = (ASSETS / "icon.svg").read_text(encoding="utf-8")
PAGE = Template(Path(__file__).with_name("door.html").read_text(encoding="utf-8"))


def is_teacher(cookies: Mapping[str, str]) -> bool:
    return options.is_classroom() and _same(cookies.get(TEACHER_COOKIE, ""), classroom.keys().teacher)


def base_path() -> str:
    base = st.get_option("server.baseUrlPath").strip("/")
    return f"/{base}/" if base else "/"


def own_origin() -> str:
    """Where a browser on this computer reaches the server. Its cookies, and so its work, go by this name."""
    address = st.get_option("server.address")
    return _origin("localhost" if address in (*EVERYWHERE, "127.0.0.1") else address)


def public_origins() -> list[str]:
    """Where students can reach this server."""
    if public := options.public_address():
        return [public]
    if (address := st.get_option("server.address")) not in EVERYWHERE:
        return [_origin(address)]
    entries = [entry for entries in psutil.net_if_addrs().values() for entry in entries]
    names = [each.address for each in entries if each.family == AF_INET and not is_loopback(each.address)]
    names = [name for name in names if not name.startswith("169.254.")]  # an adapter with no network
    return [_origin(name) for name in names or ["localhost"]]


def _origin(name: str) -> str:
    scheme = "https" if st.get_option("server.sslCertFile") else "http"
    host = f"[{name}]" if ":" in name else name
    return f"{scheme}://{host}:{st.get_option('server.port')}"


def join_address(origin: str) -> str:
    return f"{origin}{base_path()}join?code={classroom.keys().code}"


def teacher_address(origin: str) -> str:
    return f"{origin}{base_path()}teacher?key={classroom.keys().teacher}"


class Door:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.wrong: TTLCache[str, int] = TTLCache(100_000, PAUSE)  # by the visitor's address

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        response = None
        if options.is_classroom() and scope["type"] in ("http", "websocket"):
            response = self._answer(HTTPConnection(scope))
        if response is None:
            await self.app(scope, receive, send)
        else:
            await refuse(response, scope, receive, send)

    def _answer(self, request: HTTPConnection) -> Response | None:
        """None lets the request in."""
        keys, query = classroom.keys(), request.query_params
        is_inside = _same(request.cookies.get(STUDENT_COOKIE, ""), keys.student)
        is_at_the_door = request.url.path == f"{base_path()}join"
        if "code" not in query and "key" not in query:
            if not is_inside:
                return _join_page(request, 200 if is_at_the_door else 403)
            return _let_in(request, {}) if is_at_the_door else None
        if is_inside and "key" not in query:  # a neighbour's wrong codes must not shut them out
            return _let_in(request, {})
        address = request.client.host if request.client else ""
        if self.wrong.get(address, 0) >= MOST_WRONG:
            return _join_page(request, 429, _("Too many wrong codes. Wait a minute, then try again."))
        if _same(query.get("key", ""), keys.teacher):
            return _let_in(request, {STUDENT_COOKIE: keys.student, TEACHER_COOKIE: keys.teacher})
        if _same(_as_typed(query.get("code", "")), _as_typed(keys.code)):
            return _let_in(request, {STUDENT_COOKIE: keys.student})
        self.wrong[address] = self.wrong.get(address, 0) + 1
        logging.getLogger(__name__).warning("A wrong class code came from %s", address)
        return _join_page(request, 403, _("That is not the code of this class."))


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode())


def _as_typed(code: str) -> str:
    """Whatever the letter case, the width of the letters, and what stands between them."""
    return re.sub("[^A-Z0-9]", "", unicodedata.normalize("NFKC", code[:100]).upper())


def _others(request: HTTPConnection) -> list[tuple[str, str]]:
    return [
        (name, value) for name, value in request.query_params.multi_items() if name not in ("code", "key")
    ]


def _let_in(request: HTTPConnection, cookies: Mapping[str, str]) -> Response:
    """On to the page that was asked for, without the secret in its address."""
    page = request.url.path.rpartition("/")[2]
    path = base_path() + (page if page != "join" and re.fullmatch(r"[\w-]*", page, re.ASCII) else "")
    response = RedirectResponse(f"{path}?{urlencode(_others(request))}".removesuffix("?"), 303)
    for name, value in cookies.items():
        response.set_cookie(name, value, 365 * DAY, httponly=True, secure=request.url.scheme == "https")
    return response


def _join_page(request: HTTPConnection, status: int, problem: str = "") -> Response:
    wishes = (request.query_params.get("lang", ""), request.headers.get("accept-language", ""), "en")
    code = next(wish[:2].lower() for wish in wishes if wish[:2].lower() in LANGUAGES)
    with speaking(code):
        words = {
            "language": code,
            "title": _("Join the class"),
            "label": _("Type the class code that your teacher shows."),
            "button": _("Join"),
            "problem": translate(problem),
        }
    link = "".join(
        f'<input type="hidden" name="{in_html(name)}" value="{in_html(value)}">'
        for name, value in _others(request)
    )
    page = PAGE.substitute({name: in_html(text) for name, text in words.items()}, link=link, icon=ICON)
    headers = {"Cache-Control": "no-store"} | ({"Retry-After": str(PAUSE)} if status == 429 else {})
    return HTMLResponse(page, status, headers)
