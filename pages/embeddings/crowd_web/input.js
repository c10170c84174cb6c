// Dragging, pinching, the wheel, the keys and clicks.

function listen(map) {
  const on = (type, listener) =>
    map.canvas.addEventListener(type, (event) => map.ready && listener(event), { passive: false });
  on("pointerdown", (event) => {
    map.canvas.setPointerCapture(event.pointerId);
    map.travelled = map.pointers.size ? Infinity : 0;
    map.pointers.set(event.pointerId, [event.offsetX, event.offsetY]);
  });
  on("pointermove", (event) => {
    if (map.pointers.has(event.pointerId)) drag(map, event);
    else hover(map, wordAt(map, event.offsetX, event.offsetY));
  });
  on("pointerup", (event) => {
    const isClick = map.pointers.delete(event.pointerId) && map.travelled < 5;
    if (isClick) pick(map, wordAt(map, event.offsetX, event.offsetY));
  });
  on("pointercancel", (event) => map.pointers.delete(event.pointerId));
  on("pointerleave", () => hover(map, -1));
  on("wheel", (event) => {
    event.preventDefault();
    const turned = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 4 : 1);
    zoomAt(map, event.offsetX, event.offsetY, 2 ** clamp(-turned / 250, -1, 1));
  });
  on("keydown", (event) => {
    const { x, y, scale } = map.view;
    const step = 60 / scale;
    const view = {
      ArrowLeft: { x: x - step }, ArrowRight: { x: x + step }, ArrowUp: { y: y - step }, ArrowDown: { y: y + step },
      "+": { scale: scale * 1.5 }, "=": { scale: scale * 1.5 }, "-": { scale: scale / 1.5 }, 0: whole(map),
    }[event.key];
    if (event.key === "Enter") pick(map, wordAt(map, map.width / 2, map.height / 2, Infinity));
    if (!view || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    moveTo(map, { ...map.view, ...view });
  });
}

function drag(map, { pointerId, offsetX, offsetY }) {
  const [left, top] = map.pointers.get(pointerId);
  map.pointers.set(pointerId, [offsetX, offsetY]);
  map.travelled += Math.hypot(offsetX - left, offsetY - top);
  const other = [...map.pointers].find(([id]) => id !== pointerId)?.[1];
  if (other) {
    const apart = (x, y) => Math.hypot(x - other[0], y - other[1]) || 1;
    zoomAt(map, ...other, apart(offsetX, offsetY) / apart(left, top));
  } else {
    const { x, y, scale } = map.view;
    moveTo(map, { x: x - (offsetX - left) / scale, y: y - (offsetY - top) / scale, scale });
  }
}

function hover(map, i) {
  if (i === map.hovered) return;
  map.hovered = i;
  map.canvas.style.cursor = i < 0 ? "" : "pointer";
  redraw(map);
}

function pick(map, i) {
  if (i < 0) return;
  map.clicked = i;
  map.report(i);
}

function wordAt(map, left, top, reach = 14) {
  const isOn = (name) => Math.abs(left - name.x) < name.width / 2 && Math.abs(top - name.y) < name.size / 2;
  const named = map.shown.find(isOn);
  if (named) return named.i;
  let best = -1;
  for (const i of map.near) {
    const [x, y] = at(map, i);
    const distance = Math.hypot(x - left, y - top);
    if (distance < reach) [best, reach] = [i, distance];
  }
  return best;
}
