// @ts-check
// The trips that were worked out for each of the crew's ships: one destination's card, and the list of them all.

/** @type {Crew[]} */
const crews = campaign.crews.map((/** @type {any} */ given) => {
  const { range = {} } = given;
  const linked = (/** @type {any} */ way) => ({
    ...way,
    stops: (way.stops ?? []).map((/** @type {number} */ stop) => systems[stop]),
    stages: way.stages.map((/** @type {number} */ stage) => campaign.stages[stage]),
  });
  const answers = given.trips.map((/** @type {any} */ trip) => [
    systems[trip.system] ?? places[trip.place],
    { ...trip, ways: (trip.ways ?? []).map(linked) },
  ]);
  const within = range.systems && new Set(range.systems.map((/** @type {number} */ index) => systems[index]));
  return { ...given, ship: ships[given.ship], answers: new Map(answers), range: { ...range, within } };
});
/** @type {Crew | undefined} the one whose trips are shown */
let crew = crews[0];
let onlySystems = false;

/** @param {Thing} thing @returns {Trip | undefined} */
function tripTo(thing) {
  const ways = crew?.answers.get(thing)?.ways ?? [];
  return ways.length ? { ways, way: ways[0] } : undefined;
}

/** @param {Way[]} ways */
const quickest = (ways) => ways.reduce((best, way) => (way.hours < best.hours ? way : best));

/** @param {() => void} redraw */
function shipChoice(redraw) {
  if (crews.length < 2) return undefined;
  const options = crews.map((one) => ({ label: titleOf(one.ship), value: one }));
  return choiceRow("Ship", options, crew, (chosen) => {
    crew = chosen;
    chart.range &&= chosen?.range;
    redraw();
  });
}

/** What the details of a system or a place lead with. @param {Thing} thing */
function tripCard(thing) {
  if (!crew || !["systems", "places"].includes(thing.table)) return undefined;
  const answer = crew.answers.get(thing);
  const choice = shipChoice(() => select(thing));
  const { trip } = chart;
  if (!trip) {
    const unanswered = "This trip was not worked out, since the map is too large to cover whole. Ask the GM.";
    const text = answer ? (answer.problem ?? `${titleOf(crew.ship)} is here.`) : unanswered;
    return element("div", { className: "stack" }, choice, element("p", { className: answer?.problem ? "warning" : "muted" }, text));
  }
  const from = `${titleOf(crew.ship)}, from ${crew.from}`;
  const chosen = element("div", { className: "stack" });
  const cards = trip.ways.map((way) => {
    const risks = way.danger && element("b", { className: "danger risk" }, ` · ${way.danger}`);
    const figures = element("span", {}, [way.fuel, way.verdict, way.jumps].filter(Boolean).join(" · "), risks);
    const parts = [element("b", {}, way.time), element("small", {}, way.label), figures];
    return button(parts, () => pick(way, true), "way");
  });
  /** @param {Way} way @param {boolean} framed */
  const pick = (way, framed) => {
    trip.way = way;
    for (const [at, card] of cards.entries()) card.setAttribute("aria-pressed", String(trip.ways[at] === way));
    chosen.replaceChildren(...wayDetails(way, from, Boolean(answer?.uncompared)));
    if (framed) showRoute(trip);
  };
  pick(trip.way, false);
  return element("div", { className: "stack" }, choice, element("div", {}, cards), chosen);
}

/** On the map in view if any of it is there. @param {Trip} trip */
function showRoute(trip) {
  const first = trip.way.stages.find(({ track }) => track)?.track;
  if (first && !routePoints(trip, chart.sheet).length) open(Sheet.under(first), true);
  showLine(routePoints(trip, chart.sheet));
}

/** @param {Point[]} points */
function showLine(points) {
  growPanel(false);
  if (points.length) chart.focus(boxAround(points));
}

