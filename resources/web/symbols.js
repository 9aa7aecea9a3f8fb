// @ts-check
// Draws the symbols that the program has described, each about the origin.

/** @param {Pen} pen @param {Piece[]} pieces */
function drawPieces(pen, pieces) {
  for (const piece of pieces) {
    const { points = [[0, 0]], radius, alpha = 1 } = piece;
    if (piece.glow) {
      glow(pen, radius ?? 0, piece.fill ?? "", alpha);
      continue;
    }
    const path = radius ? circle(radius, points[0]) : polyline(points, !piece.open);
    if (piece.fill) fill(pen, path, faint(piece.fill, alpha));
    if (piece.stroke) stroke(pen, path, faint(piece.stroke, piece.fill ? 1 : alpha), piece.width ?? 1, piece.dash);
  }
}

/** @param {Pen} pen @param {string} symbol @param {number} [radius] its own size by default */
function drawSymbol(pen, symbol, radius) {
  const { pieces, radius: own } = campaign.symbols[symbol];
  pen.save();
  pen.scale((radius ?? own) / own, (radius ?? own) / own);
  drawPieces(pen, pieces);
  pen.restore();
}

/** @param {Pen} pen @param {string} symbol @param {Point} pixel */
function stampSymbol(pen, symbol, [x, y]) {
  pen.save();
  pen.translate(x, y);
  drawSymbol(pen, symbol);
  pen.restore();
}

/** A system, a place, a ship or a pin. @param {Pen} pen @param {Thing} thing @param {number} radius */
function drawGlyph(pen, thing, radius) {
  if (radius > 3 && thing.inside?.length) drawSymbol(pen, campaign.signs.mapped, radius);
  if (thing.symbol !== undefined) drawSymbol(pen, thing.symbol, thing.table === "pins" ? undefined : radius);
}

/** A square that repeats without a seam. @param {number} side @param {Piece[]} pieces */
function tileOf(side, pieces) {
  return picture(side, (/** @type {Pen} */ pen) => {
    pen.translate(-side / 2, -side / 2);
    drawPieces(pen, pieces);
  });
}

/** Marks terrain that has no outline, by covering the whole map. @param {Frame} frame @param {Thing} thing */
function drawWhole({ pen, camera, sheet, later }, thing) {
  const [left, top, right, bottom] = sheet.box;
  const square = {
    corners: [
      [left, top],
      [right, top],
      [right, bottom],
      [left, bottom],
    ],
  };
  const path = outlineOf(sheet.view === "nav" ? square : { centre: [0, 0], radius: right }, camera);
  fill(pen, path, faint(thing.shade, 0.1));
  fill(pen, path, motif(pen, thing.kind, camera.pixel([0, 0])));
  stroke(pen, path, theme.accent, 1.5);
  const centres = [0.3, 0.15, 0.7].map((share) => camera.pixel([(left + right) / 2, top + (bottom - top) * share]));
  later.push({ thing, text: titleOf(thing), note: "throughout the system", centres, shade: thing.shade, bold: true });
}
