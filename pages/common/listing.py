"""Python on the page. It is coloured here, because Streamlit's own listing is a download of 1.5 MB."""

import inspect
import pkgutil
import textwrap
from collections.abc import Callable
from typing import Any

import streamlit as st
from pygments import highlight
from pygments.formatters.html import HtmlFormatter
from pygments.lexers.python import PythonLexer

from .words import fold


def listing(code: str) -> None:
    st.html(highlight(code, PythonLexer(), HtmlFormatter(cssclass="ck-code")))


def show_the_code(*functions: Callable[..., Any] | str) -> None:
    """A function may be named as "module:name", so that its libraries load only when it is shown."""

    def sources() -> None:
        found = (pkgutil.resolve_name(each) if isinstance(each, str) else each for each in functions)
        listing("\n\n".join(textwrap.dedent(inspect.getsource(function)) for function in found))

    fold("Show the code", sources)
