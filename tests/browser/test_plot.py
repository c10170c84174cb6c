"""The plot component and the live route, in Chromium and under a base path."""

import io
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks.serving import ROOT, serving

HOSTILE = '<b>&amp; %{x} $a$ "q" 王'
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def address(browser):
    command = [sys.executable, "-m", "streamlit", "run", "tests/browser/plot_app.py"]
    with serving(command, STREAMLIT_SERVER_BASE_URL_PATH="some/class", PYTHONPATH=str(ROOT)) as server:
        yield server.url + "/some/class/"
        assert "Traceback" not in server.output()


@pytest.fixture(scope="module")
def context(browser):
    with browser.new_context(viewport={"width": 1366, "height": 768}) as context:
        yield context


@pytest.fixture
def blank(context):
    page, problems = context.new_page(), []
    page.on("pageerror", problems.append)
    page.on("request", lambda request: "//127.0.0.1:" in request.url or problems.append(request.url))
    yield page
    page.close()
    assert not problems


def opened(page, address, plots=2):
    page.goto(address)
    expect(page.locator(".ck-plot[data-drawn]")).to_have_count(plots)
    return page


@pytest.fixture
def page(blank, address):
    return opened(blank, address)


def graph(page, key, expression):
    return page.locator(f".st-key-{key} .ck-graph").evaluate(f"graph => {expression}")


def pixel(page, key, x, y):
    box = page.locator(f".st-key-{key} .nsewdrag").bounding_box()
    (x0, x1), (y0, y1) = graph(page, key, "[graph.layout.xaxis.range, graph.layout.yaxis.range]")
    return box["x"] + box["width"] * (x - x0) / (x1 - x0), box["y"] + box["height"] * (y1 - y) / (y1 - y0)


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=6)
    page.mouse.up()


def lift(page):
    page.get_by_text("Lift").click()
    page.wait_for_function("document.querySelector('.st-key-dots .ck-graph')?.data[0].y[0] === 1")


def test_text_stays_text_in_saved_pictures_and_clicks_reach_python(page):
    expect(page.locator(".st-key-dots .legendtext")).to_have_text(HOSTILE)
    for key in ("dots", "handled"):
        assert HOSTILE in "".join(ElementTree.fromstring(saved(page, key, "SVG")).itertext())
    picture = Image.open(io.BytesIO(saved(page, "handled", "PNG"))).convert("RGB")
    assert (0xE8, 0x70, 0x2A) in [colour for count, colour in picture.getcolors(10**6)]

    page.mouse.move(*pixel(page, "dots", 4, 4))
    expect(page.locator(".ck-pickable")).to_have_count(1)
    page.mouse.click(*pixel(page, "dots", 4, 4))
    expect(page.get_by_test_id("stText")).to_contain_text("heard dot 4;")
    page.mouse.move(*pixel(page, "dots", 8, 2))
    expect(page.locator(".ck-pickable")).to_have_count(0)
    page.mouse.click(*pixel(page, "dots", 8, 2))
    expect(page.get_by_test_id("stText")).to_contain_text("heard place 8 2;")
    page.get_by_role("button", name="Pick").press("Enter")
    expect(page.get_by_test_id("stText")).to_contain_text("heard a b;")


def test_zoom_and_the_paused_frame_survive_a_change_a_resize_and_a_theme(page):
    page.get_by_role("slider").press("Home")
    page.get_by_role("slider").press("ArrowRight")
    expect(page.locator(".st-key-told")).to_have_text("2 dots")
    expect(page.locator(".st-key-dots .scatterlayer .point")).to_have_count(2)
    page.get_by_role("slider").press("Space")
    expect(page.locator(".st-key-told")).to_have_text("10 dots")
    page.get_by_role("slider").press("ArrowLeft")
    drag(page, pixel(page, "dots", 2, 7), pixel(page, "dots", 6, 2))
    expect(page.get_by_role("button", name="Reset view")).to_be_visible()
    lift(page)
    page.set_viewport_size({"width": 1200, "height": 800})
    expect(page.locator(".st-key-dots .main-svg").first).to_have_attribute("height", "368")
    page.emulate_media(color_scheme="dark")
    expect(page.locator(".st-key-dots .scatterlayer .point").first).to_have_css("fill", "rgb(233, 237, 240)")
    assert graph(page, "dots", "graph.layout.xaxis.range") == pytest.approx([2, 6], abs=0.1)
    expect(page.locator(".st-key-told")).to_have_text("9 dots")
    page.mouse.dblclick(*pixel(page, "dots", 5, 3))
    page.wait_for_function("document.querySelector('.st-key-dots .ck-graph').layout.xaxis.range[1] === 11")


