"""What the frame does around every lab, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.serving import choose, settle, switch, upload

NASTY = ["<b>x</b>", "$a_b$", "![x](y)", ":red[x]", "=1+1", '"""', ":smile:", "a->b", "%{x}", "&amp;"]


def test_a_link_shows_the_same_in_another_browser_and_settings_survive_other_labs(visit):
    page = visit("/regression?noise=5&seed=3")
    page.get_by_text("Standardise the features").click()
    settle(page)
    page.get_by_role("link", name="Embeddings").click()
    expect(page.locator(".ck-bars")).to_be_visible()
    page.get_by_role("link", name="Regression").click()
    expect(page).to_have_url(re.compile(r"regression\?seed=3&noise=5.0&standardise=false$"))
    expect(visit(page.url).locator(".ck-table")).to_have_text(page.locator(".ck-table").text_content())


def test_the_back_button_keeps_the_choices_about_an_upload(visit):
    page = visit("/regression?data=own&view=result")
    upload(page, "t.csv", b"a,b,c\n1,2,4\n2,1,3\n4,4,9\n5,1,1\n")
    choose(page, "Target", "b")
    page.get_by_role("link", name="Embeddings").click()
    expect(page.locator(".ck-bars")).to_be_visible()
    page.go_back()
    expect(page.locator(".ck-notice")).to_contain_text("variance of “b”")


def test_a_lesson_from_home_in_presentation_with_a_notebook(visit):
    page = visit("/")
    page.get_by_role("link", name="The largest safe rate").click()
    page.get_by_text("Present", exact=True).click()
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    for step in (2, 3):
        page.get_by_role("button", name="Reveal").click()
        expect(page.locator(".st-key-lesson")).to_contain_text(f"({step}/")
    expect(page).to_have_url(re.compile("step=3&present=true"))
    page.reload()
    expect(page.locator(".ck-notice")).to_contain_text("overshoots")
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    page.get_by_role("button", name="Lessons").click()
    page.get_by_role("menuitem", name="A duplicated column").click()
    expect(page.locator(".st-key-lesson")).to_contain_text("exact copy")
    page.get_by_text("Present", exact=True).click()
    page.get_by_role("button", name="Notebook").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the notebook").click()
    assert "def normal_equation" in download.value.path().read_text()


def test_in_presentation_a_guess_leaves_the_lessons_settings(visit):
    page = visit("/regression")
    page.get_by_text("Present", exact=True).click()
    settle(page)
    page.get_by_role("button", name="Lessons").click()
    page.get_by_role("menuitem", name="The largest safe rate").click()
    expect(page.locator(".ck-notice")).to_contain_text("α = 0.02")
    switch(page, "About 0.3")
    expect(page.locator(".ck-notice")).to_contain_text("α = 0.02")

    page.get_by_text("Controls", exact=True).click()
    expect(page.get_by_role("radio", name="Typed")).to_be_checked()
    switch(page, "Auto")
    expect(page.locator(".ck-notice")).not_to_contain_text("α = 0.02")


def test_in_presentation_an_upload_arrives_after_the_controls_are_hidden(visit):
    page, held = visit("/regression?data=own"), []
    page.route("**/upload_file/**", lambda route: held.append(route))
    for name in ("Present", "Controls"):
        page.get_by_text(name, exact=True).click()
    expect(page.get_by_test_id("stSidebar")).to_be_visible()
    upload(page, "slow.csv", b"size,price\n1,3\n2,5\n4,9\n")
    page.get_by_text("Controls", exact=True).click()
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    held[0].continue_()
    expect(page.locator(".ck-table th").last).to_have_text("θ₁ size")


def test_two_languages_at_once_and_the_switch(browser, server, visit):
    japanese = browser.new_page(locale="ja-JP", viewport={"width": 1366, "height": 768})
    japanese.goto(server.url + "/rnn")
    english = visit("/rnn")
    expect(japanese.get_by_role("radio", name="予測")).to_be_checked()
    expect(japanese).to_have_url(re.compile("model=soseki"))
    expect(english.get_by_role("radio", name="Predict")).to_be_checked()
    japanese.get_by_role("button", name="日本語").click()
    japanese.get_by_role("menuitem", name="简体中文").click()
    expect(japanese).to_have_url(re.compile("model=tang-poems.*lang=zh"))
    japanese.reload()
    expect(japanese.get_by_role("radio", name="预测")).to_be_checked()
    japanese.close()


def test_a_term_shows_its_meaning_inside_the_window(visit):
    page = visit("/embeddings", width=390)
    term = page.locator(".ck-term").first
    shown = "term => getComputedStyle(term, '::after').content"
    assert term.evaluate(shown) == "none"
    term.click()
    assert term.evaluate(shown).strip('"') == term.get_attribute("data-meaning")


@pytest.mark.parametrize(
    ("address", "picture"), [("/regression", ".ck-plot"), ("/embeddings", ".ck-plot"), ("/rnn", ".ck-bars")]
)
def test_a_phone(visit, address, picture):
    page = visit(address, width=390)
    expect(page.locator(picture).first).to_be_in_viewport()
    assert page.evaluate("document.querySelector('[data-testid=stMain]').scrollWidth") <= 390


def test_text_stays_text(visit):
    page = visit("/regression?data=own&view=result")
    header = ",".join('"' + name.replace('"', '""') + '"' for name in [*NASTY, "<i>y</i>"])
    rows = [",".join(str((i * j + i**2) % 13) for j in range(len(NASTY) + 1)) for i in range(30)]
    upload(page, "**t**.csv", "\n".join([header, *rows]).encode())
    expect(page.locator(".ck-table td:first-child")).to_contain_text(NASTY)
    expect(page.locator(".ck-plot").first).to_contain_text("<i>y</i>")
    expect(page.get_by_text("You are using **t**.csv")).to_be_visible()

    page = visit("/embeddings?vectors=own")
    upload(page, "v.txt", "".join(f"{word} {i}.5 {i % 3}.0 1.0\n" for i, word in enumerate(NASTY)).encode())
    for word in NASTY:
        expect(page.locator(".ck-plot")).to_contain_text(word)

    page = visit("/rnn")
    page.get_by_role("textbox", name="Prefix").fill(" ".join(NASTY))
    expect(page.locator(".ck-text")).to_contain_text(" ".join(NASTY))
