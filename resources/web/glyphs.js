// The program's symbols, each drawn about the origin. Each kind has a shape of its own.

const STAR_SIZES = { blue: 1.15, white: 1, yellow: 1, orange: 0.86, red: 0.7, "black-hole": 0.95 };
const RAYS = { blue: 6, white: 4 };
// In pixels, and in the order in which they claim the middle of a shared square.
const RADII = {
  star: 11,
  "gas-giant": 9.5,
  planet: 7.5,
  base: 7,
  "jump-point": 8,
  moon: 5.5,
  "nav-point": 6.5,
  contact: 6.5,
};
const SECRET_DASH = { hidden: [6, 4], detected: [1.5, 3.5] };

const channels = (shade) => [1, 3, 5].map((at) => parseInt(shade.slice(at, at + 2), 16));
const hex = (value) => Math.round(value).toString(16).padStart(2, "0");
const faint = (shade, alpha) => shade + hex(255 * clamp(alpha, 0, 1));
const mix = (first, second, share) => "#" + mixed(channels(first), channels(second), share).map(hex).join("");
const ramp = (value, none, full) => clamp((value - none) / (full - none), 0, 1);

// A user's colour, made light or dark enough to be read on the map.
function legible(shade) {
  const lightness = (Math.max(...channels(shade)) + Math.min(...channels(shade))) / 510;
  if (dark) return lightness < 0.66 ? mix(shade, "#ffffff", (0.66 - lightness) / (1 - lightness)) : shade;
  return lightness > 0.38 ? mix(shade, "#000000", 1 - 0.38 / lightness) : shade;
}

function polyline(points, closed = false, path = new Path2D()) {
  points.forEach(([x, y], index) => (index ? path.lineTo(x, y) : path.moveTo(x, y)));
  if (closed) path.closePath();
  return path;
}

function circle(radius, [x, y] = [0, 0], path = new Path2D()) {
  path.moveTo(x + radius, y);
  path.arc(x, y, radius, 0, TAU);
  return path;
}

const toward = ([x, y], degrees, length) => [
  x + length * Math.cos((degrees * TAU) / 360),
  y - length * Math.sin((degrees * TAU) / 360),
];

function spiked(points, outer, inner, turn = 90) {
  const corner = (_, index) => toward([0, 0], turn + (180 * index) / points, index % 2 ? inner : outer);
  return polyline(Array.from({ length: 2 * points }, corner), true);
}

function fill(pen, path, style) {
  pen.fillStyle = style;
  pen.fill(path, "evenodd");
}

function stroke(pen, path, style, width = 1, dash = []) {
  Object.assign(pen, {
    strokeStyle: style,
    lineWidth: width,
    lineCap: dash.length ? "butt" : "round",
    lineJoin: "round",
  });
  pen.setLineDash(dash);
  pen.stroke(path);
}

function glow(pen, radius, shade, alpha) {
  const fade = pen.createRadialGradient(0, 0, 0, 0, 0, radius);
  for (const [at, share] of [
    [0, 1],
    [0.35, 0.55],
    [0.65, 0.14],
    [1, 0],
  ])
    fade.addColorStop(at, faint(shade, alpha * share));
  fill(pen, circle(radius), fade);
}

function drawStar(pen, kind, radius, mapped) {
  const [shade, size] = [hues[kind], radius * (STAR_SIZES[kind] ?? 0.55)];
  const solid = (path) => {
    fill(pen, path, shade);
    if (!dark) stroke(pen, path, mix(shade, theme.text, 0.55), Math.min(radius / 4, 1));
  };
  glow(pen, Math.max(size, radius * 0.8) * 2.7, shade, dark ? 0.55 : 0.3);
  if (mapped) stroke(pen, circle(radius + 4), faint(theme.muted, 0.75));
  if (kind === "black-hole") {
    stroke(
      pen,
      polyline([
        [-size * 1.7, size * 0.55],
        [size * 1.7, -size * 0.55],
      ]),
      shade,
      radius / 4,
    );
    fill(pen, circle(size), "#000000");
    stroke(pen, circle(size), shade, radius / 4);
  } else if (kind === "white-dwarf") {
    solid(spiked(2, radius * 0.8, radius * 0.8));
  } else {
    if (kind === "neutron-star") solid(spiked(2, radius * 2, radius * 0.3, 60));
    if (RAYS[kind]) solid(spiked(RAYS[kind], size * 1.8, size * 0.55));
    solid(circle(size * (RAYS[kind] ? 0.8 : 1)));
    if (dark) fill(pen, circle(size * 0.55), mix(shade, "#ffffff", 0.65));
  }
}

