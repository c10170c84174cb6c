// Notes when the last input came, and when the last change to the page was painted.
window.clock = { acted: 0, changed: 0 }
for (const kind of ["pointerup", "keydown", "input", "change"])
  addEventListener(kind, () => (clock.acted = performance.now()), true)

const painted = new MessageChannel()
painted.port1.onmessage = () => (clock.changed = performance.now())
const WATCHED = "[data-testid=stMain], [data-testid=stSidebar]"
const isWatched = (node) => node.getRootNode() !== document || (node.closest ? node : node.parentElement)?.closest(WATCHED)
const observer = new MutationObserver((all) => {
  if (all.some(({ target }) => target.isConnected && isWatched(target)))
    requestAnimationFrame(() => painted.port2.postMessage(0))
})
const CHANGES = { subtree: true, childList: true, characterData: true, attributeFilter: ["d", "transform"] }
observer.observe(document, CHANGES)

const attach = Element.prototype.attachShadow
Element.prototype.attachShadow = function (options) {
  const root = attach.call(this, options)
  observer.observe(root, CHANGES)
  return root
}
