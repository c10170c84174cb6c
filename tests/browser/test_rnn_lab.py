import re

from playwright.sync_api import expect

from benchmarks.serving import settle, switch
from core.rnn.storage import bundled_model


def box_and_bars(page):
    return page.get_by_role("textbox", name="Prefix"), page.locator(".st-key-next_characters button")


def test_typing_clicking_and_pasting(visit):
    page = visit("/rnn")
    prefix, bars = box_and_bars(page)
    prefix.fill("")
    prefix.press_sequentially("the q", delay=15)
    expect(bars.first).to_contain_text(re.compile(r"^u\s+>?99"))
    bars.first.click()
    expect(prefix).to_have_value("the qu")
    prefix.press("End")
    prefix.press_sequentially("een of all", delay=10)
    expect(page).to_have_url(re.compile(r"prefix=the\+queen\+of\+all$"))

    text = "\nROMEO:\nWhat light\n"
    prefix.fill(text)
    best, p = next(iter(bundled_model("shakespeare-rnn").next_probabilities(text).items()))
    expect(bars.first).to_have_attribute("value", str(ord(best)))
    expect(bars.first).to_contain_text(f"{p:.0%}")
    expect(page).to_have_url(re.compile("light%0A$"))
    page.reload()
    expect(prefix).to_have_value(text, timeout=30_000)
    box, frame = prefix.bounding_box(), page.locator(".ck-prefix > div").bounding_box()
    assert box["y"] < frame["y"], "the text is longer than its box"
    assert box["y"] + box["height"] <= frame["y"] + frame["height"], "its end is in sight"

    prefix.fill("to be " * 400)
    expect(page.get_by_text("Anything past that is left out")).to_be_visible()
    expect(prefix).to_have_value(("to be " * 400)[:2_000], timeout=30_000)
    expect(page.get_by_text("Anything past that is left out")).to_be_visible()


def test_an_input_method(visit):
    page = visit("/rnn?model=helicopter&prefix=想")
    prefix, bars = box_and_bars(page)
    prefix.press("End")
    keyboard = page.context.new_cdp_session(page)
    for partial in ("y", "yao", "yao you"):
        keyboard.send("Input.imeSetComposition", {"text": partial, "selectionStart": 1, "selectionEnd": 1})
        settle(page)
    expect(bars.first).to_contain_text("要")
    keyboard.send("Input.insertText", {"text": "要有"})
    expect(bars.first).to_contain_text("直")
    expect(prefix).to_have_value("想要有")


def test_the_pictures_are_controls(visit):
    page = visit("/rnn?view=inside")
    page.get_by_role("button", name="Step 20").click()
    expect(page).to_have_url(re.compile("at=20"))
    switch(page, "Softmax")
    page.get_by_role("slider", name="Temperature").fill("0")
    expect(page.locator(".ck-softmax")).to_contain_text("100%")
    expect(page).to_have_url(re.compile("temperature=0"))

    switch(page, "Gates")
    page.get_by_role("button", name="output gate").press("Enter")
    expect(page).to_have_url(re.compile("gate=output"))
    page.get_by_role("button", name="Force shut").click()
    expect(page.locator("[data-value=H]")).to_have_text(re.compile(r"^−?0\.00$"))

    switch(page, "Memory")
    switch(page, "Wipe it")
    page.locator(".ck-tape button").nth(4).click()
    expect(page.locator(".ck-notice")).to_contain_text("after character 5 of")


def test_the_chosen_step_is_in_sight_on_a_phone(visit):
    page = visit("/rnn?view=inside&at=12", width=390)
    for step in (13, 14):
        column = page.get_by_role("button", name=f"Step {step}", exact=True)
        column.click()
        expect(column).to_have_attribute("aria-pressed", "true")
        expect(column).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("document.querySelector('[data-testid=stMain]').scrollWidth") <= 390
