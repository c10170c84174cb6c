// One Plotly figure that stays mounted, with shapes and handles over it.
import { axesOf } from "./axes.js"
import { element, load, patch, svgElement } from "./dom.js"
import { compose, parseFigure } from "./figure.js"
import { Handles } from "./handles.js"
import { save } from "./saving.js"
import { drawShapes } from "./shapes.js"
import { changesTo } from "./stage.js"
import { themeOf } from "./theme.js"

const CONFIG = { displayModeBar: false, doubleClick: false, showTips: false, showAxisRangeEntryBoxes: false }
const CLICK_PIXELS = 5
const RETRY_MS = 2000
let plotlyLoaded

// The file is large, and a classroom's wifi may drop it half way.
async function loadPlotly() {
  try {
    await load("script", { src: new URL("plotly.min.js", import.meta.url) })
  } catch {
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS))
    await loadPlotly()
  }
}

export class Plot {
  constructor(key) {
    this.key = key
    this.view = {} // the visitor's zoom and camera, as layout paths
    this.graph = element("div", { className: "ck-graph", role: "img" })
    this.overlay = svgElement("svg", { class: "ck-shapes", "aria-hidden": true })
    this.handles = new Handles(this)
    const tool = (textContent, onclick) => element("button", { type: "button", textContent, onclick })
    this.tools = {
      reset: tool("", () => this.resetView()),
      png: tool("PNG", () => save(this.graph, this.overlay, "png", key)),
      svg: tool("SVG", () => save(this.graph, this.overlay, "svg", key)),
    }
    const toolbar = element("div", { className: "ck-tools" }, ...Object.values(this.tools))
    this.waiting = element("div", { className: "ck-waiting", role: "status" })
    const layers = [this.graph, this.overlay, this.handles.root, toolbar, this.waiting]
    this.root = element("div", { className: "ck-plot" }, ...layers)
    this.graph.addEventListener("pointerdown", (event) => this.pressed(event))
    this.sizes = new ResizeObserver(() => this.restyle())
    this.sizes.observe(this.root)
    plotlyLoaded ??= loadPlotly()
  }

  update(data) {
    if (data.figure !== this.data?.figure) this.figure = parseFigure(data.figure)
    if (data.zoom !== this.data?.zoom) this.view = {}
    this.data = data
    this.shapes = JSON.parse(data.shapes)
    this.root.dataset.size = data.size
    this.waiting.textContent = data.words.loading
    this.root.classList.toggle("ck-clickable", data.clicks || Boolean(data.live && !data.followView))
    this.graph.ariaLabel = data.alt
    this.tools.reset.textContent = data.words.reset
    for (const name of ["png", "svg"]) this.tools[name].ariaLabel = this.tools[name].title = data.words[name]
    this.reportedView = null
    this.restyle()
  }

  restyle() {
    if (!this.data || !this.root.clientWidth) return
    this.theme = themeOf(this.root)
    this.size = { width: this.root.clientWidth, height: this.root.clientHeight }
    this.draw()
  }

  // Calls that come while Plotly is at work are answered by one more pass.
  async draw() {
    this.isStale = true
    if (this.isDrawing || !this.theme) return
    this.isDrawing = true
    try {
      await plotlyLoaded
      while (this.isStale) {
        this.isStale = false
        await this.drawFigure()
        this.drawOverlay()
      }
      this.root.dataset.drawn = ""
      this.waiting.remove()
    } finally {
      this.isDrawing = false
    }
  }

