// The page's colours and type size, and the Plotly template that follows from them.
const SERIES = ["#2b83d6", "#e8702a", "#0fa47a", "#cc6ba6", "#cfa116", "#56b4e9", "#8a94a0"]
const GRID = "rgba(138,148,160,0.18)"
const RULE = "rgba(138,148,160,0.55)"

export function themeOf(root) {
  const style = getComputedStyle(root)
  const scale = parseFloat(getComputedStyle(document.documentElement).fontSize) / 16
  return {
    ink: style.getPropertyValue("--ink").trim(),
    paper: style.getPropertyValue("--paper").trim(),
    family: style.fontFamily.replaceAll('"', "'"),
    scale,
    font: 14 * scale,
  }
}

export function colourIn(theme, colour) {
  if (colour === "var(--ink)") return theme.ink
  if (colour === "var(--paper)") return theme.paper
  return colour
}

// A copy of part of a figure, with the theme's colours and with fonts that grow with the page's.
export function themed(theme, value, name = "") {
  if (Array.isArray(value)) return value.map((item) => themed(theme, item, name))
  if (typeof value === "string") return /color/.test(name) ? colourIn(theme, value) : value
  if (value?.constructor !== Object) return value
  const copy = Object.fromEntries(Object.entries(value).map(([key, item]) => [key, themed(theme, item, key)]))
  if (name.endsWith("font") && copy.size) {
    copy.size = copy.size.map?.((size) => size * theme.scale) ?? copy.size * theme.scale
  }
  return copy
}

export function template({ ink, paper, family, scale, font }, { data, layout }) {
  const axis = {
    gridcolor: GRID,
    linecolor: RULE,
    zerolinecolor: RULE,
    zeroline: false,
    exponentformat: "power",
    minexponent: 6,
    separatethousands: true,
    title: { font: { size: font } },
  }
  const flat = { ...axis, automargin: true, showline: true, ticklabelstandoff: 4, title: { ...axis.title, standoff: 8 } }
  const solid = { ...axis, showbackground: false, gridcolor: RULE, tickfont: { size: 0.8 * font } }
  const top = layout.title?.text ? 32 : 12
  const isSolid = data.some((trace) => /3d|surface|cone/.test(trace.type))
  return {
    layout: {
      font: { family, size: font, color: ink },
      paper_bgcolor: paper,
      plot_bgcolor: paper,
      colorway: SERIES,
      margin: isSolid ? { l: 0, r: 0, t: top * scale, b: 0 } : { l: 8, r: 14, t: top * scale, b: 8 },
      title: { x: 0, xref: "container", y: 1, yref: "container", yanchor: "top", pad: { t: 6 * scale, l: 2 }, font: { size: 1.15 * font, weight: 600 } },
      legend: { orientation: "h", x: 0, y: layout.title?.text ? 0.995 : 1, yanchor: layout.title?.text ? "top" : "bottom", bgcolor: "rgba(0,0,0,0)" },
      hovermode: "closest",
      hoverlabel: { bgcolor: paper, bordercolor: RULE, font: { family, size: font, color: ink }, namelength: -1 },
      xaxis: flat,
      yaxis: flat,
      scene: { xaxis: solid, yaxis: solid, zaxis: solid },
    },
  }
}
