// @ts-check
// The panel for a trip from anywhere, by way of anything, and for several destinations side by side.

const MOST_STOPS = 8;
const MOST_COMPARED = 4;

/** @type {Plan} */
let plan = { via: [], ends: [] };
/** The destination whose route is on the map. @type {Thing | undefined} */
let plannedEnd;
let planFramed = true;

/** @param {Plan} wanted @param {string} [goal] */
function openPlan(wanted, goal = "") {
  plan = wanted;
  plannedEnd = wanted.ends.at(-1);
  chosenGoal = goal;
  planFramed = false;
  chart.selected = undefined;
  showList("plan");
}

/** Lets the next place that is tapped or found be used for something. @param {string} prompt @param {(thing: Thing) => Plan} amended */
function pickPlace(prompt, amended) {
  useTool({
    searching: true,
    prompt: () => [prompt],
    use({ thing, point }) {
      const place = campaign.live ? (thing ?? bareSpot(chart.sheet, point)) : thing?.table === "ships" ? systemOf(thing) : thing;
      if (!place || !isDestination(place)) return notify("Choose a system or a place.");
      useTool(undefined);
      openPlan(amended(place));
    },
    cancel: () => showList("plan"),
  });
}

/** @param {string} role @param {string} name @param {() => void} [remove] */
function stopRow(role, name, remove) {
  const cross = remove && button("×", remove, "remove");
  cross?.setAttribute("aria-label", `Remove ${name}`);
  return element("div", { className: "stop" }, element("small", {}, role), element("bdi", {}, name), cross);
}

function planPanel() {
  const ship = tripShip();
  if (!ship) return [heading("Plan a trip", "The crew has no ship on this map.")];
  const stands = (/** @type {Thing} */ thing) => keyed.has(thing.sheet ? thing.sheet.system : thing.key) || thing.sheet?.galactic;
  const from = plan.from && stands(plan.from) ? plan.from : undefined;
  const via = plan.via.filter(stands);
  const ends = plan.ends.filter(stands);
  const current = ends.find((end) => end === plannedEnd) ?? ends[0];
  const asked = (/** @type {Thing} */ to) => ({ ship, from, via, to });
  const answer = current && answerTo(asked(current));
  drawAnswer(answer);
  if (chart.trip && !planFramed) queueMicrotask(showRoute);
  planFramed ||= Boolean(answer);
  /** @param {Thing} end @param {number} at */
  const destination = (end, at) => [
    stopRow(at ? "Or" : "To", titleOf(end), () => openPlan({ ...plan, ends: ends.filter((one) => one !== end) })),
    wayCards(asked(end), answerTo(asked(end)), end === current, () => (plannedEnd = end)),
  ];
  const addEnd = () => pickPlace("Where to?", (thing) => ({ ...plan, ends: [...new Set([...ends, thing])] }));
  return [
    heading("Plan a trip", plan.note),
    shipChoice(),
    stopRow("From", from ? titleOf(from) : `${ship.from}, where ${titleOf(ship)} is`, from && (() => openPlan({ ...plan, from: undefined }))),
    ...via.map((stop, at) => stopRow("Via", titleOf(stop), () => openPlan({ ...plan, via: via.filter((_, other) => other !== at) }))),
    ...ends.flatMap(destination),
    actionRow(
      button("From…", () => pickPlace("From where?", (thing) => ({ ...plan, from: thing }))),
      via.length < MOST_STOPS && button("Via…", () => pickPlace("By way of what?", (thing) => ({ ...plan, via: [...via, thing] }))),
      ends.length < MOST_COMPARED && button(ends.length ? "Or to…" : "To…", addEnd, ends.length ? "" : "main"),
    ),
    ...(current ? [tripButtons(asked(current), answer), ...wayDetails(asked(current), answer)] : []),
  ];
}

/** Reads "Tamsin to Kesh via Oss" or "Corellia or Nar Shaddaa". @param {string} text @returns {Plan | undefined} */
function planIn(text) {
  const words = ` ${text.trim().replace(/\?$/, "").replace(/\s*(→|->)\s*/g, " to ")} `;
  const [first, ...rest] = words.split(/\s(from|to|via|by way of|through|or)(?=\s)/i);
  if (!rest.length) return undefined;
  /** @type {Record<string, string[]>} */
  const names = { from: [], to: [], via: [] };
  const roleOf = (/** @type {string} */ word) => ({ from: "from", to: "to", or: "to" })[word.toLowerCase()] ?? "via";
  if (first.trim()) names[rest.some((word, at) => at % 2 === 0 && /^to$/i.test(word)) ? "from" : "to"].push(first);
  for (let at = 0; at < rest.length; at += 2) names[roleOf(rest[at])].push(rest[at + 1]);
  const named = (/** @type {string} */ name) => (name.trim() ? placesCalled(name).find(isDestination) : undefined);
  const [from, ends, via] = [names.from, names.to, names.via].map((list) =>
    list.flatMap((name) => (named(name) ? [name] : name.split(/,| and | then /i))).map(named),
  );
  if (from.length > 1 || !ends.length || ![...from, ...ends, ...via].every(Boolean)) return undefined;
  if (via.length > MOST_STOPS || ends.length > MOST_COMPARED) return undefined;
  return /** @type {Plan} */ ({ from: from[0], via, ends: [...new Set(ends)] });
}

/** Has the program read a question that the page cannot, such as "nearest shipyard". @param {string} text */
async function askInWords(text) {
  /** @type {any} */
  const reply = await request({ do: "read", ship: tripShip()?.key, text: text.slice(0, 500) });
  if (!reply?.ends) return notify(reply?.problem ?? "The link is not answering just now.");
  const named = (/** @type {string[]} */ names = []) => names.map(stopNamed).filter((thing) => thing !== undefined);
  openPlan({ from: stopNamed(reply.start), via: named(reply.via), ends: named(reply.ends), note: reply.note });
}

/** @param {Plan} wanted */
function planWords({ from, via, ends }) {
  const start = from ? `${titleOf(from)} to` : "To";
  return `${start} ${ends.map(titleOf).join(" or ")}${via.length ? ` via ${via.map(titleOf).join(", ")}` : ""}`;
}

/** @type {Record<string, string>} */
const GOAL_LETTERS = { f: "time", s: "safety", u: "fuel", j: "jumps" };

/** The trip in a line that a player copied for chat. @param {string} text @returns {Proposed | undefined} */
function proposalIn(text) {
  const codes = text.toLowerCase().matchAll(/\broute-([fsuj])([a-z2-7]{4})([a-z2-7]{10})[a-z2-7]*(?:-((?:[a-z2-7]{10})+))?/g);
  const [, letter, shipKey, end, stops = ""] = [...codes].at(-1) ?? [];
  const via = (stops.match(/.{10}/g) ?? []).map((key) => keyed.get(key));
  const ship = ships.find(({ key }) => key?.startsWith(shipKey));
  return keyed.has(end) && via.every(Boolean) ? { ship, via, to: keyed.get(end), goal: GOAL_LETTERS[letter] } : undefined;
}

/** @param {Proposed} proposed */
function showProposed({ ship, via, to, goal }) {
  chosenShip = crewShips().find((one) => one === ship) ?? keyed.get(ship?.leader);
  if (!chosenShip) notify(`That was proposed for another ship. This is the trip for ${titleOf(tripShip() ?? to)}.`);
  openPlan({ via, ends: [to] }, goal);
  refreshAll();
}
