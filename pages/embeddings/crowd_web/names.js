// Gives a name to each word that has room for one, in Python's order: the most frequent first.
const CELL = 4; // pixels: the grain at which names reserve their room

function useFont(map, size, weight) {
  const font = `${weight} ${size}px ${map.look.font}`;
  if (font !== map.font || map.pen.font.startsWith("10px")) map.pen.font = map.font = font;
}

function spots(map, i, size, weight) {
  if (!map.widths[i]) {
    useFont(map, 14, 400);
    map.widths[i] = map.pen.measureText(map.words[i]).width / 14 || 1;
  }
  const [x, y] = at(map, i);
  const width = map.widths[i] * size * (weight > 400 ? 1.1 : 1);
  const [across, down] = [width / 2 + size / 2, size * 0.85];
  const around = [[x, y - down], [x, y + down], [x + across, y], [x - across, y]];
  return around.map(([x, y]) => ({ i, x, y, width, size, weight }));
}

function namesWithRoom(map) {
  const { focus, neighbours, doubted } = map.marks;
  const [columns, rows] = [map.width, map.height].map((side) => Math.ceil((side + 2 * MARGIN) / CELL) + 1);
  const taken = new Uint8Array(columns * rows);
  // The cells move with the map, so that the same names keep their room while it is dragged.
  const [startX, startY] = [map.view.x, map.view.y].map((at) => MARGIN + ((at * map.view.scale) % CELL));
  const column = (x) => clamp(Math.floor((x + startX) / CELL), 0, columns - 1);
  const row = (y) => clamp(Math.floor((y + startY) / CELL), 0, rows - 1);
  const air = map.near.length > 6000 ? 12 : map.near.length > 400 ? 5 : 0; // leaves the dots in view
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
    const isOutside = Math.abs(name.x - map.width / 2) > (map.width + name.width) / 2;
    if (!isOutside && name.y > 0 && name.y < map.height) shown.push(name);
    return true;
  };

  const marked = new Set(focus === null ? [] : [focus, ...neighbours, ...doubted]);
  for (const i of marked) spots(map, i, i === focus ? 20 : 15, 700).some(reserve);
  const { x, y, scale } = map.view;
  let tries = 2500; // each may measure a word, and by then a crowded picture is full
  for (const i of map.near) {
    const cell = row((map.y[i] - y) * scale + map.height / 2 - 12) * columns + column((map.x[i] - x) * scale + map.width / 2);
    if ((air && taken[cell]) || marked.has(i)) continue;
    spots(map, i, 14, 400).slice(0, air ? 1 : 4).some(reserve);
    if (--tries === 0) break;
  }
  return shown;
}
