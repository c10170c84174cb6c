// One frame: the dots, the marks around the word in focus, and the names.
const MARGIN = 120; // names are laid out this far beyond the edges, so that dragging does not reshuffle them

function redraw(map) {
  map.frame ??= requestAnimationFrame(() => {
    map.frame = null;
    if (!map.ready || !map.view) return;
    if (map.flight) advanceFlight(map);
    draw(map);
  });
}

function draw(map) {
  const { pen, width, height } = map;
  const style = getComputedStyle(map.canvas);
  map.look = { ink: style.color, paper: style.backgroundColor, font: style.fontFamily };
  map.near = wordsInSight(map);
  map.radius = map.near.length > 6000 ? 1 : map.near.length > 1500 ? 2 : 3.5;
  pen.setTransform(map.sharpness, 0, 0, map.sharpness, 0, 0);
  pen.fillStyle = map.look.paper;
  pen.fillRect(0, 0, width, height);
  if (map.near.length > 1500) stampDots(map);
  else for (const i of map.near) circle(map, i, map.radius, map.colours[map.groups[i]], "fill");

  const { focus, neighbours, doubted, line, ring } = map.marks;
  pen.lineWidth = 1.5;
  pen.strokeStyle = line;
  for (const i of neighbours) {
    pen.beginPath();
    pen.moveTo(...at(map, focus));
    pen.lineTo(...at(map, i));
    pen.stroke();
  }
  pen.lineWidth = 2;
  for (const i of doubted) circle(map, i, 8, ring, "stroke");
  if (focus !== null) circle(map, focus, 7, map.look.ink, "fill");
  if (map.hovered >= 0) circle(map, map.hovered, 6, map.look.ink, "stroke");

  map.shown = namesWithRoom(map);
  const isNamed = map.hovered < 0 || map.shown.some(({ i }) => i === map.hovered);
  Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round", lineWidth: 3 });
  Object.assign(pen, { strokeStyle: map.look.paper, fillStyle: map.look.ink });
  for (const name of isNamed ? map.shown : [...map.shown, spots(map, map.hovered, 16, 700)[0]]) {
    useFont(map, name.size, name.weight);
    pen.strokeText(map.words[name.i], name.x, name.y);
    pen.fillText(map.words[name.i], name.x, name.y);
  }
  // What a screen reader, or a test, can know of the picture.
  map.canvas.textContent = map.shown.map(({ i }) => map.words[i]).join("\n");
}

function wordsInSight(map) {
  const { x, y, scale } = map.view;
  const [across, down] = [(map.width / 2 + MARGIN) / scale, (map.height / 2 + MARGIN) / scale];
  const near = [];
  for (let i = 0; i < map.x.length; i++) {
    if (Math.abs(map.x[i] - x) < across && Math.abs(map.y[i] - y) < down) near.push(i);
  }
  return near;
}

// With no GPU, writing pixels is many times faster than asking the canvas for each dot.
function stampDots(map) {
  const { width, height, view, near } = map;
  const pixels = new Uint32Array(map.image.data.buffer).fill(0);
  const side = 2 * map.radius - (map.radius > 1);
  for (let n = near.length - 1; n >= 0; n--) {
    const i = near[n];
    const left = Math.round((map.x[i] - view.x) * view.scale + (width - side) / 2);
    const top = Math.round((map.y[i] - view.y) * view.scale + (height - side) / 2);
    if (left < 0 || top < 0 || left > width - side || top > height - side) continue;
    const colour = map.packed[map.groups[i]] | (170 << 24);
    for (let row = top; row < top + side; row++) {
      for (let column = left; column < left + side; column++) pixels[row * width + column] = colour;
    }
  }
  map.dots.getContext("2d").putImageData(map.image, 0, 0);
  map.pen.drawImage(map.dots, 0, 0);
}

function circle(map, i, radius, colour, how) {
  map.pen[`${how}Style`] = colour;
  map.pen.beginPath();
  map.pen.arc(...at(map, i), radius, 0, 2 * Math.PI);
  map.pen[how]();
}
