// The picture on screen as a PNG or an SVG file.

function save(blob, download) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function savePng(map) {
  map.canvas.toBlob((blob) => save(blob, "word-map.png"));
}

function saveSvg(map) {
  const { width, height, look, marks } = map;
  const add = (parent, tag, attributes) => {
    const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
    parent?.append(node);
    return node;
  };
  const svg = add(null, "svg", { width, height, "font-family": look.font, "text-anchor": "middle" });
  const circle = (i, attributes) => {
    const [cx, cy] = at(map, i).map((value) => value.toFixed(1));
    add(svg, "circle", { cx, cy, ...attributes });
  };
  add(svg, "rect", { width, height, fill: look.paper });
  for (const i of map.near) circle(i, { r: map.radius, fill: map.colours[map.groups[i]] });
  for (const i of marks.neighbours) add(svg, "path", { d: `M${at(map, marks.focus)}L${at(map, i)}`, stroke: marks.line });
  for (const i of marks.doubted) circle(i, { r: 8, fill: "none", stroke: marks.ring, "stroke-width": 2 });
  if (marks.focus !== null) circle(marks.focus, { r: 7, fill: look.ink });
  for (const { i, x, y, size, weight } of map.shown) {
    const attributes = { x, y: y + size / 3, fill: look.ink, "font-size": size, "font-weight": weight };
    add(svg, "text", attributes).textContent = map.words[i];
  }
  save(new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" }), "word-map.svg");
}
