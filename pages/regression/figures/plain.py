"""Plotly figures as plain dictionaries. Plotly's classes check every key, which takes most of a rerun.

The tests put each figure through those checks.
"""

from collections.abc import Sequence
from typing import Any

Trace = dict[str, Any]
Figure = dict[str, Any]


def scatter(**keys: Any) -> Trace:
    return {"type": "scatter", **keys}


def axis(title: str, **keys: Any) -> dict[str, Any]:
    return {"title": {"text": title}, **keys}


def figure(title: str, traces: Sequence[Trace], **layout: Any) -> Figure:
    return {"data": list(traces), "layout": {"title": {"text": title}, **layout}}
