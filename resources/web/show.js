// @ts-check
// The GM's show on a live link: following their view, pings, routes, cards, the blackout, and this player's roll.

const PING_TIME = 2400; // milliseconds
const MOMENT_TIME = 3000;

/** @type {Show} */
const show = {};
let following = false;
/** Whether the map is being moved for the show, and not by the reader. */
let steering = false;
/** @type {{ sheet: Sheet, point: Point, name: string, since: number }[]} */
let pings = [];
let closedCard = "";
let momentUntil = 0;

/** A field that is null has gone. @param {Show} change */
function takeShow(change, afresh = false) {
  const before = { ...show };
  if (afresh) assignFields(show, Object.fromEntries(Object.keys(show).map((part) => [part, null])));
  assignFields(show, change);
  if (show.hosted !== before.hosted) following = Boolean(show.hosted) && !panel;
  const isNext = (/** @type {"ping" | "moment"} */ part) => !afresh && show[part] && show[part].number !== before[part]?.number;
  if (isNext("ping") && show.ping) takePing({ ...show.ping, name: "GM" });
  if (isNext("moment")) {
    momentUntil = performance.now() + MOMENT_TIME;
    setTimeout(followShow, MOMENT_TIME + 10);
  }
  if (!show.card) closedCard = "";
  if (["vantage", "moment", "hosted"].some((part) => part in change)) followShow();
  byId("curtain").hidden = !show.black;
  byId("curtain").textContent = "The GM has blacked out the map.";
  if ("ship" in change || "black" in change) refreshAll();
  if (begun) showStage();
  chart.refresh();
}

function followShow() {
  const view = show.moment && (show.moment.lasts || performance.now() < momentUntil) ? show.moment : show.vantage;
  const sheet = begun && following && view && sheetAt(view.map);
  if (sheet) {
    steering = true;
    openSheet(sheet, true);
    if (view.box) chart.frame(view.box);
    else chart.fit();
    steering = false;
  }
  if (begun) showStage();
}

/** Moving the map by hand leaves the show, until the reader asks to follow again. */
function roam() {
  if (steering || !following) return;
  following = false;
  byId("follow").setAttribute("aria-pressed", "false");
}

function listenForShow() {
  chart.moved = roam;
  byId("crew").hidden = byId("ping").hidden = false;
  byId("ping").onclick = () => useTool(PINGING);
  byId("follow").onclick = () => {
    following = !following;
    if (following) select(undefined);
    notify(following ? "Following the GM's view." : "Your view holds still.");
    followShow();
  };
}

/** Everything of the show that is not drawn on the map. */
function showStage() {
  byId("follow").hidden = !show.hosted;
  byId("follow").setAttribute("aria-pressed", following);
  const line = (/** @type {string} */ title, /** @type {string} */ rest, tone = "") =>
    element("p", {}, element("b", { className: tone }, title), rest && ` ${rest}`);
  const { route, choices = [], news, prompt, moment } = show;
  const caption = moment && (moment.lasts || performance.now() < momentUntil) ? moment.caption : show.banner;
  const lines = [
    caption && line(caption, "", "warning"),
    ...(show.scan ?? []).map((text) => line("", text)),
    prompt && prompt.ship !== myself()?.ship ? line(prompt.text, "") : !route && news && line(news.outcome, [news.figures, ...news.details].join(" · "), news.tone),
    route && line(route.title, choices.length ? "" : route.summary),
    ...choices.map(({ title, summary, chosen }) => line(`${chosen ? "▸ " : ""}${title}`, summary, chosen ? "" : "muted")),
  ].filter(Boolean);
  renew(byId("show"), lines);
  byId("show").hidden = !lines.length;
  showCard();
  showRoll();
}

function showCard() {
  const { card } = show;
  byId("card").hidden = !card || closedCard === JSON.stringify(card);
  const close = () => {
    closedCard = JSON.stringify(show.card);
    showCard();
  };
  const subject = keyed.get(card?.subject);
  const top = card && heading(card.title, card.kind, subject && iconOf(subject));
  renew(byId("card"), card ? [top, ...described(card), factList(card.facts), actionRow(button("Close", close))] : []);
}