def middle_dot(page):
    box = page.locator(".st-key-solid canvas").first.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_dot_in_3d_is_picked_and_the_camera_survives_a_change(blank, address):
    page = opened(blank, address + "?solid=1", plots=3)
    x, y = middle_dot(page)
    page.mouse.move(x, y, steps=3)
    expect(page.locator(".ck-pickable")).to_have_count(1)
    page.mouse.click(x, y)
    expect(page.get_by_test_id("stText")).to_contain_text("heard b;")
    drag(page, (x, y), (x + 80, y))
    expect(page.get_by_role("button", name="Reset view")).to_be_visible()
    eye = graph(page, "solid", "graph.layout.scene.camera.eye")
    assert eye["x"] != pytest.approx(1.25, abs=0.1)  # where Plotly starts
    lift(page)
    assert graph(page, "solid", "graph.layout.scene.camera.eye") == pytest.approx(eye)
    red, _green, blue = np.array(Image.open(io.BytesIO(saved(page, "solid", "PNG"))).convert("RGB"), int).T
    assert np.sum(blue - red > 100) > 100  # the dots are in it


def test_a_finger_picks_dots_and_places(browser, address):
    with browser.new_context(
        viewport={"width": 1366, "height": 768}, has_touch=True, is_mobile=True
    ) as tablet:
        page = opened(tablet.new_page(), address + "?solid=1", plots=3)
        taps = {
            "dot 4": pixel(page, "dots", 4, 4),
            "place 8 2": pixel(page, "dots", 8, 2),
            "b": middle_dot(page),
        }
        for heard, place in taps.items():
            page.touchscreen.tap(*place)
            expect(page.get_by_test_id("stText")).to_contain_text(f"heard {heard};")


def saved(page, key, format):
    with page.expect_download() as download:
        page.locator(f".st-key-{key}").get_by_role("button", name=f"Save as {format}").press("Enter")
    return download.value.path().read_bytes()


def test_a_drag_is_drawn_without_a_rerun_and_committed_on_release(page):
    status = page.get_by_test_id("stText")
    before = status.inner_text()
    page.mouse.move(*pixel(page, "handled", 2, 5))
    page.mouse.down()
    page.mouse.move(*pixel(page, "handled", 7, 5), steps=20)
    expect(page.locator("#echo")).to_have_text("7.0")
    assert status.inner_text() == before
    page.mouse.up()
    expect(status).to_contain_text("kept 7.0")
    for _ in range(5):
        page.keyboard.press("ArrowRight")
    expect(status).to_contain_text("kept 7.5")
    page.get_by_label("Typed").press_sequentially("<i>想 ok", delay=120)
    expect(status).to_contain_text("kept 7.5 <i>想 ok")
    expect(page.get_by_label("Typed")).to_have_value("<i>想 ok")

    # An input method's draft outlasts the rerun that the key before it started, and is not sent.
    keyboard = page.context.new_cdp_session(page)
    page.keyboard.type("!")
    keyboard.send("Input.imeSetComposition", {"text": "ねこ", "selectionStart": 2, "selectionEnd": 2})
    expect(status).to_contain_text("ok!;")
    page.wait_for_timeout(1000)
    expect(page.get_by_label("Typed")).to_have_value("<i>想 ok!ねこ")
    keyboard.send("Input.insertText", {"text": "猫"})
    expect(status).to_contain_text("ok!猫;")
    expect(page.get_by_label("Typed")).to_have_value("<i>想 ok!猫")


def test_on_bad_wifi_the_picture_arrives_and_the_last_position_lands(blank, address):
    page, sockets = blank, []

    def cut_the_first(socket):
        sockets.append(socket)
        if len(sockets) == 1:
            socket.on_message(lambda message: socket.close())
        else:
            socket.connect_to_server()

    page.route_web_socket("**/_live", cut_the_first)
    page.route("**/plotly.min.js", lambda route: route.abort())
    page.goto(address)
    expect(page.get_by_text("Loading the picture…")).to_have_count(2)
    page.unroute("**/plotly.min.js")
    expect(page.get_by_text("Loading the picture…")).to_have_count(0)
    expect(page.locator("[data-handle]")).to_be_visible()
    drag(page, pixel(page, "handled", 2, 5), pixel(page, "handled", 9, 5))
    expect(page.get_by_test_id("stText")).to_contain_text("kept 9.0")
    assert len(sockets) == 2
