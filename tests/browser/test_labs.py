"""Each lab's main job in Chromium. The first three start from a deep link on a cold server."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.serving import choose, serving, settle, switch, upload

expect.set_options(timeout=30_000)
CHART = ".stEChartsChart svg"
NASTY = ["<b>x</b>", "$a_b$", "![x](y)", ":red[x]", "=1+1", '"""', ":smile:", "a->b", "{c}{@[0]}", "{b|x}"]


def test_regression(visit):
    with serving() as cold:
        page = visit("/regression", cold)
        expect(page.locator(".ck-notice")).to_contain_text("stands on the normal equation's answer")
        choose(page, "Data", "Upload or paste")
        upload(page, "房价.csv", "房屋面积;销售价格\n1,5;4\n2,5;6\n4;9\n".encode("gb18030"))
        expect(page.locator(".ck-table th").last).to_have_text("θ₁ 房屋面积")
        expect(page.locator(".ck-table tbody tr").first.locator("td")).to_have_text(
            ["normal equation", "1", "2"]
        )
        page.get_by_text("What was read").click()
        expect(page.locator(".st-key-first_rows td")).to_have_text(["1.5", "4", "2.5", "6", "4", "9"])
        switch(page, "Result")
        with page.expect_download() as download:
            page.get_by_role("button", name="Coefficients (CSV)").click()
        assert "房屋面积,2.0," in download.value.path().read_text("utf-8-sig")


def test_a_long_fit_shows_progress_and_stopping_it_keeps_the_last_table(visit, tmp_path):
    page = visit("/regression?data=own&degree=12")
    upload(page, "small.csv", b"a,b\n1,2\n2,3\n4,4\n")
    rows = np.random.default_rng(0).integers(100, size=(2_000, 61))
    (tmp_path / "large.csv").write_text("".join(",".join(map(str, row)) + "\n" for row in rows) * 100)
    page.locator("input[type=file]").set_input_files(tmp_path / "large.csv")
    expect(page.get_by_text("Working…")).to_be_visible()
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_text("Working…")).to_be_hidden()
    expect(page.get_by_text("Reading…")).to_be_hidden()
    switch(page, "Result")
    expect(page.get_by_text("You are using small.csv")).to_be_visible()


def test_the_small_table_keeps_its_edits(visit):
    page = visit("/regression?data=editable&view=result")
    hours, marks = (
        page.locator(".st-key-editor").get_by_role("spinbutton", name=name)
        for name in ("hours studied", "mark")
    )
    marks.first.fill("")
    hours.nth(6).press_sequentially("10")
    page.keyboard.press("Tab")
    page.keyboard.type("70.5", delay=70)  # the page is redrawn for the last box meanwhile
    page.keyboard.press("Enter")
    settle(page)
    choose(page, "Data", "Generated")
    choose(page, "Data", "A small table")
    expect(hours).to_have_count(8)
    expect(marks.nth(6)).to_have_value("70.5")
    slope = np.polyfit([2, 3, 5, 6, 8, 10], [55, 54, 70, 71, 86, 70.5], 1)[0]
    expect(page.locator(".ck-table tbody tr").last).to_contain_text(f"hours studied{slope:.6g}")


def test_embeddings(visit):
    with serving() as cold:
        page = visit("/embeddings?view=analogies&a=france&b=paris&c=italy", cold)
        expect(page.locator(".ck-notice")).to_contain_text("paris − france + italy ≈ rome")
        switch(page, "Map")
        expect(page.locator(".ck-bars")).to_contain_text("queen")
        page.locator(CHART).get_by_text("egypt", exact=True).click()
        expect(page.get_by_role("textbox", name="Word")).to_have_value("egypt")
        switch(page, "Train")
        page.get_by_role("button", name="Train", exact=True).click()
        expect(page.locator(".ck-notice")).to_contain_text("now use them")
        switch(page, "Analogies")
        expect(page.locator(".ck-notice")).to_contain_text("king − man + woman ≈ queen")


