from playwright.sync_api import expect

from benchmarks.serving import settle


def is_on_screen(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["y"] + box["height"] <= page.viewport_size["height"]


def test_a_click_lights_another_fan(visit):
    page = visit("/embeddings?view=layer&word=king")
    page.wait_for_selector(".ck-plot[data-drawn]")
    page.locator(".st-key-neurons .annotation-text", has_text="country").click()
    expect(page.locator(".ck-notice")).to_contain_text("“country” is token")
    page.get_by_text("Add a bias").click()
    expect(page.locator(".st-key-neurons .annotation", has_text="≠")).to_have_count(5)


def test_step_then_run_in_present_with_a_lesson(visit):
    page = visit("/embeddings?lesson=one-step&present=true")
    page.locator(".st-key-take_step button").click()
    expect(page.locator(".ck-notice")).to_contain_text("Step 2")
    settle(page)
    assert page.locator(".st-key-plane .ck-plot").bounding_box()["height"] > 350
    assert is_on_screen(page, ".ck-notice")
    page.locator(".st-key-start-word2vec-tiny button:visible").click()
    expect(page.locator(".ck-notice")).to_contain_text("cosine", timeout=60_000)
    assert is_on_screen(page, ".ck-player")
