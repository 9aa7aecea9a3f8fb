// The map on the canvas: one sheet through a camera, and what a tap on it means.

const CROWDED = 150; // systems in view
const spare = document.createElement("canvas");

class Chart {
  sheet = Sheet.of();
  camera = new Camera();
  labels = new Labels();
  selected = undefined; // a thing, or a log entry
  ruler = undefined; // its points, while it is out
  trip = undefined; // the ways to what is selected, and which is shown
  range = undefined; // how far the fuel goes, while that is shaded
  aiming = false; // by keyboard, at the middle
  #frame = { spots: [], outlines: [], lanes: [], shown: [] };
  #due = ""; // what the next frame must do: "draw", "slide" or nothing
  #drawn; // the last full frame: when, through which camera and, once it has been slid, its picture
  #settling;

  constructor(canvas, cover) {
    Object.assign(this, { canvas, cover, pen: canvas.getContext("2d", { alpha: false }) });
    new ResizeObserver(() => this.draw()).observe(canvas);
  }

  // Until the reader moves a sheet's camera, it frames the whole sheet at any size.
  #aim() {
    const { camera, sheet, canvas } = this;
    Object.assign(camera, { width: canvas.clientWidth || 1, height: canvas.clientHeight || 1 });
    const [left, top, right, bottom] = sheet.box;
    Object.assign(
      camera,
      sheet.aim ?? { x: (left + right) / 2, y: (top + bottom) / 2, scale: camera.scaleFor(sheet.box) },
    );
  }

  // The width and height that the panel leaves in view.
  get room() {
    const { canvas, cover } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    if (cover.hidden || (!cover.offsetLeft && cover.offsetTop < 60)) return [width, height];
    return cover.offsetLeft ? [cover.offsetLeft, height] : [width, cover.offsetTop];
  }

  get middle() {
    return this.room.map((side) => side / 2);
  }

  get seats() {
    return this.#frame.seats ?? [];
  }

  show(sheet) {
    if (sheet !== this.sheet && this.ruler) this.ruler = [];
    if (sheet !== this.sheet) this.moved?.();
    this.sheet = sheet;
    this.refresh();
  }

  look(x, y, scale) {
    const [left, top, right, bottom] = this.sheet.box;
    const slack = Math.max(right - left, bottom - top);
    this.sheet.aim = {
      x: clamp(x, left - slack, right + slack),
      y: clamp(y, top - slack, bottom + slack),
      scale: this.#limited(scale),
    };
    this.moved?.();
    this.refresh("slide");
  }

  #limited(scale) {
    const whole = this.camera.scaleFor(this.sheet.box);
    return clamp(scale, whole / 3, whole * (this.sheet.galactic ? 10000 : 40));
  }

  // With this point of the map at that pixel.
  hold([x, y], pixel, scale = this.camera.scale) {
    const held = this.#limited(scale);
    this.look(x - (pixel[0] - this.camera.width / 2) / held, y - (pixel[1] - this.camera.height / 2) / held, held);
  }

  fit() {
    if (!this.cover.hidden) return this.frame(this.sheet.box);
    this.sheet.aim = undefined;
    this.moved?.();
    this.refresh();
  }

  pan(right, down) {
    const { x, y, scale } = this.camera;
    this.look(x - right / scale, y - down / scale, scale);
  }

  zoom(factor, pixel = this.middle) {
    this.hold(this.camera.world(pixel), pixel, this.camera.scale * factor);
  }

  // Put a box in the middle of the room, from no nearer than `most`.
  frame(box, most = Infinity) {
    this.#aim();
    const scale = Math.min(most, this.camera.scaleFor(box, ...this.room) * (box === this.sheet.box ? 1 : 0.8));
    this.hold(mixed(box.slice(0, 2), box.slice(2), 0.5), this.middle, scale);
    this.refresh();
  }

  // Bring a box into view, from near enough to read the names round it.
  focus(box) {
    this.#aim();
    if (!this.sheet.galactic) return this.frame(box, this.camera.scale);
    const [x, y] = mixed(box.slice(0, 2), box.slice(2), 0.5);
    const away = Float64Array.from(systems, (system) => Math.hypot(system.x - x, system.y - y)).sort();
    const reach =
      away[Math.min(away.length - 1, Math.round((this.camera.width * this.camera.height) / 40000) + 3)] || 10;
    this.frame(box, Math.max(this.camera.scale, this.camera.scaleFor([-reach, -reach, reach, reach])));
  }

  // Pan no more than it takes to bring a box out from under the panel. Returns whether it fits.
  uncover(box) {
    const [low, high] = [this.camera.pixel(box.slice(0, 2)), this.camera.pixel(box.slice(2))];
    const limits = this.room.map((side, axis) => [16 - low[axis], side - 28 - high[axis]]);
    if (limits.some(([least, most]) => least > most)) return false;
    const shift = limits.map(([least, most]) => clamp(0, least, most));
    if (shift.some(Boolean)) this.pan(...shift);
    return true;
  }

  refresh(need = "draw") {
    this.#aim();
    if (!this.#due) requestAnimationFrame(() => (this.#due === "slide" && this.#slide()) || this.draw());
    if (this.#due !== "draw") this.#due = need;
  }

  // While a crowded map is moving, most frames only slide the last picture of it. Returns whether that would do.
  #slide() {
    const { camera, pen, canvas } = this;
    const drawn = this.#drawn;
    if (this.#frame.shown.length < CROWDED || performance.now() - drawn.time > 300) return false;
    if (!drawn.picture) {
      drawn.picture = Object.assign(spare, { width: canvas.width, height: canvas.height });
      spare.getContext("2d").drawImage(canvas, 0, 0);
    }
    const growth = camera.scale / drawn.camera.scale;
    pen.fillStyle = theme.space;
    pen.fillRect(0, 0, camera.width + 1, camera.height + 1);
    pen.drawImage(
      drawn.picture,
      ...camera.pixel(drawn.camera.world([0, 0])),
      camera.width * growth,
      camera.height * growth,
    );
    this.#due = "";
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.refresh(), 90);
    return true;
  }

  draw() {
    this.#due = "";
    clearTimeout(this.#settling);
    this.#aim();
    const { canvas, pen, camera, sheet, labels, selected } = this;
    const [width, height] = [camera.width, camera.height].map((side) => Math.round(side * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.fillStyle = theme.space;
    pen.fillRect(0, 0, camera.width + 1, camera.height + 1);
    labels.begin(pen, camera);
    // `later` holds the labels that give way to all others.
    const shown = sheet.galactic ? systemsInView(camera) : [];
    const frame = (this.#frame = {
      pen,
      camera,
      sheet,
      labels,
      selected,
      shown,
      spots: [],
      outlines: [],
      lanes: [],
      later: [],
    });
    const radius = starRadius(roomFor(camera, shown));
    frame.seats = seatsOn(frame);
    drawBackdrops(frame);
    drawGrid(frame);
    for (const area of sheet.areas) drawArea(frame, area);
    const areaNames = frame.later.length;
    if (sheet.fills(selected)) drawWhole(frame, selected);
    if (this.range) drawRange(frame, this.range);
    if (sheet.galactic) drawLanes(frame, shown.length);
    drawTracks(frame);
    drawShownRoutes(frame);
    if (this.trip) drawTrip(frame, this.trip);
    drawSystems(frame, shown, radius);
    const markers = drawMarkers(frame);
    const marks = this.trip ? drawMarks(frame, this.trip.way) : [];
    drawNews(frame);
    drawScale(frame);
    if (this.aiming) drawCrosshair(frame, this.middle);
    if (this.ruler) drawRuler(frame, this.ruler);
    // What is selected and where the ship is are always named.
    const home = systemOf(shipInView() ?? {});
    frame.named = shown.filter((system) => system === selected || system === home);
    for (const system of frame.named.sort((a, b) => (b === selected) - (a === selected))) {
      const label = systemLabel(system, camera, radius, system === selected);
      if (system === selected) drawBrackets(frame, label.pixel, label.clear);
      labels.add({ ...label, bold: true, leader: true, insist: true });
    }
    nameEdges(frame);
    const waiting = sheet.galactic ? markers.filter(({ urgency }) => urgency > 1) : [];
    for (const label of markers) if (!waiting.includes(label)) labels.add(label);
    const routeNames = frame.routeNames ?? [];
    for (const label of routeNames.splice(0, 6)) labels.add({ ...label, insist: shown.length > 30 });
    // Among a crowd of stars, the names of regions are what a reader steers by.
    if (shown.length > CROWDED) for (const label of frame.later.splice(0, areaNames)) labels.add(label);
    nameSystems(frame, shown, radius, this.trip?.way.stops ?? []);
    for (const label of [...waiting, ...marks, ...routeNames.slice(0, 20), ...frame.later]) labels.add(label);
    labels.draw();
    drawPings(frame);
    this.#drawn = { time: performance.now(), camera: Object.assign(new Camera(), camera) };
  }

  // What is at a pixel, give or take `slack`. Without `areas`, only what stands at a point.
  pick(pixel, slack, areas = true) {
    const { spots, lanes, outlines, shown } = this.#frame;
    const [x, y] = pixel;
    const specks =
      shown.length > MOST_SYMBOLS
        ? shown.map((thing) => ({ thing, pixel: this.camera.pixel([thing.x, thing.y]), radius: 0 }))
        : [];
    const gap = (one) => Math.hypot(one.pixel[0] - x, one.pixel[1] - y) - one.radius;
    const spot = nearest([...spots, ...specks], gap, slack);
    const label = this.labels.near(pixel, slack / 3);
    // A name wins over a symbol that is only near, and over the specks beneath it.
    if (label && (areas || label.thing.at) && !(spot?.radius && gap(spot) <= label.away)) return label.thing;
    if (spot || !areas) return spot?.thing;
    const lane = nearest(lanes, (one) => distanceToLine(pixel, ...endsOf(one, this.camera)), slack * 0.6);
    return (
      lane ??
      nearest(
        outlines.filter(({ path }) => covers(this.pen, path, pixel)),
        ({ size }) => size,
        Infinity,
      )?.thing
    );
  }
}

function nearest(items, distance, limit) {
  let best;
  for (const item of items) if (distance(item) <= limit) [best, limit] = [item, distance(item)];
  return best;
}

function distanceToLine([x, y], from, to) {
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  const [nearX, nearY] = mixed(
    from,
    to,
    clamp(((x - from[0]) * across + (y - from[1]) * down) / (across ** 2 + down ** 2 || 1), 0, 1),
  );
  return Math.hypot(nearX - x, nearY - y);
}
