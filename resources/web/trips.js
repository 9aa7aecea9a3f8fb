// @ts-check
// Trips: where their answers come from, one destination's cards, and the list of them all. A file holds answers that
// were worked out when it was written, and a live link asks the program.

const FEW_STOPS = 6; // more than this are folded away

/** The ship whose trips are shown, if the reader has chosen one. @type {Thing | undefined} */
let chosenShip;
/** What the chosen way is best for. With none, it is the first. */
let chosenGoal = "";
let onlySystems = false;
let rangeShaded = true;

/** Every trip from where each ship is, by the ship's key. @type {Map<string | undefined, Survey>} */
const surveys = new Map();

/** @param {Thing} a @param {Thing} b */
const byRankAndName = (a, b) => (a.rank ?? 0) - (b.rank ?? 0) || titleOf(a).localeCompare(titleOf(b));

/** The ships that trips can be asked for, the usual one first. @returns {Thing[]} */
function crewShips() {
  if (!campaign.live) return [...surveys.keys()].map((key) => keyed.get(key));
  return ships.filter((ship) => ship.crewed && (ship.ours || !ship.leader)).sort(byRankAndName);
}

/** The reader's choice; or else the ship that they have taken, or the one that the GM has in hand, or its leader. */
function tripShip() {
  const all = crewShips();
  const likely = [chosenShip, keyed.get(myself()?.ship), keyed.get(show.ship)].flatMap((ship) => [ship, keyed.get(ship?.leader)]);
  return /** @type {Thing | undefined} */ (likely.find((ship) => all.includes(ship)) ?? all[0]);
}

/** Stages are written once, and each way lists their numbers. @param {any} given @param {TripStage[]} stages @returns {Answer} */
function linkedAnswer(given, stages) {
  const linked = (/** @type {any} */ way) => ({
    ...way,
    stops: (way.stops ?? []).map((/** @type {string} */ key) => keyed.get(key)).filter(Boolean),
    stages: (way.stages ?? []).map((/** @type {number} */ stage) => stages[stage]),
  });
  return { ...given, ways: (given.ways ?? []).map(linked) };
}

/** @param {any} given @param {TripStage[]} stages @returns {Survey} */
function linkedSurvey({ trips = [], range = {}, limit, problem }, stages) {
  const answers = new Map(trips.map((/** @type {any} */ trip) => [trip.to, linkedAnswer(trip, stages)]));
  const within = range.systems && new Set(range.systems.map((/** @type {string} */ key) => keyed.get(key)));
  return { answers, limit: limit ?? problem, range: { ...range, within } };
}

/** Nothing, while the program is still being asked. @param {Question} question @returns {Answer | undefined} */
function answerTo(question) {
  const { ship, from, via, to } = question;
  if (campaign.live) {
    const asked = { do: "plan", ship: ship.key, start: from ? stopName(from) : "", via: via.map(stopName), to: stopName(to) };
    return latestReply(asked, (reply) => linkedAnswer(reply, reply.stages));
  }
  return (!from && !via.length && surveys.get(ship.key)?.answers.get(to.key)) || joinedLegs(question);
}

/** @param {Thing} ship @returns {Survey | undefined} */
function surveyOf(ship) {
  if (!campaign.live) return surveys.get(ship.key);
  return latestReply({ do: "survey", ship: ship.key }, (reply) => linkedSurvey(reply, reply.stages));
}

/** @param {Way[]} ways */
const quickest = (ways) => ways.reduce((best, way) => (way.hours < best.hours ? way : best));

/** @param {Answer | undefined} answer */
const chosenWay = (answer) => answer?.ways.find(({ goals }) => goals.includes(chosenGoal)) ?? answer?.ways[0];

/** The program can also plan to a pin, a bare spot or another ship. @param {Thing} thing */
const isDestination = (thing) => ["systems", "places", ...(campaign.live ? ["pins", "ships"] : [])].includes(thing.table);

/** What the program calls a stop. @param {Thing} thing */
const stopName = (thing) => (thing.sheet ? `${sheetAddress(thing.sheet)}@${thing.point}` : (thing.key ?? ""));

