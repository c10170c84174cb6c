"""Time an action in the browser: from its last input event until its last change to the page is painted."""

from collections.abc import Callable

from playwright.sync_api import Browser, Page

WATCH = """
window.clock = { acted: 0, changed: 0, watched: "[data-testid=stMain], [data-testid=stSidebar]" }
for (const kind of ["pointerup", "keydown", "input", "change"])
  addEventListener(kind, () => (clock.acted = performance.now()), true)
const painted = new MessageChannel()
painted.port1.onmessage = () => (clock.changed = performance.now())
const isWatched = (node) => (node.closest ? node : node.parentElement)?.closest(clock.watched)
const awaitPaint = () => requestAnimationFrame(() => painted.port2.postMessage(0))
const changes = { subtree: true, childList: true, characterData: true, attributeFilter: ["d", "transform"] }
new MutationObserver((all) => {
  if (all.some(({ target }) => isWatched(target) && !target.closest?.("canvas"))) awaitPaint()
}).observe(document, changes)
// An upload's preview is a canvas. What is inside that element is never seen, and what is drawn on it is.
const { fillText } = CanvasRenderingContext2D.prototype
CanvasRenderingContext2D.prototype.fillText = function (...text) {
  if (isWatched(this.canvas)) awaitPaint()
  return fillText.apply(this, text)
}
"""
QUIET = """() => performance.now() - Math.max(clock.acted, clock.changed) > 350
    && document.querySelector("[data-test-script-state=notRunning]")
    && !document.querySelector("[data-testid=stSpinner], [data-testid=stSkeleton], [aria-busy=true]")"""


def new_page(browser: Browser) -> Page:
    page = browser.new_page(viewport={"width": 1366, "height": 768})
    page.add_init_script(WATCH)
    return page


def milliseconds(page: Page, action: Callable[[], object]) -> float:
    action()
    page.wait_for_function(QUIET, timeout=120_000, polling=120)
    return max(0.0, page.evaluate("clock.changed - clock.acted"))
