// What the panel shows: a thing's details, the log and the legend. Users' text only ever goes in as text nodes.

const MOST_ROWS = 100;

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter(Boolean));
  return made;
}

const button = (text, onclick, className = "") => element("button", { onclick, className }, text);
const prose = (text) => text && element("p", { className: "prose", dir: "auto" }, text);
const actionRow = (...buttons) => buttons.some(Boolean) && element("div", { className: "actions" }, buttons);
const section = (heading, items, rowOf = (row) => row) =>
  items.length ? [element("h2", {}, heading), element("div", {}, pagedRows(items, rowOf))] : [];
const factList = (facts = []) =>
  facts.length > 0 &&
  element(
    "dl",
    {},
    facts.flatMap(([what, value]) => [element("dt", {}, what), element("dd", {}, value)]),
  );

function iconOf(thing) {
  const icon = picture(
    28,
    (pen) => {
      const line = polyline([
        [-11, 6],
        [11, -6],
      ]);
      if (thing.table === "log") return stroke(pen, line, theme.accent, 2, [2, 4]);
      if (thing.table === "lanes") {
        const { shade, width, dash } = LANE_STYLES[thing.style];
        return stroke(pen, line, shade, width, dash);
      }
      if (thing.table === "pins") pen.translate(0, -4);
      if (thing.symbol !== undefined)
        return drawGlyph(pen, thing, thing.table === "systems" || thing.kind === "star" ? 5 : 7);
      fill(pen, circle(11), faint(thing.shade, 0.22));
      if (campaign.motifs[thing.kind]) fill(pen, circle(11), motif(pen, thing.kind, [0, 0]));
      stroke(pen, circle(11), faint(thing.shade, 0.7));
    },
    devicePixelRatio * 1.5,
  );
  icon.className = "icon";
  return icon;
}

function thingRow(thing, go, aside = kindName(thing), pictured = thing, below = "") {
  const name = element("span", {}, element("bdi", {}, titleOf(thing)), newTag(thing), below && element("small", {}, below));
  const parts = [iconOf(pictured), name, element("small", {}, aside)];
  return element("button", { className: "row", onclick: () => go(thing) }, parts);
}

function heading(title, subtitle, icon) {
  return element(
    "div",
    { className: "title" },
    icon,
    element("div", {}, element("h1", { tabIndex: -1 }, title), element("small", {}, subtitle)),
  );
}

function privately({ notes, secrets = [] }) {
  const title = element("h2", {}, campaign.gm ? "GM only" : "My notes");
  return (
    (notes || secrets.length > 0) && element("div", { className: "secret" }, title, prose(notes), factList(secrets))
  );
}

// The maps that a thing opens, the best first.
function mapsOf(thing, sheet) {
  if (thing.table === "systems") return Sheet.inside(thing);
  const moons = thing.table === "places" && !thing.satellite && Sheet.of("orbits", thing.at.system, thing.key);
  const circles = ({ thing: one }) => one !== thing && ["places", "terrain"].includes(one.table);
  return moons && moons !== sheet && [...moons.markers, ...moons.areas].some(circles) ? [moons] : [];
}

const KINDS = ["star", "planet", "gas-giant", "moon", "base", "jump-point", "nav-point", "contact"];
const rankOf = (thing) => TABLES.indexOf(thing.table) * 100 + KINDS.indexOf(thing.kind);
const byKind = (a, b) => rankOf(a) - rankOf(b) || titleOf(a).localeCompare(titleOf(b), "en", { numeric: true });
const VIEW_NAMES = { nav: "Nav map", orbits: "Orbits" };
const laneLength = ({ a, b }) => Math.hypot(a.x - b.x, a.y - b.y);

function logRow(entry, trace) {
  const outcome = entry.outcome && element("span", { className: entry.tone }, entry.outcome);
  const summary = element(
    "summary",
    {},
    element(
      "small",
      {},
      [entry.when, entry.ship].filter(Boolean).join(" · "),
      entry.untold && element("span", { className: "untold" }, " · not told"),
    ),
    element("b", {}, entry.heading ?? ""),
    element(
      "span",
      {},
      outcome,
      entry.figures && element("span", { className: "muted" }, (outcome ? " · " : "") + entry.figures),
    ),
  );
  const points = (entry.lines ?? []).map(([text, tone]) => element("li", { className: tone }, text));
  const parts = [summary, points.length > 0 && element("ul", {}, points), privately(entry)];
  const row = element("details", { className: "entry" }, parts);
  summary.onclick = () => {
    for (const other of row.parentNode.querySelectorAll("details[open]")) other.open = other === row;
    trace(row.open ? undefined : entry);
  };
  return row;
}

function logOf(trace) {
  const { length } = campaign.log;
  return [
    heading("Log", length ? `${number(length)} ${length === 1 ? "entry" : "entries"}` : "Nothing has been logged yet."),
    ...missions.filter(({ over }) => over).map(missionRow),
    ...pagedRows([...campaign.log].reverse(), (entry) => logRow(entry, trace)),
  ];
}

function legendOf(sheet, go) {
  const things = [
    ...(sheet.galactic ? [...systems, ...lanes] : []),
    ...[...sheet.markers, ...sheet.areas].map(({ thing }) => thing),
  ];
  const samples = new Map();
  const sample = (name, thing, changes) =>
    samples.has(name) || samples.set(name, { ...thing, inside: [], ...changes });
  for (const thing of things) {
    if (thing.kind !== "territory" && !secrecyOf(thing) && !(campaign.colourKey && thing.table === "systems" && !isContact(thing)))
      sample(
        thing.ours ? "Your ship" : thing.table === "lanes" && isContact(thing) ? "Uncharted lane" : kindName(thing),
        thing,
      );
  }
  const mapped = things.find((thing) => thing.inside?.length);
  if (mapped) sample("Has a map of its own", mapped, { inside: mapped.inside });
  for (const thing of things.filter((one) => one.at && secrecyOf(one))) {
    sample(thing.known === "hidden" ? "Hidden from players" : "Only detected", thing);
  }
  if (sheet.tracks.length) samples.set("Track travelled", { table: "log" });
  const rows = [...samples]
    .sort(
      ([a, first], [b, second]) =>
        rankOf(first) - rankOf(second) || !!first.inside?.length - !!second.inside?.length || a.localeCompare(b),
    )
    .map(([name, thing]) => element("div", { className: "row" }, iconOf(thing), element("span", {}, name)));
  return [
    heading(campaign.name, campaign.date),
    ...described(campaign),
    privately(campaign),
    ...section(campaign.colourKey?.title, (sheet.galactic && campaign.colourKey?.classes) || [], ({ label, symbol, count }) =>
      element("div", { className: "row" }, iconOf({ symbol }), element("span", {}, label), element("small", {}, count)),
    ),
    ...section("On this map", rows),
    ...section(
      "Factions",
      factions.filter(({ name }) => name),
      (faction) => thingRow(faction, go, ""),
    ),
    element(
      "p",
      {},
      element(
        "small",
        {},
        "Drag to pan, pinch or scroll to zoom, tap for details, and tap twice to open a system. With the keyboard on the map, arrows pan, N and P step from place to place, and Enter chooses. Made with Star-Map Navigator.",
      ),
    ),
  ];
}
