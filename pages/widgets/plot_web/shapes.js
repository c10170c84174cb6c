// Draws Python's shapes as SVG. Their look is in attributes, so that a saved picture has it too.
import { svgElement } from "./dom.js"
import { colourIn } from "./theme.js"

export function drawShapes(shapes, axes, theme) {
  const { left, top, width, height } = axes
  const clipped = svgElement("svg", { x: left, y: top, width, height, viewBox: `${left} ${top} ${width} ${height}` })
  // A dot at the edge is drawn whole.
  const whole = svgElement("g")
  for (const shape of shapes) {
    if ([shape.x, shape.y].flat().includes(null)) continue
    const isWhole = shape.kind === "dot" || shape.kind === "label"
    if (isWhole && !isInView(shape, axes)) continue
    const layer = isWhole ? whole : clipped
    layer.append(...KINDS[shape.kind](shape, axes, theme))
  }
  return svgElement("g", {}, clipped, whole)
}

export function isInView({ x, y }, axes) {
  const [px, py] = [axes.x.pixel(x), axes.y.pixel(y)]
  return axes.contains(px + 1, py + 1) || axes.contains(px - 1, py - 1) || axes.contains(px + 1, py - 1) || axes.contains(px - 1, py + 1)
}

const KINDS = {
  dot: ({ x, y, colour, radius, rim }, axes, theme) => [
    svgElement("circle", {
      cx: axes.x.pixel(x), cy: axes.y.pixel(y), r: radius * theme.scale,
      fill: colourIn(theme, colour), stroke: colourIn(theme, rim), "stroke-width": 0.3 * radius * theme.scale,
    }),
  ],

  line({ x, y, colour, width, dash, arrow, fill, beads }, axes, theme) {
    const corners = x.map((value, place) => [axes.x.pixel(value), axes.y.pixel(y[place])])
    const stroke = colourIn(theme, colour)
    const thickness = width * theme.scale
    const pen = { stroke, "stroke-width": thickness, "stroke-linejoin": "round", "stroke-linecap": "round" }
    const drawn = [
      svgElement("polyline", {
        ...pen, points: corners.join(" "), fill: colourIn(theme, fill) || "none",
        "stroke-dasharray": dash ? `${2 * thickness} ${3 * thickness}` : "none",
      }),
    ]
    if (beads) {
      const d = corners.map((corner) => `M${corner}h0.01`).join("")
      drawn.push(svgElement("path", { ...pen, d, "stroke-width": 2 * beads * theme.scale }))
    }
    if (arrow && corners.length > 1) {
      const [[x0, y0], [x1, y1]] = corners.slice(-2)
      const degrees = (Math.atan2(y1 - y0, x1 - x0) * 180) / Math.PI
      const transform = `translate(${x1} ${y1}) rotate(${degrees}) scale(${thickness})`
      drawn.push(svgElement("path", { d: "M1.5 0L-2.6 2.1V-2.1Z", fill: stroke, transform }))
    }
    return drawn
  },

  square({ x, y, colour, fill, leftwards }, axes, theme) {
    const [from, to] = y.map(axes.y.pixel)
    const side = Math.abs(to - from)
    return [
      svgElement("rect", {
        x: axes.x.pixel(x) - (leftwards ? side : 0), y: Math.min(from, to), width: side, height: side,
        fill: colourIn(theme, fill), stroke: colourIn(theme, colour), "stroke-width": 1,
      }),
    ]
  },

  label: ({ x, y, text, colour, dx, dy, anchor, size, bold }, axes, theme) => [
    svgElement("text", {
      x: axes.x.pixel(x) + dx * theme.scale, y: axes.y.pixel(y) + dy * theme.scale,
      fill: colourIn(theme, colour), "text-anchor": anchor, "dominant-baseline": "central",
      "font-family": theme.family, "font-size": size * theme.font, "font-weight": bold ? 700 : 400,
      stroke: theme.paper, "stroke-width": 3, "stroke-linejoin": "round", "paint-order": "stroke",
    }, text),
  ],
}
