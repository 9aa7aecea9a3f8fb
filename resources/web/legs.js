// @ts-check
// A file's answer to "A to B via C". The program has worked out legs between the places that matter, and this only
// joins them and adds them up.

/** @type {Legs | undefined} */
const legs = campaign.trips?.legs;
/** The legs that leave each stop, by the stop's number. @type {Leg[][]} */
const legsFrom = (legs?.stops ?? []).map(() => []);
for (const [from, to, hours, fuel, survives, damage, passes, passed] of legs?.legs ?? []) {
  legsFrom[from].push({ from, to, hours, fuel, survives, damage, passes, passed });
}

/** Whether a ship at that stop is at the thing. Anywhere in a system counts as the system. @param {number} stop @param {Thing} thing */
const isAt = (stop, thing) => [legs?.stops[stop].system, legs?.stops[stop].place].includes(thing.key);

/**
 * The quickest chain of legs that passes each of the things in turn, by Dijkstra's method.
 * @param {number} start @param {Thing[]} wanted @returns {Leg[] | undefined}
 */
function chainFrom(start, wanted) {
  const settled = new Set();
  /** @type {{ stop: number, met: number, hours: number, chain: Leg[] }[]} */
  const waiting = [{ stop: start, met: 0, hours: 0, chain: [] }];
  while (waiting.length) {
    const least = waiting.reduce((best, one, at) => (one.hours < waiting[best].hours ? at : best), 0);
    const [{ stop, hours, chain, met: metBefore }] = waiting.splice(least, 1);
    let met = metBefore;
    while (met < wanted.length && isAt(stop, wanted[met])) met++;
    if (met === wanted.length) return chain;
    if (settled.has(`${stop} ${met}`)) continue;
    settled.add(`${stop} ${met}`);
    // Where the rules price a run between the stars as a whole, two runs must not stand in for one.
    const goal = systemOf(wanted[met]).key;
    for (const leg of legsFrom[stop]) {
      const target = legs?.stops[leg.to].system;
      const allowed = legs?.additive || target === goal || target === legs?.stops[stop].system;
      if (allowed && !settled.has(`${leg.to} ${met}`)) waiting.push({ stop: leg.to, met, hours: hours + leg.hours, chain: [...chain, leg] });
    }
  }
  return undefined;
}

/** Rounded as the program's own `rough_duration` rounds, and a test compares the two. @param {number} hours */
function roughDuration(hours) {
  const year = 365 * 24;
  const step = hours >= 10 * year ? year : hours >= 14 * 24 ? 24 : hours >= 24 ? 1 : 1 / 60;
  const minutes = Math.round(Math.round(hours / step) * step * 60);
  const [years, days] = [Math.floor(minutes / 60 / year), Math.floor(minutes / 60 / 24) % 365];
  const parts = [[years, "y"], [days, "d"], [Math.floor(minutes / 60) % 24, "h"], [minutes % 60, "min"]];
  return parts.filter(([amount]) => amount).map((part) => part.join(" ")).join(" ") || "under a minute";
}

/** @param {Leg} leg @param {Legs} all @returns {TripStage} */
function stageOfLeg({ from, to, hours, fuel, passed }, { stops, systems: listed }) {
  const [start, end] = [stops[from], stops[to]];
  const figures = [roughDuration(hours), fuel && `${number(fuel, 1)} fuel`].filter(Boolean).join(" · ");
  const stage = { title: "", ends: [start.name, end.name], figures };
  if (start.system !== end.system) {
    const points = [start.system, ...passed.map((at) => listed[at]), end.system].filter((key) => key !== undefined);
    return { ...stage, track: { view: "galaxy", points } };
  }
  const view = keyed.get(start.system)?.orbital ? "orbits" : "nav";
  const points = [start, end].map(({ at }) => (view === "nav" ? at.square : at.orbit?.slice(0, 2))).filter((point) => point !== undefined);
  return points.length === 2 ? { ...stage, track: { view, system: start.system, points } } : stage;
}

/** @param {Question} question @returns {Answer} */
function joinedLegs({ ship, from, via, to }) {
  const refused = (/** @type {string} */ problem) => ({ ways: [], problem });
  if (!legs || legs.ship !== ship.key) {
    return refused(`This file holds only ${titleOf(ship)}'s own trips, from where it is, and not that one. The GM's link answers any trip.`);
  }
  const missing = [from, ...via, to].find((thing) => thing && !Object.hasOwn(legs.starts, thing.key ?? ""));
  if (missing && !from && !via.length) return refused("There was not time to work this trip out when the file was written. The GM's link answers any trip.");
  if (missing) return refused(`${titleOf(missing)} is not among the places that this file covers. ${legs.covered} The GM's link answers any trip.`);
  const chain = chainFrom(legs.starts[from?.key ?? ship.key], [...via, to])?.filter(({ hours, fuel }) => hours || fuel);
  if (!chain) return refused("The legs that this file holds do not join those places.");
  if (!chain.length) return { ways: [] };
  const hours = chain.reduce((sum, leg) => sum + leg.hours, 0);
  const fuel = chain.reduce((sum, leg) => sum + leg.fuel, 0);
  const damage = chain.reduce((sum, leg) => sum + leg.damage, 0);
  const survives = chain.reduce((chance, leg) => chance * leg.survives, 1);
  const passes = chain.reduce((chance, leg) => chance * leg.passes, 1);
  const passed = chain.flatMap((leg) => [...leg.passed.map((at) => legs.systems[at]), legs.stops[leg.to].system]);
  const home = legs.stops[chain[0].from].system;
  const stops = passed.filter((key, at) => key !== (passed[at - 1] ?? home)).slice(0, -1);
  const time = `About ${roughDuration(hours)}`;
  const fuelWords = fuel ? `${number(fuel, 1)} fuel` : "";
  const aboard = from ? legs.tank : legs.aboard;
  const risks = [
    survives < 1 && `${survives > 0.995 ? "<1" : Math.round(100 - survives * 100)}% ship lost`,
    fuel > (aboard ?? Infinity) && "more fuel than is aboard",
    damage >= 0.5 && `about ${number(Number(damage.toPrecision(2)), 0)} damage`,
    ...(legs.stores ?? []).filter(([, lasts]) => lasts < hours).map(([name]) => `${name} runs out`),
  ];
  const said = (/** @type {Thing} */ thing) => legs.said[thing.key ?? ""] ?? titleOf(thing);
  const code = `route-f${ship.key?.slice(0, 4)}${to.key}aaaa${via.length ? "-" : ""}${via.map(({ key }) => key).join("")}`;
  const words = `Let's take ${said(ship)} to ${said(to)}${via.length ? ` by way of ${via.map(said).join(", ")}` : ""}`;
  const risk = risks.filter(Boolean).join(", ");
  const rolls = passes < 1 && `all its rolls between the stars pass ${Math.min(Math.round(passes * 100), 99)}% of the time`;
  const figures = [fuelWords, rolls].filter(Boolean).join(" · ");
  const way = { label: "Estimate", goals: ["time"], hours, time, fuel: fuelWords, figures, risk: risk && `⚠ ${risk}` };
  const line = campaign.gm ? "" : `${words}: ${[time.toLowerCase(), fuelWords, risk].filter(Boolean).join(", ")}. (${code})`;
  const stages = chain.map((leg) => stageOfLeg(leg, legs));
  return { assumed: legs.assumed, ways: [{ ...way, line, stops: stops.map((key) => keyed.get(key)), stages }] };
}
