// Finds each label a place where it covers no other and no symbol. One that has none is left out.

let textScale = 1; // the reader's text size, against the usual
const font = (size, bold = false) => `${bold ? 600 : 400} ${size * textScale}px Inter, system-ui, sans-serif`;
// Right, left, below, above, then the corners.
const SIDES = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
  [1, -1],
  [1, 1],
  [-1, -1],
  [-1, 1],
];
const CELL = 4; // pixels: the grain of the collision test
const LONGEST = 32; // characters

class Labels {
  placed = [];
  #widths = new Map();
  #seats = new WeakMap(); // each keeps its side while the map is panned

  begin(pen, camera) {
    textScale = parseFloat(getComputedStyle(document.documentElement).fontSize) / 16;
    Object.assign(this, { pen, camera, placed: [], columns: Math.ceil(camera.width / CELL) + 1 });
    this.taken = new Uint8Array(this.columns * (Math.ceil(camera.height / CELL) + 1));
  }

  forgetWidths() {
    this.#widths.clear();
  }

  // How far a pixel is from the nearest name, and whose it is.
  near([x, y], limit) {
    const away = ({ box }) => Math.hypot(clamp(x, box[0], box[2]) - x, clamp(y, box[1], box[3]) - y);
    const named = this.placed.filter(({ thing }) => thing);
    const label = nearest(named, away, limit);
    return label && { thing: label.thing, away: away(label) };
  }

  #rows([left, top, right, bottom]) {
    const [first, last] = [left, right].map((x) => Math.floor(clamp(x, 0, this.camera.width) / CELL));
    const [high, low] = [top, bottom].map((y) => Math.floor(clamp(y, 0, this.camera.height) / CELL));
    return { first, last, high, low };
  }

  block(box) {
    const { first, last, high, low } = this.#rows(box);
    for (let row = high; row <= low; row++)
      this.taken.fill(1, row * this.columns + first, row * this.columns + last + 1);
  }

  // A name that must be shown may lie over symbols, but never over another name.
  #isFree(box, overSymbols) {
    if (box[0] < 2 || box[1] < 2 || box[2] > this.camera.width - 2 || box[3] > this.camera.height - 2) return false;
    if (overSymbols)
      return !this.placed.some(({ box: b }) => box[0] < b[2] && b[0] < box[2] && box[1] < b[3] && b[1] < box[3]);
    const { first, last, high, low } = this.#rows(box);
    for (let row = high; row <= low; row++) {
      for (let column = first; column <= last; column++) if (this.taken[row * this.columns + column]) return false;
    }
    return true;
  }

  #width(text, face) {
    const key = face + text;
    if (!this.#widths.has(key)) {
      this.pen.font = face;
      this.#widths.set(key, this.pen.measureText(text).width);
    }
    return this.#widths.get(key);
  }

  // Beside a symbol of radius `clear` at `pixel`, or centred on one of `centres`. A `note` is a second, smaller line.
  add({
    thing,
    text,
    pixel,
    clear = 0,
    centres,
    size = 12,
    bold = false,
    shade = theme.text,
    note = "",
    noteShade = theme.muted,
    plate = false,
    leader = false,
    insist = false,
  }) {
    const lines = [
      [text, font(size, bold), shade, (size + 3) * textScale],
      [note, font(11), noteShade, 13 * textScale],
    ].filter(([words]) => words);
    for (const line of lines) line[0] = shortened(line[0]);
    const width = Math.max(...lines.map(([words, face]) => this.#width(words, face))) + 2;
    const height = lines.reduce((sum, line) => sum + line[3], 0);
    // In a field of stars, a name at a corner could be taken for a neighbour's.
    const sides = thing?.table === "systems" && !bold ? SIDES.slice(0, 4) : SIDES;
    const seats = centres
      ? centres.map((centre) => [centre, 0, 0])
      : (leader ? [0, 16, 34] : [0]).flatMap((far) => sides.map(([across, down]) => [pixel, across, down, far]));
    const kept = this.#seats.get(thing) ?? 0;
    const tries = [seats[kept]?.[3] ? 0 : kept, ...seats.keys()];
    for (const [turn, seat] of [...tries, ...(insist ? seats.keys() : [])].entries()) {
      if (!seats[seat]) continue;
      const [[x, y], across, down, far = 0] = seats[seat];
      const gap = (clear + CELL + 1 + far) * (across && down ? 0.8 : 1);
      const [left, top] = [x + across * (gap + width / 2) - width / 2, y + down * (gap + height / 2) - height / 2];
      const box = [left, top, left + width, top + height];
      if (!this.#isFree(box, turn >= tries.length)) continue;
      if (thing && !centres) this.#seats.set(thing, seat);
      this.block([left - 3, top, left + width + 3, top + height]);
      // A name that stands off from its symbol is tied to it by a line.
      const tie = far && [clear / Math.hypot(across, down), gap].map((away) => [x + across * away, y + down * away]);
      this.placed.push({ thing, text, lines, box, across, plate: plate || turn >= tries.length, tie });
      return true;
    }
    return false;
  }

  draw() {
    const { pen } = this;
    for (const { tie } of this.placed) if (tie) stroke(pen, polyline(tie), faint(theme.muted, 0.7));
    Object.assign(pen, {
      textBaseline: "middle",
      lineJoin: "round",
      lineWidth: 3.5,
      strokeStyle: faint(theme.space, 0.9),
    });
    pen.setLineDash([]);
    for (const { lines, box, across, plate } of this.placed) {
      pen.fillStyle = faint(theme.space, 0.85);
      if (plate) pen.fillRect(box[0] - 2, box[1], box[2] - box[0] + 4, box[3] - box[1]);
      const x = across > 0 ? box[0] : across < 0 ? box[2] : (box[0] + box[2]) / 2;
      let y = box[1];
      pen.textAlign = ["right", "center", "left"][across + 1];
      for (const [words, face, shade, height] of lines) {
        Object.assign(pen, { font: face, fillStyle: shade });
        pen.strokeText(words, x, y + height / 2 + 0.5);
        pen.fillText(words, x, y + height / 2 + 0.5);
        y += height;
      }
    }
  }
}

function shortened(text) {
  const letters = text.length > LONGEST ? [...text] : [];
  return letters.length > LONGEST ? letters.slice(0, LONGEST - 1).join("") + "…" : text;
}
