// st.query_params adds a history entry for each change, which would be one for each keystroke.
export default function ({ data, setStateValue }) {
  // Drags and typing commit here, as this outlives every view. A state is sent again if its run is overtaken.
  window.chalklabCommit = (report) => setStateValue("commit", report)
  document.documentElement.lang = data.language
  const isThisPage = data.page === "home" || location.pathname.endsWith("/" + data.page)
  const address = location.pathname + (data.query ? "?" + data.query : "")
  clearTimeout(window.chalklabAddress)
  // Safari refuses more than 100 changes in ten seconds.
  if (isThisPage) window.chalklabAddress = setTimeout(() => history.replaceState({}, "", address), 100)
  return () => clearTimeout(window.chalklabAddress)
}

// Streamlit remembers the address that the page was opened with, and a session that has expired would start
// again from that. Told of a move in the history, it reads the address anew and reruns, before any click is lost.
const STATE = "data-test-connection-state"
window.chalklabConnection ??= new MutationObserver((changes) => {
  const states = changes.flatMap(({ oldValue, target }) => [oldValue, target.getAttribute(STATE)])
  if (states.includes("CONNECTED")) dispatchEvent(new PopStateEvent("popstate"))
})
window.chalklabConnection.observe(document.querySelector(`[${STATE}]`), { attributeFilter: [STATE], attributeOldValue: true })