def test_rnn(visit):
    with serving() as cold:
        page = visit("/rnn", cold)
        prefix, bars = (
            page.get_by_role("textbox", name="Prefix"),
            page.locator(".st-key-next_characters button"),
        )
        prefix.fill("")
        prefix.press_sequentially("the q", delay=15)
        expect(bars.first).to_contain_text(re.compile(r"^u\s+(99|100)"))
        bars.first.click()
        expect(prefix).to_have_value("the qu")
        prefix.press("End")
        prefix.press_sequentially("een of all the land", delay=10)
        expect(page).to_have_url(re.compile(r"prefix=the\+queen\+of\+all\+the\+land$"))


def test_an_input_method(visit):
    page = visit("/rnn?model=helicopter&prefix=想")
    page.get_by_role("textbox", name="Prefix").press("End")
    keyboard = page.context.new_cdp_session(page)
    for partial in ("y", "yao", "yao you"):
        keyboard.send("Input.imeSetComposition", {"text": partial, "selectionStart": 1, "selectionEnd": 1})
        settle(page)
    keyboard.send("Input.insertText", {"text": "要有"})
    expect(page.locator(".st-key-next_characters button").first).to_contain_text("直")
    expect(page.get_by_role("textbox", name="Prefix")).to_have_value("想要有")


def test_a_run_pauses_survives_a_page_switch_and_its_model_loads_again(visit):
    page = visit("/rnn?view=train&seconds=300")
    page.get_by_role("button", name="Train", exact=True).click()
    expect(page.locator(".ck-notice")).to_contain_text("held out, after")
    page.get_by_role("button", name="Pause").click()
    page.get_by_role("link", name="Regression").click()
    expect(page.locator(".ck-notice")).to_contain_text("descent")
    page.get_by_role("link", name="Character RNN").click()
    page.get_by_role("button", name="Resume").click()
    page.get_by_role("button", name="Stop").last.click()
    expect(page.locator(".ck-notice")).to_contain_text("Stopped early")
    switch(page, "Predict")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the model").click()

    other = visit("/rnn?model=own")
    upload(other, "m.safetensors", download.value.path().read_bytes())
    expect(other.locator(".st-key-next_characters")).to_have_text(
        page.locator(".st-key-next_characters").text_content()
    )


def test_a_link_shows_the_same_in_another_browser_and_settings_survive_other_labs(visit):
    page = visit("/regression?noise=5&seed=3")
    page.get_by_text("Standardise the features").click()
    switch(page, "Result")
    page.get_by_role("link", name="Embeddings").click()
    expect(page.locator(".ck-bars")).to_be_visible()
    page.get_by_role("link", name="Regression").click()
    expect(page).to_have_url(re.compile(r"regression\?view=result&noise=5.0&seed=3&standardise=false$"))
    expect(visit(page.url).locator(".ck-table")).to_have_text(page.locator(".ck-table").text_content())


def test_the_back_button_keeps_the_choices_about_an_upload(visit):
    page = visit("/regression?data=own&view=result")
    upload(page, "t.csv", b"a,b,c\n1,2,4\n2,1,3\n4,4,9\n5,1,1\n")
    choose(page, "Target", "b")
    page.get_by_role("link", name="Embeddings").click()
    expect(page.locator(".ck-bars")).to_be_visible()
    page.go_back()
    expect(page.locator(".ck-notice")).to_contain_text("variance of b")


def test_a_lesson_from_home_in_presentation_with_a_notebook(visit):
    page = visit("/")
    page.get_by_role("link", name="The largest safe rate").click()
    page.get_by_text("Present", exact=True).click()
    expect(page.get_by_test_id("stSidebar")).to_be_hidden()
    for step in (2, 3):
        page.get_by_role("button", name="Reveal").click()
        expect(page.locator(".st-key-lesson")).to_contain_text(f"({step}/3)")
    expect(page.locator(".ck-notice")).to_contain_text("diverges")
    page.get_by_role("button", name="Lessons").click()
    page.get_by_role("menuitem", name="A duplicated column").click()
    expect(page.locator(".st-key-lesson")).to_contain_text("exact copy")
    page.get_by_text("Present", exact=True).click()
    page.get_by_role("button", name="Notebook").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download the notebook").click()
    assert "exact = fit(frame" in download.value.path().read_text()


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


