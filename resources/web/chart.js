// The map on the canvas: one sheet through a camera, and what a tap on it means.

class Chart {
  sheet = Sheet.of();
  camera = new Camera();
  labels = new Labels();
  selected = undefined; // a thing, or a log entry
  cursor = undefined;
  ruler = undefined; // its points, while it is out
  #frame = { spots: [], outlines: [], lanes: [], shown: [] };
  #due = false;

  constructor(canvas, covers) {
    Object.assign(this, { canvas, covers, pen: canvas.getContext("2d", { alpha: false }) });
    new ResizeObserver(() => this.draw()).observe(canvas);
  }

  // Until the reader moves a sheet's camera, it frames the whole sheet at any size.
  #aim() {
    const { camera, sheet, canvas } = this;
    Object.assign(camera, { width: canvas.clientWidth || 1, height: canvas.clientHeight || 1 });
    const [left, top, right, bottom] = sheet.box;
    Object.assign(camera, sheet.aim ?? { x: (left + right) / 2, y: (top + bottom) / 2, scale: camera.scaleFor(sheet.box) });
  }

  show(sheet) {
    if (sheet !== this.sheet && this.ruler) this.ruler = [];
    this.sheet = sheet;
    this.refresh();
  }

  look(x, y, scale) {
    const [left, top, right, bottom] = this.sheet.box;
    const slack = Math.max(right - left, bottom - top);
    this.sheet.aim = { x: clamp(x, left - slack, right + slack), y: clamp(y, top - slack, bottom + slack), scale: this.#limited(scale) };
    this.refresh();
  }

  #limited(scale) {
    const whole = this.camera.scaleFor(this.sheet.box);
    return clamp(scale, whole / 3, whole * (this.sheet.galactic ? 10000 : 40));
  }

  fit() {
    this.sheet.aim = undefined;
    this.refresh();
  }

  pan(right, down) {
    const { x, y, scale } = this.camera;
    this.look(x - right / scale, y - down / scale, scale);
  }

  zoom(factor, pixel = [this.camera.width / 2, this.camera.height / 2]) {
    const [[x, y], scale] = [this.camera.world(pixel), this.#limited(this.camera.scale * factor)];
    this.look(x - (pixel[0] - this.camera.width / 2) / scale, y - (pixel[1] - this.camera.height / 2) / scale, scale);
  }

  // Bring a box into view, from near enough to read the names round it.
  focus(box) {
    this.#aim();
    const [x, y] = mixed(box.slice(0, 2), box.slice(2), 0.5);
    if (!this.sheet.galactic) return this.sheet.aim && this.look(x, y, Math.min(this.camera.scale, this.camera.scaleFor(box)));
    const away = Float64Array.from(systems, (system) => Math.hypot(system.x - x, system.y - y)).sort();
    const reach = away[Math.min(away.length - 1, Math.round((this.camera.width * this.camera.height) / 40000) + 3)] || 10;
    const near = Math.max(this.camera.scale, this.camera.scaleFor([-reach, -reach, reach, reach]));
    this.look(x, y, Math.min(near, this.camera.scaleFor(box) * 0.8));
  }

  refresh() {
    this.#aim();
    if (this.#due) return;
    this.#due = true;
    requestAnimationFrame(() => this.draw());
  }

  draw() {
    this.#due = false;
    this.#aim();
    const { canvas, pen, camera, sheet, labels, selected, cursor } = this;
    const [width, height] = [camera.width, camera.height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.fillStyle = theme.space;
    pen.fillRect(0, 0, camera.width + 1, camera.height + 1);
    labels.begin(pen, camera);
    const origin = canvas.getBoundingClientRect();
    for (const { left, top, right, bottom } of this.covers.map((cover) => cover.getBoundingClientRect())) {
      if (right > left && top < origin.bottom) labels.block([left - origin.left, top - origin.top, right - origin.left, bottom - origin.top]);
    }
    // `later` holds the labels that give way to all others.
    const shown = sheet.galactic ? systemsInView(camera) : [];
    const frame = (this.#frame = { pen, camera, sheet, labels, selected, cursor, shown, spots: [], outlines: [], lanes: [], later: [] });
    drawBackdrops(frame);
    drawGrid(frame);
    for (const area of sheet.areas) drawArea(frame, area);
    const areaNames = frame.later.length;
    if (sheet.galactic) drawLanes(frame, shown.length);
    drawTracks(frame);
    const radius = drawSystems(frame, shown);
    const markers = drawMarkers(frame, radius);
    drawScale(frame);
    if (this.ruler) drawRuler(frame, this.ruler);
    if (selected?.table === "systems" && sheet.galactic) {
      const label = systemLabel(selected, camera, radius, true);
      drawBrackets(frame, label.pixel, label.clear);
      labels.add(label);
    }
    nameEdges(frame);
    for (const label of markers) labels.add(label);
    // Among a crowd of stars, the names of regions are what a reader steers by.
    if (radius <= 3) for (const label of frame.later.splice(0, areaNames)) labels.add(label);
    nameSystems(frame, shown, radius);
    for (const label of frame.later) labels.add(label);
    labels.draw();
  }

  // What is at a pixel, give or take `slack`. Without `areas`, only what stands at a point.
  pick(pixel, slack, areas = true) {
    const { spots, lanes, outlines, shown } = this.#frame;
    const [x, y] = pixel;
    const specks = shown.length > MOST_SYMBOLS ? shown.map((thing) => ({ thing, pixel: this.camera.pixel([thing.x, thing.y]), radius: 0 })) : [];
    const spot = nearest([...spots, ...specks], (one) => Math.hypot(one.pixel[0] - x, one.pixel[1] - y) - one.radius, slack);
    if (spot || !areas) return spot?.thing;
    const label = this.labels.placed.find(({ thing, box }) => thing && x >= box[0] && x <= box[2] && y >= box[1] && y <= box[3]);
    const lane = nearest(lanes, (one) => distanceToLine(pixel, ...endsOf(one, this.camera)), slack * 0.6);
    return label?.thing ?? lane ?? nearest(outlines.filter(({ path }) => covers(this.pen, path, pixel)), ({ size }) => size, Infinity)?.thing;
  }
}

function nearest(items, distance, limit) {
  let best;
  for (const item of items) if (distance(item) <= limit) [best, limit] = [item, distance(item)];
  return best;
}

function distanceToLine([x, y], from, to) {
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  const [nearX, nearY] = mixed(from, to, clamp(((x - from[0]) * across + (y - from[1]) * down) / (across ** 2 + down ** 2 || 1), 0, 1));
  return Math.hypot(nearX - x, nearY - y);
}

function drawTracks({ pen, camera, sheet, selected }) {
  const [flown, chosen, heads, view] = [new Path2D(), new Path2D(), new Path2D(), [-5, -5, camera.width + 5, camera.height + 5]];
  for (const { entry, points } of sheet.tracks) {
    const pixels = points.map((point) => camera.pixel(point));
    const [left, top, right, bottom] = boxAround(pixels);
    const legs = pairs(pixels);
    const parts = Math.max(right - left, bottom - top) < 4000 ? [pixels] : legs.map((leg) => clipped(...leg, view) ?? []);
    for (const part of parts) polyline(part, false, entry === selected ? chosen : flown);
    const leg = legs[legs.length >> 1];
    if (leg && Math.max(right - left, bottom - top) > 40) polyline(arrowhead(...leg, mixed(...leg, 0.6)), false, heads);
  }
  stroke(pen, flown, faint(theme.accent, 0.75), 2, [2, 4]);
  stroke(pen, chosen, faint(theme.accent, 0.2), 8);
  stroke(pen, chosen, theme.accent, 2.4);
  stroke(pen, heads, theme.accent, 1.8);
}

// Places, ships and pins; those that share a position stand aside from it. Returns their labels, the first to place first.
function drawMarkers(frame, systemRadius) {
  const { pen, camera, sheet, labels, spots, selected } = frame;
  const kinds = Object.keys(RADII);
  const rank = ({ thing }) => (thing.table === "places" ? (thing.satellite ? 10 : 0) + kinds.indexOf(thing.kind) : thing.ours ? 20 : 21);
  const growth = sheet.view === "nav" ? clamp(camera.scale / 14, 1, 1.7) * clamp(camera.scale / 4.2, 0.8, 1) : 1;
  const bodies = sheet.markers.filter(({ thing }) => thing.table === "places").map(({ point }) => point).slice(0, 300);
  const [crowds, named] = [new Map(), []];
  for (const { thing, point } of [...sheet.markers].sort((a, b) => rank(a) - rank(b))) {
    let pixel = camera.pixel(point);
    if (!camera.sees(pixel, 60)) continue;
    const key = String(point);
    if (!crowds.has(key)) crowds.set(key, { host: sheet.galactic && !thing.at.point ? systemRadius : 0, places: 0, ships: 0 });
    const crowd = crowds.get(key);
    let [radius, aside] = [thing.ours ? 9 : 7, false];
    if (thing.table === "pins") {
      pixel = [pixel[0], pixel[1] - 15];
    } else if (thing.table === "ships") {
      if (crowd.host) pixel = toward(pixel, [115, 60, 170][crowd.ships % 3], crowd.host + 15 + 19 * Math.floor(crowd.ships++ / 3));
      crowd.host ||= radius;
    } else if (crowd.host) {
      pixel = toward(pixel, -50 - 45 * (crowd.places % 4), crowd.host + (9 + 11 * Math.floor(crowd.places++ / 4)) * growth);
      [radius, aside] = [4.2 * growth, true];
    } else {
      // Neighbours shrink rather than cover each other.
      const gaps = bodies.map((other) => Math.hypot(other[0] - point[0], other[1] - point[1]) * camera.scale || Infinity);
      const full = thing.index === sheet.around ? 18 : RADII[thing.kind] * growth;
      radius = crowd.host = Math.min(full, Math.max(Math.min(...gaps) * 0.48, 3.5));
    }
    pen.save();
    pen.translate(...pixel);
    drawGlyph(pen, thing, radius);
    pen.restore();
    const clear = radius + (thing === selected ? 7 : secrecyOf(thing) ? 6 : 1);
    if (thing === selected) drawBrackets(frame, pixel, clear);
    spots.push({ thing, pixel, radius });
    labels.block([pixel[0] - clear, pixel[1] - clear, pixel[0] + clear, pixel[1] + clear]);
    const quiet = aside || isContact(thing);
    const shade = secrecyOf(thing) ? theme.secret : quiet ? theme.muted : thing.table === "places" ? theme.text : shadeOf(thing);
    const note = thing.table === "places" && !quiet && camera.width > 700 && (sheet.view === "nav" || point.some(Boolean)) ? sheet.describe(point) : "";
    const urgency = thing === selected ? 0 : thing.ours ? 1 : quiet ? 3 : 2;
    named.push({ thing, text: titleOf(thing), pixel, clear, shade, size: quiet ? 11 : 13, bold: urgency < 2, note, urgency });
  }
  return named.sort((a, b) => a.urgency - b.urgency);
}

function drawBrackets({ pen, labels }, [x, y], reach) {
  const path = new Path2D();
  for (const [across, down] of SIDES.slice(4)) {
    const corner = [x + across * reach, y + down * reach];
    polyline([[corner[0] - across * 5, corner[1]], corner, [corner[0], corner[1] - down * 5]], false, path);
  }
  stroke(pen, path, theme.accent, 1.6);
  labels.block([x - reach, y - reach, x + reach, y + reach]);
}

function drawRuler({ pen, camera, sheet, labels }, points) {
  for (const [from, to] of pairs(points)) {
    const ends = clipped(camera.pixel(from), camera.pixel(to), [0, 0, camera.width, camera.height]);
    if (!ends) continue;
    stroke(pen, polyline(ends), theme.warning, 1.8, [7, 4]);
    const text = sheet.length(sheet.distance(from, to));
    labels.add({ text, pixel: mixed(...ends, 0.5), clear: 2, bold: true, shade: theme.warning });
  }
  for (const point of points) stroke(pen, circle(5, camera.pixel(point)), theme.warning, 1.8);
}
