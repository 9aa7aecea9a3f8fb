// What the panel shows: a thing's details, the log and the legend. Users' text only ever goes in as text nodes.

const MOST_ROWS = 100;

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter(Boolean));
  return made;
}

const button = (text, onclick) => element("button", { onclick }, text);
const prose = (text) => text && element("p", { className: "prose" }, text);
const section = (heading, rows) =>
  rows.length ? [element("h2", {}, heading), element("div", {}, rows.slice(0, MOST_ROWS))] : [];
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
        const { shade, width, dash } = LANE_STYLES[secrecyOf(thing) || thing.kind];
        return stroke(pen, line, shade, width, dash);
      }
      if (thing.table === "pins") pen.translate(0, -4);
      if (thing.at) return drawGlyph(pen, thing, thing.table === "systems" || thing.kind === "star" ? 5 : 7);
      fill(pen, circle(11), faint(shadeOf(thing), 0.22));
      if (MOTIFS[thing.kind]) fill(pen, circle(11), motif(pen, thing.kind, [0, 0]));
      stroke(pen, circle(11), faint(shadeOf(thing), 0.7));
    },
    devicePixelRatio * 1.5,
  );
  icon.className = "icon";
  return icon;
}

function thingRow(thing, go, aside = kindName(thing), pictured = thing) {
  const parts = [iconOf(pictured), element("span", {}, titleOf(thing)), element("small", {}, aside)];
  return element("button", { className: "row", onclick: () => go(thing) }, parts);
}

function heading(title, subtitle, icon) {
  return element(
    "div",
    { className: "title" },
    icon,
    element("div", {}, element("h1", {}, title), element("small", {}, subtitle)),
  );
}

function privately({ notes, secrets = [] }) {
  const title = element("h2", {}, campaign.gm ? "GM only" : "My notes");
  return (
    (notes || secrets.length > 0) && element("div", { className: "secret" }, title, prose(notes), factList(secrets))
  );
}

function detailsOf(thing, { go, open, sheet }) {
  const [system, galaxy] = [systemOf(thing), Sheet.of()];
  const isSystem = thing === system;
  const subtitle = [kindName(thing), isSystem ? galaxy.describe([thing.x, thing.y]) : system && titleOf(system)];
  if (secrecyOf(thing)) subtitle.push(thing.known === "hidden" ? "hidden from players" : "only detected");
  const facts = [...(thing.facts ?? [])];
  if (isSystem && !isContact(thing)) facts.unshift(["Port", thing.portless ? "None" : "Yes"]);
  if (thing.table === "lanes") facts.unshift(["Length", galaxy.length(laneLength(thing))]);

  const moons = thing.table === "places" && !thing.satellite && Sheet.of("orbits", system.index, thing.index);
  const circled =
    moons && [...moons.markers, ...moons.areas].some((one) => one.thing !== thing && one.thing.table !== "ships");
  const maps = isSystem ? Sheet.inside(thing) : circled && moons !== sheet ? [moons] : [];
  const actions = maps.map((map) =>
    button(map === moons ? "Open moons" : `Open ${VIEW_NAMES[map.view].toLowerCase()}`, () => open(map)),
  );

  const beyond = (lane) => (lane.a === system ? lane.b : lane.a);
  const way = (lane) =>
    (lane.oneWay ? (lane.a === system ? "out only · " : "in only · ") : "") + galaxy.length(laneLength(lane));
  const leads = (lane) => isSystem || (lane.a === system ? lane.aPoint : lane.bPoint) === thing.index;
  const ways = isSystem || thing.table === "places" ? system.lanes.filter(leads) : [];
  const rows = (things) => things.slice(0, MOST_ROWS).map((one) => thingRow(one, go));
  return [
    heading(titleOf(thing), subtitle.filter(Boolean).join(" · "), iconOf(thing)),
    actions.length > 0 && element("div", { className: "actions" }, actions),
    prose(thing.description),
    factList(facts),
    privately(thing),
    ...section("Ships here", isSystem ? rows(ships.filter((ship) => systemOf(ship) === thing)) : []),
    ...section("In this system", isSystem ? rows([...thing.inside].sort(byKind)) : []),
    ...section(
      "Lanes",
      ways.slice(0, MOST_ROWS).map((lane) => thingRow(beyond(lane), go, way(lane), lane)),
    ),
    ...section("Joins", thing.table === "lanes" ? rows([thing.a, thing.b]) : []),
    ...section(
      "Holds",
      thing.table === "factions" ? rows(regions.filter((region) => factions[region.faction] === thing)) : [],
    ),
  ];
}

const KINDS = ["star", "planet", "gas-giant", "moon", "base", "jump-point", "nav-point", "contact"];
const rankOf = (thing) => TABLES.indexOf(thing.table) * 100 + KINDS.indexOf(thing.kind);
const byKind = (a, b) => rankOf(a) - rankOf(b) || titleOf(a).localeCompare(titleOf(b), "en", { numeric: true });
const VIEW_NAMES = { nav: "Nav map", orbits: "Orbits" };
const laneLength = ({ a, b }) => Math.hypot(a.x - b.x, a.y - b.y);

// The latest first, a screenful or so at a time.
function logRows(trace, end = campaign.log.length) {
  const start = Math.max(end - MOST_ROWS, 0);
  const rows = campaign.log
    .slice(start, end)
    .reverse()
    .map((entry) => {
      const outcome = entry.outcome && element("span", { className: entry.tone }, entry.outcome);
      const summary = element(
        "summary",
        { onclick: () => entry.track && trace(entry) },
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
      return element("details", {}, summary, points.length > 0 && element("ul", {}, points), privately(entry));
    });
  const more = element(
    "div",
    { className: "actions" },
    button("Earlier entries", () => more.replaceWith(...logRows(trace, start))),
  );
  return start ? [...rows, more] : rows;
}

function logOf(trace) {
  const { length } = campaign.log;
  return [
    heading("Log", length ? `${number(length)} ${length === 1 ? "entry" : "entries"}` : "Nothing has been logged yet."),
    ...logRows(trace),
  ];
}

function legendOf(sheet, go) {
  const things = [
    ...(sheet.galactic ? [...systems, ...lanes] : []),
    ...[...sheet.markers, ...sheet.areas].map(({ thing }) => thing),
  ];
  const samples = new Map();
  const sample = (name, thing, changes) =>
    samples.has(name) || samples.set(name, { ...thing, known: undefined, inside: [], ...changes });
  for (const thing of things) {
    if (thing.kind !== "territory")
      sample(
        thing.ours ? "Your ship" : thing.table === "lanes" && isContact(thing) ? "Uncharted lane" : kindName(thing),
        thing,
      );
  }
  const mapped = things.find((thing) => thing.inside?.length);
  if (mapped) sample("Has a map of its own", mapped, { inside: mapped.inside });
  for (const thing of things.filter((one) => one.at && secrecyOf(one))) {
    sample(thing.known === "hidden" ? "Hidden from players" : "Only detected", thing, { known: thing.known });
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
    prose(campaign.description),
    privately(campaign),
    ...section("On this map", rows),
    ...section(
      "Factions",
      factions
        .filter(({ name }) => name)
        .slice(0, MOST_ROWS)
        .map((faction) => thingRow(faction, go, "")),
    ),
    element(
      "p",
      {},
      element(
        "small",
        {},
        "Drag to pan, pinch or scroll to zoom, tap for details, and tap twice to open a system. Made with Star-Map Navigator.",
      ),
    ),
  ];
}
