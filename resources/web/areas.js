// Terrain and regions: soft, and under a motif that tells the kinds apart without colour.

const tiles = new Map();

function seeded(seed) {
  return () => Math.abs(Math.sin(++seed * 12.9898) * 43758.5453) % 1;
}

function motif(pen, kind, [x, y]) {
  const { side, pieces } = campaign.motifs[kind];
  if (!tiles.has(kind)) tiles.set(kind, tileOf(side, pieces));
  const pattern = pen.createPattern(tiles.get(kind), "repeat");
  pattern.setTransform(
    new DOMMatrix().translate(Math.round(x) % side, Math.round(y) % side).scale(side / tiles.get(kind).width),
  );
  return pattern;
}

function outlineOf({ corners, holes = [], centre, radius, inner, outer }, camera) {
  const pixels = (ring) => ring.map((corner) => camera.pixel(corner));
  if (corners) return [corners, ...holes].reduce((path, ring) => polyline(pixels(ring), true, path), new Path2D());
  const lack = inner ? Math.max(6 - (outer - inner) * camera.scale, 0) / 2 : 0; // a thin belt can still be seen and tapped
  const path = circle((radius ?? outer) * camera.scale + lack, camera.pixel(centre));
  return inner ? circle(Math.max(inner * camera.scale - lack, 0), camera.pixel(centre), path) : path;
}

// A small blurred picture of the shape, which is stretched over it. Only the shadow of what is drawn lands on it.
function cloudOf(area, [left, top, right, bottom]) {
  const { inner = 0, outer = 1 } = area.shape;
  const side = 1.3 * Math.max(right - left, bottom - top);
  const camera = Object.assign(new Camera(), {
    x: (left + right) / 2,
    y: (top + bottom) / 2,
    scale: 192 / side,
    width: -1000,
    height: 0,
  });
  return (area.cloud ??= picture(
    192,
    (pen) => {
      Object.assign(pen, {
        shadowColor: area.thing.shade,
        shadowBlur: 2 + 14 * (1 - inner / outer),
        shadowOffsetX: 500,
      });
      fill(pen, outlineOf(area.shape, camera), "#000000");
      Object.assign(pen, { shadowColor: "transparent", globalCompositeOperation: "destination-out" });
      const random = seeded(Math.round(left + top));
      for (let hole = 0; hole < 36; hole++) {
        pen.setTransform(1, 0, 0, 1, 192 * random(), 192 * random());
        glow(pen, 18 + 34 * random(), "#000000", 0.55);
      }
    },
    1,
  ));
}

function drawArea({ pen, camera, sheet, later, selected, outlines }, area) {
  const { thing, shape } = area;
  const box = (area.box ??= boxAround(cornersOf(shape)));
  const [[left, top], [right, bottom]] = [camera.pixel(box.slice(0, 2)), camera.pixel(box.slice(2))];
  const [size, middle] = [Math.max(right - left, bottom - top), [(left + right) / 2, (top + bottom) / 2]];
  if (size < 3 || !camera.sees(middle, size * 0.65)) return;
  const [path, shade, secrecy] = [outlineOf(shape, camera), thing.shade, secrecyOf(thing)];
  const held = thing.kind === "territory";
  outlines.push({ thing, path, size });
  if (held) {
    fill(pen, path, faint(shade, 0.075));
    if (size > 150) stroke(pen, path, faint(shade, 0.07), 6);
  } else {
    const [cloudy, strength] = [ramp(size, 2400, 1500), (thing.kind === "nebula" ? 0.45 : 0.28) * (dark ? 1 : 0.8)];
    pen.globalAlpha = cloudy * strength;
    if (cloudy)
      pen.drawImage(cloudOf(area, box), middle[0] - size * 0.65, middle[1] - size * 0.65, size * 1.3, size * 1.3);
    pen.globalAlpha = 1;
    if (cloudy < 1) fill(pen, path, faint(shade, (1 - cloudy) * strength * 0.4));
    if (size > 36) fill(pen, path, motif(pen, thing.kind, middle));
  }
  if (selected && [thing, keyed.get(thing.faction)].includes(selected)) stroke(pen, path, theme.accent, 1.5);
  else if (secrecy) stroke(pen, path, theme.secret, 1.3, size < 6000 ? SECRET_DASH[secrecy] : []);
  else stroke(pen, path, faint(shade, held ? 0.6 : 0.3));
  if (size < (sheet.galactic ? 70 : 12)) return;

  const title = titleOf(thing);
  const what = held ? (keyed.get(thing.faction)?.name ?? "") : isContact(thing) ? "" : kindName(thing);
  const note = [folded(title).includes(folded(what)) ? "" : what, secrecy, thing.new && "new"].filter(Boolean).join(" · ");
  const outside = [
    [middle[0], bottom + 18],
    [middle[0], top - 18],
  ];
  const inside = seatsIn(shape, [left, top, right, bottom], camera).filter((seat) => covers(pen, path, seat));
  const ink = secrecy ? theme.secret : mix(shade, theme.text, 0.15);
  const style = held ? { text: title.toUpperCase(), size: size > 260 ? 13 : 11, bold: true } : { text: title };
  const centres = size < 110 ? [...outside, ...inside] : [...inside, ...outside];
  later.push({
    thing,
    ...style,
    centres,
    note: size > 160 || secrecy || thing.new ? note : "",
    shade: ink,
    noteShade: mix(ink, theme.space, 0.2),
  });
}

// Where an area's name may go, the best first: the middle of as much of it as is in view.
function seatsIn({ centre, inner, outer }, [left, top, right, bottom], camera) {
  const round = [115, 65, 245, 295, 160, 20, 200, 340, 90, 270];
  if (inner) return round.map((degrees) => toward(camera.pixel(centre), degrees, ((inner + outer) / 2) * camera.scale));
  const [low, high] = [
    [Math.max(left, 0), Math.max(top, 0)],
    [Math.min(right, camera.width), Math.min(bottom, camera.height)],
  ];
  const shares = [0.5, 0.36, 0.64, 0.22, 0.78];
  return shares.flatMap((across) => shares.map((down) => [mixed(low, high, across)[0], mixed(low, high, down)[1]]));
}

function covers(pen, path, [x, y]) {
  const { a: ratio } = pen.getTransform();
  return pen.isPointInPath(path, x * ratio, y * ratio, "evenodd");
}
