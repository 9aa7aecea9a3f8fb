// @ts-check
// What the players leave at the link: who they are, their proposals, and their pins and notes. The program keeps a copy
// of this reader's notebook too, so that it follows them to another device or address.

/** By the name that the program files each under. @type {Map<string, BoardItem>} */
const boardItems = new Map();
let myId = "";
/** The ids of the players who have the page open. @type {string[]} */
let present = [];

/** @param {string} kind */
const itemsOf = (kind) => [...boardItems.values()].filter((item) => item.kind === kind);
const myself = () => boardItems.get(`player:${myId}`);

/** @param {string} id */
const nameOfPlayer = (id) => boardItems.get(`player:${id}`)?.name || "Someone";

/** With `me` comes the whole board. @param {Heard["me"]} me @param {Heard["board"]} changes @param {Heard["here"]} here */
function takeBoard(me, changes, here) {
  if (me) boardItems.clear();
  myId = me ?? myId;
  present = here ?? present;
  for (const [name, item] of Object.entries(changes ?? {})) {
    if (item?.kind === "trip" && !me && !boardItems.has(name) && item.by !== myId) notify(`${nameOfPlayer(item.by)} proposes a trip. See Crew.`);
    if (item) boardItems.set(name, item);
    else boardItems.delete(name);
  }
  placePins();
}

/** The pins and notes that other players have shared. @returns {(Jotting & { by: string, key: string })[]} */
function othersJottings() {
  return itemsOf("note").flatMap(({ by, key, jotting }) => (by !== myId && jotting ? [{ ...jotting, by, key }] : []));
}

/** @param {Thing} thing */
function othersNotes(thing) {
  const notes = othersJottings().filter(({ key, map, text }) => key === thing.key && !map && text);
  return notes.map(({ by, text }) => element("div", { className: "said" }, element("b", {}, nameOfPlayer(by)), prose(text)));
}

/** The same text for equal jottings. @param {Jotting | undefined} jotting */
function signatureOf(jotting) {
  if (!jotting) return "null";
  const { name, text, map, point, shared } = jotting;
  return JSON.stringify({ name, text, map: map || undefined, point: point ?? undefined, shared: shared || undefined });
}

let shareTimer = 0;
let sharingNow = false;
/** What the program would not take, so that it is not offered again until it changes. @type {Map<string, string>} */
const declined = new Map();

function shareSoon() {
  if (!campaign.live || shareTimer) return;
  shareTimer = setTimeout(() => {
    shareTimer = 0;
    shareNotebook();
  }, 250);
}

/** Brings the notebook and the program's copy into agreement, one entry at a time. */
async function shareNotebook() {
  if (sharingNow) return shareSoon();
  sharingNow = true;
  recallNotebook();
  const theirKeys = itemsOf("note").filter(({ by }) => by === myId).map(({ key }) => key);
  for (const key of new Set([...notebook.keys(), ...theirKeys])) if (connected) await shareEntry(key);
  sharingNow = false;
}

/** Whichever side has changed since they last agreed wins, and where both have, both are kept. @param {string} key */
async function shareEntry(key) {
  // What they last agreed on, and what has been sent since, outlast the page.
  const name = `agreed:${campaign.key}:${myId}:${key}`;
  const { agreed = "null", sent = "" } = stored(name) ?? {};
  const item = boardItems.get(`note:${myId}:${key}`);
  const theirs = signatureOf(item?.jotting);
  let ours = signatureOf(notebook.get(key));
  if (item && ![ours, agreed, sent].includes(theirs)) {
    const mine = notebook.get(key);
    const both = mine && item.jotting && { ...mine, text: mergedText(JSON.parse(agreed)?.text ?? "", mine.text, item.jotting.text) };
    const kept = ours === agreed ? item.jotting : (both ?? mine ?? item.jotting);
    changeNotebook(() => (kept ? notebook.set(key, JSON.parse(signatureOf(kept))) : notebook.delete(key)));
    showNotebook();
    ours = signatureOf(kept);
  }
  if (ours === theirs && (agreed !== theirs || sent)) store(name, { agreed: theirs });
  if (ours === theirs || declined.get(key) === ours) return;
  store(name, { agreed: theirs, sent: ours });
  const reply = await request({ do: "jot", key, jotting: JSON.parse(ours) });
  if (reply?.problem) {
    declined.set(key, ours);
    notify(`${reply.problem} It stays in this browser.`);
  } else if (reply) store(name, { agreed: ours });
}
