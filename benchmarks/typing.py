"""The time from a keystroke in Predict to the painted bars: python -m benchmarks.typing"""

import statistics

from playwright.sync_api import Page

from core.rnn.storage import BUNDLED, bundled_model

from .serving import chromium, open_lab, serving, settle

KEYSTROKES = 40
PAUSE_MS = 120  # a quick typist
LENGTHS = (20, 2_000 - KEYSTROKES)
# A message posted from an animation frame arrives once that frame has been painted.
STOPWATCH = """() => {
  const bars = document.querySelector(".st-key-next_characters")
  let began = null
  window.times = []
  addEventListener("beforeinput", (event) => (began = event.timeStamp), true)
  new MutationObserver(() => {
    if (began === null) return
    const since = began
    began = null
    const { port1, port2 } = new MessageChannel()
    port1.onmessage = () => window.times.push(performance.now() - since)
    requestAnimationFrame(() => port2.postMessage(null))
  }).observe(bars, { subtree: true, attributes: true, characterData: true, childList: true })
}"""


def milliseconds(page: Page, prefix: str, typed: str) -> list[float]:
    """One for each keystroke that changed the bars."""
    page.get_by_role("textbox", name="Prefix").fill(prefix)
    page.wait_for_timeout(1_500)
    settle(page)
    page.evaluate(STOPWATCH)
    for character in typed:
        page.keyboard.type(character)
        page.wait_for_timeout(PAUSE_MS)
    return page.evaluate("window.times")


def main() -> None:
    with serving() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 768})
        for name in BUNDLED:
            for length in LENGTHS:
                text = bundled_model(name).generate("", length + KEYSTROKES, seed=length)
                open_lab(page, f"{server.url}/rnn?model={name}")
                times = milliseconds(page, text[:length], text[length:])
                print(
                    f"{name:18}after {length:5,} characters: median {statistics.median(times):3.0f} ms, "
                    f"slowest {max(times):3.0f} ms, of {len(times)} keystrokes"
                )


if __name__ == "__main__":
    main()