def test_pasted_text_needs_no_confirming_and_outlives_its_view(visit):
    page, text = visit("/rnn?view=train&text=own&budget=steps&steps=100"), "春眠不觉晓处处闻啼鸟"
    box = page.get_by_role("textbox", name="Or paste one")
    box.fill(text)
    page.get_by_role("button", name="Train", exact=True).click()
    expect(page.locator(".ck-notice")).to_contain_text("now use it")
    switch(page, "Predict")
    expect(page.locator(".ck-bar b").first).to_have_text(re.compile(f"[{text}]"))
    switch(page, "Train")
    expect(box).to_have_value(text)


def test_inputs_to_predict_for_outlive_their_view(visit):
    page = visit("/regression?view=result")
    page.get_by_role("spinbutton", name="x1").fill("7")
    switch(page, "Compare")
    switch(page, "Result")
    expect(page.get_by_role("spinbutton", name="x1")).to_have_value("7")


@pytest.mark.parametrize(
    ("address", "picture"),
    [("/regression", CHART), ("/embeddings", CHART), ("/rnn", ".ck-bars")],
)
def test_a_phone(visit, address, picture):
    page = visit(address, width=390)
    expect(page.locator(picture)).to_be_in_viewport()
    assert page.evaluate("document.querySelector('[data-testid=stMain]').scrollWidth") <= 390


def test_a_projector_gets_larger_type_and_a_sidebar_to_match(visit):
    laptop, projector = (visit("/rnn", width=width).get_by_test_id("stSidebar") for width in (1366, 1920))
    assert projector.bounding_box()["width"] > 1.1 * laptop.bounding_box()["width"]
    type_size = "() => parseFloat(getComputedStyle(document.querySelector('.ck-notice')).fontSize)"
    assert projector.page.evaluate(type_size) > 1.1 * laptop.page.evaluate(type_size)


def test_text_stays_text(visit):
    page = visit("/regression?data=own&view=result")
    header = ",".join('"' + name.replace('"', '""') + '"' for name in [*NASTY, "<i>y</i>"])
    rows = [",".join(str((i * j + i**2) % 13) for j in range(len(NASTY) + 1)) for i in range(30)]
    upload(page, "t.csv", "\n".join([header, *rows]).encode())
    page.get_by_text("Predict for inputs").click()
    expect(page.locator(".ck-table td:first-child")).to_have_text(["intercept", *NASTY])
    expect(
        page.get_by_test_id("stNumberInput").locator("label [data-testid=stMarkdownContainer]")
    ).to_have_text(NASTY)
    expect(page.locator(CHART)).to_contain_text("predicted <i>y</i>")
    page.get_by_text("What was read").click()
    expect(page.locator(".st-key-first_rows th")).to_have_text([*NASTY, "<i>y</i>"])

    page = visit("/embeddings?vectors=own")
    upload(page, "v.txt", "".join(f"{word} {i}.5 {i % 3}.0 1.0\n" for i, word in enumerate(NASTY)).encode())
    expect(page.locator(".ck-bar")).to_have_count(len(NASTY) - 1)
    for word in NASTY:
        page.get_by_role("textbox", name="Word", exact=True).fill(word)  # the focus always has a label
        page.keyboard.press("Enter")
        expect(page.locator(f"{CHART} text[style*=font-weight]")).to_have_text(word)
        page.locator(f"{CHART} text[style*=font-weight]").hover()
        expect(page.locator(".stEChartsChart > div").last).to_have_text(word)
    page.get_by_role("textbox", name="Word", exact=True).fill("".join(NASTY)[:38])
    page.keyboard.press("Enter")
    expect(page.get_by_test_id("stAlert")).to_contain_text("".join(NASTY)[:38])

    page = visit("/rnn")
    page.get_by_role("textbox", name="Prefix").fill(" ".join(NASTY))
    expect(page.locator(".ck-text")).to_contain_text(" ".join(NASTY))
