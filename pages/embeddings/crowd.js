// Draws many thousands of words on a canvas, names those that have room, and reports a click.
// Python has placed the words, and lists them in the order in which they deserve a name.

const CELL = 4; // pixels: the grain at which names reserve their room
const MARGIN = 120; // names are laid out this far beyond the edges, so that dragging does not reshuffle them
const DEEPEST = 4000; // times the scale of the whole
let crowd; // one for the page, since its words and its marks arrive separately

const bytes = (base64) => Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));

function element(tag, parent, properties = {}) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

class Crowd {
  constructor() {
    this.root = Object.assign(document.createElement("div"), { className: "ck-crowd" });
    this.legend = element("ul", this.root);
    this.canvas = element("canvas", this.root, { tabIndex: 0, role: "img" });
    this.pen = this.canvas.getContext("2d");
    this.dots = document.createElement("canvas");
    this.tools = element("nav", this.root);
    this.pointers = new Map();
    this.hovered = -1;
    this.shown = [];
    new ResizeObserver(() => this.resize()).observe(this.canvas);
    this.listen();
  }

  setWords(data) {
    if (this.identity === data.identity) return;
    this.identity = data.identity;
    this.words = data.words.split("\n");
    const places = new Uint16Array(bytes(data.places).buffer);
    this.x = Float32Array.from(this.words, (word, i) => places[2 * i]);
    this.y = Float32Array.from(this.words, (word, i) => data.extent[1] - places[2 * i + 1]);
    this.extent = data.extent;
    this.groups = bytes(data.groups);
    this.colours = data.colours;
    this.packed = data.colours.map((hex) => {
      const [red, green, blue] = hex.match(/\w\w/g).map((pair) => parseInt(pair, 16));
      return (blue << 16) | (green << 8) | red;
    });
    this.widths = new Float32Array(this.words.length);
    this.view = this.flown = null;
    this.hovered = -1;
    this.update();
  }

  setMarks(marks, report) {
    this.marks = marks;
    this.report = report;
    this.canvas.ariaLabel = marks.description;
    this.legend.replaceChildren();
    for (const { name, colour, shape } of marks.legend) {
      const item = element("li", this.legend);
      element("i", item, { className: shape }).style.color = colour;
      item.append(name);
    }
    const actions = {
      in: ["+", () => this.flyTo({ ...this.view, scale: this.view.scale * 2.5 })],
      out: ["−", () => this.flyTo({ ...this.view, scale: this.view.scale / 2.5 })],
      whole: [marks.buttons.whole, () => this.flyTo(this.whole())],
      png: ["PNG", () => this.savePng()],
      svg: ["SVG", () => this.saveSvg()],
    };
    this.tools.replaceChildren();
    for (const [name, [textContent, onclick]] of Object.entries(actions)) {
      const title = marks.buttons[name];
      element("button", this.tools, { textContent, onclick, title, ariaLabel: title });
    }
    this.update();
  }

  get ready() {
    return this.width > 0 && this.identity !== undefined && this.marks?.identity === this.identity;
  }

  resize() {
    if (!this.canvas.clientWidth) return;
    const wasWhole = this.view && this.view.scale === this.whole().scale;
    [this.width, this.height] = [this.canvas.clientWidth, this.canvas.clientHeight];
    this.sharpness = Math.min(2, devicePixelRatio);
    this.canvas.width = this.width * this.sharpness;
    this.canvas.height = this.height * this.sharpness;
    [this.dots.width, this.dots.height] = [this.width, this.height];
    this.image = new ImageData(this.width, this.height);
    if (wasWhole) this.view = null;
    this.update();
  }

  update() {
    if (!this.ready) return;
    this.view ??= this.whole();
    const { focus, fly, reach } = this.marks;
    // A word that was clicked is in sight already.
    if (fly && this.flown !== focus && this.clicked !== focus) {
      const scale = Math.min(this.width, this.height) / (2 * reach);
      this.flyTo({ x: this.x[focus], y: this.y[focus], scale });
    } else if (!fly && this.flown !== null) {
      this.flyTo(this.whole());
    }
    if (this.flown !== focus) this.clicked = null;
    this.flown = fly ? focus : null;
    this.redraw();
  }

  // The camera: a view is the place in the middle of the canvas, and pixels to a unit of the map.

  whole() {
    const [across, down] = this.extent;
    const scale = Math.min((this.width - 80) / (across || 1), (this.height - 40) / (down || 1));
    return { x: across / 2, y: down / 2, scale };
  }

