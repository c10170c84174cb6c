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
    if (isWhole && !placeOf(shape, axes)) continue
    const layer = isWhole ? whole : clipped
    layer.append(...KINDS[shape.kind](shape, axes, theme))
  }
  return svgElement("g", {}, clipped, whole)
}

// The pixel of a dot or a label, or null if it is out of view.
export function placeOf({ x, y, stays }, axes) {
  const pixel = [axes.x.pixel(x), axes.y.pixel(y)]
  if (stays) return axes.nearest(...pixel)
  return axes.contains(...pixel) ? pixel : null
}

const STAR = "M0-1L.28-.39L.95-.31L.46.15L.59.81L0 .48L-.59.81L-.46.15L-.95-.31L-.28-.39Z"
const GRIP = "M-.3-.18L0-.48L.3-.18M-.3.18L0 .48L.3.18"

const KINDS = {
  dot(shape, axes, theme) {
    const { x, y, colour, radius, rim, grip, star } = shape
    const transform = `translate(${placeOf(shape, axes)}) scale(${radius * theme.scale})`
    const isAway = !axes.contains(axes.x.pixel(x), axes.y.pixel(y))
    const [fill, stroke] = (isAway ? [rim, colour] : [colour, rim]).map((each) => colourIn(theme, each))
    const look = { transform, fill, stroke, "stroke-width": star ? 0.12 : 0.22, "stroke-linejoin": "round" }
    const drawn = [star ? svgElement("path", { ...look, d: STAR }) : svgElement("circle", { ...look, r: 1 })]
    if (grip) drawn.push(svgElement("path", { ...look, d: GRIP, fill: "none", stroke: "#fff", "stroke-width": 0.16 }))
    return drawn
  },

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

  square({ x, y, colour, fill, leftwards, text }, axes, theme) {
    const [from, to] = y.map(axes.y.pixel)
    const side = Math.abs(to - from)
    const [left, top] = [axes.x.pixel(x) - (leftwards ? side : 0), Math.min(from, to)]
    const look = { fill: colourIn(theme, fill), stroke: colourIn(theme, colour), "stroke-width": 1 }
    const drawn = [svgElement("rect", { x: left, y: top, width: side, height: side, ...look })]
    if (text && side > (0.5 * text.length + 1) * theme.font) {
      // In the corner at (x, y), so that it is plain whose it is where squares overlap.
      const [across, down] = [(leftwards ? -0.7 : 0.7) * theme.font, Math.sign(to - from) * 0.9 * theme.font]
      const corner = { x: axes.x.pixel(x) + across, y: from + down, "text-anchor": leftwards ? "end" : "start" }
      const type = { "font-family": theme.family, "font-size": theme.font, fill: theme.ink, opacity: 0.75 }
      drawn.push(svgElement("text", { ...corner, ...type, "dominant-baseline": "central" }, text))
    }
    return drawn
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
