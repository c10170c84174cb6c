// HTML made in Python. It reports picks, presses and typing.
import { element, patch } from "./dom.js"
import { partFor } from "./stage.js"

export class Markup {
  constructor(key) {
    this.key = key
    this.root = element("div", { className: "ck-markup" })
    this.root.addEventListener("click", (event) => this.clicked(event))
    this.root.addEventListener("keydown", (event) => this.keyed(event))
    this.root.addEventListener("input", (event) => this.typed(event))
    this.root.addEventListener("compositionstart", () => (this.composing = true))
    this.root.addEventListener("compositionend", (event) => {
      this.composing = false
      this.typed(event)
    })
    this.root.addEventListener("pointerdown", (event) => {
      if (event.target.matches("[data-input][type=range]")) this.channel?.holdUntilRelease()
    })
  }

  update(data) {
    this.html = data.html
    this.draw()
  }

  draw() {
    const html = partFor(this.key) ?? this.html
    if (html !== this.shown) patch(this.root, element("template", { innerHTML: html }).content)
    this.shown = html
    for (const input of this.root.querySelectorAll("[data-input]")) {
      // What the visitor is entering is newer than anything that Python has sent.
      const isAhead = this.composing || this.channel?.isEntering(input.dataset.input)
      if (!isAhead && input.value !== input.defaultValue) input.value = input.defaultValue
    }
  }

  clicked({ target }) {
    const pressed = target.closest("[data-press]")
    const picked = target.closest("[data-pick]")
    if (pressed && this.channel) {
      this.channel.send({ kind: "press", name: pressed.dataset.press, value: pressed.value ?? "" })
    } else if (picked) {
      this.report("pick", picked.dataset.pick)
    }
  }

  // A button does this by itself, but an SVG element with a tabindex does not.
  keyed(event) {
    if (!["Enter", " "].includes(event.key) || !event.target.matches("[data-pick]:not(button)")) return
    event.preventDefault()
    this.clicked(event)
  }

  typed({ target }) {
    if (target.dataset.input && !this.composing) {
      this.channel?.send({ kind: "input", name: target.dataset.input, value: target.value })
    }
  }
}
