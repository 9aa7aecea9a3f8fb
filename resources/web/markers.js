// What stands on the map or lies over it: places, ships, pins, tracks and the selection.

function drawTracks(frame) {
  const { pen, camera, sheet, selected } = frame;
  const [flown, chosen, heads, view] = [
    new Path2D(),
    new Path2D(),
    new Path2D(),
    [-5, -5, camera.width + 5, camera.height + 5],
  ];
  for (const { entry, points } of sheet.tracks) {
    const pixels = docked(frame, points);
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

// Places, ships and pins. Returns their labels, the first to place first.
function drawMarkers(frame) {
  const { pen, camera, sheet, labels, spots, selected } = frame;
  const named = [];
  for (const { thing, point, pixel, radius, aside, more } of frame.seats) {
    if (!camera.sees(pixel, 60)) continue;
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
          : thing.shade;
    const note =
      thing.table === "places" && !quiet && camera.width > 700 && (sheet.view === "nav" || point.some(Boolean))
        ? sheet.describe(point)
        : thing.by ? nameOfPlayer(thing.by) : "";
    const urgency = thing === selected ? 0 : thing.ours ? 1 : quiet ? 4 : thing.table === "ships" ? 3 : 2;
    named.push({
      thing,
      text: titleOf(thing) + (more ? ` and ${more} more` : ""),
      pixel,
      clear,
      shade,
      size: quiet ? 11 : 13,
      bold: urgency < 2,
      note,
      urgency,
      insist: thing === selected,
      leader: !sheet.galactic || urgency < 2,
    });
  }
  if (selected?.sheet === sheet && !selected.key) drawBrackets(frame, camera.pixel(selected.point), 10);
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