function drawGlobe(pen, kind, radius) {
  fill(pen, circle(radius + 1.5), theme.space);
  fill(pen, circle(radius), hues[kind]);
  pen.save();
  pen.clip(circle(radius));
  pen.scale(radius / 100, radius / 100);
  pen.fillStyle = mix(hues[kind], "#7a3d12", 0.5);
  if (kind === "gas-giant")
    for (const [top, height] of [
      [-62, 20],
      [-16, 28],
      [40, 18],
    ])
      pen.fillRect(-100, top, 200, height);
  fill(pen, circle(104, kind === "moon" ? [-62, -20] : [-28, -28], circle(300)), "#050a146b");
  pen.restore();
}

function drawPlace(pen, kind, radius) {
  const [shade, line] = [hues[kind], Math.max(radius / 5, 1.1)];
  if (["planet", "gas-giant", "moon"].includes(kind)) return drawGlobe(pen, kind, radius);
  if (kind === "jump-point") {
    glow(pen, radius * 1.9, shade, 0.3);
    fill(pen, circle(radius), faint(theme.space, 0.7));
    for (const reach of [radius, radius * 0.58])
      stroke(pen, circle(reach), shade, line, [reach * TAU * 0.23, reach * TAU * 0.1033]);
  } else {
    const triangle = [
      [0, -radius * 1.1],
      [radius, radius * 0.7],
      [-radius, radius * 0.7],
    ];
    const outline = kind === "base" ? spiked(3, radius * 1.08, radius * 1.08) : polyline(triangle, true);
    fill(pen, outline, mix(theme.space, shade, 0.18));
    stroke(pen, outline, shade, line);
  }
  fill(pen, kind === "base" ? spiked(2, radius / 2, radius / 2, 45) : circle(line), shade);
}

function drawContact(pen, radius) {
  fill(pen, spiked(2, radius * 1.25, radius * 1.25), faint(theme.space, 0.85));
  stroke(pen, spiked(2, radius * 1.25, radius * 1.25), theme.muted, Math.min(1.3, radius / 3));
  Object.assign(pen, {
    font: font(radius * 1.35, true),
    textAlign: "center",
    textBaseline: "middle",
    fillStyle: theme.text,
  });
  if (radius > 4.5) pen.fillText("?", 0, radius * 0.08);
}

function drawShip(pen, ship, radius) {
  const shade = shadeOf(ship);
  const hull = polyline(
    [
      [0, -1.15],
      [0.8, 0.85],
      [0, 0.4],
      [-0.8, 0.85],
    ].map(([x, y]) => [x * radius, y * radius]),
    true,
  );
  if (ship.ours) glow(pen, radius * 2.4, shade, dark ? 0.4 : 0.22);
  stroke(pen, hull, theme.space, 3.5);
  fill(pen, hull, shade);
}

function drawPin(pen) {
  fill(
    pen,
    polyline(
      [
        [-4.9, 2.4],
        [0, 15],
        [4.9, 2.4],
      ],
      true,
    ),
    theme.warning,
  );
  fill(pen, circle(5.5), theme.warning);
  fill(pen, circle(2), theme.space);
}

function shadeOf(thing) {
  const faction = thing.table === "factions" ? thing : factions[thing.faction];
  if (thing.ours) return theme.accent;
  if (faction && ["ship", "territory", undefined].includes(thing.kind)) return legible(faction.colour);
  return hues[thing.kind] ?? (thing.kind === "pin" ? theme.warning : theme.text);
}

// A system, a place, a ship or a pin.
function drawGlyph(pen, thing, radius) {
  const secrecy = secrecyOf(thing);
  pen.globalAlpha = secrecy === "hidden" ? 0.6 : 1;
  if (thing.kind === "contact") drawContact(pen, radius);
  else if (thing.table === "systems") drawStar(pen, thing.kind, radius, radius > 3 && thing.inside?.length);
  else if (thing.kind === "star") drawStar(pen, systemOf(thing).kind, radius);
  else if (thing.table === "ships") drawShip(pen, thing, radius);
  else if (thing.table === "pins") drawPin(pen);
  else drawPlace(pen, thing.kind, radius);
  pen.globalAlpha = 1;
  if (secrecy)
    stroke(pen, circle(radius + Math.min(6, radius)), theme.secret, Math.min(1.5, radius / 3), SECRET_DASH[secrecy]);
}

// A canvas with its origin in the middle, sharp on any screen.
function picture(side, draw, ratio = devicePixelRatio) {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = Math.ceil(side * ratio);
  const pen = canvas.getContext("2d");
  pen.setTransform(canvas.width / side, 0, 0, canvas.width / side, canvas.width / 2, canvas.height / 2);
  draw(pen);
  return canvas;
}
