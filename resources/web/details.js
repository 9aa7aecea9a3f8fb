// @ts-check
// What the panel says of one thing. The trip there and its own facts come first, and the long lists after them.

/** @param {Thing} thing */
function detailsOf(thing) {
  return [
    refreshing(() => [headingOf(thing), ...tripChoices(thing), ...described(thing), factList(factsOf(thing)), privately(thing)]),
    refreshing(() => [actionRow(...mapButtons(thing), pingButton(thing), copyLinkButton(thing)), ...tripWorking(thing)]),
    refreshing(() => othersNotes(thing)),
    ...noteFields(thing),
    refreshing(() => relativesOf(thing)),
  ];
}

/** @param {Thing} thing */
function headingOf(thing) {
  const system = systemOf(thing);
  const subtitle = [(thing.table === "missions" && thing.status) || kindName(thing), thing === system ? Sheet.of().describe([thing.x, thing.y]) : system && titleOf(system)];
  if (chart.sheet.fills(thing)) subtitle.push("throughout the system");
  if (thing.new) subtitle.push("new");
  if (secrecyOf(thing)) subtitle.push(thing.known === "hidden" ? "hidden from players" : "only detected");
  return heading(titleOf(thing), subtitle.filter(Boolean).join(" · "), iconOf(thing));
}

/** @param {Thing} thing */
function factsOf(thing) {
  const facts = [...(thing.facts ?? [])];
  if (thing.table === "systems" && !isContact(thing)) facts.unshift(["Port", thing.portless ? "None" : "Yes"]);
  if (thing.table === "lanes") facts.unshift(["Length", Sheet.of().length(laneLength(thing))]);
  return facts;
}

/** @param {Thing} thing */
function mapButtons(thing) {
  const label = (/** @type {Sheet} */ map) => (map.around ? "Open moons" : `Open ${VIEW_NAMES[map.view].toLowerCase()}`);
  return mapsOf(thing, chart.sheet).map((map) => button(label(map), () => openSheet(map)));
}

/** @param {Thing} mission */
const missionRow = (mission) => thingRow(mission, go, mission.status ?? "");

/** What it holds, joins or leads to. @param {Thing} thing */
function relativesOf(thing) {
  const system = systemOf(thing);
  const isSystem = thing === system;
  const isPlace = thing.table === "places";
  const row = (/** @type {Thing} */ one) => thingRow(one, go);
  /** @param {Thing} lane */
  const laneRow = (lane) => {
    const outward = lane.a === system;
    const way = lane.oneWay ? (outward ? "out only · " : "in only · ") : "";
    return thingRow(outward ? lane.b : lane.a, go, way + Sheet.of().length(laneLength(lane)), lane, lane.name);
  };
  const leaves = (/** @type {Thing} */ lane) => isSystem || (lane.a === system ? lane.aPoint : lane.bPoint) === thing.key;
  const circles = (/** @type {Thing} */ one) => one.satellite && one.at?.around === thing.key;
  return [
    ...section("Destination", [keyed.get(thing.destination)].filter(Boolean), row),
    ...section("Missions", missions.filter((one) => one.destination === thing.key), missionRow),
    ...section("Ships here", isSystem ? ships.filter((ship) => systemOf(ship) === thing) : [], row),
    ...section("In this system", isSystem ? [...system.inside].sort(byKind) : [], row),
    ...section("Satellites", isPlace ? system.inside.filter(circles) : [], row),
    ...section("Lanes", isSystem || isPlace ? system.lanes.filter(leaves) : [], laneRow),
    ...section("Joins", thing.table === "lanes" ? [thing.a, thing.b] : [], row),
    ...section("Holds", regions.filter((one) => one.faction === thing.key), row),
  ];
}
