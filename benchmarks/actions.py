"""Time every control of every view in Chromium, then every public Python call.

python -m benchmarks.actions [cold] [keystrokes] [controls] [uploads] [training] [calls]

A time runs from the last input event to the last change that it makes to the page.
"""

import re
import secrets
import statistics
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from pathlib import Path

from playwright.sync_api import Browser, Locator, Page

from core.regression.datasets import Recipe, generate
from core.rnn.plan import RnnSettings, Split
from core.rnn.training import RnnTrainer
from core.text import python_reference

from . import calls, inputs
from .serving import Server, chromium, open_lab, serving, settle, switch
from .timing import timed

SEED = secrets.randbelow(10**6)  # so that no input is one that the code was tuned on
MAIN_PICTURES = {
    "regression": ".js-plotly-plot .point",
    "embeddings": ".js-plotly-plot .point",
    "rnn": ".ck-bar",
}
UPLOADS = {
    "regression": ("data=own", inputs.table),
    "embeddings": ("vectors=own", inputs.vectors),
    "rnn": ("text=own&view=train", lambda *size: inputs.text(*size).encode()),
}
# What to switch to, so that the controls that hang on it come into sight.
MODES = {
    "compare": ["rate_from=limit&width=3", "rate_from=typed"],
    "map": ["show=typed&projection=axis", "show=frequent"],
    "analogies": ["ask=sum", "ask=scorecard"],
    "objectives": ["experiment=transplant"],
    "train": ["budget=steps"],
}
WATCH = """
window.clock = { acted: 0, changed: 0, watched: "[data-testid=stMain]" }
for (const kind of ["pointerup", "keydown", "input", "change"])
  addEventListener(kind, () => (clock.acted = performance.now()), true)
new MutationObserver((changes) => {
  if (changes.some(({ target }) => (target.closest ? target : target.parentElement)?.closest(clock.watched)))
    requestAnimationFrame(() => (clock.changed = performance.now()))
}).observe(document, { subtree: true, childList: true, characterData: true })
"""
QUIET = """() => performance.now() - Math.max(clock.acted, clock.changed) > 350
    && document.querySelector("[data-test-script-state=notRunning]")
    && !document.querySelector("[data-testid=stSpinner]")"""


