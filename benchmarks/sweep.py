"""Work everything on a page that does not start a training run, and put each thing back afterwards."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from playwright.sync_api import Locator, Page

from .stopwatch import milliseconds

Actions = Iterator[tuple[str, Callable[[], object]]]


def sweep(page: Page, lab: str, seen: set[str]) -> Iterator[tuple[str, float]]:
    """Time the open view's folds, its picks, and each of its controls that is not in `seen`."""
    for actions in (_folds(page, seen), _controls(page, lab, seen), _picks(page, seen)):
        for name, action in actions:
            yield name, milliseconds(page, action)


def _folds(page: Page, seen: set[str]) -> Actions:
    """Those in the sidebar stay open, for their controls."""
    closed = page.get_by_test_id("stSidebar").locator("details:not([open]) summary")
    while closed.count():
        yield "open " + closed.first.locator("p").inner_text(), closed.first.click
    for fold in page.get_by_test_id("stMain").locator("details summary").all():
        if (name := fold.locator("p").inner_text()) not in seen:
            seen.add(name)
            yield "open " + name, fold.click
            yield "close " + name, fold.click


def _picks(page: Page, seen: set[str]) -> Actions:
    targets = {
        "click a bar or a tile": page.locator("button[data-pick]").nth(2),
        "click a word on the map": page.locator(
            "[class*=st-key-chart-full] svg text[fill=currentColor]"
        ).last,
    }
    for name, target in targets.items():
        if name not in seen and target.count():
            seen.add(name)
            yield name, partial(target.click, force=True)
    if (cell := page.locator(".st-key-editor input").last).count():
        yield "edit a cell", partial(_type, cell, "90")


def _controls(page: Page, lab: str, seen: set[str]) -> Actions:
    classes = page.locator(f"[class*=st-key-{lab}-]").evaluate_all("all => all.map(one => one.className)")
    for name in reversed(re.findall(rf"st-key-{lab}-(\w+)", " ".join(classes))):
        widget = page.locator(f".st-key-{lab}-{name}")
        if name not in {"view", *seen} and widget.count():
            seen.add(name)
            widget.scroll_into_view_if_needed()
            for value, action in _values(page, widget):
                yield f"{name} = {value}", action


def _values(page: Page, widget: Locator) -> Actions:
    """Every option of a choice, the middle and the top of a slider, and one other value of the rest."""
    if widget.get_by_test_id("stMultiSelect").count():
        yield from _several(page, widget.get_by_role("combobox"))
    elif widget.get_by_role("combobox").count():
        yield from _listed(page, widget.get_by_role("combobox"))
    elif (buttons := widget.get_by_role("radio")).count():
        labels, first = buttons.all_inner_texts(), widget.get_by_role("radio", checked=True).inner_text()
        for label in _ending_on(first, labels):
            yield label, buttons.nth(labels.index(label)).click
    elif widget.get_by_role("slider").count():
        yield from _slider(page, widget)
    elif widget.get_by_test_id("stNumberInputStepUp").count():
        yield "up", widget.get_by_test_id("stNumberInputStepUp").click
        yield "down", widget.get_by_test_id("stNumberInputStepDown").click
    elif (box := widget.get_by_role("textbox")).count():
        for text in ("water", box.input_value()):
            yield text[:12], partial(_type, box, text)
    else:
        yield "switched", widget.locator("label").first.click
        yield "back", widget.locator("label").first.click


def _ending_on(first: str, labels: list[str]) -> list[str]:
    return sorted(labels, key=lambda label: label == first)


def _options(page: Page, box: Locator) -> Locator:
    if not page.get_by_role("option").count():
        box.click()
        page.wait_for_timeout(300)
    return page.get_by_role("option")


def _listed(page: Page, box: Locator) -> Actions:
    first, labels = box.input_value(), _options(page, box).all_inner_texts()
    for label in _ending_on(first, labels)[-8:]:
        _options(page, box)
        yield label, page.get_by_role("option", name=label, exact=True).click


def _several(page: Page, box: Locator) -> Actions:
    added = 0
    while (
        added < 4 and (rest := _options(page, box).filter(has_not_text=re.compile("Select all|No "))).count()
    ):
        added += 1
        yield "add " + rest.first.inner_text(), rest.first.click
    for _ in range(added):
        yield "remove one", partial(box.press, "Backspace")
    page.keyboard.press("Escape")


def _slider(page: Page, widget: Locator) -> Actions:
    whole, thumb = widget.bounding_box(), widget.get_by_test_id("stSliderThumbValue").bounding_box()
    assert whole and thumb
    start = thumb["x"] + thumb["width"] / 2 - whole["x"]
    for name, x in (("middle", 0.45 * whole["width"]), ("top", whole["width"] - 7), ("back", start)):
        yield name, partial(page.mouse.click, whole["x"] + x, whole["y"] + whole["height"] - 20)


def _type(box: Locator, text: str) -> None:
    box.fill(text)
    box.press("Enter")
