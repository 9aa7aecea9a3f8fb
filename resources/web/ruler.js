// @ts-check
// The tools that take over taps on the map, with a prompt in place of the header; and the first of them, the ruler.

/** @type {MapTool | undefined} */
let mapTool;

/** @param {MapTool | undefined} tool */
function useTool(tool) {
  const fromPrompt = byId("prompt").contains(document.activeElement);
  mapTool = tool;
  chart.ruler = tool === RULER ? [] : undefined;
  if (tool) select(undefined);
  showPrompt();
  if (tool?.searching) byId("search").value = "";
  if (tool || fromPrompt) chart.canvas.focus();
}

function cancelTool() {
  const tool = mapTool;
  useTool(undefined);
  tool?.cancel?.();
}

function showPrompt() {
  byId("prompt").hidden = !mapTool;
  byId("prompt").parentElement.classList.toggle("prompting", Boolean(mapTool));
  byId("prompt").parentElement.classList.toggle("searching", Boolean(mapTool?.searching));
  byId("readout").replaceChildren(...(mapTool?.prompt() ?? []));
  byId("clear").hidden = !chart.ruler?.length;
  byId("done").textContent = mapTool === RULER ? "Done" : "Cancel";
  byId("ruler").setAttribute("aria-pressed", mapTool === RULER);
  chart.refresh();
  noteAddress();
}

/**
 * The thing whose symbol or name is at a pixel, or else the bare point, kept within the map.
 * @param {Point} pixel @param {number} slack @returns {Spot}
 */
function spotAt(pixel, slack) {
  const { sheet, camera } = chart;
  const thing = chart.pick(pixel, slack, false);
  if (thing) return { thing, point: sheet.position(thing.at, false), name: titleOf(thing) };
  const world = camera.world(pixel);
  const beyond = sheet.view === "orbits" ? Math.max(Math.hypot(...world) / sheet.box[2], 1) : 1;
  const point = world.map((axis) => (sheet.view === "nav" ? clamp(Math.round(axis), 0, 99) : axis / beyond));
  return { point, name: sheet.describe(point) };
}

/** The steps from one hex to another. @param {Point} from @param {Point} to */
function hexesApart(from, to) {
  const [a, b] = [from, to].map(([x, y]) => cellOf(x, y)).map(([column, row]) => [column, row - Math.ceil(column / 2)]);
  const [across, down] = [a[0] - b[0], a[1] - b[1]];
  return Math.max(Math.abs(across), Math.abs(down), Math.abs(across + down));
}

/** In the map's own unit, and then in another. @param {Sheet} sheet @param {Point[][]} legs @returns {string[]} */
function lengthsOf(sheet, legs) {
  const total = legs.reduce((sum, [from, to]) => sum + sheet.distance(from, to), 0);
  if (sheet.sketched) return ["This map has no scale"];
  const own = sheet.length(total);
  const km = campaign.kilometres[sheet.unit];
  if (km) return [own, `${number(total * km, 0)} km`];
  if (sheet.galactic && campaign.grid.kind === "square") return [`${number(total / campaign.grid.size, 1)} squares`, own];
  if (!sheet.galactic || campaign.grid.kind !== "hex") return [own];
  const hexes = legs.reduce((sum, [from, to]) => sum + hexesApart(from, to), 0);
  return [`${number(hexes)} ${hexes === 1 ? "hex" : "hexes"}`, own];
}

/** @type {MapTool} */
const RULER = {
  use(spot) {
    if (String(chart.ruler.at(-1)?.point) !== String(spot.point)) chart.ruler.push(spot);
    showPrompt();
  },
  prompt() {
    /** @type {Spot[]} */
    const spots = chart.ruler;
    if (spots.length < 2) return [spots.length ? `From ${spots[0].name}: choose where to` : "Choose where to measure from"];
    const [first, second] = lengthsOf(chart.sheet, pairs(spots.map(({ point }) => point)));
    const [from, to] = [spots[0], spots[spots.length - 1]].map(({ name }) => element("bdi", {}, name));
    const manner = spots.length > 2 ? `in ${spots.length - 1} straight lines` : "in a straight line";
    return [from, " to ", to, ": ", element("b", {}, first), `${second ? ` (${second})` : ""} ${manner}`];
  },
};

/** @param {Frame} frame @param {Spot[]} spots */
function drawRuler(frame, spots) {
  const { pen, camera, sheet, labels } = frame;
  for (const leg of pairs(spots.map(({ point }) => point))) {
    const [from, to] = docked(frame, leg);
    const ends = clipped(from, to, [0, 0, camera.width, camera.height]);
    if (!ends) continue;
    stroke(pen, polyline(ends), theme.warning, 1.8, [7, 4]);
    const [text] = lengthsOf(sheet, [leg]);
    labels.add({ text, pixel: mixed(ends[0], ends[1], 0.5), clear: 2, bold: true, shade: theme.warning });
  }
  for (const { point } of spots) stroke(pen, circle(5, docked(frame, [point])[0]), theme.warning, 1.8);
}
