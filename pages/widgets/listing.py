"""The textbook's code on the page. It is coloured here, because Streamlit's own listing is 1.5 MB."""

import ast
from functools import cache

import streamlit as st
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from core.i18n import _
from core.machine import ASSETS

from .words import fold, small

TEXTBOOK = ASSETS.parent / "core" / "textbook"


@cache
def textbook_source(name: str) -> str:
    """The code of "module" or "module:function", read from the file so that torch need not be loaded."""
    module, _colon, wanted = name.partition(":")
    source = (TEXTBOOK / f"{module}.py").read_text(encoding="utf-8")
    if not wanted:
        return source
    lines, start = source.splitlines(), 0
    for node in ast.parse(source).body:
        if getattr(node, "name", None) == wanted:  # from the last node's end, to take in the comment above
            return "\n".join(lines[start : node.end_lineno]).strip("\n")
        start = node.end_lineno or start
    raise LookupError(f"the textbook has no {name}")


def listing(code: str) -> None:
    st.html(highlight(code, PythonLexer(), HtmlFormatter(cssclass="ck-code")))


def show_the_code(*names: str) -> None:
    """Each name is a part of the textbook, such as "least_squares:cost"."""
    code = "\n\n\n".join(map(textbook_source, names))

    def sources() -> None:
        listing(code)
        files = dict.fromkeys(f"core/textbook/{name.partition(':')[0]}.py" for name in names)
        small(_("From {files}.", files=", ".join(files)))

    fold(_("Show the code"), "code", sources)
