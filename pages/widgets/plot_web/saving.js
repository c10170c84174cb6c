// Saves a figure, with the shapes over it, as a file.
import { element } from "./dom.js"

export async function save(graph, overlay, format, name) {
  const { clientWidth: width, clientHeight: height } = graph
  const address = await Plotly.toImage(graph, { format: "svg", width, height })
  const source = decodeURIComponent(address.slice(address.indexOf(",") + 1))
  // XML has no way to write most control characters.
  const legal = (text) => text.replace(/[\0-\b\v\f\x0e-\x1f\ufffe\uffff]/g, "\ufffd")
  const shapes = [...overlay.children].map((child) => new XMLSerializer().serializeToString(child)).join("")
  const end = source.lastIndexOf("</svg>")
  const svg = new Blob([legal(source.slice(0, end) + shapes + "</svg>")], { type: "image/svg+xml" })
  const href = URL.createObjectURL(format === "svg" ? svg : await asPng(svg, 2 * width, 2 * height))
  element("a", { href, download: `${name}.${format}` }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}

async function asPng(svg, width, height) {
  const image = element("img", { src: URL.createObjectURL(svg) })
  await image.decode()
  const canvas = element("canvas", { width, height })
  canvas.getContext("2d").drawImage(image, 0, 0, width, height)
  URL.revokeObjectURL(image.src)
  return new Promise((resolve) => canvas.toBlob(resolve))
}
