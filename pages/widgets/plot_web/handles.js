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
    const dots = shapes.filter((shape) => shape.handle && shape.kind === "dot" && placeOf(shape, axes))
    const lines = shapes.filter((shape) => shape.handle && shape.kind === "line" && shape.x[0] !== shape.x[1])
    const wanted = [...dots, ...lines]
    for (const [name, button] of this.buttons) {
      if (wanted.some((shape) => shape.handle === name)) continue
      // Someone at the keyboard keeps their place among the handles.
      if (button === document.activeElement) button.previousSibling?.focus({ preventScroll: true })
      button.remove()
      this.buttons.delete(name)
    }
    for (const shape of wanted) {
      const button = this.buttons.get(shape.handle) ?? this.add(shape.handle)
      button.isLine = shape.kind === "line"
      button.place = button.isLine ? layAlong(button, shape, axes) : placeOf(shape, axes)
      button.stays = shape.stays
      button.style.translate = `${button.place[0]}px ${button.place[1]}px`
      button.ariaLabel = shape.title
      button.classList.toggle("ck-along", button.isLine)
      button.classList.toggle("ck-beckon", Boolean(shape.beckon))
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
    const pixel = this.plot.pixelOf(down)
    const button = down.target.isLine ? down.target : this.dotNearest(pixel)
    const [x, y] = button.isLine ? pixel : button.place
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
      if (moved || up.type === "pointercancel") return
      if (button.isLine) return this.plot.clicked(pixel)
      const isSecondTap = up.timeStamp - button.tappedAt < DOUBLE_TAP_MS
      button.tappedAt = isSecondTap ? NaN : up.timeStamp
      if (isSecondTap) this.send("remove", button)
    }
    listen("pointerup", release)
    listen("pointercancel", release)
  }

  // Buttons are larger than their dots, and may overlap.
  dotNearest([px, py]) {
    const distance = ({ place }) => Math.hypot(place[0] - px, place[1] - py)
    const dots = [...this.buttons.values()].filter((button) => !button.isLine)
    return dots.reduce((best, next) => (distance(next) < distance(best) ? next : best))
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

// Stretches a button along a straight line, and gives its middle.
function layAlong(button, { x, y }, axes) {
  const [[x0, x1], [y0, y1]] = [x.map(axes.x.pixel), y.map(axes.y.pixel)]
  button.style.setProperty("--ck-length", `${Math.hypot(x1 - x0, y1 - y0)}px`)
  button.style.rotate = `${Math.atan2(y1 - y0, x1 - x0)}rad`
  return [(x0 + x1) / 2, (y0 + y1) / 2]
}
