// The maps: the galaxy, a system's nav map, its orbits and a planet's moons. Each has world coordinates of its own.

const TAU = 2 * Math.PI;
const HEX_COLUMN = Math.sqrt(3) / 2;

class Sheet {
  static #made = new Map();

  // One object for each map, which keeps its camera.
  static of(view = "galaxy", system = undefined, around = undefined) {
    const key = [view, system, around].filter((part) => part !== undefined).join("-");
    if (!Sheet.#made.has(key)) Sheet.#made.set(key, Object.assign(new Sheet(), { key, view, system, around }));
    return Sheet.#made.get(key);
  }

  // Drops what each map has gathered from the campaign, after that has changed.
  static forget() {
    for (const sheet of Sheet.#made.values()) sheet._markers = sheet._areas = sheet._tracks = sheet._box = undefined;
  }

  static under({ view, system, around }) {
    return Sheet.of(view, system, around);
  }

  // A system's maps that have something on them, the one that governs travel first.
  static inside(system) {
    const views = system.orbital ? ["orbits", "nav"] : ["nav", "orbits"];
    const shown = (sheet) => sheet.areas.length || sheet.markers.some(({ thing }) => !["star", "pin"].includes(thing.kind));
    const sheets = views.map((view) => Sheet.of(view, system.key));
    const filled = sheets.filter(shown);
    return filled.length || !system.inside.length ? filled : sheets.slice(0, 1);
  }

  // The map that shows a thing best.
  static showing(thing) {
    const system = systemOf(thing);
    if (!system || thing === system) return Sheet.of();
    const around = thing.at?.moonOrbit?.[1] ? thing.at.around : thing.around;
    const sheets = [
      ...(around === undefined ? [] : [Sheet.of("orbits", system.key, around)]),
      ...Sheet.inside(system),
    ];
    return sheets.find((sheet) => sheet.boxOf(thing)) ?? Sheet.of();
  }

  get galactic() {
    return this.view === "galaxy";
  }
  // The system's other map is the one that measures trips, so a scale on this one would mislead.
  get sketched() {
    const system = keyed.get(this.system);
    return Boolean(system?.sketched) && !this.around && (this.view === "orbits") !== Boolean(system.orbital);
  }
  get unit() {
    return { galaxy: "pc", nav: "squares" }[this.view] ?? (this.around === undefined ? "AU" : "km");
  }

  // Orbits are logarithmic beyond a knee, as in the program.
  get #knee() {
    return this.around === undefined ? campaign.orbits.knee_au : campaign.orbits.knee_km;
  }
  drawnRadius(radius) {
    return campaign.orbits.spread * Math.log1p(radius / this.#knee);
  }
  trueRadius(drawn) {
    return this.#knee * Math.expm1(Math.min(drawn / campaign.orbits.spread, 30));
  }

  orbitPoint([degrees, radius]) {
    const [drawn, angle] = [this.drawnRadius(radius), (degrees * TAU) / 360];
    return [drawn * Math.cos(angle), -drawn * Math.sin(angle)];
  }

  // Where a location is on this map, if it is. In orbit it is drawn along its lane from where the rules count it.
  position(at, drawn = true) {
    if (this.galactic) return at.point ?? [keyed.get(at.system).x, keyed.get(at.system).y];
    if (at.system !== this.system) return undefined;
    if (this.view === "nav") return at.square;
    const orbit = this.around === undefined ? at.orbit : at.around === this.around && at.moonOrbit;
    return orbit ? this.orbitPoint([(drawn ? orbit[2] : undefined) ?? orbit[0], orbit[1]]) : undefined;
  }

  get markers() {
    const inside = this.galactic ? [] : keyed.get(this.system).inside.filter((thing) => thing.at);
    const placed = (things) =>
      things.map((thing) => ({ thing, point: this.position(thing.at, false) })).filter((one) => one.point);
    return [...(this._markers ??= placed([...inside, ...ships])), ...placed(pins)];
  }

  get areas() {
    const things = this.galactic ? regions : keyed.get(this.system).inside.filter((thing) => !thing.at);
    return (this._areas ??= things
      .map((thing) => ({ thing, shape: this.#outline(thing) }))
      .filter(({ shape }) => shape));
  }

  #outline({ shape, band, around }) {
    if (this.view !== "orbits") return shape;
    if (!band?.[1] || around !== this.around) return undefined;
    return { centre: [0, 0], inner: this.drawnRadius(band[0]), outer: this.drawnRadius(band[1]) };
  }

  get tracks() {
    const here = ({ track }) => track && Sheet.under(track) === this;
    return (this._tracks ??= campaign.log
      .filter(here)
      .map((entry) => ({ entry, points: this.line(entry.track.points) })));
  }

  line(points) {
    if (this.view !== "orbits") return points;
    const curve = ([from, to]) => Array.from({ length: 48 }, (_, step) => mixed(from, to, (step + 1) / 48));
    return [points[0], ...pairs(points).flatMap(curve)].map((orbit) => this.orbitPoint(orbit));
  }

  boxOf(thing) {
    if (thing.table === "lanes")
      return this.galactic ? boxAround([thing.a, thing.b].map(({ x, y }) => [x, y])) : undefined;
    if (thing.at) return this.position(thing.at) && boxAround([this.position(thing.at)]);
    if (this.fills(thing)) return this.box;
    const shapes = this.areas.filter((area) => area.thing === thing || keyed.get(area.thing.faction) === thing);
    return shapes.length ? boxAround(shapes.flatMap(({ shape }) => cornersOf(shape))) : undefined;
  }

  // Terrain with no outline of its own lies over the whole system.
  fills(thing) {
    return thing?.table === "terrain" && thing.system === this.system && !thing.shape && !thing.band;
  }

  get box() {
    return (this._box ??= this.#framing());
  }

  #framing() {
    if (this.view === "nav") return [-0.5, -0.5, 99.5, 99.5];
    const markers = this.markers.map(({ point }) => point);
    if (this.galactic) {
      const points = [...systems.map(({ x, y }) => [x, y]), ...markers];
      if (systems.length < 2) points.push(...regions.flatMap(({ shape }) => cornersOf(shape)));
      const [left, top, right, bottom] = boxAround(points.length ? points : [[0, 0]]);
      const pad = Math.max(right - left, bottom - top) * 0.05 || 15;
      return [left - pad, top - pad, right + pad, bottom + pad];
    }
    const radii = [...markers.map((point) => Math.hypot(...point)), ...this.areas.map(({ shape }) => shape.outer)];
    const reach = 1.06 * (radii.reduce((a, b) => Math.max(a, b), 0) || 40);
    return [-reach, -reach, reach, reach];
  }

  // Such as K-9, 27x27 or Q3 1.009 AU.
  describe([x, y]) {
    if (this.galactic) return cellName(x, y) || `${number(x, 1)}; ${number(y, 1)} pc`;
    if (this.view === "nav") return [x, y].map((axis) => twoDigits(clamp(Math.round(axis), 0, 99))).join("x");
    const quadrant = Math.floor(((Math.atan2(-y, x) + TAU) % TAU) / (TAU / 4)) + 1;
    return this.sketched ? `Q${quadrant}` : `Q${quadrant} ${this.length(this.trueRadius(Math.hypot(x, y)))}`;
  }

  // In a straight line. What a trip counts for is for the rules to say, and the page has none.
  distance(from, to) {
    const [a, b] = [from, to].map(([x, y]) => {
      const drawn = Math.hypot(x, y);
      const stretch = this.view === "orbits" && drawn ? this.trueRadius(drawn) / drawn : 1;
      return [x * stretch, y * stretch];
    });
    return Math.hypot(a[0] - b[0], a[1] - b[1]);
  }

  length(amount) {
    return `${number(amount, { km: 0, AU: 3, squares: 1 }[this.unit] ?? 2)} ${this.unit}`;
  }
}

const pairs = (items) => items.slice(1).map((item, index) => [items[index], item]);
const mixed = (from, to, share) => from.map((axis, index) => axis + (to[index] - axis) * share);
const twoDigits = (whole) => String(whole).padStart(2, "0");

function boxAround(points) {
  const box = [Infinity, Infinity, -Infinity, -Infinity];
  for (const point of points) {
    for (const axis of [0, 1]) {
      box[axis] = Math.min(box[axis], point[axis]);
      box[axis + 2] = Math.max(box[axis + 2], point[axis]);
    }
  }
  return box;
}

function cornersOf({ corners, centre, radius, outer }) {
  return corners ?? [-1, 1].map((way) => centre.map((axis) => axis + way * (radius ?? outer)));
}

function columnLetters(column) {
  if (column < 1) return "−" + columnLetters(1 - column);
  return (
    (column > 26 ? columnLetters(Math.floor((column - 1) / 26)) : "") + String.fromCharCode(65 + ((column - 1) % 26))
  );
}

// In hexes from the centre of 0101. Even columns sit half a hex lower.
const hexCentre = (column, row) => [(column - 1) * HEX_COLUMN, row - 1 + (column % 2 ? 0 : 0.5)];

function cellOf(worldX, worldY) {
  const { kind, size, origin } = campaign.grid;
  const [x, y] = [(worldX - origin[0]) / size, (worldY - origin[1]) / size];
  if (kind === "square") return [Math.floor(x + 1e-9) + 1, Math.floor(y + 1e-9) + 1];
  const [column, row] = [Math.floor(x / HEX_COLUMN) + 1, Math.floor(y) + 1];
  const away = (cell) => Math.hypot(hexCentre(...cell)[0] - x, hexCentre(...cell)[1] - y);
  const near = [0, 1].flatMap((across) => [-1, 0, 1].map((below) => [column + across, row + below]));
  return near.sort((a, b) => away(a) - away(b))[0];
}

function cellName(x, y) {
  if (campaign.grid.kind === "none") return "";
  const [column, row] = cellOf(x, y);
  return campaign.grid.kind === "square" ? `${columnLetters(column)}-${row}` : twoDigits(column) + twoDigits(row);
}

class Camera {
  x = 0;
  y = 0;
  scale = 1;
  width = 1;
  height = 1;

  pixel([x, y]) {
    return [(x - this.x) * this.scale + this.width / 2, (y - this.y) * this.scale + this.height / 2];
  }
  world([x, y]) {
    return [(x - this.width / 2) / this.scale + this.x, (y - this.height / 2) / this.scale + this.y];
  }
  sees([x, y], margin = 0) {
    return x >= -margin && y >= -margin && x <= this.width + margin && y <= this.height + margin;
  }

  scaleFor([left, top, right, bottom], width = this.width, height = this.height) {
    const [across, down] = [width - (width < 500 ? 44 : 170), height - (height < 500 ? 44 : 70)];
    return Math.min(Math.max(across, 40) / (right - left), Math.max(down, 40) / (bottom - top));
  }
}