def new_page(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.add_init_script(WATCH)
    return page


def milliseconds(page: Page, action: Callable[[], object]) -> float:
    action()
    page.wait_for_function(QUIET, timeout=120_000, polling=100)
    return max(0.0, page.evaluate("clock.changed - clock.acted"))


def cold(browser: Browser, server: Server) -> None:
    for lab, picture in MAIN_PICTURES.items():
        page, began = new_page(browser), time.perf_counter()
        with serving() as fresh:
            page.goto(f"{fresh.url}/{lab}")
            page.wait_for_selector(picture, state="attached")
            print(
                f"from starting the server to the first picture of /{lab}: "
                f"{time.perf_counter() - began:.1f} s"
            )
            page.close()


def keystrokes(browser: Browser, server: Server) -> None:
    for length in (5, 500):
        page = open_lab(new_page(browser), f"{server.url}/rnn")
        box = page.get_by_role("textbox", name="Prefix")
        box.fill(inputs.text(0.01, SEED).replace("\n", " ")[:length])
        page.evaluate("clock.watched = '.st-key-next_characters'")
        settle(page)
        times = [
            milliseconds(page, partial(page.keyboard.press, key))
            for letter in "thequickbrownfx"
            for key in (letter, "Backspace")
        ]
        print(
            f"keystroke to bars, prefix of {length}: "
            f"median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms"
        )
        page.close()


def change(page: Page, widget: Locator) -> None:
    """Give any kind of widget another value."""
    widget.scroll_into_view_if_needed()
    if widget.get_by_role("combobox").count():
        widget.get_by_role("combobox").click()
        page.wait_for_timeout(300)
        page.keyboard.press("ArrowDown")
        page.keyboard.press("Enter")
    elif widget.get_by_role("radio").count():
        widget.get_by_role("radio", checked=False).first.click()
    elif widget.get_by_role("slider").count():
        box = widget.bounding_box() or {"x": 0, "y": 0, "width": 0, "height": 0}
        widget.click(position={"x": 0.35 * box["width"], "y": box["height"] - 20})
    elif widget.get_by_test_id("stNumberInputStepUp").count():
        widget.get_by_test_id("stNumberInputStepUp").click()
    elif widget.get_by_role("textbox").count():
        widget.get_by_role("textbox").fill("water")
        page.keyboard.press("Enter")
    else:
        widget.locator("label").first.click()


def sweep(page: Page, lab: str, seen: set[str]) -> Iterator[tuple[str, float]]:
    """Each control of the open view that is not in `seen`, from the last to the first."""
    folds = page.get_by_test_id("stSidebar").locator("details:not([open]) summary")
    while folds.count():
        folds.first.click()
        settle(page)
    classes = page.locator(f"[class*=st-key-{lab}-]").evaluate_all("all => all.map(one => one.className)")
    for name in reversed(re.findall(rf"st-key-{lab}-(\w+)", " ".join(classes))):
        widget = page.locator(f".st-key-{lab}-{name}")
        if name not in {"view", "data", "vectors", "text", *seen} and widget.count():
            seen.add(name)
            yield name, milliseconds(page, partial(change, page, widget))
            page.keyboard.press("Escape")
            if name in ("bowl", "solid"):  # or every later time would be that of a 3-D chart
                milliseconds(page, partial(change, page, widget))


def summary(what: str, times: dict[str, float]) -> None:
    times = {name: ms for name, ms in times.items() if ms}  # a control may change nothing in this view
    slow = ", ".join(
        f"{name} {ms:.0f}" for name, ms in sorted(times.items(), key=lambda t: -t[1]) if ms > 300
    )
    print(
        f"{what}: {len(times)} actions, median {statistics.median(times.values()):.0f} ms, worst "
        f"{max(times.values()):.0f} ms; over 300 ms: {slow or 'none'}",
        flush=True,
    )


def all_views(page: Page, lab: str) -> dict[str, float]:
    times, labels = {}, import_module(f"pages.{lab}.controls").VIEW.options
    for view in [*labels][1:] + [*labels][:1]:
        times[view] = milliseconds(page, page.get_by_role("radio", name=labels[view], exact=True).click)
    return times


def controls(browser: Browser, server: Server) -> None:
    for lab in MAIN_PICTURES:
        page = open_lab(new_page(browser), f"{server.url}/{lab}")
        page.wait_for_timeout(8_000)  # the quiet moment in which the lab loads its libraries
        times = all_views(page, lab)
        for view in import_module(f"pages.{lab}.controls").VIEW.options:
            seen: set[str] = set()
            for mode in ["", *MODES.get(view, [])]:
                open_lab(page, f"{server.url}/{lab}?view={view}&{mode}")
                times |= {f"{view}/{name}": ms for name, ms in sweep(page, lab, seen)}
        summary(f"{lab}, built-in data", times)
        page.close()


def send_file(page: Page, content: bytes) -> float:
    with tempfile.TemporaryDirectory() as folder:
        (Path(folder) / "input.txt").write_bytes(content)
        page.locator("input[type=file]").first.set_input_files(Path(folder) / "input.txt")
        return milliseconds(
            page, partial(page.wait_for_selector, "text=not part of the link", timeout=120_000)
        )


def uploads(browser: Browser, server: Server) -> None:
    for lab, (query, make) in UPLOADS.items():
        for size, scale in inputs.SIZES.items():
            page, content = open_lab(new_page(browser), f"{server.url}/{lab}?{query}"), make(scale, SEED)
            print(
                f"{lab}, {size}: {len(content) / 1e6:.2f} MB on screen in {send_file(page, content):.0f} ms"
            )
            times = all_views(page, lab)
            for view, label in import_module(f"pages.{lab}.controls").VIEW.options.items():
                if lab != "rnn" or view in ("train", "compare"):  # only those two read the text
                    switch(page, label)
                    times |= {
                        f"{view}/{name}": ms
                        for name, ms in sweep(page, lab, {"target", "features", "degree", "first"})
                    }
            summary(" ", times)
            if (lab, size) == ("embeddings", "ten times"):
                switch(page, "Analogies")
                switch(page, "Three boxes")
                page.get_by_role("textbox", name="is to this", exact=True).fill("father")
                print(
                    "  an analogy on 400,000 words: "
                    f"{milliseconds(page, partial(page.keyboard.press, 'Enter')):.0f} ms"
                )
            page.close()
    page = open_lab(new_page(browser), f"{server.url}/regression?data=own")
    content = generate(Recipe(1_000_000, 10, seed=SEED))[0].round(6).to_csv(index=False).encode()
    print(
        f"a CSV of {len(content) / 1e6:.0f} MB is on screen in {send_file(page, content):.0f} ms, the "
        "transfer included"
    )
    page.close()


def training(browser: Browser, server: Server) -> None:
    def in_a_script() -> None:
        trainer = RnnTrainer(Split.of(python_reference()), RnnSettings(steps=1_000))
        while not trainer.done:
            trainer.advance()
        trainer.result()

    def in_the_app(page: Page) -> None:
        page.get_by_role("button", name="Train", exact=True).click()
        page.wait_for_function(
            "document.body.textContent.includes('now use it')", polling=200, timeout=120_000
        )

    shares = []
    for _ in range(3):
        script = timed(in_a_script)[1]
        page = open_lab(new_page(browser), f"{server.url}/rnn?view=train&budget=steps&steps=1000")
        page.wait_for_timeout(6_000)
        shares.append(script / timed(partial(in_the_app, page))[1])
        page.close()
    print(
        "training in the app, as a share of its speed in a script:",
        ", ".join(f"{share:.0%}" for share in shares),
    )


if __name__ == "__main__":
    print("seed", SEED)
    with chromium() as running_browser, serving() as running_server:
        for part in (cold, keystrokes, controls, uploads, training):
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part(running_browser, running_server)
        print("tracebacks in the server's log:", running_server.output().count("Traceback"))
    if "calls" in sys.argv[1:] or not sys.argv[1:]:
        calls.main(SEED)
