// @ts-check
// A trip on the map: its line, its stops and hazards, and how far the fuel goes.

/** @param {Way} way @param {Sheet} sheet */
const stagesOn = (way, sheet) => way.stages.filter(({ track }) => track && Sheet.under(track) === sheet);

/** In the coordinates of its own sheet. @param {Track} track @returns {Point[]} */
function trackPoints(track) {
  const points = track.points.map((point) => (typeof point === "string" ? keyed.has(point) && [keyed.get(point).x, keyed.get(point).y] : point));
  return Sheet.under(track).line(points.filter(Boolean));
}

/** @param {Trip | undefined} trip @param {Sheet} sheet */
function routePoints(trip, sheet) {
  return trip ? stagesOn(trip.way, sheet).flatMap(({ track }) => (track ? trackPoints(track) : [])) : [];
}

/** One label for each named route in view, on the longest of its lanes that has room. @param {Frame} frame @param {Thing[]} shown @param {Box} view */
function namesOfRoutes({ camera }, shown, view) {
  /** @type {Map<string, { lane: Thing, parts: Point[][] }>} */
  const routes = new Map();
  for (const lane of shown) {
    const part = lane.name && !lane.off && clipped(camera.pixel([lane.a.x, lane.a.y]), camera.pixel([lane.b.x, lane.b.y]), view);
    if (!lane.name || !part) continue;
    if (!routes.has(lane.name)) routes.set(lane.name, { lane, parts: [] });
    routes.get(lane.name)?.parts.push(part);
  }
  const labels = [...routes].map(([text, { lane, parts }]) => {
    const lengthOf = (/** @type {Point[]} */ [from, to]) => pixelsApart(from, to);
    const longest = parts.sort((a, b) => lengthOf(b) - lengthOf(a)).slice(0, 12);
    const shade = mix(campaign.laneStyles[lane.style ?? ""].shade, theme.text, 0.15);
    const length = parts.reduce((sum, part) => sum + lengthOf(part), 0);
    const along = [0.5, 0.35, 0.65, 0.2, 0.8].flatMap((share) => longest.map(([from, to]) => mixed(from, to, share)));
    const centres = [0, 16, -16].flatMap((down) => along.map(([x, y]) => [x, y + down]));
    return { thing: lane, text, centres, size: 11, plate: true, shade, length };
  });
  return labels.filter(({ length }) => length > 60).sort((a, b) => b.length - a.length);
}

/** The way that is chosen, over any other. @param {Frame} frame @param {Trip} trip */
function drawTrip(frame, trip) {
  const { pen, camera, sheet } = frame;
  const view = [-20, -20, camera.width + 20, camera.height + 20];
  /** @param {Way} way @returns {Point[][]} the straight parts that are in view */
  const partsOf = (way) =>
    stagesOn(way, sheet)
      .flatMap(({ track }) => (track ? pairs(docked(frame, trackPoints(track))) : []))
      .map(([from, to]) => clipped(from, to, view))
      .filter((part) => part !== undefined);
  /** @param {Point[][]} parts */
  const pathOf = (parts) => parts.reduce((path, part) => polyline(part, false, path), new Path2D());

  for (const other of trip.ways.filter((way) => way !== trip.way)) {
    stroke(pen, pathOf(partsOf(other)), faint(theme.accent, 0.6), 1.6, [5, 4]);
  }
  const parts = partsOf(trip.way);
  const heads = [];
  let run = 60;
  for (const [from, to] of parts) {
    run += pixelsApart(from, to);
    if (run < 110) continue;
    heads.push(arrowhead(from, to, mixed(from, to, 0.6)));
    run = 0;
  }
  stroke(pen, pathOf(parts), faint(theme.accent, 0.14), 10);
  stroke(pen, pathOf(parts), faint(theme.space, 0.7), 5);
  stroke(pen, pathOf([...parts, ...heads]), theme.accent, 2.6);
}

/** Returns their labels. @param {Frame} frame @param {Way} way @returns {Label[]} */
function drawMarks({ pen, camera, sheet, labels }, way) {
  /** @type {Point | undefined} */
  let last;
  for (const pixel of sheet.galactic ? way.stops.map((stop) => camera.pixel([stop.x ?? 0, stop.y ?? 0])) : []) {
    if (last && pixelsApart(last, pixel) < 22) continue;
    stampSymbol(pen, campaign.signs.stop, pixel);
    last = pixel;
  }
  const marks = stagesOn(way, sheet).flatMap((stage) => stage.marks ?? []);
  return marks.map(([kind, text, point]) => {
    const pixel = camera.pixel(sheet.view === "orbits" ? sheet.orbitPoint(point) : point);
    const symbol = campaign.signs[kind];
    stampSymbol(pen, symbol, pixel);
    labels.block([pixel[0] - 7, pixel[1] - 7, pixel[0] + 7, pixel[1] + 7]);
    return { text, pixel, clear: 9, size: 11, shade: campaign.symbols[symbol].shade };
  });
}

/** @param {Frame} frame @param {FuelRange} range */
function drawRange({ pen, camera, sheet, shown, later }, { outline, within }) {
  if (sheet.galactic && within && within.size < systems.length) {
    const reach = clamp(roomFor(camera, shown) / 5, 4, 19);
    const path = new Path2D();
    for (const system of shown.filter((one) => within.has(one)).slice(0, MOST_LANES)) {
      circle(reach, camera.pixel([system.x ?? 0, system.y ?? 0]), path);
    }
    pen.fillStyle = faint(theme.good, 0.16);
    pen.fill(path);
  } else if (outline && Sheet.under(outline) === sheet) {
    const pixels = outline.points.map((point) => camera.pixel(sheet.view === "orbits" ? sheet.orbitPoint(point) : point));
    const [left, top] = camera.pixel(sheet.box.slice(0, 2));
    const [right, bottom] = camera.pixel(sheet.box.slice(2));
    const edge = new Path2D();
    if (sheet.view === "nav") edge.rect(left, top, right - left, bottom - top);
    else circle((right - left) / 2, camera.pixel([0, 0]), edge);
    pen.save();
    pen.clip(edge);
    fill(pen, polyline(pixels, true), faint(theme.good, 0.05));
    stroke(pen, polyline(pixels, true), faint(theme.good, 0.7), 1.3, [6, 4]);
    pen.restore();
    const centres = pixels.filter((pixel) => covers(pen, edge, pixel));
    later.push({ text: "Fuel range", centres, size: 11, shade: theme.good, plate: true });
  }
}
