// Systems and lanes. Only what is in view is drawn, with less detail the more of it there is.

const LANE_STYLES = campaign.laneStyles;
const [MOST_SYMBOLS, MOST_LANES, MOST_NAMES] = [1200, 9000, 120];
const sprites = new Map();
// Flat arrays, which are read through for every frame far faster than the records.
let [ranked, xs, ys, laneEdges] = [[], [], [], [[], [], [], []]];
afterChange.push((tables) => {
  if (!tables.has("systems") && !tables.has("lanes")) return;
  // Keys are as good as random, so the names of systems of equal worth spread evenly.
  ranked = [...systems].sort((a, b) => b.worth - a.worth || (a.key < b.key ? -1 : 1));
  [xs, ys] = ["x", "y"].map((axis) => Float64Array.from(ranked, (system) => system[axis]));
  laneEdges = [Math.min, Math.max].flatMap((edge) =>
    ["x", "y"].map((axis) => Float64Array.from(lanes, ({ a, b }) => edge(a[axis], b[axis]))),
  );
});

function spriteOf(system, radius) {
  const key = `${system.symbol} ${radius} ${system.inside.length > 0} ${devicePixelRatio}`;
  if (!sprites.has(key))
    sprites.set(
      key,
      picture(radius * 7 + 8, (pen) => drawGlyph(pen, system, radius)),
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
  const [paths, view, close] = [new Map(), [-5, -5, camera.width + 5, camera.height + 5], crowd < 400 || shown.length < 1500];
  for (const lane of shown) {
    const [style, ends] = [LANE_STYLES[lane.style], endsOf(lane, camera)];
    if (lane.off) continue;
    if (!paths.has(style)) paths.set(style, new Path2D());
    polyline(close ? (clipped(...ends, view) ?? []) : ends, false, paths.get(style));
    if (lane.new) stroke(pen, polyline(clipped(...ends, view) ?? []), faint(theme.good, 0.22), 6);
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
  for (const [{ shade, width, dash }, path] of paths) {
    // Hairlines are drawn many times faster than any wider line.
    if (close || width > 1) stroke(pen, path, shade, width, dash);
    else
      stroke(
        pen,
        path,
        faint(
          shade,
          Math.min(0.7 * devicePixelRatio, 1) * ramp(crowd, MOST_LANES * 1.4, 0),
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
  frame.routeNames = namesOfRoutes(frame, shown, view);
}

function arrowhead(from, to, tip) {
  const back = (Math.atan2(to[1] - from[1], from[0] - to[0]) * 360) / TAU;
  return [toward(tip, back - 30, 7), tip, toward(tip, back + 30, 7)];
}

function clearOf(system, radius) {
  const own = radius * (system.size ?? 1);
  return own + (own > 3 && (system.inside.length || system.known) ? 4.5 : 1);
}

const roomFor = (camera, shown) => Math.sqrt((camera.width * camera.height) / (shown.length || 1));
const starRadius = (room) => campaign.starRadii.findLast(([least]) => room >= least)[1];

function drawSystems({ pen, camera, spots, labels }, shown, radius) {
  if (shown.length > MOST_SYMBOLS) {
    drawSpecks(pen, camera, shown, clamp(roomFor(camera, shown) / 9, 1, 2.2));
    return;
  }
  for (const thing of shown) {
    const [pixel, own] = [camera.pixel([thing.x, thing.y]), radius * (thing.size ?? 1)];
    const [sprite, side, reach] = [spriteOf(thing, own), own * 7 + 8, clearOf(thing, radius)];
    pen.globalAlpha = thing.faint ? 0.22 : 1;
    pen.drawImage(sprite, pixel[0] - side / 2, pixel[1] - side / 2, side, side);
    pen.globalAlpha = 1;
    spots.push({ thing, pixel, radius: reach });
    labels.block([pixel[0] - reach, pixel[1] - reach, pixel[0] + reach, pixel[1] + reach]);
  }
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
    const shade = system.faint ? theme.border : secrecyOf(system) ? theme.secret : campaign.symbols[system.symbol].shade;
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
  const note = roomy ? [system.caption, system.badge?.[0], secrecyOf(system)].filter(Boolean).join(" · ") : "";
  const shade = secrecyOf(system)
    ? theme.secret
    : system.name && (roomy || radius < 2.5 || system.inside.length)
      ? theme.text
      : theme.muted;
  const clear = clearOf(system, radius);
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

function nameSystems({ camera, labels, named }, shown, radius, stops) {
  // The more crowded the view, the fewer names, or they would be all that is seen.
  const room = (camera.width * camera.height) / textScale ** 2;
  let left = Math.min(MOST_NAMES, room / (radius > 3 ? 2500 : radius > 2 ? 7000 : 12000));
  const first = shown.filter((system) => stops.includes(system) || system.new).slice(0, MOST_NAMES);
  for (const system of new Set([...first, ...shown.slice(0, 3 * MOST_NAMES)])) {
    if (left <= 0 || named.includes(system) || system.faint || !(system.name || radius > 4)) continue;
    const label = systemLabel(system, camera, radius);
    // A name with no room for its second line goes without it.
    left -= labels.add(label) || labels.add({ ...label, note: "", size: 11 });
  }
}
