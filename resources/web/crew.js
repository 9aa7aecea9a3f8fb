// @ts-check
// The players at the link: giving a name, taking a ship, and proposing and backing trips.

/** What the player set out to do before they were asked for a name. @type {(() => void) | undefined} */
let onceNamed;

/** The others must be able to tell who did it. @param {() => void} act */
function withName(act) {
  if (myself()?.name) return act();
  onceNamed = act;
  showList("crew");
  notify("Give your name first.");
  byId("content").querySelector("input").focus();
}

function nameForm() {
  const field = element("input", { className: "field", value: myself()?.name ?? "", placeholder: "Your name", maxLength: 40, required: true });
  field.setAttribute("aria-label", "Your name");
  const form = element("form", { className: "actions named" }, field, element("button", {}, "That's me"));
  form.onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    post({ do: "name", name: field.value });
    field.blur();
    onceNamed?.();
    onceNamed = undefined;
  };
  return form;
}

/** @param {Question} question @param {Way} way */
function propose({ ship, via, to }, way) {
  withName(() => {
    post({ do: "propose", key: randomKey(6), ship: ship.key, via: via.map(stopName), to: stopName(to), goal: way.goals[0] });
    showList("crew");
  });
}

/** Nothing, if it goes by something that is no longer on the map. @param {BoardItem} item */
function proposalRow({ by, key, ship, via = [], to, goal = "time" }) {
  const proposed = /** @type {Proposed & { ship: Thing }} */ ({ ship: keyed.get(ship), via: via.map(stopNamed), to: stopNamed(to), goal });
  if (![proposed.ship, proposed.to, ...proposed.via].every(Boolean)) return undefined;
  const name = `trip:${by}:${key}`;
  const backers = itemsOf("player").filter(({ backs }) => backs === name);
  const backed = myself()?.backs === name;
  const words = planWords({ via: proposed.via, ends: [proposed.to] });
  const who = [titleOf(proposed.ship), `from ${nameOfPlayer(by)}`, backers.length > 0 && `backed by ${backers.map((one) => one.name).join(", ")}`];
  const back = button(backed ? "Backed" : "Back it", () => withName(() => post({ do: "back", trip: backed ? "" : name })), backed ? "main" : "");
  return element(
    "div",
    { className: "offer" },
    button(element("span", {}, element("b", {}, words), element("small", {}, who.filter(Boolean).join(" · "))), () => showProposed(proposed), "row"),
    actionRow(back, by === myId && button("Withdraw", () => post({ do: "withdraw", key }))),
  );
}

/** @param {Thing} ship */
function berthRow(ship) {
  const pilot = itemsOf("player").find((player) => player.ship === ship.key);
  const asked = myself()?.wants === ship.key;
  const take = (/** @type {string | undefined} */ key) => () => withName(() => post({ do: "take", ship: key }));
  const mine = pilot?.by === myId;
  const act = mine ? button("Leave it", take("")) : asked ? button("Never mind", take("")) : !pilot && button("Take it", take(ship.key));
  const state = mine ? "Yours: its rolls come here" : asked ? "Waiting for the GM to agree" : pilot ? `${pilot.name} has it` : "";
  return element("div", { className: "offer" }, thingRow(ship, go, "", ship, state), actionRow(act));
}

function crewPanel() {
  const players = () => {
    const names = present.map((id) => boardItems.get(`player:${id}`)?.name).filter(Boolean);
    const unnamed = present.length - names.length;
    return [heading("Crew", `Here now: ${[...names, unnamed > 0 && `${unnamed} with no name`].filter(Boolean).join(", ")}`)];
  };
  const lists = () => {
    const claimed = myself()?.claims;
    const proposals = itemsOf("trip").map(proposalRow).filter(Boolean);
    return [
      claimed && element("p", { className: "warning" }, `${nameOfPlayer(claimed)} is taken. If that is you on another device, the GM can say so, and your notes will follow.`),
      element("h2", {}, "Proposed trips"),
      proposals.length ? element("div", {}, proposals) : element("p", { className: "muted" }, "None yet. Choose a place, then Propose."),
      ...section("Ships", ships.filter((ship) => ship.crewed).sort(byRankAndName), berthRow),
    ];
  };
  return [refreshing(players), nameForm(), refreshing(lists)];
}
