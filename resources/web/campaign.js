// The campaign that the page carries, with its records linked to each other.

const campaign = JSON.parse(document.getElementById("data").textContent);
const { theme, systems, lanes, places, terrain, regions, factions, ships, pins } = campaign;
const dark = theme.name === "dark";
const TABLES = ["systems", "lanes", "places", "terrain", "regions", "factions", "ships", "pins"];

for (const table of TABLES) for (const thing of campaign[table]) thing.table = table;
systems.forEach((system, index) => Object.assign(system, { index, lanes: [], inside: [], at: { system: index } }));
for (const lane of lanes) {
  [lane.a, lane.b] = [systems[lane.a], systems[lane.b]];
  lane.a.lanes.push(lane);
  lane.b.lanes.push(lane);
}
places.forEach((place, index) => (place.index = index));
for (const place of places) systems[place.at.system].inside.push(place);
for (const hazard of terrain) systems[hazard.system].inside.push(hazard);
const ourShip = ships.find((ship) => ship.ours);

const keyed = new Map(TABLES.flatMap((table) => campaign[table].map((thing) => [thing.key, thing])));

const isContact = (thing) => thing.known === "detected" && !campaign.gm;
// What the players do not know, which only a GM's copy can say.
const secrecyOf = (thing) => (campaign.gm && thing.known) || "";

const kindName = ({ kind = "faction" }) => campaign.kindNames[kind];

function titleOf(thing) {
  if (thing.name) return thing.name;
  if (thing.table === "lanes") return `${titleOf(thing.a)} ${thing.oneWay ? "→" : "–"} ${titleOf(thing.b)}`;
  return isContact(thing) ? "Unknown contact" : factions[thing.faction]?.name || kindName(thing);
}

const systemOf = (thing) => systems[thing.at?.system ?? thing.system];

// Letter case, accents and `_` for a space make no difference.
function folded(text) {
  return text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replaceAll("’", "'")
    .replace(/[\s_]+/g, " ")
    .trim()
    .toLowerCase();
}

function number(value, places = 2) {
  const text = value.toLocaleString("en", { maximumFractionDigits: places });
  return text === "-0" ? "0" : text.replace("-", "−");
}

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
