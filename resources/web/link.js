// @ts-check
// The socket to the GM's program. It reconnects by itself, and holds what must not be lost until it has been taken.

const QUIET_SPELL = 8000; // milliseconds without a word, after which the program is asked whether it is there
const LONGEST_RETRY = 3000;

/** @type {WebSocket | undefined} */
let socket;
/** Whether the program has greeted this socket, and so everything here is current. */
let connected = false;
let lastHeard = 0;
let retries = 0;
let retryTimer = 0;
/** Which state of the map this page has, so that after a gap it is sent only what it missed. */
let mapVersion = "";
let requestCount = 0;
/** @type {Map<number, (reply: Reply | undefined) => void>} */
const awaited = new Map();
/** The latest reply to each question. @type {Map<string, { version?: string, asking: boolean, value?: any }>} */
const replies = new Map();
/** What this browser would not store. @type {Map<string, unknown>} */
const unstored = new Map();

/** @param {string} name @returns {any} */
function stored(name) {
  try {
    return unstored.get(name) ?? JSON.parse(localStorage.getItem(`star-map-link:${name}`) ?? "null");
  } catch {
    return undefined;
  }
}

/** @param {string} name @param {unknown} value */
function store(name, value) {
  try {
    localStorage.setItem(`star-map-link:${name}`, JSON.stringify(value));
    unstored.delete(name);
  } catch {
    unstored.set(name, value);
  }
}

/** @param {number} bytes */
const randomKey = (bytes) => [...crypto.getRandomValues(new Uint8Array(bytes))].map(hex).join("");

function openLink() {
  if (!stored("token")) store("token", randomKey(16));
  showTrouble("Connecting…");
  connect();
  setInterval(checkLink, QUIET_SPELL / 2);
  // A phone that wakes, or finds the network again, need not wait for the next try.
  const hurry = () => (socket ? checkLink() : connect());
  addEventListener("online", hurry);
  document.addEventListener("visibilitychange", hurry);
}

function connect() {
  clearTimeout(retryTimer);
  const address = new URL("socket", location.href);
  address.protocol = location.protocol.replace("http", "ws");
  socket = new WebSocket(address);
  lastHeard = Date.now();
  socket.onopen = () => send({ do: "hello", token: stored("token"), version: mapVersion });
  socket.onmessage = ({ data }) => hear(JSON.parse(data));
  socket.onclose = ({ reason }) => dropLink(reason);
}

/** A socket can die without closing, as when a phone changes network. */
function checkLink() {
  const quiet = Date.now() - lastHeard;
  if (socket && quiet > 3 * QUIET_SPELL) dropLink("");
  else if (connected && quiet > QUIET_SPELL) request({ do: "wake" });
}

/** @param {string} reason */
function dropLink(reason) {
  if (socket) Object.assign(socket, { onopen: null, onmessage: null, onclose: null }).close();
  socket = undefined;
  connected = false;
  for (const settle of awaited.values()) settle(undefined);
  awaited.clear();
  showTrouble(reason || "The link is down, and will come back by itself. What you write is kept.");
  retryTimer = setTimeout(connect, Math.min(250 * 2 ** retries++, LONGEST_RETRY));
  refreshAll();
}

/** @param {string} text */
function showTrouble(text) {
  byId("trouble").textContent = text;
  byId("trouble").hidden = !text;
}

/** @param {object} message */
function send(message) {
  // Half of an emoji, left by a limit on length, is not text that JSON can carry.
  const whole = (/** @type {string} */ _, /** @type {unknown} */ value) => (typeof value === "string" ? value.replace(/\p{Cs}/gu, "\ufffd") : value);
  socket?.send(JSON.stringify(message, whole));
}

/** Gives nothing if the link is down, or goes down before the reply. @param {object} message @returns {Promise<Reply | undefined>} */
function request(message) {
  if (!connected) return Promise.resolve(undefined);
  send({ ...message, id: ++requestCount });
  return new Promise((settle) => awaited.set(requestCount, settle));
}

/** @param {Heard} heard */
function hear({ map, show, afresh, board, me, here, ping, reply, ready }) {
  lastHeard = Date.now();
  if (map) {
    mapVersion = map.version;
    applyChange(map);
  }
  if (me || board || here) takeBoard(me, board, here);
  if (ready) {
    connected = true;
    retries = 0;
    showTrouble("");
  }
  if (map && !begun) begin();
  if (show) takeShow(show, afresh);
  if (ping) takePing(ping);
  if (reply) {
    awaited.get(reply.id)?.(reply);
    awaited.delete(reply.id);
  }
  if (ready || me || board || here) refreshAll();
  if (begun && connected && (ready || map || me || board || (show && "black" in show))) {
    emptyOutbox();
    shareSoon();
  }
}

/**
 * The reply to a question as far as it is known. If the map has changed since, it is asked again, and the panel is
 * filled anew when the answer comes.
 * @template T
 * @param {object} question @param {(reply: any) => T} read @returns {T | undefined}
 */
function latestReply(question, read) {
  const key = JSON.stringify(question);
  const known = replies.get(key) ?? { asking: false };
  replies.set(key, known);
  if (connected && !known.asking && known.version !== mapVersion) {
    const version = mapVersion;
    known.asking = true;
    request(question).then((reply) => {
      known.asking = false;
      if (!reply) return;
      if (reply.later) return void setTimeout(refreshPanel, 500);
      Object.assign(known, { version, value: read(reply) });
      refreshPanel();
    });
  }
  return known.value;
}

let lookingAt = "";

/** Tells the program which system is open, since it moves the planets only of those that someone is looking at. */
function noteLook() {
  const system = (connected && !show.black && (chart.sheet.system ?? chart.selected?.at?.system)) || "";
  if (system && system !== lookingAt) request({ do: "look", system });
  lookingAt = system;
}

/** Sends something that is safe to send twice, now or when the link is back. @param {object} message */
function post(message) {
  store(`outbox:${campaign.key}`, [...(stored(`outbox:${campaign.key}`) ?? []), message]);
  if (!connected) notify("That will be sent when the link is back.");
  emptyOutbox();
}

let emptying = false;

async function emptyOutbox() {
  const name = `outbox:${campaign.key}`;
  if (emptying) return;
  emptying = true;
  for (let first; (first = stored(name)?.[0]); ) {
    const reply = await request(first);
    if (!reply || reply.later) break;
    if (reply.problem) notify(reply.problem);
    if (JSON.stringify(stored(name)[0]) === JSON.stringify(first)) store(name, stored(name).slice(1));
  }
  emptying = false;
}
