// Where a flat figure's plotting area is, and which pixel a value falls on.
export function axesOf(graph) {
  // Plotly has no call that tells where its automatic margins ended up, so measure the rectangle that takes its drags.
  const area = graph.querySelector(".nsewdrag")
  const { xaxis, yaxis } = graph.layout ?? {}
  if (!area || !xaxis?.range || !yaxis?.range) return null
  const [left, top, width, height] = ["x", "y", "width", "height"].map((name) => Number(area.getAttribute(name)))
  const x = scale(xaxis, left, width)
  const y = scale(yaxis, top + height, -height)
  const nearest = (px, py) => [Math.min(Math.max(px, left), left + width), Math.min(Math.max(py, top), top + height)]
  return {
    left, top, width, height, x, y,
    nearest,
    contains: (px, py) => nearest(px, py).every((value, place) => Math.abs(value - [px, py][place]) < 1),
    view: { x0: x.value(left), x1: x.value(left + width), y0: y.value(top + height), y1: y.value(top), width, height },
  }
}

function scale({ range: [low, high], type }, start, length) {
  const isLog = type === "log"
  return {
    pixel: (value) => start + (length * ((isLog ? Math.log10(value) : value) - low)) / (high - low),
    value(pixel) {
      const along = low + ((pixel - start) / length) * (high - low)
      return isLog ? 10 ** along : along
    },
  }
}
