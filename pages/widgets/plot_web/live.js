// Sends events to a Python function over a websocket, one at a time, and commits the outcome to Streamlit.
import { element } from "./dom.js"
import { present, retire } from "./stage.js"

const QUIET_MS = 400 // how long after the last key or press the settings are committed
const REPEAT_MS = 50
const RERUN_MS = 800 // by then, every element that a rerun changes has arrived
const RETRY_MS = 1000
const REPLACEABLE = ["drag", "input", "view"] // only the newest of these matters
const channels = new Map()

// Whatever the visitor turns to next must find the settings committed.
for (const name of ["pointerdown", "focusin"]) {
  addEventListener(name, ({ target }) => channels.forEach((channel) => channel.turnedTo(target)), true)
}

export function channelFor(page, widget) {
  if (!channels.has(page.name)) channels.set(page.name, new Channel())
  const channel = channels.get(page.name)
  channel.widgets.add(widget)
  channel.follow(page)
  return channel
}

// A channel with no widgets left closes once it has committed what was done in it.
export function leave(widget, staying) {
  for (const [name, channel] of channels) {
    if (name === staying || !channel.widgets.delete(widget) || channel.widgets.size) continue
    channel.repeat(null)
    channel.show()
    channel.isReleased = true
    channel.settle()
  }
}

class Channel {
  widgets = new Set()
  waiting = []
  changes = {} // settings that the page does not have yet
  entering = new Set()
  drawing = { plots: {}, parts: {} }
  toast = element("div", { className: "ck-toast", role: "status" })

  // The page takes over again once it has caught up with everything done here.
  follow(page) {
    const isNews = JSON.stringify(page) !== JSON.stringify(this.page)
    this.page = page
    if (!this.socket) this.connect()
    if (isNews) this.isSuperseded = true
    this.handBack()
  }

  handBack() {
    const isAhead = this.isUncommitted || (this.ticket && this.ticket !== this.page.committed)
    if (!this.isSuperseded || isAhead || this.isBusy) return
    this.isSuperseded = false
    this.ticket = null
    this.changes = {}
    this.entering.clear()
    this.drawing = { plots: {}, parts: {} }
    retire(this)
    clearTimeout(this.handing)
    this.handing = setTimeout(() => this.redraw(), RERUN_MS)
  }

  redraw() {
    this.show()
    for (const widget of this.widgets) {
      if (!(widget.key in this.drawing.plots)) widget.reportedView = null
      widget.draw()
    }
  }

  show() {
    if (!this.widgets.size) return present(this, null)
    present(this, { plots: { ...this.drawing.plots }, parts: { ...this.drawing.parts } })
  }

  get isBusy() {
    return Boolean(this.sent || this.waiting.length || this.repeating)
  }

  isEntering(name) {
    return this.entering.has(name)
  }

  connect() {
    const address = new URL("_live", document.baseURI)
    address.protocol = address.protocol.replace("http", "ws")
    this.socket = new WebSocket(address)
    this.socket.onopen = () => {
      this.say("")
      this.pump()
    }
    this.socket.onmessage = ({ data }) => this.receive(JSON.parse(data))
    this.socket.onclose = ({ code }) => {
      const wasTooLarge = code === 1009
      if (this.sent && !wasTooLarge) this.waiting.unshift(this.sent)
      this.sent = null
      if (this.waiting.length) this.say(this.page.offline)
      this.retry = setTimeout(() => this.connect(), RETRY_MS)
    }
  }

  send(event) {
    if (event.kind !== "input" && event.kind !== "view") {
      const isPause = event.kind === "press" && event.name === this.repeating?.name
      this.repeat(null)
      if (isPause) return this.settle()
    }
    if (event.kind === "input") this.entering.add(event.name)
    const last = this.waiting.at(-1)
    if (REPLACEABLE.includes(event.kind) && last?.kind === event.kind && last.name === event.name) this.waiting.pop()
    this.waiting.push(event)
    clearTimeout(this.quiet)
    this.pump()
  }

  pump() {
    if (this.sent || !this.waiting.length) return
    if (this.socket.readyState === WebSocket.CLOSED) this.say(this.page.offline)
    if (this.socket.readyState !== WebSocket.OPEN) return
    this.sent = this.waiting.shift()
    const merged = Object.entries({ ...this.page.parameters, ...this.changes })
    const parameters = Object.fromEntries(merged.filter(([, value]) => value !== null))
    this.socket.send(JSON.stringify({ name: this.page.name, language: this.page.language, parameters, event: this.sent }))
  }

  receive({ changes = {}, drawing, again, error = "" }) {
    const event = this.sent
    this.sent = null
    Object.assign(this.changes, changes)
    if (Object.keys(changes).length) this.isUncommitted = true
    // A press that has just begun to repeat, or one that nothing has stopped since.
    const mayRepeat = event.count ? this.repeating?.name === event.name : !this.waiting.length
    if (event.kind === "press") this.repeat(again && mayRepeat && this.widgets.size ? event : null)
    this.pump()
    this.say(error)
    if (drawing) {
      Object.assign(this.drawing.plots, drawing.plots)
      Object.assign(this.drawing.parts, drawing.parts)
      this.show()
    }
    this.settle()
  }

  repeat(event) {
    clearTimeout(this.repeater)
    this.repeating = event
    for (const { root } of this.widgets) root.classList.toggle("ck-repeating", Boolean(event))
    if (!event) return
    this.repeater = setTimeout(() => {
      this.waiting.push({ ...event, count: (event.count ?? 0) + 1 })
      this.pump()
    }, REPEAT_MS)
  }

  holdUntilRelease() {
    const listening = new AbortController()
    const release = () => {
      listening.abort()
      this.isHeld = false
      this.isReleased = true
      this.settle()
    }
    this.isHeld = true
    for (const name of ["pointerup", "pointercancel"]) addEventListener(name, release, { signal: listening.signal })
  }

  turnedTo(target) {
    if (!(target instanceof Node) || [...this.widgets].some(({ root }) => root.contains(target))) return
    if (!this.isUncommitted && !this.isBusy) return
    this.repeat(null)
    this.isReleased = true
    this.settle()
  }

  settle() {
    clearTimeout(this.quiet)
    if (this.isBusy || this.isHeld) return
    this.quiet = setTimeout(() => this.commit(), this.isReleased ? 0 : QUIET_MS)
    this.isReleased = false
  }

  commit() {
    if (!this.isUncommitted) {
      if (!this.widgets.size) return this.close()
      if (!this.ticket) this.entering.clear()
      return this.handBack()
    }
    if (!window.chalklabCommit) return this.settle() // address.js comes last on the page
    this.isUncommitted = false
    this.ticket = Math.random().toString(36)
    window.chalklabCommit({ name: this.page.name, ticket: this.ticket, changes: { ...this.changes } })
    if (!this.widgets.size) this.close()
  }

  say(sentence) {
    this.toast.textContent = sentence
    clearTimeout(this.fading)
    if (!sentence) return this.toast.remove()
    document.body.append(this.toast)
    this.fading = setTimeout(() => this.toast.remove(), 5000)
  }

  close() {
    channels.delete(this.page.name)
    for (const timer of [this.retry, this.quiet, this.repeater, this.handing]) clearTimeout(timer)
    this.socket.onclose = null
    this.socket.close()
    this.say("")
    present(this, null)
  }
}
