// Systems and lanes. Only what is in view is drawn, with less detail the more of it there is.

const LANE_STYLES = {
  minor: { shade: theme.muted, alpha: 0.5, width: 1, dash: [] },
  major: { shade: mix(theme.muted, theme.text, 0.3), alpha: 0.7, width: 2.2, dash: [] },
  wormhole: { shade: theme.good, alpha: 0.9, width: 1.5, dash: [7, 3, 1.5, 3] },
  contact: { shade: theme.muted, alpha: 0.7, width: 1.2, dash: SECRET_DASH.detected },
  hidden: { shade: theme.secret, alpha: 0.8, width: 1.2, dash: SECRET_DASH.hidden },
  detected: { shade: theme.secret, alpha: 0.8, width: 1.2, dash: SECRET_DASH.detected },
};
const [MOST_SYMBOLS, MOST_LANES, MOST_NAMES] = [1200, 9000, 120];
// Those that matter most are named first.
const importance = (system) => (system.inside.length ? 10 : 0) + system.lanes.length + (system.description ? 3 : 0);
const ranked = [...systems].sort((a, b) => importance(b) - importance(a));
const sprites = new Map();
// Flat arrays, which are read through for every frame far faster than the records.
const [xs, ys] = ["x", "y"].map((axis) => Float64Array.from(ranked, (system) => system[axis]));
const laneEdges = [Math.min, Math.max].flatMap((edge) =>
  ["x", "y"].map((axis) => Float64Array.from(lanes, ({ a, b }) => edge(a[axis], b[axis]))),
);

function spriteOf(system, radius) {
  const key = `${system.kind} ${radius} ${system.inside.length > 0} ${system.known} ${devicePixelRatio}`;
  if (!sprites.has(key))
    sprites.set(
      key,
      picture(radius * 7 + 4, (pen) => drawGlyph(pen, system, radius)),
    );
  return sprites.get(key);
}

function systemsInView(camera) {
  const [[left, top], [right, bottom]] = [
    camera.world([-20, -20]),
    camera.world([camera.width + 20, camera.height + 20]),
  ];
  return ranked.filter((_, at) => xs[at] >= left && xs[at] <= right && ys[at] >= top && ys[at] <= bottom);
}

// The part of a line that is in a box, if any. A dashed line costs its whole length, seen or not.
function clipped(from, to, box) {
  let [first, last] = [0, 1];
  for (const axis of [0, 1]) {
    const run = to[axis] - from[axis] || 1e-12;
    const [a, b] = [(box[axis] - from[axis]) / run, (box[axis + 2] - from[axis]) / run];
    [first, last] = [Math.max(first, Math.min(a, b)), Math.min(last, Math.max(a, b))];
  }
  return first > last ? undefined : [mixed(from, to, first), mixed(from, to, last)];
}

const endsOf = (lane, camera) => [camera.pixel([lane.a.x, lane.a.y]), camera.pixel([lane.b.x, lane.b.y])];

function drawLanes(frame, crowd) {
  const { pen, camera, later, selected } = frame;
  const [[left, top], [right, bottom]] = [camera.world([0, 0]), camera.world([camera.width, camera.height])];
  const [lefts, tops, rights, bottoms] = laneEdges;
  const crosses = (_, at) => rights[at] >= left && lefts[at] <= right && bottoms[at] >= top && tops[at] <= bottom;
  const shown = crowd > MOST_LANES ? [] : lanes.filter(crosses).slice(0, 2 * MOST_LANES);
  const [paths, view, close] = [new Map(), [-5, -5, camera.width + 5, camera.height + 5], crowd < 400];
  for (const lane of shown) {
    const [style, ends] = [LANE_STYLES[secrecyOf(lane) || lane.kind], endsOf(lane, camera)];
    if (!paths.has(style)) paths.set(style, new Path2D());
    polyline(close ? (clipped(...ends, view) ?? []) : ends, false, paths.get(style));
    if (!close) continue;
    const [middle, length] = [mixed(...ends, 0.5), Math.hypot(ends[1][0] - ends[0][0], ends[1][1] - ends[0][1])];
    if (lane.oneWay && length > 30) polyline(arrowhead(...ends, mixed(...ends, 0.62)), false, paths.get(style));
    if (lane.badge && length > 70)
      later.push({
        thing: lane,
        text: lane.badge[0],
        centres: [middle],
        size: 10,
        plate: true,
        shade: theme[lane.badge[1]] ?? theme.muted,
      });
  }
  for (const [{ shade, alpha, width, dash }, path] of paths) {
    // Hairlines are drawn many times faster than any wider line.
    if (close) stroke(pen, path, faint(shade, alpha), width, dash);
    else
      stroke(
        pen,
        path,
        faint(
          shade,
          alpha * Math.min(0.45 * devicePixelRatio, 1) * Math.min(width, 1.6) * ramp(crowd, MOST_LANES * 1.4, 0),
        ),
        1 / devicePixelRatio,
      );
  }
  for (const lane of selected?.table === "lanes" ? [selected] : (selected?.lanes ?? [])) {
    stroke(
      pen,
      polyline(clipped(...endsOf(lane, camera), view) ?? []),
      faint(theme.accent, lane === selected ? 1 : 0.55),
      lane === selected ? 2.5 : 1.4,
    );
  }
  frame.lanes = close ? shown : [];
}

