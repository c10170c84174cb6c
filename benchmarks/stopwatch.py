"""Time an action in the browser: from its last input event until its last change to the page is painted."""

from collections.abc import Callable

from playwright.sync_api import Browser, Page

WATCH = """
window.clock = {
  acted: 0, changed: 0, signed: 0,
  watched: "[data-testid=stMain], [data-testid=stSidebar]",
  signs: "[data-testid=stSpinner], [data-testid=stProgress]",
}
for (const kind of ["pointerup", "keydown", "input", "change"])
  addEventListener(kind, () => (clock.acted = performance.now()), true)
const painted = new MessageChannel()
painted.port1.onmessage = () => (clock.changed = performance.now())
const isWatched = (node) => (node.closest ? node : node.parentElement)?.closest(clock.watched)
const awaitPaint = () => requestAnimationFrame(() => painted.port2.postMessage(0))
const changes = { subtree: true, childList: true, characterData: true, attributeFilter: ["d", "transform"] }
new MutationObserver((all) => {
  if (all.some(({ target }) => isWatched(target))) awaitPaint()
  if (document.querySelector(clock.signs)) clock.signed = performance.now()
}).observe(document, changes)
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
    waited, signed = page.evaluate("[clock.changed - clock.acted, clock.signed > clock.acted]")
    if waited > 1_000:
        print(f"    a wait of {waited:.0f} ms showed {'progress' if signed else 'NO PROGRESS'}")
    return max(0.0, waited)
