"""What only a browser shows of Map and Analogies."""

import re
from xml.etree import ElementTree

from playwright.sync_api import expect

from benchmarks.serving import settle, upload

PLACE_OF_DOT = """(graph, word) => {
  const dot = [...graph.querySelectorAll(".scatterlayer .point")].find((dot) => dot.__data__.tx === word)
  const box = dot.getBoundingClientRect()
  return [box.x + box.width / 2, box.y + box.height / 2]
}"""


def click_dot(page, word):
    page.wait_for_selector(".ck-plot[data-drawn]")
    x, y = page.locator(".ck-graph").evaluate(PLACE_OF_DOT, word)
    page.mouse.move(x, y, steps=3)
    page.wait_for_selector(".ck-pickable")
    page.mouse.click(x, y)
    settle(page)


def test_dots_and_names_can_be_clicked(visit):
    page = visit("/embeddings")
    word = page.get_by_role("textbox", name="Word")
    click_dot(page, "egypt")
    expect(word).to_have_value("egypt")
    page.locator(".annotation", has_text="guitar").locator("text").click()
    expect(word).to_have_value("guitar")

    page = visit("/embeddings?view=analogies&a=france&b=paris&c=italy")
    click_dot(page, "germany")
    expect(page.locator(".ck-notice")).to_contain_text("paris − france + germany ≈ berlin")
    click_dot(page, "berlin")
    expect(page.locator(".ck-notice")).to_contain_text("france − paris + berlin ≈ germany")


def test_export_gives_the_vectors_on_screen(visit):
    page = visit("/embeddings?vectors=own")
    upload(page, "pets.txt", b"cat 1 0\ndog 0.5 2\n")
    page.get_by_text("Export these vectors").click()
    with page.expect_download() as saved:
        page.get_by_role("button", name="word2vec text").click()
    assert saved.value.path().read_text() == "2 2\ncat 1 0\ndog 0.5 2\n"


def test_the_whole_map_flies_zooms_and_is_sent_once(visit):
    page = visit("/embeddings?picture=all")
    canvas, word = page.locator(".ck-crowd canvas"), page.get_by_role("textbox", name="Word")
    expect(canvas).to_contain_text("the")
    assert "violinist" not in canvas.text_content()

    network, received = page.context.new_cdp_session(page), []
    network.send("Network.enable")
    network.on(
        "Network.webSocketFrameReceived", lambda frame: received.append(frame["response"]["payloadData"])
    )
    word.fill("violin")
    word.press("Enter")
    expect(canvas).to_contain_text("rostropovich", timeout=30_000)
    settle(page)
    assert 0 < sum(map(len, received)) < 100_000

    with page.expect_download() as saved:
        page.get_by_role("button", name="Save as SVG").click()
    assert "violin" in [node.text for node in ElementTree.parse(saved.value.path()).iter()]

    with page.expect_download() as saved:
        page.get_by_role("button", name="Save as PNG").click()
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")

    canvas.hover()
    page.mouse.down()
    page.mouse.move(0, 0, steps=2)
    page.mouse.up()
    expect(canvas).not_to_contain_text("rostropovich")
    expect(word).to_have_value("violin")  # a drag is not a click
    for _turn in range(12):
        canvas.dispatch_event("wheel", {"deltaY": 500})
    expect(canvas).to_contain_text(re.compile(r"\b(the|he|was)\b"))  # far from violin, and frequent

    canvas.press("+")
    canvas.press("0")
    canvas.click()
    expect(word).not_to_have_value("violin")
