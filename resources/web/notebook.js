// @ts-check
// A player's own pins and notes, as they are kept in the browser and in a file. They name records by key, so they
// carry over to later hand-outs, and those whose record is missing from this one are kept until it is back.

const NOTEBOOK_FORMAT = "star-map-notes";
const MOST_NOTEBOOK_BYTES = 2_000_000;

/** By the key of what each is on; a pin has a key of its own. @type {Map<string, Jotting>} */
let notebook = new Map();
let notebookKept = true; // false once the browser has refused to store it

const notebookPlace = () => `${NOTEBOOK_FORMAT}:${campaign.key}${campaign.gm ? ":gm" : ""}`;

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
    const { name, text: words, map, point, shared } = entry ?? {};
    const placed = typeof map === "string" && Array.isArray(point) && point.length === 2 && point.every(Number.isFinite);
    if (typeof name !== "string" || typeof words !== "string" || !/^[a-z0-9]+$/.test(key) || (map !== undefined && !placed)) {
      throw new Error("That file of notes is damaged.");
    }
    return /** @type {const} */ ([key, { name, text: words, ...(placed && { map, point }), ...(shared === true && { shared }) }]);
  });
  return new Map(entries);
}

function recallNotebook() {
  try {
    const text = notebookKept && localStorage.getItem(notebookPlace());
    if (text) notebook = readNotebook(text);
  } catch {
    notebookKept = false; // and so what could not be read is not written over
  }
}

/** Another tab may have written since, so the change is made to what is stored. @param {() => void} change */
function changeNotebook(change) {
  recallNotebook();
  change();
  try {
    if (notebookKept) localStorage.setItem(notebookPlace(), notebookText());
  } catch {
    notebookKept = false;
  }
  if (!notebookKept && !campaign.live) notify("This browser is not keeping your notes. Use Notes, Save to a file.");
  placePins();
  shareSoon();
}

/** A point of a map, as a pin that has yet to be kept. @param {Sheet} sheet @param {Point} point @returns {Thing} */
function bareSpot(sheet, point) {
  const { system, around, view } = sheet;
  const orbit = [(Math.atan2(-point[1], point[0]) * 360) / TAU, sheet.trueRadius(Math.hypot(...point))];
  const inOrbit = around === undefined ? { system, orbit } : { system, around, moonOrbit: orbit };
  const at = sheet.galactic ? { point } : view === "nav" ? { system, square: point } : inOrbit;
  const look = { symbol: campaign.signs.pin, shade: theme.warning };
  return /** @type {any} */ ({ table: "pins", kind: "pin", own: true, name: sheet.describe(point), at, sheet, point, ...look });
}

/** Makes the pins on the map agree with the notebook, and with those that others have shared. */
function placePins() {
  const before = new Map([...pins, chart.selected ?? {}].map((pin) => [pin.key, pin]));
  const given = pins.filter((pin) => !pin.sheet);
  for (const pin of pins) if (pin.sheet) keyed.delete(pin.key);
  pins.splice(0, pins.length, ...given);
  const own = [...notebook].map(([key, jotting]) => ({ ...jotting, key, by: "" }));
  const others = othersJottings().map((jotting) => ({ ...jotting, key: jotting.by + jotting.key }));
  for (const { key, name, text, map, point, by } of [...own, ...others]) {
    const sheet = map && sheetAt(map);
    if (!sheet || !point || keyed.has(key) || sheetAddress(sheet) !== map) continue;
    const pin = Object.assign(before.get(key) ?? {}, bareSpot(sheet, point), { key, name, text, by, own: !by });
    keyed.set(key, pin);
    pins.push(pin);
  }
  chart.refresh();
}

function openNotebook() {
  const refresh = () => {
    recallNotebook();
    placePins();
    showNotebook();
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
      notebook.set(key, { ...entry, text: bothTexts(notebook.get(key)?.text ?? "", entry.text) });
    }
  });
  return loaded.size;
}