function arrowhead(from, to, tip) {
  const back = (Math.atan2(to[1] - from[1], from[0] - to[0]) * 360) / TAU;
  return [toward(tip, back - 30, 7), tip, toward(tip, back + 30, 7)];
}

// Returns their radius.
function drawSystems({ pen, camera, spots, labels }, shown) {
  const room = Math.sqrt((camera.width * camera.height) / (shown.length || 1));
  const radius = Math.round(2 * clamp(room / 15, 1.5, 5.5)) / 2;
  if (shown.length > MOST_SYMBOLS) {
    drawSpecks(pen, camera, shown, clamp(room / 9, 1, 2.2));
    return 1.5;
  }
  for (const thing of shown) {
    const [pixel, sprite, side] = [camera.pixel([thing.x, thing.y]), spriteOf(thing, radius), radius * 7 + 4];
    const reach = radius + (radius > 3 && (thing.inside.length || secrecyOf(thing)) ? 4.5 : 1);
    pen.drawImage(sprite, pixel[0] - side / 2, pixel[1] - side / 2, side, side);
    spots.push({ thing, pixel, radius: reach });
    labels.block([pixel[0] - reach, pixel[1] - reach, pixel[0] + reach, pixel[1] + reach]);
  }
  return radius;
}

function drawSpecks(pen, camera, shown, side) {
  const [kinds, taken, columns] = [
    new Map(),
    new Uint8Array(((camera.width + 44) * (camera.height + 44)) / 4),
    (camera.width + 44) >> 1,
  ];
  for (const system of shown) {
    const [x, y] = [
      (system.x - camera.x) * camera.scale + camera.width / 2,
      (system.y - camera.y) * camera.scale + camera.height / 2,
    ];
    if (taken[((y + 20) >> 1) * columns + ((x + 20) >> 1)]++) continue;
    const shade = secrecyOf(system) ? theme.secret : (hues[system.kind] ?? theme.muted);
    if (!kinds.has(shade)) kinds.set(shade, []);
    kinds.get(shade).push(x - side / 2, y - side / 2);
  }
  for (const [shade, corners] of kinds) {
    pen.fillStyle = shade;
    for (let at = 0; at < corners.length; at += 2) pen.fillRect(corners[at], corners[at + 1], side, side);
  }
}

function systemLabel(system, camera, radius, strong = false) {
  const roomy = radius > 4 || strong;
  const note = roomy ? [system.badge?.[0], secrecyOf(system)].filter(Boolean).join(" · ") : "";
  const shade = secrecyOf(system)
    ? theme.secret
    : system.name && (roomy || system.inside.length)
      ? theme.text
      : theme.muted;
  const clear = radius + (radius > 3 && (system.inside.length || secrecyOf(system)) ? 4.5 : 1);
  const style = {
    size: roomy ? 13 : 11,
    bold: strong || system.inside.length > 0,
    shade,
    noteShade: theme[system.badge?.[1]] ?? theme.muted,
  };
  return {
    thing: system,
    text: titleOf(system),
    pixel: camera.pixel([system.x, system.y]),
    clear: strong ? clear + 6 : clear,
    note,
    ...style,
  };
}

function nameSystems({ camera, labels, selected }, shown, radius) {
  // The more crowded the view, the fewer names, or they would be all that is seen.
  const room = camera.width * camera.height;
  let left =
    room / shown.length < 700 ? 0 : Math.min(MOST_NAMES, room / (radius > 3 ? 2500 : radius > 2 ? 9000 : 22000));
  for (const system of shown.slice(0, 3 * MOST_NAMES)) {
    if (left > 0 && system !== selected && (system.name || radius > 4))
      left -= labels.add(systemLabel(system, camera, radius));
  }
}