  async drawFigure() {
    const changes = changesTo(this.key).filter(({ traces, first, layout }) => traces || first || layout)
    // An animation that moves the camera takes it back from the visitor.
    const eye = JSON.stringify(changes.findLast(({ layout }) => layout?.["scene.camera.eye"])?.layout["scene.camera.eye"])
    if (eye && eye !== this.eye) delete this.view["scene.camera"]
    this.eye = eye
    const inputs = [this.figure, JSON.stringify([this.theme, this.size, this.view]), ...changes]
    if (inputs.length === this.drawn?.length && inputs.every((input, place) => input === this.drawn[place])) return
    const isFirst = !this.drawn
    this.drawn = inputs
    const { data, layout } = compose(this.figure, changes, this.view, this.theme)
    layout.legend = { uirevision: `zoom ${this.data.zoom}`, ...layout.legend }
    // On a touch screen, a finger on a flat figure scrolls the page.
    if (matchMedia("(pointer: coarse)").matches && !data.some(({ z, type }) => z && /3d|surface/.test(type))) {
      layout.dragmode = false
    }
    await Plotly.react(this.graph, data, { ...layout, ...this.size }, CONFIG)
    if (!isFirst) return
    this.graph.on("plotly_relayout", (moved) => this.keepView(moved))
    this.graph.on("plotly_relayouting", (moved) => this.keepCamera(moved))
    this.graph.on("plotly_doubleclick", () => this.resetView())
    this.graph.on("plotly_hover", ({ points }) => this.hover(points[0].customdata))
    this.graph.on("plotly_clickannotation", ({ annotation }) => annotation.name && this.report("pick", annotation.name))
    this.graph.on("plotly_unhover", () => this.hover(undefined))
    this.graph.on("plotly_click", ({ points }) => this.hover(points[0]?.customdata))
  }

  drawOverlay() {
    this.tools.reset.hidden = Object.keys(this.view).length === 0
    this.axes = axesOf(this.graph)
    const changed = changesTo(this.key).findLast((change) => change.shapes)
    const shapes = this.axes ? (changed?.shapes ?? this.shapes) : []
    patch(this.overlay, svgElement("svg", {}, ...(shapes.length ? [drawShapes(shapes, this.axes, this.theme)] : [])))
    this.handles.draw(shapes, this.axes)
    if (!this.data.followView || !this.axes) return
    const view = { ...this.axes.view, font: this.theme.font }
    const isAsSent = this.tools.reset.hidden && !changesTo(this.key).length
    const fits = String([view.width, view.height, view.font]) === String(this.data.room)
    if (this.reportedView === null && isAsSent && fits) this.reportedView = JSON.stringify(view)
    if (JSON.stringify(view) !== this.reportedView) this.channel?.send({ kind: "view", name: this.key, view })
    this.reportedView = JSON.stringify(view)
  }

  keepCamera(moved) {
    for (const [path, value] of Object.entries(moved)) {
      if (path.endsWith(".camera")) this.view[path] = structuredClone(value)
    }
  }

  keepView(moved) {
    this.keepCamera(moved)
    for (const path of Object.keys(moved)) {
      const axis = path.match(/^([xy]axis\d*)\.range/)?.[1]
      if (!axis) continue
      this.view[`${axis}.range`] = [...this.graph.layout[axis].range]
      this.view[`${axis}.autorange`] = false
    }
    this.drawOverlay()
  }

  resetView() {
    this.view = {}
    this.drawn = []
    this.draw()
  }

  hover(value) {
    this.hovered = this.data.picks ? value : undefined
    this.root.classList.toggle("ck-pickable", this.hovered != null)
  }

  pixelOf({ clientX, clientY }) {
    const { left, top } = this.graph.getBoundingClientRect()
    return [clientX - left, clientY - top]
  }

  // While a button is down Plotly covers the page, so only the window sees the release.
  pressed(down) {
    if (down.button !== 0 || down.target.closest(".legend, .annotation")) return
    const hovered = down.pointerType === "mouse" ? this.hovered : undefined
    const listening = new AbortController()
    const released = (up) => {
      listening.abort()
      if (Math.hypot(up.clientX - down.clientX, up.clientY - down.clientY) >= CLICK_PIXELS) return
      // Plotly learns what a finger touched only after the release, and in 3-D only when it next draws.
      const wait = down.pointerType === "mouse" ? 0 : 80
      requestAnimationFrame(() => setTimeout(() => this.clicked(this.pixelOf(up), hovered ?? this.hovered), wait))
    }
    addEventListener("pointerup", released, { signal: listening.signal })
    addEventListener("pointercancel", () => listening.abort(), { signal: listening.signal })
  }

  clicked([px, py], picked) {
    if (picked != null) return this.report("pick", String(picked))
    if (!this.axes?.contains(px, py)) return
    const [x, y] = [this.axes.x.value(px), this.axes.y.value(py)]
    if (this.data.clicks) this.report("click", [x, y])
    else this.channel?.send({ kind: "click", name: this.key, x, y })
  }

  dispose() {
    this.sizes.disconnect()
    if (this.drawn) Plotly.purge(this.graph)
  }
}
