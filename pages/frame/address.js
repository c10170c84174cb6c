// st.query_params adds a history entry for each change, which would be one for each keystroke.
export default function ({ data }) {
  document.documentElement.lang = data.language
  const isThisPage = data.page === "home" || location.pathname.endsWith("/" + data.page)
  const address = location.pathname + (data.query ? "?" + data.query : "")
  clearTimeout(window.chalklabAddress)
  // Safari refuses more than 100 changes in ten seconds.
  if (isThisPage) window.chalklabAddress = setTimeout(() => history.replaceState({}, "", address), 100)
  return () => clearTimeout(window.chalklabAddress)
}
