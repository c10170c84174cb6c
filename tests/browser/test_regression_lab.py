from playwright.sync_api import expect

from benchmarks.serving import settle

CLEAR = "rgba(0, 0, 0, 0)"


def drawn(page, key):
    page.wait_for_selector(f".st-key-{key} .ck-plot[data-drawn]")
    return page.locator(f".st-key-{key} .ck-graph")


def test_compare_is_scrubbed_clicked_and_pinned(visit):
    page = visit("/regression")
    bowl = drawn(page, "bowl")
    scrubber = page.get_by_label("Position in the animation")
    scrubber.press("Home")
    scrubber.press("ArrowRight")
    expect(page.locator(".st-key-sentence")).to_contain_text("After 1 step, J has gone")
    expect(page.locator(".st-key-standings")).not_to_contain_text("arrived")

    page.get_by_role("button", name="Pin this run").click()
    settle(page)
    area = bowl.locator(".nsewdrag").bounding_box()
    page.mouse.click(area["x"] + 0.8 * area["width"], area["y"] + 0.2 * area["height"])
    expect(page.get_by_role("button", name="Start from 0")).to_be_visible()
    settle(page)
    star, pinned, clicked = bowl.evaluate("graph => graph.data.slice(-3).map(({x, y}) => [x[0], y[0]])")
    assert pinned == [0, 0]
    assert clicked[0] > star[0] and clicked[1] > star[1]
    expect(page.locator(".st-key-sentence")).to_contain_text("stands on the normal equation's answer")


def test_an_edited_table_is_derived_and_survives_a_reload(visit):
    page = visit("/regression?view=derivation&stage=5&data=editable")
    page.locator("[data-row='0'][data-column='1']").hover()
    expect(page.get_by_text("1·1 + 1·2 + 1·3 + 1·5 + 1·6 + 1·8 = 25")).to_be_visible()
    for cells, is_lit in ((".ck-row0", True), (".ck-column1", True), (".ck-row1", False)):
        colour = page.locator(cells).first.evaluate("cell => getComputedStyle(cell).backgroundColor")
        assert (colour != CLEAR) == is_lit

    grid = page.get_by_test_id("data-grid-canvas").bounding_box()
    first_cell = grid["x"] + 0.5 * grid["width"], grid["y"] + 52
    page.mouse.move(*first_cell)
    page.wait_for_timeout(500)
    page.mouse.click(*first_cell)
    for hours, total in (("11", 35), ("12", 45)):  # Enter moves down, so the grid must keep its cursor
        settle(page)
        page.keyboard.press("Enter")
        expect(page.locator(".gdg-input")).to_be_focused()
        page.keyboard.press("Control+a")
        page.keyboard.type(hours, delay=100)
        page.keyboard.press("Enter")
        expect(page.locator("[data-row='0'][data-column='1']")).to_contain_text(f"= {total}")
    page.reload()
    expect(page.locator("[data-row='0'][data-column='1']")).to_contain_text("= 45", timeout=30_000)


def test_the_solid_bowl_turns_by_dragging(visit):
    page = visit("/regression?bowl=true&turn=90")
    bowl = drawn(page, "bowl")
    eye = "graph => graph.layout.scene.camera.eye.y"
    assert abs(bowl.evaluate(eye)) < 1e-6
    box = bowl.bounding_box()
    page.mouse.move(box["x"] + 200, box["y"] + 200)
    page.mouse.down()
    page.mouse.move(box["x"] + 280, box["y"] + 200, steps=5)
    page.wait_for_timeout(300)
    page.mouse.up()
    assert abs(bowl.evaluate(eye)) > 0.1


def test_a_click_on_the_error_chart_chooses_the_degree(visit):
    page = visit("/regression?view=overfitting&rows=20&seed=1")
    dot = drawn(page, "errors").locator(".trace").first.locator(".point").nth(4).bounding_box()
    page.mouse.move(dot["x"] + 6, dot["y"] + 6)
    page.wait_for_timeout(300)
    page.mouse.click(dot["x"] + 6, dot["y"] + 6)
    expect(page.locator(".ck-notice")).to_contain_text("At degree 5")
