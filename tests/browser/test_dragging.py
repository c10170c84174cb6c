"""By hand in Chromium, with a mouse, the keyboard and a finger."""

import re
from urllib.parse import parse_qs, urlparse

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.dragging import middle
from benchmarks.serving import settle, switch

ADDRESS = "/regression?view=hand"
expect.set_options(timeout=30_000)


def in_link(page, name):
    expect(page).to_have_url(re.compile(f"[?&]{name}="))
    text = parse_qs(urlparse(page.url).query)[name][0]
    return np.array([pair.split(",") for pair in text.split(";")], dtype=float)


def cost(page):
    return page.locator('[data-live="cost"]')


def test_with_a_mouse(visit):
    page = visit(ADDRESS)
    for square in page.locator(".st-key-hand_board .ck-shapes rect").all():
        assert square.get_attribute("width") == square.get_attribute("height")
    ring = page.locator(".st-key-hand_bowl .ck-shapes polyline").first
    x, y = middle(page, "point-0")
    before, shape = cost(page).inner_text(), ring.get_attribute("points")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 40, y - 60, steps=8)
    expect(cost(page)).not_to_have_text(before)
    expect(ring).not_to_have_attribute("points", shape)
    page.mouse.up()
    points = in_link(page, "points")
    assert middle(page, "point-0") == pytest.approx((x + 40, y - 60), abs=2)

    page.mouse.click(x, y)
    expect(page.locator('[data-handle^="point"]')).to_have_count(8)
    page.locator('[data-handle="point-7"]').dblclick()
    expect(page.locator('[data-handle^="point"]')).to_have_count(7)

    page.mouse.move(*middle(page, "theta"))
    page.mouse.down()
    page.mouse.move(*np.add(middle(page, "theta"), (-60, 50)), steps=4)
    page.mouse.up()
    intercept, slope = in_link(page, "line")[0]
    expected = np.mean((intercept + slope * points[:, 0] - points[:, 1]) ** 2) / 2
    assert slope < 0 and float(cost(page).inner_text()) == pytest.approx(expected, abs=1e-3)

    page.get_by_role("button", name="Run").click()
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    expect(page.locator(".ck-fitted")).to_be_visible()
    page.get_by_role("button", name="Solve").click()
    expect(page.locator(".ck-notice")).to_contain_text("No line does better")
    page.wait_for_timeout(600)
    settle(page)
    page.reload()
    expect(page.locator(".ck-notice")).to_contain_text("No line does better")
    assert in_link(page, "line")[0] == pytest.approx(np.polyfit(*points.T, 1)[::-1])


def test_alpha_acts_while_it_is_dragged_and_the_keyboard_works(visit):
    page = visit(ADDRESS)
    box = page.get_by_role("slider", name="Step size").bounding_box()
    page.mouse.move(box["x"] + 0.2 * box["width"], box["y"] + box["height"] / 2)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"], box["y"], steps=5)
    expect(page.locator(".st-key-hand_step")).to_contain_text("Too large")
    assert "alpha" not in page.url
    page.mouse.up()
    assert in_link(page, "alpha") == [[1]]
    page.locator('[data-handle="line-left"]').focus()
    for _ in range(3):
        page.keyboard.press("Shift+ArrowDown")
    expect(page.locator(".st-key-hand_step")).to_contain_text("4.260")  # 6 − half of 30% of 11.6
    page.locator('[data-handle="point-6"]').press("Delete")
    assert len(in_link(page, "points")) == 6
    expect(page.locator('[data-handle="point-5"]')).to_be_focused()
    page.get_by_role("button", name="Run").click()
    expect(page.locator(".st-key-hand_step")).to_contain_text("just taken")
    switch(page, "Derivation")
    expect(page).to_have_url(re.compile("view=derivation"))
    assert in_link(page, "stepped_from").shape == (1, 2)  # leaving the view kept the run's last step


def test_with_a_finger(browser, server):
    with browser.new_context(viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True) as phone:
        page = phone.new_page()
        page.goto(server.url + ADDRESS)
        x, y = middle(page, "line-right")
        finger = phone.new_cdp_session(page)
        for kind, lift in [("touchStart", 0), ("touchMove", 20), ("touchMove", 50)]:
            finger.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y - lift}]})
        finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
        assert in_link(page, "line")[0][1] > 0
        assert middle(page, "line-right") == pytest.approx((x, y - 50), abs=2)
        page.touchscreen.tap(x - 30, y + 110)
        assert len(in_link(page, "points")) == 8
