// A play button and a scrubber over frames that Python made.
import { element } from "./dom.js"
import { present } from "./stage.js"

const SLOWEST_FRAME_MS = 900

export class Player {
  constructor(key) {
    this.key = key
    this.button = element("button", { type: "button", onclick: () => this.toggle() })
    this.scrubber = element("input", { type: "range", min: 0, step: 1 })
    this.label = element("output", { ariaLive: "off" })
    this.root = element("div", { className: "ck-player" }, this.button, this.scrubber, this.label)
    this.scrubber.oninput = () => {
      this.pause()
      this.moveTo(this.scrubber.valueAsNumber)
    }
    this.scrubber.onkeydown = (event) => {
      if (event.key !== " ") return
      event.preventDefault()
      this.toggle()
    }
  }

  update(data) {
    if (data.frames !== this.data?.frames) this.frames = JSON.parse(data.frames)
    const isNew = data.restart !== this.data?.restart
    this.data = data
    this.last = this.frames.length - 1
    this.root.hidden = this.last < 0
    this.scrubber.max = this.last
    this.scrubber.ariaLabel = data.words.scrub
    const longest = Math.max(0, ...this.frames.map((frame) => frame.label.length))
    this.label.style.minWidth = `${longest}ch`
    if (isNew) this.place = data.start
    if (isNew || !this.playing) this.pause()
    this.show()
  }

  // A negative place counts from the end, so a bar left at the end stays there as frames are added.
  get index() {
    return this.place < 0 ? Math.max(0, this.last + 1 + this.place) : Math.min(this.place, this.last)
  }

  moveTo(index) {
    this.place = index >= this.last ? -1 : index
    this.show()
  }

  show() {
    const frame = this.frames[this.index]
    this.scrubber.value = this.index
    this.label.value = this.scrubber.ariaValueText = frame?.label ?? ""
    present(this, frame)
  }

  toggle() {
    if (this.playing) return this.pause()
    const from = this.index >= this.last ? 0 : this.index
    const began = performance.now()
    const tick = () => {
      const frameMs = Math.min(SLOWEST_FRAME_MS, (1000 * this.data.seconds) / this.frames.length)
      const index = from + Math.floor((performance.now() - began) / frameMs)
      if (index !== this.index) this.moveTo(index)
      if (index >= this.last) this.pause()
      else this.playing = requestAnimationFrame(tick)
    }
    this.setButton("pause")
    tick()
  }

  pause() {
    cancelAnimationFrame(this.playing)
    this.playing = null
    this.setButton("play")
  }

  setButton(action) {
    this.button.className = `ck-${action}`
    this.button.ariaLabel = this.button.title = this.data.words[action]
  }

  dispose() {
    this.pause()
    present(this, null)
  }
}
