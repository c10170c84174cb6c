// Keeps one widget for each key, so that it outlives reruns and moves on the page.
import { load } from "./dom.js"
import { channelFor, leave } from "./live.js"
import { Markup } from "./markup.js"
import { Player } from "./player.js"
import { Plot } from "./plot.js"
import { refreshed, widgets } from "./stage.js"

const KINDS = { plot: Plot, markup: Markup, player: Player }
// Streamlit unmounts an element that only moves, and mounts it again a moment later.
const GRACE_MS = 1500
const styled = load("link", { rel: "stylesheet", href: new URL("plot.css", import.meta.url) })

export async function mount(place) {
  await styled
  const { key, kind } = place.data
  let widget = widgets.get(key)
  if (!(widget instanceof KINDS[kind])) {
    if (widget) remove(widget)
    widget = new KINDS[kind](key)
    widget.places = []
    widgets.set(key, widget)
  }
  attach(widget, place)
  return () => {
    setTimeout(() => moveOn(widget))
    setTimeout(() => moveOn(widget) || remove(widget), GRACE_MS)
  }
}

function attach(widget, place) {
  const { data, parentElement, setTriggerValue } = place
  const others = widget.places.filter((other) => other.parentElement !== parentElement && other.parentElement.isConnected)
  widget.places = [...others, place]
  if (widget.root.parentNode !== parentElement) parentElement.append(widget.root)
  widget.report = setTriggerValue
  leave(widget, data.live?.name)
  widget.channel = data.live && channelFor(data.live, widget)
  refreshed(data.key)
  widget.update(data)
}

// While the view changes, the last page's element stands beside the new one, and may have mounted later.
function moveOn(widget) {
  const place = widget.places.findLast(({ parentElement }) => parentElement.isConnected)
  if (place && !widget.root.isConnected && widgets.get(widget.key) === widget) attach(widget, place)
  return widget.root.isConnected
}

function remove(widget) {
  if (widgets.get(widget.key) !== widget) return
  widgets.delete(widget.key)
  leave(widget)
  widget.dispose?.()
  widget.root.remove()
}
