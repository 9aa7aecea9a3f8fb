// Colours, paths and pens.

const SECRET_DASH = campaign.secretDashes;

const channels = (shade) => [1, 3, 5].map((at) => parseInt(shade.slice(at, at + 2), 16));
const hex = (value) => Math.round(value).toString(16).padStart(2, "0");
const faint = (shade, alpha) => shade + hex(255 * clamp(alpha, 0, 1));
const mix = (first, second, share) => "#" + mixed(channels(first), channels(second), share).map(hex).join("");
const ramp = (value, none, full) => clamp((value - none) / (full - none), 0, 1);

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

// A canvas with its origin in the middle, sharp on any screen.
function picture(side, draw, ratio = devicePixelRatio) {
  const canvas = document.createElement("canvas");
  canvas.width = canvas.height = Math.ceil(side * ratio);
  const pen = canvas.getContext("2d");
  pen.setTransform(canvas.width / side, 0, 0, canvas.width / side, canvas.width / 2, canvas.height / 2);
  draw(pen);
  return canvas;
}
