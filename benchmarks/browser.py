"""A cold start, and a few actions in each view of each lab, timed in Chromium until the page is painted."""

import time
from collections.abc import Callable, Iterator
from functools import partial

from playwright.sync_api import Page

from pages.frame.settings import controls_of
from pages.labs import LABS, load_lab

from .serving import ROOT, chromium, serving

PICTURE = ".ck-plot[data-drawn], .st-key-next_characters .ck-bar"
QUIET = """() => performance.now() - Math.max(clock.acted, clock.changed) > 600
    && (clock.changed > clock.acted || performance.now() - clock.acted > 5000)
    && document.querySelector("[data-test-script-state=notRunning]")"""


def milliseconds(page: Page, action: Callable[[], object]) -> float:
    """From the action's last input event to the last change that it brings. 0 if it changes nothing."""
    action()
    page.wait_for_function(QUIET, timeout=120_000, polling=120)
    return max(0.0, page.evaluate("clock.changed - clock.acted"))


def choose_view(page: Page, label: str) -> None:
    tab = page.locator(".st-key-toolbar").get_by_role("radio", name=label, exact=True)
    if not tab.count():
        page.locator(".st-key-more button:visible").click()
        tab = page.get_by_role("menuitem", name=label, exact=True)
    tab.click()


def actions(page: Page) -> Iterator[tuple[str, Callable[[], object]]]:
    """The first control of each kind that the open view has."""
    slider = page.get_by_test_id("stSlider").get_by_role("slider").first
    if slider.count():
        yield "slider", partial(slider.press, "ArrowRight")
    box = page.get_by_test_id("stTextInput").locator("input:visible").first
    if box.count():
        box.fill("water")
        yield "word", partial(box.press, "Enter")


def main() -> None:
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        page.add_init_script(path=ROOT / "benchmarks" / "clock.js")
        for lab in LABS:
            began = time.perf_counter()
            with serving() as server:  # on a new port, so the browser has nothing cached
                page.goto(f"{server.url}/{lab}")
                page.wait_for_selector(PICTURE)
                print(f"/{lab}, from the command to its first picture: {time.perf_counter() - began:.1f} s")
                page.wait_for_timeout(2_000)  # as long as it takes to look at it
                first, *others = controls_of(load_lab(lab).settings)["view"].options.values()  # type: ignore[attr-defined]
                for label in [*others, first]:
                    times = {"open": milliseconds(page, partial(choose_view, page, label))}
                    times |= {name: milliseconds(page, action) for name, action in actions(page)}
                    print(
                        f"  {label:<22}",
                        *(f"{name} {each:5.0f} ms  " for name, each in times.items() if each),
                    )


if __name__ == "__main__":
    main()
