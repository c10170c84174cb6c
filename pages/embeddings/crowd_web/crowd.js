// Shows many thousands of words on a canvas, and reports a click. Python has placed them.
// crowd.py joins the files of this folder into one module.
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
    listen(this);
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
      in: ["+", () => flyTo(this, { ...this.view, scale: this.view.scale * 2.5 })],
      out: ["−", () => flyTo(this, { ...this.view, scale: this.view.scale / 2.5 })],
      whole: [marks.buttons.whole, () => flyTo(this, whole(this))],
      png: ["PNG", () => savePng(this)],
      svg: ["SVG", () => saveSvg(this)],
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
    const wasWhole = this.view && this.view.scale === whole(this).scale;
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
    this.view ??= whole(this);
    const { focus, fly, reach } = this.marks;
    // A word that was clicked is in sight already.
    if (fly && this.flown !== focus && this.clicked !== focus) {
      const scale = Math.min(this.width, this.height) / (2 * reach);
      flyTo(this, { x: this.x[focus], y: this.y[focus], scale });
    } else if (!fly && this.flown !== null) {
      flyTo(this, whole(this));
    }
    if (this.flown !== focus) this.clicked = null;
    this.flown = fly ? focus : null;
    redraw(this);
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
