// What stands on the map or lies over it: places, ships, pins, tracks, the selection and the ruler.

function drawTracks({ pen, camera, sheet, selected }) {
  const [flown, chosen, heads, view] = [
    new Path2D(),
    new Path2D(),
    new Path2D(),
    [-5, -5, camera.width + 5, camera.height + 5],
  ];
  for (const { entry, points } of sheet.tracks) {
    const pixels = points.map((point) => camera.pixel(point));
    const [left, top, right, bottom] = boxAround(pixels);
    const legs = pairs(pixels);
    const parts =
      Math.max(right - left, bottom - top) < 4000 ? [pixels] : legs.map((leg) => clipped(...leg, view) ?? []);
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
  const rank = ({ thing }) =>
    thing.table === "places" ? (thing.satellite ? 10 : 0) + kinds.indexOf(thing.kind) : thing.ours ? 20 : 21;
  const growth = sheet.view === "nav" ? clamp(camera.scale / 14, 1, 1.7) * clamp(camera.scale / 4.2, 0.8, 1) : 1;
  const bodies = sheet.markers
    .filter(({ thing }) => thing.table === "places")
    .map(({ point }) => point)
    .slice(0, 300);
  const [crowds, named] = [new Map(), []];
  for (const { thing, point } of [...sheet.markers].sort((a, b) => rank(a) - rank(b))) {
    let pixel = camera.pixel(point);
    if (!camera.sees(pixel, 60)) continue;
    const key = String(point);
    if (!crowds.has(key))
      crowds.set(key, { host: sheet.galactic && !thing.at.point ? systemRadius : 0, places: 0, ships: 0 });
    const crowd = crowds.get(key);
    let [radius, aside] = [thing.ours ? 9 : 7, false];
    if (thing.table === "pins") {
      pixel = [pixel[0], pixel[1] - 15];
    } else if (thing.table === "ships") {
      if (crowd.host)
        pixel = toward(pixel, [115, 60, 170][crowd.ships % 3], crowd.host + 15 + 19 * Math.floor(crowd.ships++ / 3));
      crowd.host ||= radius;
    } else if (crowd.host) {
      pixel = toward(
        pixel,
        -50 - 45 * (crowd.places % 4),
        crowd.host + (9 + 11 * Math.floor(crowd.places++ / 4)) * growth,
      );
      [radius, aside] = [4.2 * growth, true];
    } else {
      // Neighbours shrink rather than cover each other.
      const gaps = bodies.map(
        (other) => Math.hypot(other[0] - point[0], other[1] - point[1]) * camera.scale || Infinity,
      );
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
    const shade = secrecyOf(thing)
      ? theme.secret
      : quiet
        ? theme.muted
        : thing.table === "places"
          ? theme.text
          : shadeOf(thing);
    const note =
      thing.table === "places" && !quiet && camera.width > 700 && (sheet.view === "nav" || point.some(Boolean))
        ? sheet.describe(point)
        : "";
    const urgency = thing === selected ? 0 : thing.ours ? 1 : quiet ? 3 : 2;
    named.push({
      thing,
      text: titleOf(thing),
      pixel,
      clear,
      shade,
      size: quiet ? 11 : 13,
      bold: urgency < 2,
      note,
      urgency,
    });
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
