// The camera. A view is the place in the middle of the canvas, and the pixels to a unit of the map.
const DEEPEST = 4000; // times the scale of the whole

function whole(map) {
  const [across, down] = map.extent;
  const scale = Math.min((map.width - 80) / (across || 1), (map.height - 40) / (down || 1));
  return { x: across / 2, y: down / 2, scale };
}

function limited(map, { x, y, scale }) {
  const least = whole(map).scale;
  const [across, down] = map.extent;
  return { x: clamp(x, 0, across), y: clamp(y, 0, down), scale: clamp(scale, least, least * DEEPEST) };
}

function moveTo(map, view) {
  map.flight = null;
  map.view = limited(map, view);
  redraw(map);
}

function zoomAt(map, left, top, factor) {
  const { x, y, scale } = map.view;
  const next = limited(map, { x, y, scale: scale * factor }).scale;
  const shift = 1 / scale - 1 / next;
  moveTo(map, { x: x + (left - map.width / 2) * shift, y: y + (top - map.height / 2) * shift, scale: next });
}

function flyTo(map, view) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return moveTo(map, view);
  map.flight = { from: map.view, to: limited(map, view), began: performance.now() };
  redraw(map);
}

function advanceFlight(map) {
  const { from, to, began } = map.flight;
  const far = Math.hypot(to.x - from.x, to.y - from.y) / map.width;
  const time = Math.min(1, (performance.now() - began) / (far ? 900 : 250));
  const along = time * time * (3 - 2 * time);
  const between = (start, end) => start + (end - start) * along;
  // Rise on the way, to show where the new word lies.
  const height = between(1 / from.scale, 1 / to.scale) + 4 * along * (1 - along) * far;
  map.view = time < 1 ? limited(map, { x: between(from.x, to.x), y: between(from.y, to.y), scale: 1 / height }) : to;
  if (time < 1) redraw(map);
  else map.flight = null;
}

function at(map, i) {
  const { x, y, scale } = map.view;
  return [(map.x[i] - x) * scale + map.width / 2, (map.y[i] - y) * scale + map.height / 2];
}
