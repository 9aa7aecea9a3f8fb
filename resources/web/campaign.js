// @ts-check
// The campaign that the page shows, with its records linked to each other. A file carries all of it from the start,
// and a live link fills it in and then changes it.

/** @type {any} */
const campaign = JSON.parse(document.getElementById("data")?.textContent ?? "{}");
/** @type {Record<string, any>} */
const theme = campaign.theme;
const dark = theme.name === "dark";
/** The tables of what can be found and chosen. */
const TABLES = ["systems", "lanes", "places", "terrain", "regions", "factions", "ships", "missions", "pins"];
const LISTED_TABLES = [...TABLES, "backdrops", "log"];
const LOOKED_UP_TABLES = ["symbols", "motifs", "pictures"];

Object.assign(campaign, { name: "", grid: { kind: "none" }, kilometres: {} });
for (const table of LISTED_TABLES) campaign[table] = [];
for (const table of LOOKED_UP_TABLES) campaign[table] = {};
/** @type {Record<string, Thing[]>} */
const { systems, lanes, places, terrain, regions, factions, ships, missions, pins } = campaign;

/** Everything in `TABLES`, by its key. @type {Map<string | undefined, any>} */
const keyed = new Map();
/** @type {Map<string, Map<string, any>>} */
const records = new Map(LISTED_TABLES.map((table) => [table, new Map()]));
/** Each is called after a change, with the names of the tables that it touched. @type {((tables: Set<string>) => void)[]} */
const afterChange = [];

/** A field that is null has gone. @param {any} target @param {object} fields */
function assignFields(target, fields) {
  for (const [field, value] of Object.entries(fields)) {
    if (value === null) delete target[field];
    else target[field] = value;
  }
}

/** A record that stays keeps its object, so that what is selected stays selected. @param {MapChange} change */
function applyChange({ whole = false, entire = whole, head = {}, put = {}, drop = {} }) {
  assignFields(campaign, head);
  for (const table of LOOKED_UP_TABLES) for (const one of put[table] ?? []) campaign[table][one.key] = one;
  const touched = new Set(whole ? LISTED_TABLES : [...Object.keys(put), ...Object.keys(drop)]);
  for (const [table, held] of records) {
    if (!touched.has(table)) continue;
    const given = put[table] ?? [];
    const kept = new Set(whole && held.size ? given.map(({ key }) => key) : []);
    for (const key of whole ? [...held.keys()].filter((one) => !kept.has(one)) : (drop[table] ?? [])) {
      held.delete(key);
      keyed.delete(key);
    }
    for (const fields of given) {
      const record = held.get(fields.key) ?? fields;
      if (record !== fields) {
        if (entire) for (const field of Object.keys(record)) delete record[field];
        assignFields(record, fields);
      }
      record.table = table;
      held.set(record.key, record);
      if (TABLES.includes(table)) keyed.set(record.key, record);
    }
    campaign[table].length = 0;
    for (const record of held.values()) campaign[table].push(record);
  }
  if (touched.has("log")) campaign.log.sort((/** @type {any} */ a, /** @type {any} */ b) => a.turn - b.turn);
  if (["systems", "lanes", "places", "terrain"].some((table) => touched.has(table))) linkRecords();
  for (const listener of afterChange) listener(touched);
}

function linkRecords() {
  for (const system of systems) Object.assign(system, { lanes: [], inside: [], at: { system: system.key } });
  for (const lane of lanes) {
    [lane.a, lane.b] = lane.ends.map((key) => keyed.get(key));
    lane.a.lanes.push(lane);
    lane.b.lanes.push(lane);
  }
  for (const thing of [...places, ...terrain]) systemOf(thing).inside.push(thing);
}

/** @param {Thing} thing */
const isContact = (thing) => thing.known === "detected" && !campaign.gm;

/** What the players do not know, which only a GM's copy can say. @param {Thing} thing */
const secrecyOf = (thing) => (campaign.gm && thing.known) || "";

/** @param {Thing} thing @returns {string} */
const kindName = ({ kind = "faction" }) => campaign.kindNames[kind];

/** @param {Thing} thing @returns {string} */
function titleOf(thing) {
  if (thing.name) return thing.name;
  if (thing.table === "lanes") return `${titleOf(thing.a)} ${thing.oneWay ? "→" : "–"} ${titleOf(thing.b)}`;
  return isContact(thing) ? "Unknown contact" : keyed.get(thing.faction)?.name || kindName(thing);
}

/** @param {Thing} thing */
const systemOf = (thing) => keyed.get(thing.at?.system ?? thing.system);

/** On a live link a picture is fetched when it is first shown. @param {string} key @returns {string} */
const pictureSource = (key) => campaign.pictures[key]?.src ?? `pictures/${key}`;

/** Letter case, accents and `_` for a space make no difference. @param {string} text */
function folded(text) {
  return text
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .replaceAll("’", "'")
    .replace(/[\s_]+/g, " ")
    .trim()
    .toLowerCase();
}

/** @param {number} value */
function number(value, decimals = 2) {
  const text = value.toLocaleString("en", { maximumFractionDigits: decimals });
  return text === "-0" ? "0" : text.replace("-", "−");
}

/** @param {number} value @param {number} low @param {number} high */
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** @param {string} id @returns {any} */
const byId = (id) => document.getElementById(id);
