"""What only the browser can tell about a chart: what is drawn, and what playing does."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.serving import open_lab, settle
from core.embeddings.samples import ready_groups
from core.embeddings.vectors import bundled_vectors
from core.regression.datasets import Recipe, generate
from core.regression.solve import fit
from pages.common.palette import BLUE, ORANGE
from pages.embeddings.controls import SHOWN

CHART = ".stEChartsChart svg"


def width_and_height(shape):
    return shape.evaluate("shape => [shape.getBBox().width, shape.getBBox().height]")


def test_play_runs_once_from_the_start_and_can_be_paused_and_scrubbed(visit):
    chart = visit("/regression").locator(CHART)
    caption, button = chart.get_by_text(re.compile(r"step \d")), chart.locator("image")
    path_dots = chart.locator(f"path[fill='{ORANGE}'][transform^=matrix]")
    end, dots_at_end = caption.text_content(), path_dots.count()
    button.click(force=True)
    expect(caption).not_to_have_text(end)
    button.click(force=True)
    paused_at = caption.text_content()
    chart.page.wait_for_timeout(400)
    assert caption.text_content() == paused_at
    assert path_dots.count() < dots_at_end

    box = chart.bounding_box()
    chart.click(position={"x": 0.7 * box["width"], "y": box["height"] - 22})
    assert int(caption.text_content().split()[1]) > int(paused_at.split()[1])
    button.click(force=True)
    expect(caption).to_have_text(end)
    chart.page.wait_for_timeout(400)
    assert (caption.text_content(), path_dots.count()) == (end, dots_at_end)


def test_hovering_reads_the_cost_itself_and_not_its_logarithm(visit):
    page = visit("/regression")
    box = page.locator(CHART).bounding_box()
    page.mouse.move(box["x"] + 0.77 * box["width"], box["y"] + 200)
    tooltip = page.locator(".stEChartsChart > div").last
    expect(tooltip).to_contain_text("gradient descent")
    step, cost = re.fullmatch(r"step (\d+)gradient descent(.+)", tooltip.text_content()).groups()
    # With α = 0.2 on a round bowl, each step leaves 0.8 of the way. J(0) − J* is half the mean of h².
    exact = fit(generate(Recipe())[0], "y", ["x1"])
    start = np.mean(exact.fitted(np.arange(100)) ** 2) / 2
    assert float(cost) == pytest.approx(start * 0.8 ** (2 * int(step)), rel=1e-3)


def test_the_contours_of_a_round_bowl_are_round_in_any_window(visit):
    page = visit("/regression")
    red, green, blue = bytes.fromhex(BLUE[1:])
    ring, sizes = page.locator(f"{CHART} path[stroke='rgb({red},{green},{blue})'][fill=none]").first, set()
    for width, height in ((1366, 768), (1920, 1080), (1920, 700), (1100, 1200), (820, 1100), (390, 800)):
        page.set_viewport_size({"width": width, "height": height})
        page.wait_for_timeout(900)
        across, up = width_and_height(ring)
        assert across == pytest.approx(up, rel=0.02)
        sizes.add(round(across))
    assert len(sizes) >= 3


def test_a_click_or_a_tap_picks_a_word_but_a_drag_or_a_miss_does_not(visit, browser, server):
    page = visit("/embeddings")
    chart, word = page.locator(CHART), page.get_by_role("textbox", name="Word", exact=True)
    chart.get_by_text("rabbit").hover()
    chart.click(position={"x": 90, "y": 60})
    chart.get_by_text("egypt").drag_to(chart.get_by_text("rabbit"))
    page.wait_for_timeout(600)
    expect(word).to_have_value("king")
    for name in ("rabbit", "egypt", "rabbit"):
        chart.get_by_text(name, exact=True).click()
        expect(page.locator(".ck-heading")).to_contain_text(name)
        settle(page)

    phone = browser.new_page(viewport={"width": 390, "height": 800}, has_touch=True, is_mobile=True)
    open_lab(phone, server.url + "/embeddings").wait_for_timeout(600)
    phone.locator(CHART).get_by_text("egypt").tap()
    expect(phone.locator(".ck-heading")).to_contain_text("egypt")
    phone.close()


def test_every_word_of_the_opening_map_has_its_label(visit):
    labels = visit("/embeddings").locator(f"{CHART} text")
    expect(labels.get_by_text("king", exact=True)).to_be_visible()
    neighbours = [word for word, _ in bundled_vectors().neighbours("king", 5)]
    assert {*ready_groups()[SHOWN.default], *neighbours} <= set(labels.all_text_contents())


def test_three_dimensions_turn_with_no_graphics_card(visit):
    page = visit("/embeddings?solid=true")
    king = page.locator(CHART).get_by_text("king", exact=True)
    before = king.get_attribute("transform")
    page.locator(f"{CHART} image").click(force=True)
    expect(king).not_to_have_attribute("transform", before)
    expect(
        visit("/regression?bowl=true&turn=120").locator(CHART).get_by_text("θ₀", exact=True)
    ).to_be_visible()