/** @param {Way} way @param {string} from @param {boolean} uncompared @returns {HTMLElement[]} */
function wayDetails(way, from, uncompared) {
  const { line } = way;
  const copied = element("p", { className: "line", hidden: true }, line);
  const propose = async () => {
    copied.hidden = false;
    if (await copyText(line ?? "")) return notify("Copied. Paste it in your group's chat.");
    copied.scrollIntoView({ block: "nearest" });
    getSelection()?.selectAllChildren(copied);
    notify("This browser would not copy it. Press and hold the line to copy it yourself.");
  };
  const stops = way.stops.flatMap((stop) => [" › ", button(element("bdi", {}, titleOf(stop)), () => go(stop))]).slice(1);
  const cautions = [...(way.hazards ? [`Known hazards: ${way.hazards.join(", ")}`] : []), ...(way.warnings ?? [])];
  const items = cautions.map((text) => element("li", {}, text));
  return [
    line && actionRow(button("Copy for chat", propose, "main")),
    copied,
    element("p", {}, element("span", { className: "muted" }, `${from}. `), way.words),
    uncompared && element("p", { className: "muted" }, "On a map this large, no safer way was looked for."),
    items.length > 0 && element("ul", { className: "cautions" }, items),
    stops.length > 0 && element("p", { className: "stops" }, element("span", { className: "muted" }, "By way of "), stops),
    element("details", {}, element("summary", {}, "Stage by stage"), pagedRows(way.stages, stageRow)),
  ].filter(Boolean);
}

/** @param {TripStage} stage */
function stageRow({ title, ends, figures, track }) {
  const where = ends.flatMap((end) => [" → ", element("bdi", {}, end)]).slice(1);
  const parts = [element("span", { dir: "ltr" }, where, element("small", {}, title)), element("small", {}, figures)];
  if (!track) return element("div", { className: "row" }, parts);
  const show = () => {
    open(Sheet.under(track), true);
    showLine(trackPoints(track));
  };
  return button(parts, show, "row");
}

/** @param {Crew} shown */
function rangeSwitch({ range }) {
  const { within, outline, aboard } = range;
  if (!within && !outline) return undefined;
  const box = element("input", { type: "checkbox", checked: Boolean(chart.range) });
  box.onchange = () => {
    chart.range = box.checked ? range : undefined;
    chart.refresh();
  };
  const reached = within?.size === systems.length ? "every system" : `${number(within?.size ?? 0)} of ${number(systems.length)} systems`;
  const note = within && element("small", {}, `${aboard} reaches ${reached}`);
  return element("label", { className: "row" }, box, element("span", {}, "Shade how far the fuel goes", note));
}

function tripList() {
  if (!crew) return [heading("Trips", "The crew has no ship on this map.")];
  const answers = [...crew.answers];
  const mixedKinds = systems.length > 1 && answers.some(([thing]) => thing.table === "places");
  const listed = answers.filter(([thing]) => !(mixedKinds && onlySystems) || thing.table === "systems");
  const reached = listed.filter(([, { ways }]) => ways.length).map(([thing, { ways }]) => ({ thing, way: quickest(ways) }));
  reached.sort((a, b) => a.way.hours - b.way.hours);
  const shut = listed.filter(([, { problem }]) => problem).map(([thing]) => thing);
  const kinds = [
    { label: "Everywhere", value: false },
    { label: "Systems", value: true },
  ];
  const narrow = (/** @type {boolean} */ only) => {
    onlySystems = only;
    showList("trips");
  };
  /** @param {{ thing: Thing, way: Way }} trip */
  const tripRow = ({ thing, way }) => {
    const figures = [element("b", {}, way.time), [way.fuel, way.verdict].filter(Boolean).join(" · ")];
    return thingRow(thing, go, figures, thing, thing.table === "places" ? titleOf(systemOf(thing)) : "");
  };
  return [
    heading("Trips", `${titleOf(crew.ship)}, from ${crew.from}, quickest first`),
    shipChoice(() => showList("trips")),
    crew.limit && element("p", { className: "muted" }, crew.limit),
    rangeSwitch(crew),
    mixedKinds && choiceRow("Destinations", kinds, onlySystems, narrow),
    element("div", {}, pagedRows(reached, tripRow)),
    ...section(`No route (${number(shut.length)})`, shut, (thing) => thingRow(thing, go)),
  ];
}
