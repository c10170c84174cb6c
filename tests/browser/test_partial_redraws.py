"""What a browser shows and sends when only the view is redrawn."""

import json
import re

from playwright.sync_api import expect

from benchmarks.serving import open_lab, settle, switch


def test_the_sidebar_and_the_address_follow_the_prefix(visit):
    page = visit("/rnn?view=memory&topic=wipe&prefix=a")
    sliders = page.get_by_test_id("stSidebar").get_by_test_id("stSlider")
    expect(sliders).to_have_count(0)
    page.get_by_label("Prefix").fill("a longer one")
    expect(sliders).to_have_count(1)
    expect(page).to_have_url(re.compile(r"prefix=a\+longer\+one"))
    page.get_by_label("Prefix").fill("b")
    expect(sliders).to_have_count(0)
    expect(page.get_by_role("combobox", name="Model")).to_be_visible()


def test_names_are_placed_again_for_a_new_size_and_not_for_a_new_word(visit):
    page, widths = visit("/"), []

    def watch(socket):
        if socket.url.endswith("_live"):
            socket.on("framesent", lambda text: widths.append(json.loads(text)["event"]["view"]["width"]))

    def ask(word):
        page.get_by_label("is to this", exact=True).fill(word)
        page.keyboard.press("Enter")
        expect(page.locator(".annotation", has_text=word).first).to_be_visible()
        settle(page)
        page.wait_for_timeout(1_500)

    page.on("websocket", watch)
    page.goto(page.url + "embeddings?view=analogies")
    ask("prince")
    before = list(widths)
    ask("emperor")
    assert widths == before != []
    page.set_viewport_size({"width": 1100, "height": 768})
    ask("duke")
    assert widths[-1] < before[-1]


def test_typing_lands_even_if_its_answer_comes_after_a_change_of_view(visit):
    page, held = visit("/"), []

    def delay(socket):
        server = socket.connect_to_server()
        socket.on_message(lambda text: held.append((server, text)))

    page.route_web_socket(re.compile("_live"), delay)
    open_lab(page, page.url + "rnn")
    for text, view, part in (("first", "Inside", ".ck-unrolled"), ("second", "Predict", ".ck-written")):
        page.get_by_label("Prefix").fill(text)
        switch(page, view)
        expect(page.locator(part)).to_be_visible()
        server, message = held.pop()
        server.send(message)
        expect(page).to_have_url(re.compile(f"prefix={text}"))
        expect(page.get_by_label("Prefix")).to_have_value(text)
