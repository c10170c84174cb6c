"""Time every control of every view in Chromium, then every public Python call.

python -m benchmarks.actions [part …]

The parts are cold, home, early, keystrokes, controls, downloads, uploads, training and calls.
After `controls`, the names of labs choose among them.
"""

import secrets
import statistics
import sys
import tempfile
import time
from collections.abc import Iterator
from functools import partial
from importlib import import_module
from itertools import takewhile
from pathlib import Path

from playwright.sync_api import Browser, Page

from core.regression.datasets import Recipe, generate
from core.rnn.plan import RnnSettings, Split
from core.rnn.training import RnnTrainer
from core.text import python_reference
from pages.common import LABS
from pages.common.lessons import all_lessons

from . import calls, inputs
from .serving import Server, chromium, open_lab, serving, settle, switch
from .stopwatch import milliseconds, new_page
from .sweep import sweep
from .timing import timed

SEED = secrets.randbelow(10**6)  # so that no input is one that the code was tuned on
MAIN_PICTURES = {
    "regression": ".stEChartsChart svg path",
    "embeddings": ".stEChartsChart svg path",
    "rnn": ".ck-bar",
}
UPLOADS = {
    "regression": ("data=own", inputs.table),
    "embeddings": ("vectors=own", inputs.vectors),
    "rnn": ("text=own&view=train", lambda *size: inputs.text(*size).encode()),
}
KEPT_FOR_UPLOADS = {"data", "vectors", "text", "target", "features", "degree", "first"}
# What to switch to, so that the controls that hang on it come into sight.
MODES = {
    "compare": ["rate_from=limit&width=3", "rate_from=typed&bowl=true", "data=diabetes", "data=editable"],
    "map": ["show=typed&projection=axis", "show=frequent&projection=tsne"],
    "analogies": ["ask=sum", "ask=scorecard"],
    "result": ["data=diabetes"],
    "objectives": ["experiment=transplant"],
    "train": ["budget=steps"],
}


def cold(browser: Browser, server: Server) -> None:
    for lab, picture in MAIN_PICTURES.items():
        times = []
        for _ in range(5):
            page, began = new_page(browser), time.perf_counter()
            with serving() as fresh:
                page.goto(f"{fresh.url}/{lab}")
                page.wait_for_selector(picture, state="attached")
                times.append(time.perf_counter() - began)
                page.close()
        print(
            f"from starting the server to the first picture of /{lab}: "
            f"median {statistics.median(times):.2f} s, worst {max(times):.2f} s"
        )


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


def summary(what: str, times: dict[str, float]) -> None:
    times = {name: ms for name, ms in times.items() if ms}  # a control may change nothing in this view
    slowest = sorted(times.items(), key=lambda pair: -pair[1])
    print(
        f"{what}: {len(times)} actions, median {statistics.median(times.values()):.0f} ms, "
        f"{sum(ms > 300 for ms in times.values())} over 300 ms"
    )
    for place, (name, ms) in enumerate(slowest):
        if place < 3 or ms > 300:
            print(f"    {ms:5.0f} ms  {name}", flush=True)


def all_views(page: Page, lab: str) -> dict[str, float]:
    times, labels = {}, import_module(f"pages.{lab}.controls").VIEW.options
    for view in [*labels][1:] + [*labels][:1]:
        times[view] = milliseconds(page, page.get_by_role("radio", name=labels[view], exact=True).click)
    return times


def early(browser: Browser, server: Server) -> None:
    """Go through the views at once, before the server has had a quiet moment to load its libraries."""
    for lab in MAIN_PICTURES:
        with serving() as fresh:
            page = open_lab(new_page(browser), f"{fresh.url}/{lab}")
            page.wait_for_selector(MAIN_PICTURES[lab], state="attached")
            summary(f"{lab}, views in the server's first seconds", all_views(page, lab))
            page.close()


def home(browser: Browser, server: Server) -> None:
    """The first click of most visits, on a new server and in a new tab."""
    for lab, title in LABS.items():
        with serving() as fresh:
            page = open_lab(new_page(browser), fresh.url)
            page.wait_for_timeout(3_000)
            print(
                f"from Home to /{lab}: {milliseconds(page, page.get_by_text(f'Open {title}').click):.0f} ms"
            )
            page.close()


def frame(page: Page, lab: str) -> Iterator[tuple[str, float]]:
    """What is around every view."""
    notebook, present = page.get_by_test_id("stPopoverButton"), page.get_by_text("Present", exact=True)
    for name, target in (("notebook", notebook), ("present", present)):
        yield f"{name} on", milliseconds(page, target.click)
        yield f"{name} off", milliseconds(page, target.click)
    for title in [*(title for name, title in LABS.items() if name != lab), "Home", LABS[lab]]:
        link = page.get_by_test_id("stHeader").get_by_role("link", name=title)
        yield f"go to {title}", milliseconds(page, link.click)


def lessons(page: Page, lab: str) -> Iterator[tuple[str, float]]:
    """Every step of every lesson, up to one that trains."""
    for lesson in (lesson for lesson in all_lessons()[0] if lesson.lab == lab):
        page.get_by_role("button", name="Lessons").click()
        forward = page.get_by_role("menuitem", name=lesson.title)
        for number, _ in enumerate(takewhile(lambda step: not step.train, lesson.steps), start=1):
            yield f"lesson {lesson.name}, step {number}", milliseconds(page, forward.click)
            forward = page.locator(".st-key-lesson").get_by_test_id("stBaseButton-primary")


def controls(browser: Browser, server: Server) -> None:
    for lab in MAIN_PICTURES:
        open_lab(page := new_page(browser), f"{server.url}/{lab}")
        page.wait_for_timeout(8_000)  # the quiet moment in which the lab loads its libraries
        page.close()
    for lab in [lab for lab in MAIN_PICTURES if lab in sys.argv[1:]] or MAIN_PICTURES:
        page = open_lab(new_page(browser), f"{server.url}/{lab}")
        page.wait_for_timeout(2_000)
        times = all_views(page, lab) | dict(frame(page, lab)) | dict(lessons(page, lab))
        for view in import_module(f"pages.{lab}.controls").VIEW.options:
            seen: set[str] = set()
            for mode in ["", *MODES.get(view, [])]:
                open_lab(page, f"{server.url}/{lab}?view={view}&{mode}")
                page.wait_for_timeout(2_000)
                times |= {f"{view}: {name}": ms for name, ms in sweep(page, lab, seen)}
        summary(f"{lab}, built-in data", times)
        page.close()


def downloads(browser: Browser, server: Server) -> None:
    for address in ("regression?view=result", "embeddings", "rnn"):
        page = open_lab(new_page(browser), f"{server.url}/{address}")
        for fold in page.get_by_text("Export these vectors").all():
            milliseconds(page, fold.click)
        for button in page.get_by_test_id("stDownloadButton").all():
            with page.expect_download() as download:
                button.click()
            waited = page.evaluate("performance.now() - clock.acted")
            print(f"{download.value.suggested_filename} starts to download after {waited:.0f} ms")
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
                    times |= {f"{view}: {name}": ms for name, ms in sweep(page, lab, {*KEPT_FOR_UPLOADS})}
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
        for part in (cold, home, early, keystrokes, controls, downloads, uploads, training):
            if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
                part(running_browser, running_server)
        print("tracebacks in the server's log:", running_server.output().count("Traceback"))
    if "calls" in sys.argv[1:] or not sys.argv[1:]:
        calls.main(SEED)
