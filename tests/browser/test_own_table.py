from pathlib import Path

from playwright.sync_api import expect

from benchmarks.serving import settle, upload

CASES = Path(__file__).parent.parent / "cases"


def test_a_row_is_kept_dropped_and_made_the_header_by_a_click(visit):
    page = visit("/regression?view=result&data=own")
    upload(page, "autosum.csv", (CASES / "autosum.csv").read_bytes())
    model = page.locator(".st-key-own_target")
    expect(model).to_contain_text("5 of the 5 rows", timeout=30_000)
    page.get_by_role("button", name="Keep as data").click()
    expect(model).to_contain_text("6 of the 6 rows", timeout=30_000)
    expect(page.locator(".ck-doubt")).to_have_count(0)

    page.get_by_text("What was read").click()
    page.locator('[data-pick="drop:7"]').click()
    expect(page.locator('[data-row="skipped"]')).to_contain_text("dropped by you", timeout=30_000)
    settle(page)
    page.locator('[data-pick="header:2"]').click()
    expect(model).to_contain_text("“48” is predicted", timeout=30_000)
