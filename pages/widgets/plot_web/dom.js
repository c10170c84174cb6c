// Small helpers for making and patching elements.
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties)
  made.append(...children)
  return made
}

export function svgElement(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag)
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value)
  made.append(...children)
  return made
}

export function load(tag, properties) {
  return new Promise((onload, onerror) => document.head.append(element(tag, { ...properties, onload, onerror })))
}

// Make the children of `old` like those of `fresh`. What stays keeps its focus and its pointer.
export function patch(old, fresh) {
  const wanted = [...fresh.childNodes]
  wanted.forEach((node, place) => {
    const present = old.childNodes[place]
    if (!present) old.append(node)
    else if (present.nodeName !== node.nodeName) present.replaceWith(node)
    else if (node.nodeType !== Node.ELEMENT_NODE) present.nodeValue = node.nodeValue
    else if (!present.isEqualNode(node)) patchElement(present, node)
  })
  while (old.childNodes.length > wanted.length) old.lastChild.remove()
}

function patchElement(old, fresh) {
  for (const name of old.getAttributeNames()) {
    const isUnfolded = name === "open" && old.tagName === "DETAILS"
    if (!fresh.hasAttribute(name) && !isUnfolded) old.removeAttribute(name)
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value)
  }
  patch(old, fresh)
}
