"""By hand's events, sentences and notebook, and the live route's checks."""

import json
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pages.frame.settings import decode, encode
from pages.regression.hand import board, sentences
from pages.regression.hand.scene import Scene
from pages.regression.hand.settings import points_of
from pages.regression.hand.view import drawing, touched
from pages.regression.settings import Settings
from pages.runtime.live import Event, answer

from .driver import Tab

THREE = Settings(view="hand", points=((-1.0, 1.0), (0.0, 2.0), (2.0, 7.0)), line=(1.0, 1.0), alpha=0.1)


def press(now, name, value=""):
    return touched(now, None, Event("press", name, value=value))


def said(now):
    return " ".join(sentences.what_to_notice(Scene(now)))


def send(event, parameters=None, **more):
    message = {"name": touched.name, "language": "en", "parameters": parameters or {}, "event": event}
    return json.loads(answer(json.dumps(message | more), {}))


def test_a_step_worked_on_paper():
    # The errors are −1, −1 and −4, so J = 18/6 and ∇J = (−6/3, −7/3).
    assert '"cost">3.000<' in drawing(Scene(THREE)).parts["hand_score"]
    reply = press(THREE, "step")
    assert reply.settings.line == pytest.approx((1.2, 1 + 0.7 / 3))
    shown = " ".join(re.sub("<[^>]*>", " ", reply.drawing.parts["hand_step"]).split())
    assert "just taken" in shown and "θ₁ ← 1.000 − 0.1 × (−2.333) = 1.233" in shown


@pytest.mark.parametrize(("alpha", "arrives"), [(0.3, True), (0.01, False), (1.0, False)])
def test_run_ends_by_itself(alpha, arrives):
    now, again, count = Settings(alpha=alpha, line=(9.0, -3.0)), True, 0
    while again:
        reply = touched(now, None, Event("press", "run", count=count))
        now, again, count = reply.settings, reply.again, count + 1
    assert count <= 400
    assert (now.line == pytest.approx(press(now, "solve").settings.line, abs=0.005)) == arrives


def test_a_handle_follows_the_pointer_and_the_other_stays():
    left = board.ends(THREE.line)[0]
    intercept, slope = touched(THREE, None, Event("drag", "line-right", 3.0, 9.0)).settings.line
    assert intercept + slope * np.array([left[0], 3.0]) == pytest.approx([left[1], 9.0], abs=1e-3)


@pytest.mark.parametrize("seed", range(6))
def test_following_the_hints_fits_a_line(seed):
    now = Settings(seed=seed, line=(7.0, -0.5))
    for _ in range(150):
        if not (hint := re.search(r"Try (raising|lowering) the (left|right) end", said(now))):
            break
        x, y = board.ends(now.line)[hint[2] == "right"]
        nudge = Event("drag", f"line-{hint[2]}", x, y + (0.15 if hint[1] == "raising" else -0.15))
        before, now = now, touched(now, None, nudge).settings
        assert Scene(now).cost < Scene(before).cost
    assert "You have fitted a line" in said(now)


def test_an_end_beckons_until_it_has_been_moved():
    now = Settings()
    for end, waiting in [("left", ["line-right"]), ("right", [])]:
        now = touched(now, None, Event("drag", f"line-{end}", -3.4 if end == "left" else 3.4, 2.0)).settings
        assert [shape["handle"] for shape in board.shapes(Scene(now)) if shape.get("beckon")] == waiting


def test_the_points_travel_in_the_link_and_become_the_labs_data():
    moved = touched(Settings(view="hand"), None, Event("click", "hand_board", 0.123, 9.0)).settings
    tab = Tab("regression", **encode(moved))
    assert points_of(tab.settings)[-1] == (0.12, 9.0)
    slope = np.polyfit(*np.array(points_of(moved)).T, 1)[0]
    assert tab.fact("hand_best_slope") == pytest.approx(slope)
    assert tab.set(view="derivation").fact("slope") == pytest.approx(slope)


@pytest.mark.parametrize("loss", ["squared", "absolute"])
def test_the_notebook_redoes_the_view(loss, tmp_path):
    Tab("regression", view="hand", loss=loss, seed=7, line="2,1").check_notebook(tmp_path)


def test_sentences_far_from_the_default():
    in_a_row = press(Settings(points=((0.0, 1.0), (1.0, 3.0))), "solve").settings
    assert "No line does better" in said(in_a_row)
    assert Scene(in_a_row).ratio == 1
    steep = press(Settings(points=((2.99, 0.0), (3.0, 10.0))), "solve").settings
    assert "total area 0 " in sentences.total(Scene(steep))
    assert "rose from 3.101 to" in said(press(Settings(alpha=1.0), "step").settings)
    assert "took the cost from 3.000 to" in said(press(THREE, "step").settings)
    assert "Too large" in sentences.forecast(Scene(Settings(alpha=0.78)))
    assert "Too large" not in sentences.forecast(Scene(Settings(alpha=0.77)))


NAMES = ["line-left", "line-right", "line-whole", "theta", "point-0", "point-1", "hand_board", "hand_bowl"]
PLACES = st.sampled_from([-1e99, -3.0, 0.0, 2.99, 3.0, 10.0, 1e5]) | st.floats(-12, 12)
EVENTS = st.one_of(
    st.fixed_dictionaries(
        {
            "kind": st.sampled_from(["drag", "remove", "click"]),
            "name": st.sampled_from(NAMES),
            "x": PLACES,
            "y": PLACES,
        }
    ),
    st.fixed_dictionaries(
        {
            "kind": st.sampled_from(["press", "input"]),
            "name": st.sampled_from(["step", "run", "solve", "loss", "add", "other", "reset", "alpha"]),
            "value": st.sampled_from(["absolute", "squared", "1", "nan", "<b>", "\ud800"]),
        }
    ),
)


@settings(max_examples=50, derandomize=True, deadline=None)
@given(st.lists(EVENTS, min_size=5, max_size=12))
def test_any_events_leave_usable_settings(events):
    parameters = {"points": "0,1;3,10;2.99,0"}
    for event in events:
        reply = send(event, parameters)
        assert "did not" not in reply.get("error", "")
        assert not re.search(r"\bnan\b|null", json.dumps(reply.get("drawing", "")))
        parameters = {name: value for name, value in (parameters | reply.get("changes", {})).items() if value}
        assert not decode(Settings, parameters)[1]


@pytest.mark.parametrize(
    "points", ["1,2", "1,2;1,3", "0,1;9,1", "0,nan;1,1", "a,b;1,2", "1,2,3;0,0", "", "0,1;" * 30 + "1,1"]
)
def test_bad_points_in_a_link_are_refused(points):
    assert decode(Settings, {"points": points})[1] == ["points"]


def test_the_route_refuses_what_no_page_sends():
    drag = {"kind": "drag", "name": "theta", "x": 1, "y": 2}
    assert send(drag)["changes"]["line"] == "1,2"
    replies = [
        *(json.loads(answer(text, {})) for text in ["", "[]", "[" * 100_000]),
        *(send(drag | odd) for odd in [{"x": "1"}, {"x": float("nan")}, {"y": 10**400}, {"kind": "view"}]),
        send(drag, name="os.system"),
        send(drag, language="xx"),
        send(drag, {"alpha": 3}),
    ]
    assert all("did not understand" in reply["error"] for reply in replies)
    assert "alpha" in send(drag, {"alpha": "3"})["error"]
