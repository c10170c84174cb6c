// An unseen button over each dot that can be dragged, for the mouse, a finger and the arrow keys.
import { element } from "./dom.js"
import { placeOf } from "./shapes.js"

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }
const NUDGES_ACROSS = 100
const DOUBLE_TAP_MS = 400

export class Handles {
  constructor(plot) {
    this.plot = plot
    this.buttons = new Map()
    this.root = element("div", { className: "ck-handles" })
    this.root.addEventListener("pointerdown", (event) => this.grab(event))
    this.root.addEventListener("keydown", (event) => this.keyed(event))
  }

  draw(shapes, axes) {
    const dots = shapes.filter((shape) => shape.handle && placeOf(shape, axes))
    for (const [name, button] of this.buttons) {
      if (dots.some((dot) => dot.handle === name)) continue
      button.remove()
      this.buttons.delete(name)
    }
    for (const dot of dots) {
      const button = this.buttons.get(dot.handle) ?? this.add(dot.handle)
      button.place = placeOf(dot, axes)
      button.stays = dot.stays
      button.style.translate = `${button.place[0]}px ${button.place[1]}px`
      button.ariaLabel = dot.title
      button.classList.toggle("ck-beckon", dot.beckon)
    }
  }

  add(name) {
    const button = element("button", { type: "button" })
    button.dataset.handle = name
    this.buttons.set(name, button)
    this.root.append(button)
    return button
  }

  send(kind, button, pixel = button.place) {
    const { axes, channel } = this.plot
    const [px, py] = button.stays ? axes.nearest(...pixel) : pixel
    channel?.send({ kind, name: button.dataset.handle, x: axes.x.value(px), y: axes.y.value(py) })
  }

  grab(down) {
    if (down.button !== 0 || !down.isPrimary) return
    // Buttons are larger than their dots and may overlap, so the nearest one is meant.
    const [px, py] = this.plot.pixelOf(down)
    const distance = ({ place }) => Math.hypot(place[0] - px, place[1] - py)
    const button = [...this.buttons.values()].reduce((best, next) => (distance(next) < distance(best) ? next : best))
    const [x, y] = button.place
    const listening = new AbortController()
    const listen = (name, act) =>
      addEventListener(name, (event) => event.pointerId === down.pointerId && act(event), { signal: listening.signal })
    let moved = false
    down.preventDefault()
    button.focus({ preventScroll: true, focusVisible: false })
    button.setPointerCapture(down.pointerId)
    button.classList.add("ck-held")
    this.plot.channel?.holdUntilRelease()
    listen("pointermove", (move) => {
      const [dx, dy] = [move.clientX - down.clientX, move.clientY - down.clientY]
      moved ||= Math.hypot(dx, dy) > 2
      if (moved) this.send("drag", button, [x + dx, y + dy])
    })
    const release = (up) => {
      listening.abort()
      button.classList.remove("ck-held")
      const isSecondTap = !moved && up.timeStamp - button.tappedAt < DOUBLE_TAP_MS
      button.tappedAt = moved || isSecondTap ? NaN : up.timeStamp
      if (isSecondTap) this.send("remove", button)
    }
    listen("pointerup", release)
    listen("pointercancel", release)
  }

  keyed(event) {
    const button = event.target
    if (event.key === "Delete" || event.key === "Backspace") {
      this.send("remove", button)
    } else if (event.key in ARROWS) {
      const [right, down] = ARROWS[event.key]
      const share = (event.shiftKey ? 10 : 1) / NUDGES_ACROSS
      // Keys can come faster than replies, and each must count.
      const [x, y] = (this.plot.channel?.isBusy && button.aim) || button.place
      button.aim = [x + right * share * this.plot.axes.width, y + down * share * this.plot.axes.height]
      this.send("drag", button, button.aim)
    } else {
      return
    }
    event.preventDefault()
  }
}
