"""How many times a second By hand is redrawn during a drag: python -m benchmarks.dragging"""

import math
import time

from playwright.sync_api import Page

from .serving import chromium, open_lab, serving, settle

SECONDS = 4
THIRTY = ";".join(f"{k / 5 - 2.9:.1f},{3 + k / 8 + k % 3}" for k in range(30))
CASES = {
    "a handle of the line": ("line-right", ""),
    "a point": ("point-3", ""),
    "the bowl's dot": ("theta", ""),
    "a point among 30": ("point-3", f"&points={THIRTY}"),
    "the same, absolute error": ("point-3", f"&points={THIRTY}&loss=absolute"),
}
# Counts the animation frames in which the picture differs from the frame before.
COUNTER = """() => {
  const layer = document.querySelector(".st-key-hand_board .ck-shapes")
  let changed = false
  window.updates = 0
  new MutationObserver(() => (changed = true)).observe(layer, { subtree: true, attributes: true })
  const count = () => {
    window.updates += changed
    changed = false
    requestAnimationFrame(count)
  }
  count()
}"""


def middle(page: Page, handle: str) -> tuple[float, float]:
    box = page.locator(f'[data-handle="{handle}"]').bounding_box()
    assert box
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def updates_a_second(page: Page, handle: str) -> float:
    x, y = middle(page, handle)
    page.mouse.move(x, y)
    page.mouse.down()
    page.evaluate(COUNTER)
    began = time.perf_counter()
    while (spent := time.perf_counter() - began) < SECONDS:
        page.mouse.move(x + 20 * math.sin(6 * spent), y + 60 * math.cos(6 * spent))
    rate = page.evaluate("window.updates") / spent
    page.mouse.up()
    settle(page)
    return float(rate)


def main() -> None:
    with serving() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        for name, (handle, query) in CASES.items():
            open_lab(page, f"{server.url}/regression?view=hand{query}")
            print(f"{name:28}{updates_a_second(page, handle):4.0f} updates a second")


if __name__ == "__main__":
    main()
