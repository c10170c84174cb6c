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

export async function mount({ data, parentElement, setTriggerValue }) {
  await styled
  let widget = widgets.get(data.key)
  if (!(widget instanceof KINDS[data.kind])) {
    if (widget) remove(widget)
    widget = new KINDS[data.kind](data.key)
    widgets.set(data.key, widget)
  }
  if (widget.root.parentNode !== parentElement) parentElement.append(widget.root)
  widget.report = setTriggerValue
  widget.channel = data.live && channelFor(data.live, widget)
  refreshed(data.key)
  widget.update(data)
  return () => setTimeout(() => widget.root.isConnected || remove(widget), GRACE_MS)
}

function remove(widget) {
  if (widgets.get(widget.key) !== widget) return
  widgets.delete(widget.key)
  leave(widget)
  widget.dispose?.()
  widget.root.remove()
}