/** The roll that is asked of this player's ship. The program casts the dice, or takes what their own showed. */
function showRoll() {
  const { prompt } = show;
  const form = byId("roll");
  form.hidden = !(prompt?.number && connected && prompt.ship === myself()?.ship);
  if (!prompt || form.hidden) return renew(form, []);
  const { symbols = [] } = prompt;
  const field = element("input", { className: "field", placeholder: `Or type your ${prompt.notation || "dice"}`, maxLength: 60, required: true });
  Object.assign(field, { inputMode: symbols.length ? "text" : "numeric", autocomplete: "off", autocapitalize: "off" });
  field.setAttribute("aria-label", "What your dice show");
  const answer = async (/** @type {string} */ typed) => {
    const reply = await request({ do: "roll", number: prompt.number, typed });
    if (reply?.problem) notify(reply.problem);
  };
  const plain = (/** @type {HTMLButtonElement} */ one) => Object.assign(one, { type: "button" });
  const taps = symbols.map(([key, name]) => plain(button(name, () => (field.value += key))));
  const controls = [plain(button("Roll", () => answer(""), "main")), field, element("button", {}, "Send")];
  renew(form, [element("b", {}, prompt.text), element("div", { className: "actions named" }, controls), actionRow(...taps)], String(prompt.number));
  form.onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    answer(form.querySelector("input").value);
  };
}

/** @param {Frame} frame */
function drawShownRoutes(frame) {
  const { route, choices = [] } = show;
  const wayOf = (/** @type {ShownRoute} */ { tracks }) => /** @type {Way} */ ({ stages: tracks.map((track) => ({ track })) });
  if (route && !chart.trip) drawTrip(frame, { way: wayOf(route), ways: choices.filter(({ chosen }) => !chosen).map(wayOf) });
}

/** @param {Sheet} sheet @param {Point} point */
function sendPing(sheet, point) {
  withName(async () => {
    await emptyOutbox();
    const reply = await request({ do: "ping", map: sheetAddress(sheet), point });
    if (!reply || reply.problem) notify(reply?.problem ?? "The link is down.");
  });
}

/** @type {MapTool} */
const PINGING = {
  use({ point, thing }) {
    useTool(undefined);
    sendPing(chart.sheet, thing?.at ? chart.sheet.position(thing.at) : point);
  },
  prompt: () => ["Choose the spot to ping"],
};

/** @param {Thing} thing */
function pingButton(thing) {
  const point = campaign.live && thing.at && chart.sheet.position(thing.at);
  return point && button("Ping it", () => sendPing(chart.sheet, chart.sheet.position(thing.at) ?? point));
}

/** @param {{ map: string, point: Point, name: string }} ping */
function takePing({ map, point, name }) {
  const sheet = begun && sheetAt(map);
  if (!sheet) return;
  pings.push({ sheet, point, name, since: performance.now() });
  const where = [keyed.get(sheet.around ?? sheet.system)?.name, sheet.describe(point)].filter(Boolean).join(" ");
  if (sheet !== chart.sheet || !chart.camera.sees(chart.camera.pixel(point))) notify(`${name} pinged ${where}.`);
  chart.refresh();
}

/** @param {Frame} frame */
function drawPings({ pen, camera, sheet }) {
  const now = performance.now();
  pings = pings.filter(({ since }) => now - since < PING_TIME);
  for (const { point, name, since } of pings.filter((ping) => ping.sheet === sheet)) {
    const [x, y] = camera.pixel(point);
    for (const lag of [0, 0.5]) {
      const share = (((now - since) / PING_TIME) * 3 + lag) % 1;
      stroke(pen, circle(6 + 30 * share, [x, y]), faint(theme.warning, 1 - share), 2.5);
    }
    Object.assign(pen, { font: font(13, true), textAlign: "center", fillStyle: theme.warning, strokeStyle: theme.space, lineWidth: 4 });
    pen.strokeText(name, x, y - 44);
    pen.fillText(name, x, y - 44);
  }
  if (pings.length) setTimeout(() => chart.refresh(), 40);
}
