// @ts-check
// A player's own pins and notes, as they are kept in the browser and in a file. They name records by key, so they
// carry over to later hand-outs, and those whose record is missing from this one are kept until it is back.

const NOTEBOOK_FORMAT = "star-map-notes";
const NOTEBOOK_PLACE = `${NOTEBOOK_FORMAT}:${campaign.key}${campaign.gm ? ":gm" : ""}`;
const MOST_NOTEBOOK_BYTES = 2_000_000;

/** By the key of what each is on; a pin has a key of its own. @type {Map<string, Jotting>} */
let notebook = new Map();
let notebookKept = true; // false once the browser has refused to store it

function notebookText() {
  const entries = Object.fromEntries(notebook);
  return JSON.stringify({ format: NOTEBOOK_FORMAT, campaign: campaign.key, name: campaign.name, entries }, null, 1);
}

/** Throws an error that says what is wrong with it. @param {string} text @returns {Map<string, Jotting>} */
function readNotebook(text) {
  let file;
  try {
    file = JSON.parse(text);
  } catch {
    file = undefined;
  }
  if (file?.format !== NOTEBOOK_FORMAT || !(file.entries instanceof Object)) {
    throw new Error("That is not a file of notes saved from a map.");
  }
  if (file.campaign !== campaign.key) throw new Error(`Those notes are from another campaign, “${file.name}”.`);
  const entries = Object.entries(file.entries).map(([key, entry]) => {
    const { name, text: words, map, point } = entry ?? {};
    const placed = typeof map === "string" && Array.isArray(point) && point.length === 2 && point.every(Number.isFinite);
    if (typeof name !== "string" || typeof words !== "string" || !/^[a-z0-9]+$/.test(key) || (map !== undefined && !placed)) {
      throw new Error("That file of notes is damaged.");
    }
    return /** @type {const} */ ([key, placed ? { name, text: words, map, point } : { name, text: words }]);
  });
  return new Map(entries);
}

function recallNotebook() {
  try {
    const stored = notebookKept && localStorage.getItem(NOTEBOOK_PLACE);
    if (stored) notebook = readNotebook(stored);
  } catch {
    notebookKept = false; // and so what could not be read is not written over
  }
}

/** Another tab may have written since, so the change is made to what is stored. @param {() => void} change */
function changeNotebook(change) {
  recallNotebook();
  change();
  try {
    if (notebookKept) localStorage.setItem(NOTEBOOK_PLACE, notebookText());
  } catch {
    notebookKept = false;
  }
  if (!notebookKept) notify("This browser is not keeping your notes. Use Notes, Save to a file.");
  placePins();
}

/** A point of a map, as a pin that has yet to be kept. @param {Sheet} sheet @param {Point} point @returns {Thing} */
function bareSpot(sheet, point) {
  const { system, around, view } = sheet;
  const orbit = [(Math.atan2(-point[1], point[0]) * 360) / TAU, sheet.trueRadius(Math.hypot(...point))];
  const inOrbit = around === undefined ? { system, orbit } : { system, around, moonOrbit: orbit };
  const at = sheet.galactic ? { point } : view === "nav" ? { system, square: point } : inOrbit;
  const look = { symbol: campaign.signs.pin, shade: theme.warning };
  return { table: "pins", kind: "pin", own: true, name: sheet.describe(point), at, sheet, point, ...look };
}

/** Makes the pins on the map agree with the notebook. */
function placePins() {
  const before = new Map(pins.map((/** @type {Thing} */ pin) => [pin.key, pin]));
  const given = pins.filter((/** @type {Thing} */ pin) => !pin.own);
  for (const pin of pins) if (pin.own) keyed.delete(pin.key);
  pins.splice(0, pins.length, ...given);
  for (const [key, { name, map, point }] of notebook) {
    const sheet = map && sheetAt(map);
    if (!sheet || !point || keyed.has(key) || sheetAddress(sheet) !== map) continue;
    const pin = Object.assign(before.get(key) ?? {}, bareSpot(sheet, point), { key, name });
    keyed.set(key, pin);
    pins.push(pin);
  }
  chart.refresh();
}

function openNotebook() {
  const refresh = () => {
    recallNotebook();
    placePins();
  };
  addEventListener("storage", refresh);
  refresh();
}

function saveNotebook() {
  const href = URL.createObjectURL(new Blob([notebookText()], { type: "application/json" }));
  element("a", { href, download: `${campaign.name.slice(0, 60)} notes.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Adds to what is here. Where both have a note on one thing, both texts are kept. @param {File} file */
async function loadNotebook(file) {
  if (file.size > MOST_NOTEBOOK_BYTES) throw new Error("That file is too large to be notes saved from a map.");
  const loaded = readNotebook(await file.text());
  changeNotebook(() => {
    for (const [key, entry] of loaded) {
      const ours = notebook.get(key)?.text ?? "";
      const text = entry.text.includes(ours) ? entry.text : ours.includes(entry.text) ? ours : `${ours}\n\n${entry.text}`;
      notebook.set(key, { ...entry, text });
    }
  });
  return loaded.size;
}
