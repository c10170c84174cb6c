// Turns Python's figure and the changes laid over it into what Plotly is given.
import { template, themed } from "./theme.js"

const ARRAYS = {
  f8: Float64Array, f4: Float32Array, i4: Int32Array, u4: Uint32Array,
  i2: Int16Array, u2: Uint16Array, i1: Int8Array, u1: Uint8Array,
}
const PER_POINT = ["x", "y", "z", "text", "hovertext", "customdata"]

// plotly.py packs arrays as base64. Flat ones are unpacked here, so that they can be cut short.
export function parseFigure(json) {
  const figure = JSON.parse(json)
  for (const trace of figure.data ?? []) {
    for (const name of PER_POINT) {
      const packed = trace[name]
      if (!packed?.bdata || packed.shape) continue
      const bytes = Uint8Array.from(atob(packed.bdata), (letter) => letter.charCodeAt(0))
      trace[name] = new ARRAYS[packed.dtype](bytes.buffer)
    }
  }
  return { data: figure.data ?? [], layout: figure.layout ?? {} }
}

export function compose(base, changes, view, theme) {
  const figure = themed(theme, base)
  for (const { traces = {}, first = {}, layout = {} } of changes) {
    for (const [place, values] of Object.entries(traces)) assign(figure.data[place] ?? {}, themed(theme, values))
    for (const [place, count] of Object.entries(first)) shorten(figure.data[place] ?? {}, count)
    assign(figure.layout, themed(theme, layout))
  }
  assign(figure.layout, structuredClone(view))
  figure.layout.template = template(theme, figure)
  return figure
}

function shorten(trace, count) {
  for (const name of PER_POINT) {
    if (typeof trace[name] === "object" && trace[name]?.slice) trace[name] = trace[name].slice(0, count)
  }
}

// Names may be paths, as in "marker.color".
function assign(target, values) {
  for (const [path, value] of Object.entries(values)) {
    const names = path.split(".")
    const last = names.pop()
    names.reduce((object, name) => (object[name] ??= {}), target)[last] = value
  }
}