  limited({ x, y, scale }) {
    const least = this.whole().scale;
    const [across, down] = this.extent;
    return { x: clamp(x, 0, across), y: clamp(y, 0, down), scale: clamp(scale, least, least * DEEPEST) };
  }

  moveTo(view) {
    this.flight = null;
    this.view = this.limited(view);
    this.redraw();
  }

  zoomAt(left, top, factor) {
    const { x, y, scale } = this.view;
    const next = this.limited({ x, y, scale: scale * factor }).scale;
    const shift = 1 / scale - 1 / next;
    this.moveTo({ x: x + (left - this.width / 2) * shift, y: y + (top - this.height / 2) * shift, scale: next });
  }

  flyTo(view) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return this.moveTo(view);
    this.flight = { from: this.view, to: this.limited(view), began: performance.now() };
    this.redraw();
  }

  advanceFlight() {
    const { from, to, began } = this.flight;
    const far = Math.hypot(to.x - from.x, to.y - from.y) / this.width;
    const time = Math.min(1, (performance.now() - began) / (far ? 900 : 250));
    const along = time * time * (3 - 2 * time);
    const between = (start, end) => start + (end - start) * along;
    // Rise on the way, to show where the new word lies.
    const height = between(1 / from.scale, 1 / to.scale) + 4 * along * (1 - along) * far;
    this.view = time < 1 ? this.limited({ x: between(from.x, to.x), y: between(from.y, to.y), scale: 1 / height }) : to;
    if (time < 1) this.redraw();
    else this.flight = null;
  }

  at(i) {
    const { x, y, scale } = this.view;
    return [(this.x[i] - x) * scale + this.width / 2, (this.y[i] - y) * scale + this.height / 2];
  }

  // Input.

  listen() {
    const on = (type, listener) =>
      this.canvas.addEventListener(type, (event) => this.ready && listener(event), { passive: false });
    on("pointerdown", (event) => {
      this.canvas.setPointerCapture(event.pointerId);
      this.travelled = this.pointers.size ? Infinity : 0;
      this.pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
    });
    on("pointermove", (event) => {
      if (this.pointers.has(event.pointerId)) this.drag(event);
      else this.hover(this.wordAt(event.offsetX, event.offsetY));
    });
    on("pointerup", (event) => {
      const isClick = this.pointers.delete(event.pointerId) && this.travelled < 5;
      if (isClick) this.pick(this.wordAt(event.offsetX, event.offsetY));
    });
    on("pointercancel", (event) => this.pointers.delete(event.pointerId));
    on("pointerleave", () => this.hover(-1));
    on("wheel", (event) => {
      event.preventDefault();
      const turned = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
      this.zoomAt(event.offsetX, event.offsetY, 2 ** clamp(-turned / 250, -1, 1));
    });
    on("keydown", (event) => {
      const { x, y, scale } = this.view;
      const step = 60 / scale;
      const view = {
        ArrowLeft: { x: x - step }, ArrowRight: { x: x + step }, ArrowUp: { y: y - step }, ArrowDown: { y: y + step },
        "+": { scale: scale * 1.5 }, "=": { scale: scale * 1.5 }, "-": { scale: scale / 1.5 }, 0: this.whole(),
      }[event.key];
      if (event.key === "Enter") this.pick(this.wordAt(this.width / 2, this.height / 2, Infinity));
      if (!view || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.moveTo({ ...this.view, ...view });
    });
  }

  drag({ pointerId, offsetX, offsetY }) {
    const [left, top] = this.pointers.get(pointerId);
    this.pointers.set(pointerId, [offsetX, offsetY]);
    this.travelled += Math.hypot(offsetX - left, offsetY - top);
    const other = [...this.pointers].find(([id]) => id !== pointerId)?.[1];
    if (other) {
      const apart = (x, y) => Math.hypot(x - other[0], y - other[1]) || 1;
      this.zoomAt(...other, apart(offsetX, offsetY) / apart(left, top));
    } else {
      const { x, y, scale } = this.view;
      this.moveTo({ x: x - (offsetX - left) / scale, y: y - (offsetY - top) / scale, scale });
    }
  }

  hover(i) {
    if (i === this.hovered) return;
    this.hovered = i;
    this.canvas.style.cursor = i < 0 ? "" : "pointer";
    this.redraw();
  }

  pick(i) {
    if (i < 0) return;
    this.clicked = i;
    this.report(i);
  }

  wordAt(left, top, reach = 14) {
    const isOn = (name) => Math.abs(left - name.x) < name.width / 2 && Math.abs(top - name.y) < name.size / 2;
    const named = this.shown.find(isOn);
    if (named) return named.i;
    let best = -1;
    for (const i of this.near) {
      const [x, y] = this.at(i);
      const distance = Math.hypot(x - left, y - top);
      if (distance < reach) [best, reach] = [i, distance];
    }
    return best;
  }

  // Drawing.

  redraw() {
    this.frame ??= requestAnimationFrame(() => {
      this.frame = null;
      if (!this.ready || !this.view) return;
      if (this.flight) this.advanceFlight();
      this.draw();
    });
  }

  draw() {
    const { pen, width, height } = this;
    const style = getComputedStyle(this.canvas);
    this.look = { ink: style.color, paper: style.backgroundColor, font: style.fontFamily };
    this.near = this.wordsInSight();
    this.radius = this.near.length > 6000 ? 1 : this.near.length > 1500 ? 2 : 3.5;
    pen.setTransform(this.sharpness, 0, 0, this.sharpness, 0, 0);
    pen.fillStyle = this.look.paper;
    pen.fillRect(0, 0, width, height);
    if (this.near.length > 1500) this.stampDots();
    else for (const i of this.near) this.circle(i, this.radius, this.colours[this.groups[i]], "fill");

    const { focus, neighbours, doubted, line, ring } = this.marks;
    pen.lineWidth = 1.5;
    pen.strokeStyle = line;
    for (const i of neighbours) {
      pen.beginPath();
      pen.moveTo(...this.at(focus));
      pen.lineTo(...this.at(i));
      pen.stroke();
    }
    pen.lineWidth = 2;
    for (const i of doubted) this.circle(i, 8, ring, "stroke");
    if (focus !== null) this.circle(focus, 7, this.look.ink, "fill");
    if (this.hovered >= 0) this.circle(this.hovered, 6, this.look.ink, "stroke");

    this.shown = this.namesWithRoom();
    const isNamed = this.hovered < 0 || this.shown.some(({ i }) => i === this.hovered);
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round", lineWidth: 3 });
    Object.assign(pen, { strokeStyle: this.look.paper, fillStyle: this.look.ink });
    for (const name of isNamed ? this.shown : [...this.shown, this.spots(this.hovered, 16, 700)[0]]) {
      this.useFont(name.size, name.weight);
      pen.strokeText(this.words[name.i], name.x, name.y);
      pen.fillText(this.words[name.i], name.x, name.y);
    }
    // What a screen reader, or a test, can know of the picture.
    this.canvas.textContent = this.shown.map(({ i }) => this.words[i]).join("\n");
  }

  wordsInSight() {
    const { x, y, scale } = this.view;
    const [across, down] = [(this.width / 2 + MARGIN) / scale, (this.height / 2 + MARGIN) / scale];
    const near = [];
    for (let i = 0; i < this.x.length; i++) {
      if (Math.abs(this.x[i] - x) < across && Math.abs(this.y[i] - y) < down) near.push(i);
    }
    return near;
  }

  // With no GPU, writing pixels is many times faster than asking the canvas for each dot.
  stampDots() {
    const { width, height, view, near } = this;
    const pixels = new Uint32Array(this.image.data.buffer).fill(0);
    const side = 2 * this.radius - (this.radius > 1);
    for (let n = near.length - 1; n >= 0; n--) {
      const i = near[n];
      const left = Math.round((this.x[i] - view.x) * view.scale + (width - side) / 2);
      const top = Math.round((this.y[i] - view.y) * view.scale + (height - side) / 2);
      if (left < 0 || top < 0 || left > width - side || top > height - side) continue;
      const colour = this.packed[this.groups[i]] | (170 << 24);
      for (let row = top; row < top + side; row++) {
        for (let column = left; column < left + side; column++) pixels[row * width + column] = colour;
      }
    }
    this.dots.getContext("2d").putImageData(this.image, 0, 0);
    this.pen.drawImage(this.dots, 0, 0);
  }

  circle(i, radius, colour, how) {
    this.pen[`${how}Style`] = colour;
    this.pen.beginPath();
    this.pen.arc(...this.at(i), radius, 0, 2 * Math.PI);
    this.pen[how]();
  }

  useFont(size, weight) {
    const font = `${weight} ${size}px ${this.look.font}`;
    if (font !== this.font || this.pen.font.startsWith("10px")) this.pen.font = this.font = font;
  }

  spots(i, size, weight) {
    if (!this.widths[i]) {
      this.useFont(14, 400);
      this.widths[i] = this.pen.measureText(this.words[i]).width / 14 || 1;
    }
    const [x, y] = this.at(i);
    const width = this.widths[i] * size * (weight > 400 ? 1.1 : 1);
    const [across, down] = [width / 2 + size / 2, size * 0.85];
    const around = [[x, y - down], [x, y + down], [x + across, y], [x - across, y]];
    return around.map(([x, y]) => ({ i, x, y, width, size, weight }));
  }

  namesWithRoom() {
    const { focus, neighbours, doubted } = this.marks;
    const [columns, rows] = [this.width, this.height].map((side) => Math.ceil((side + 2 * MARGIN) / CELL) + 1);
    const taken = new Uint8Array(columns * rows);
    // The cells move with the map, so that the same names keep their room while it is dragged.
    const [startX, startY] = [this.view.x, this.view.y].map((at) => MARGIN + ((at * this.view.scale) % CELL));
    const column = (x) => clamp(Math.floor((x + startX) / CELL), 0, columns - 1);
    const row = (y) => clamp(Math.floor((y + startY) / CELL), 0, rows - 1);
    const air = this.near.length > 6000 ? 12 : this.near.length > 400 ? 5 : 0; // leaves the dots in view
    const shown = [];

    const reserve = (name) => {
      const [left, right] = [column(name.x - name.width / 2), column(name.x + name.width / 2)];
      for (let r = row(name.y - name.size / 2); r <= row(name.y + name.size / 2); r++) {
        for (let c = left; c <= right; c++) if (taken[r * columns + c]) return false;
      }
      const [across, down] = [name.width / 2 + 2 + air, name.size / 2 + air];
      for (let r = row(name.y - down); r <= row(name.y + down); r++) {
        taken.fill(1, r * columns + column(name.x - across), r * columns + column(name.x + across) + 1);
      }
      const isOutside = Math.abs(name.x - this.width / 2) > (this.width + name.width) / 2;
      if (!isOutside && name.y > 0 && name.y < this.height) shown.push(name);
      return true;
    };

    const marked = new Set(focus === null ? [] : [focus, ...neighbours, ...doubted]);
    for (const i of marked) this.spots(i, i === focus ? 20 : 15, 700).some(reserve);
    const { x, y, scale } = this.view;
    let tries = 2500; // each may measure a word, and by then a crowded picture is full
    for (const i of this.near) {
      const cell = row((this.y[i] - y) * scale + this.height / 2 - 12) * columns + column((this.x[i] - x) * scale + this.width / 2);
      if ((air && taken[cell]) || marked.has(i)) continue;
      this.spots(i, 14, 400).slice(0, air ? 1 : 4).some(reserve);
      if (--tries === 0) break;
    }
    return shown;
  }

  // Saving.

  save(blob, download) {
    const href = URL.createObjectURL(blob);
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }

  savePng() {
    this.canvas.toBlob((blob) => this.save(blob, "word-map.png"));
  }

  saveSvg() {
    const { width, height, look, marks } = this;
    const add = (parent, tag, attributes) => {
      const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
      for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
      parent?.append(node);
      return node;
    };
    const svg = add(null, "svg", { width, height, "font-family": look.font, "text-anchor": "middle" });
    const circle = (i, attributes) => {
      const [cx, cy] = this.at(i).map((value) => value.toFixed(1));
      add(svg, "circle", { cx, cy, ...attributes });
    };
    add(svg, "rect", { width, height, fill: look.paper });
    for (const i of this.near) circle(i, { r: this.radius, fill: this.colours[this.groups[i]] });
    for (const i of marks.neighbours) add(svg, "path", { d: `M${this.at(marks.focus)}L${this.at(i)}`, stroke: marks.line });
    for (const i of marks.doubted) circle(i, { r: 8, fill: "none", stroke: marks.ring, "stroke-width": 2 });
    if (marks.focus !== null) circle(marks.focus, { r: 7, fill: look.ink });
    for (const { i, x, y, size, weight } of this.shown) {
      const attributes = { x, y: y + size / 3, fill: look.ink, "font-size": size, "font-weight": weight };
      add(svg, "text", attributes).textContent = this.words[i];
    }
    this.save(new Blob([new XMLSerializer().serializeToString(svg)], { type: "image/svg+xml" }), "word-map.svg");
  }
}

export default function ({ data, parentElement, setTriggerValue }) {
  crowd ??= new Crowd();
  if ("words" in data) {
    crowd.setWords(data);
  } else {
    if (crowd.root.parentNode !== parentElement) parentElement.append(crowd.root);
    crowd.setMarks(data, (place) => setTriggerValue("picked", place));
  }
}