/** @param {string} [name] @returns {Thing | undefined} */
function stopNamed(name = "") {
  const [map, point] = name.split("@");
  const sheet = point && sheetAt(map);
  return sheet ? bareSpot(sheet, point.split(",").map(Number)) : keyed.get(name);
}

/** From where the ship is. @param {Thing} thing @returns {Question | undefined} */
function questionOf(thing) {
  const ship = tripShip();
  return ship && isDestination(thing) && !thing.crewed ? { ship, via: [], to: thing } : undefined;
}

/** @param {Answer | undefined} answer */
function drawAnswer(answer) {
  const way = chosenWay(answer);
  chart.trip = answer && way && { ways: answer.ways, way };
  chart.refresh();
}

function shipChoice() {
  const options = crewShips().map((ship) => ({ label: titleOf(ship), value: ship }));
  const choose = (/** @type {Thing | undefined} */ ship) => {
    chosenShip = ship;
    refreshAll();
  };
  return options.length > 1 && choiceRow("Ship", options, tripShip(), choose);
}

/** What the details of a system or a place lead with. @param {Thing} thing */
function tripChoices(thing) {
  const question = questionOf(thing);
  if (!question) return [];
  const answer = answerTo(question);
  drawAnswer(answer);
  if (chart.trip && thing === framedAlone) queueMicrotask(() => frameWithTrip(thing));
  return [shipChoice(), wayCards(question, answer, true), tripButtons(question, answer)];
}

/** @param {Thing} thing */
function tripWorking(thing) {
  const question = questionOf(thing);
  return question ? wayDetails(question, answerTo(question)) : [];
}

/**
 * One card for each way, or else why there is none.
 * @param {Question} question @param {Answer | undefined} answer @param {boolean} current whether one of them is on the map
 * @param {() => void} [chosen]
 */
function wayCards(question, answer, current, chosen) {
  if (!answer) return element("p", { className: "muted" }, connected ? "Working it out…" : "Trips need the link, which is down.");
  if (answer.problem) return element("p", { className: "warning" }, answer.problem);
  if (!answer.ways.length) return element("p", { className: "muted" }, `${titleOf(question.ship)} is ${question.from ? "there" : "here"}.`);
  const cards = answer.ways.map((way) => {
    const risk = way.risk && element("span", { className: "danger risk" }, way.risk);
    const parts = [element("b", {}, way.time), element("small", {}, way.label), element("span", {}, way.figures), risk];
    const card = button(parts, () => {
      chosenGoal = way.goals[0];
      chosen?.();
      refreshPanel();
      showRoute();
    }, "way");
    card.setAttribute("aria-pressed", String(current && way === chosenWay(answer)));
    return card;
  });
  return element("div", {}, cards);
}

/** @param {Question} question @param {Answer | undefined} answer */
function tripButtons(question, answer) {
  const way = question.from ? undefined : chosenWay(answer);
  const line = way?.line;
  const copied = element("p", { className: "line", hidden: true }, line);
  const copy = async () => {
    copied.hidden = false;
    if (await copyText(line ?? "")) return notify("Copied. Paste it in your group's chat.");
    copied.scrollIntoView({ block: "nearest" });
    getSelection()?.selectAllChildren(copied);
    notify("This browser would not copy it. Press and hold the line to copy it yourself.");
  };
  const buttons = actionRow(
    way && campaign.live && button("Propose", () => propose(question, way), "main"),
    line && button("Copy for chat", copy, campaign.live ? "" : "main"),
    panel !== "plan" && button("Via, from, or…", () => openPlan({ via: [], ends: [question.to] })),
  );
  return element("div", { className: "stack" }, buttons, copied);
}

/** On the map in view, if any of it is there. */
function showRoute() {
  const { trip } = chart;
  const first = trip?.way.stages.find(({ track }) => track)?.track;
  if (first && !routePoints(trip, chart.sheet).length) openSheet(Sheet.under(first), true);
  showLine(routePoints(trip, chart.sheet));
}

/** @param {Point[]} points */
function showLine(points) {
  growPanel(false);
  if (points.length) chart.focus(boxAround(points));
}

