// The widgets on the page, and the drawings that players and live channels lay over them.
export const widgets = new Map()
const drawings = new Map()

export function present(source, drawing) {
  const keys = new Set([drawings.get(source), drawing].flatMap(keysOf))
  if (drawing) drawings.set(source, drawing)
  else drawings.delete(source)
  for (const key of keys) widgets.get(key)?.draw?.()
}

export function changesTo(key) {
  return [...drawings.values()].map((drawing) => drawing.plots[key]).filter(Boolean)
}

export function partFor(key) {
  return [...drawings.values()].findLast((drawing) => key in drawing.parts)?.parts[key]
}

function keysOf(drawing) {
  return drawing ? [...Object.keys(drawing.plots), ...Object.keys(drawing.parts)] : []
}
