// What lies under everything: backdrops, grids and orbits, and the figures along the edges.

const images = {};

function drawBackdrops({ pen, camera, sheet }) {
  for (const { picture, x, y, width, opacity } of campaign.backdrops.filter((one) => Sheet.under(one) === sheet)) {
    images[picture] ??= Object.assign(new Image(), { src: pictureSource(picture), onload: () => chart.refresh() });
    const [image, across] = [images[picture], width * camera.scale];
    pen.globalAlpha = opacity;
    if (image.naturalWidth)
      pen.drawImage(image, ...camera.pixel([x, y]), across, (across * image.naturalHeight) / image.naturalWidth);
  }
  pen.globalAlpha = 1;
}

function* multiples(low, high, step) {
  for (let at = Math.ceil(low / step), most = 0; at * step <= high && most < 2000; at++, most++) yield at * step;
}

// The least of 1, 2, 5, 10… that is at least `least`.
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return [1, 2, 5, 10].map((times) => times * power).find((step) => step >= least);
}

function drawSquares(
  { pen, camera },
  origin,
  step,
  style,
  limits = [...camera.world([0, 0]), ...camera.world([camera.width, camera.height])],
) {
  const corners = [camera.pixel(limits.slice(0, 2)), camera.pixel(limits.slice(2))];
  const [[left, top], [right, bottom]] = corners.map(([x, y]) => [
    clamp(x, -1, camera.width + 1),
    clamp(y, -1, camera.height + 1),
  ]);
  const [[startX, startY], gap] = [camera.pixel(origin), step * camera.scale];
  pen.fillStyle = style;
  for (const x of multiples(left - startX - 0.01, right - startX + 0.01, gap))
    pen.fillRect(Math.round(x + startX), top, 1, bottom - top);
  for (const y of multiples(top - startY - 0.01, bottom - startY + 0.01, gap))
    pen.fillRect(left, Math.round(y + startY), right - left, 1);
}

function drawHexes({ pen, camera, labels }, origin, size) {
  const [[startX, startY], across, path] = [camera.pixel(origin), size * camera.scale, new Path2D()];
  const numbers = [];
  for (const column of multiples(-startX / across / HEX_COLUMN, (camera.width - startX) / across / HEX_COLUMN + 2, 1)) {
    for (const row of multiples(-startY / across - 1, (camera.height - startY) / across + 2, 1)) {
      const [x, y] = hexCentre(column, row).map((axis, index) => axis * across + [startX, startY][index]);
      polyline(
        [0, 60, 120, 180].map((degrees) => toward([x, y], degrees, across / Math.sqrt(3))),
        false,
        path,
      );
      if (across > 80 && column > 0 && row > 0)
        numbers.push([twoDigits(column) + twoDigits(row), x, y - across / 2 + 10]);
    }
  }
  stroke(pen, path, faint(theme.border, 0.75 * ramp(across, 16, 40)));
  Object.assign(pen, {
    font: font(10),
    fillStyle: faint(theme.muted, 0.6),
    textAlign: "center",
    textBaseline: "middle",
  });
  for (const [name, x, y] of numbers) {
    pen.fillText(name, x, y);
    labels.block([x - 13, y - 4, x + 13, y + 4]);
  }
}

function drawGrid(frame) {
  const { pen, camera, sheet } = frame;
  const { kind, size, origin } = campaign.grid;
  if (sheet.view === "orbits") return drawOrbits(frame);
  if (sheet.galactic && campaign.grid.off) return;
  if (sheet.view === "nav") {
    const [[left, top], side] = [camera.pixel([-0.5, -0.5]), 100 * camera.scale];
    pen.fillStyle = faint(theme.panel, 0.35);
    pen.fillRect(left, top, side, side);
    if (camera.scale > 5)
      drawSquares(frame, [-0.5, -0.5], 1, faint(theme.border, 0.35 * ramp(camera.scale, 5, 14)), sheet.box);
    drawSquares(frame, [-0.5, -0.5], 10, faint(theme.border, 0.7), sheet.box);
  } else if (kind === "square" && size * camera.scale > 8) {
    drawSquares(frame, origin, size, faint(theme.border, 0.6 * ramp(size * camera.scale, 8, 36)));
  } else if (kind === "hex" && size * camera.scale > 16) {
    drawHexes(frame, origin, size);
  }
}