/** @param {Question} question @param {Answer | undefined} answer @returns {Child[]} */
function wayDetails({ ship, from }, answer) {
  const way = chosenWay(answer);
  if (!answer || !way) return [];
  const stops = way.stops.flatMap((stop) => [" › ", button(element("bdi", {}, titleOf(stop)), () => go(stop))]).slice(1);
  const byWayOf = element("p", { className: "stops" }, element("span", { className: "muted" }, "By way of "), stops);
  const folding = (/** @type {string} */ title, /** @type {Child} */ parts) => element("details", {}, element("summary", {}, title), parts);
  const cautions = (way.cautions ?? []).map((text) => element("li", {}, text));
  return [
    element("h2", {}, `${titleOf(ship)}, from ${from ? titleOf(from) : ship.from}`),
    way.words && element("p", {}, way.words),
    answer.assumed && element("p", { className: "muted" }, answer.assumed),
    cautions.length > 0 && element("ul", { className: "cautions" }, cautions),
    way.stops.length > FEW_STOPS ? folding(`${number(way.stops.length)} systems on the way`, byWayOf) : stops.length > 0 && byWayOf,
    folding("Stage by stage", pagedRows(way.stages, stageRow)),
  ];
}

/** @param {TripStage} stage */
function stageRow({ title, ends, figures, track }) {
  const where = ends.flatMap((end) => [" → ", element("bdi", {}, end)]).slice(1);
  const parts = [element("span", { dir: "ltr" }, where, element("small", {}, title)), element("small", {}, figures)];
  if (!track) return element("div", { className: "row" }, parts);
  const show = () => {
    openSheet(Sheet.under(track), true);
    showLine(trackPoints(track));
  };
  return button(parts, show, "row");
}

/** @param {FuelRange} range */
function rangeSwitch(range) {
  if (!range.within && !range.outline) return undefined;
  const box = element("input", { type: "checkbox", checked: rangeShaded });
  box.onchange = () => {
    rangeShaded = box.checked;
    refreshAll();
  };
  return element("label", { className: "row" }, box, element("span", {}, "Shade how far the fuel goes", element("small", {}, range.words)));
}

function tripList() {
  const ship = tripShip();
  if (!ship) return [heading("Trips", "The crew has no ship on this map.")];
  const top = [heading("Trips", `${titleOf(ship)}, from ${ship.from}, quickest first`), shipChoice()];
  top.push(actionRow(button("Plan from anywhere, or compare…", () => openPlan({ via: [], ends: [] }))));
  top.push(...section("Missions", missions.filter(({ over }) => !over), missionRow));
  const survey = surveyOf(ship);
  if (!survey) return [...top, element("p", { className: "muted" }, "Working them out…")];
  if (campaign.live) chart.range = rangeShaded ? survey.range : undefined;
  chart.refresh();
  const answers = [...survey.answers].filter(([key]) => keyed.has(key)).map(([key, answer]) => ({ thing: keyed.get(key), ...answer }));
  const mixedKinds = systems.length > 1 && answers.some(({ thing }) => thing.table === "places");
  const listed = answers.filter(({ thing }) => !(mixedKinds && onlySystems) || thing.table === "systems");
  const reached = listed.filter(({ ways }) => ways.length).map(({ thing, ways }) => ({ thing, way: ways[0] }));
  reached.sort((a, b) => a.way.hours - b.way.hours);
  const shut = listed.filter(({ problem }) => problem).map(({ thing }) => thing);
  const kinds = [
    { label: "Everywhere", value: false },
    { label: "Systems", value: true },
  ];
  const narrow = (/** @type {boolean} */ only) => {
    onlySystems = only;
    refreshPanel();
  };
  /** @param {{ thing: Thing, way: Way }} trip */
  const tripRow = ({ thing, way }) => {
    const figures = [element("b", {}, way.time), way.fuel, way.risk && element("span", { className: "danger risk" }, way.risk)];
    return thingRow(thing, go, figures, thing, thing.table === "places" ? titleOf(systemOf(thing)) : "");
  };
  return [
    ...top,
    survey.limit && element("p", { className: "muted" }, survey.limit),
    rangeSwitch(survey.range),
    mixedKinds && choiceRow("Destinations", kinds, onlySystems, narrow),
    element("div", {}, pagedRows(reached, tripRow)),
    ...section(`No route (${number(shut.length)})`, shut, (thing) => thingRow(thing, go)),
  ];
}
