// The widgets on the page, and the drawings that players and live channels lay over them.
export const widgets = new Map()
const drawings = new Map()
const retiring = new Set()

export function present(source, drawing) {
  const keys = new Set([drawings.get(source), drawing].flatMap(keysOf))
  if (drawing) drawings.set(source, drawing)
  else drawings.delete(source)
  retiring.delete(source)
  for (const key of keys) widgets.get(key)?.draw?.()
}

// A rerun's elements arrive one by one. Each keeps this drawing until its own new content is here.
export function retire(source) {
  if (drawings.has(source)) retiring.add(source)
}

export function refreshed(key) {
  for (const source of retiring) {
    delete drawings.get(source).plots[key]
    delete drawings.get(source).parts[key]
  }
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