function drawOrbits({ pen, camera, sheet, later }) {
  const [centre, reach] = [camera.pixel([0, 0]), sheet.box[2] * camera.scale];
  const [x, y] = centre;
  fill(pen, circle(reach, centre), faint(theme.panel, 0.35));
  const axes = polyline([
    [Math.max(x - reach, 0), y],
    [Math.min(x + reach, camera.width), y],
  ]);
  stroke(
    pen,
    polyline(
      [
        [x, Math.max(y - reach, 0)],
        [x, Math.min(y + reach, camera.height)],
      ],
      false,
      axes,
    ),
    theme.border,
    1,
    [2, 4],
  );
  const radii = sheet.markers
    .filter(({ thing }) => thing.table === "places" && !thing.ellipse && (sheet.around || !thing.satellite))
    .map(({ point }) => Math.hypot(...point).toFixed(9));
  for (const { thing } of sheet.markers) {
    if (!thing.ellipse || Boolean(thing.satellite) !== Boolean(sheet.around)) continue;
    const points = thing.ellipse.map((orbit) => camera.pixel(sheet.orbitPoint(orbit)));
    stroke(pen, polyline(points, true), faint(theme.muted, 0.3));
  }
  for (const radius of new Set(radii)) stroke(pen, circle(radius * camera.scale, centre), faint(theme.muted, 0.3));
  for (const quadrant of [1, 2, 3, 4]) {
    const centres = [1.12, 0.9].map((share) => toward(centre, quadrant * 90 - 45, reach * share));
    later.push({ text: `Q${quadrant}`, centres, size: 13, bold: true, shade: faint(theme.muted, 0.7) });
  }
  for (let radius = 0.1; !sheet.sketched && sheet.drawnRadius(radius) < sheet.box[2]; radius *= 10) {
    const along = sheet.drawnRadius(radius) * camera.scale;
    if (along < 30) continue;
    stroke(
      pen,
      polyline([
        [x + along, y - 3],
        [x + along, y + 3],
      ]),
      theme.muted,
    );
    later.push({ text: sheet.length(radius), centres: [[x + along, y + 13]], size: 10, shade: theme.muted });
  }
}

// Column and row names that stay in view along the top and the left.
function nameEdges({ camera, sheet, labels }) {
  const { kind, size, origin } = sheet.galactic ? campaign.grid : { kind: sheet.view, size: 1, origin: [-0.5, -0.5] };
  if (kind !== "square" && kind !== "nav") return;
  const [start, across] = [camera.pixel(origin), size * camera.scale];
  const step = Math.max(roundStep(((kind === "nav" ? 34 : 26) * textScale) / across), 1);
  if (kind === "square" && across < 10) return;
  for (const axis of [0, 1]) {
    const [low, high] = [-start[axis] / across - 1, ([camera.width, camera.height][axis] - start[axis]) / across];
    for (const cell of kind === "nav"
      ? multiples(Math.max(low, 0), Math.min(high, 99), step)
      : multiples(low, high, step)) {
      const text = kind === "nav" ? twoDigits(cell + 0) : axis ? number(cell + 1) : columnLetters(cell + 1);
      const along = start[axis] + (cell + 0.5) * across;
      const edge = Math.max(kind === "nav" ? start[1 - axis] - 12 : 0, (axis ? 5 + text.length * 3.5 : 11) * textScale);
      labels.add({ text, centres: [axis ? [edge, along] : [along, edge]], size: 10, shade: theme.muted });
    }
  }
}

function drawScale({ pen, camera, sheet, labels }) {
  const [x, y] = [26, camera.height - 16];
  let text = "Distances compressed";
  let length = 0;
  if (sheet.sketched) text = `No scale: trips are measured ${sheet.view === "nav" ? "in the orbit view" : "on the nav map"}`;
  else if (sheet.view !== "orbits") {
    const amount = roundStep(50 / camera.scale);
    [text, length] = [
      `${number(amount, 9)} ${amount === 1 ? sheet.unit.replace(/s$/, "") : sheet.unit}`,
      amount * camera.scale,
    ];
    stroke(
      pen,
      polyline([
        [x, y - 4],
        [x, y],
        [x + length, y],
        [x + length, y - 4],
      ]),
      theme.muted,
    );
  }
  Object.assign(pen, { font: font(11), fillStyle: theme.muted, textAlign: "left", textBaseline: "alphabetic" });
  pen.fillText(text, x + (length ? 5 : 0), y - (length ? 7 : 0));
  labels.block([x, y - 20 * textScale, x + Math.max(length, pen.measureText(text).width + 5), y + 2]);
}
