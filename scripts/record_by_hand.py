"""Record docs/by-hand.gif from the real page, in Chromium.

python -m scripts.record_by_hand
"""

import io

import numpy as np
from PIL import Image, ImageDraw
from playwright.sync_api import FloatRect, Page

from benchmarks.dragging import middle
from benchmarks.serving import ROOT, chromium, open_lab, serving, settle

FILE = ROOT / "docs" / "by-hand.gif"
WIDTH, HEIGHT, MARGIN = 1120, 820, 12
POINTER = np.array([(0, 0), (0, 22), (5, 17), (9, 26), (13, 24), (9, 16), (16, 16)])
FRAME_MS = 50
# Hides the buttons that save a picture, and keeps the whole view inside the window.
STYLE = ".ck-tools { display: none; } .ck-plot { --ck-height: 24rem; }"


def box_of(page: Page, selector: str) -> FloatRect:
    box = page.locator(selector).bounding_box()
    assert box
    return box


class Film:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.pointer = np.add(middle(page, "line-left"), (70, -70))
        first, last = (box_of(page, f".st-key-hand_{part}") for part in ("task", "footer"))
        self.filmed = (
            first["x"] - MARGIN,
            first["y"] - MARGIN,
            last["x"] + last["width"] + MARGIN,
            last["y"] - 2,
        )
        self.frames: list[Image.Image] = []
        self.durations: list[int] = []

    def shoot(self, milliseconds: int = FRAME_MS) -> None:
        """A screenshot has no pointer in it, so one is drawn where the mouse is."""
        self.page.wait_for_timeout(200)
        picture = Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")
        ImageDraw.Draw(picture).polygon((POINTER + self.pointer).ravel().tolist(), "white", "black", 2)
        self.frames.append(picture.crop(self.filmed))
        self.durations.append(milliseconds)

    def glide(self, to: tuple[float, float], frames: int) -> None:
        start = self.pointer
        for eased in (1 - np.cos(np.linspace(0, np.pi, frames + 1)[1:])) / 2:
            self.pointer = start + eased * (to - start)
            self.page.mouse.move(*self.pointer)
            self.shoot()

    def drag(self, handle: str, down: float, frames: int) -> None:
        x, y = middle(self.page, handle)
        self.glide((x, y), 7)
        self.page.mouse.down()
        self.glide((x, y + down), frames)
        self.page.mouse.up()
        settle(self.page)

    def press(self, name: str, times: int) -> None:
        box = box_of(self.page, f'[data-press="{name}"]')
        self.glide((box["x"] + 0.8 * box["width"], box["y"] + 0.7 * box["height"]), 7)
        for _ in range(times):
            self.page.mouse.click(*self.pointer)
            settle(self.page)
            self.shoot(800)

    def save(self) -> None:
        """With one palette for all frames, each need only hold what changed."""
        sample = Image.fromarray(np.vstack([np.asarray(frame) for frame in self.frames[::8]]))
        palette = sample.quantize(128, Image.Quantize.MAXCOVERAGE, kmeans=3)
        first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in self.frames)
        first.save(FILE, save_all=True, append_images=rest, duration=self.durations, loop=0)


def main() -> None:
    with serving() as server, chromium() as browser:
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}, reduced_motion="reduce")
        open_lab(page, server.url + "/regression?view=hand")
        page.add_style_tag(content=STYLE)
        page.wait_for_selector('[data-handle="theta"]')
        settle(page)
        film = Film(page)
        film.shoot(1200)
        film.drag("line-left", 170, 18)
        film.drag("line-right", -84, 14)
        film.shoot(1500)
        film.drag("point-5", 150, 12)
        film.press("step", 3)
        film.press("solve", 1)
        film.shoot(1800)
        film.save()
    print(f"{FILE.name}: {len(film.frames)} frames, {FILE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
