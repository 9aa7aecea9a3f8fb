// @ts-check
// The search box. It finds names, squares and grid cells, a trip in words, and what a pasted link or proposal points to.

const FIRST_MATCHES = 30;

/** @type {WeakMap<Thing, string[]>} */
let spellings = new WeakMap();
afterChange.push(() => (spellings = new WeakMap()));

/** @param {Thing} thing */
function spellingsOf(thing) {
  const unnamed = thing.table === "terrain" || thing.table === "regions" ? kindName(thing) : "";
  const known = spellings.get(thing) ?? [thing.name || unnamed, ...(thing.aliases ?? [])].filter(Boolean).map(lettersOf);
  if (!thing.own) spellings.set(thing, known);
  return known;
}

/** Whole names first, then those that start with the text; the galaxy before what is inside systems. @param {string} text */
function namedBy(text) {
  const wanted = lettersOf(text);
  /** @type {{ thing: Thing, rank: number }[]} */
  const found = [];
  /** @type {Set<string | undefined>} */
  const routes = new Set();
  for (const thing of TABLES.flatMap((table) => campaign[table])) {
    const names = spellingsOf(thing).filter((name) => name.includes(wanted));
    if (!names.length || (thing.table === "lanes" && routes.has(thing.name))) continue;
    if (thing.table === "lanes") routes.add(thing.name);
    const inside = thing.table === "terrain" ? 2 : thing.table === "places" ? 1 : 0;
    const ranks = names.map((name) => (name === wanted ? 0 : name.startsWith(wanted) ? 1000 : 2000) + name.length);
    found.push({ thing, rank: Math.min(...ranks) + inside / 3 });
  }
  return found.sort((a, b) => a.rank - b.rank).map(({ thing }) => thing);
}

/** Names that the text would begin but for a slip or two, the closest first. @param {string} text */
function nearlyNamedBy(text) {
  const wanted = lettersOf(text);
  const most = slipsAllowed(wanted);
  const found = (most ? TABLES.filter((table) => table !== "lanes") : []).flatMap((table) => campaign[table]).map((thing) => {
    const ranks = spellingsOf(thing).map((name) => slipsBetween(wanted, name, most) * 100 + Math.abs(name.length - wanted.length));
    return { thing, rank: Math.min(...ranks) };
  });
  return found.filter(({ rank }) => rank < Infinity).sort((a, b) => a.rank - b.rank).map(({ thing }) => thing);
}

/** @param {string} text @returns {Thing[]} */
function placesCalled(text) {
  const named = namedBy(text);
  return named.length ? named : nearlyNamedBy(text);
}

/** The middle of the grid cell that the text names, such as D-3 or 1910. @param {string} text @returns {Point | undefined} */
function cellAt(text) {
  const { kind, size, origin } = campaign.grid;
  const square = kind === "square" && /^([a-z]{1,3})[-– ]?(\d{1,4})$/.exec(text);
  const hexagon = kind === "hex" && /^(\d\d)(\d\d)$/.exec(text);
  const column = square && [...square[1]].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 96, 0);
  const middle = square ? [Number(column) - 0.5, Number(square[2]) - 0.5] : hexagon && hexCentre(+hexagon[1], +hexagon[2]);
  return middle ? middle.map((axis, at) => origin[at] + axis * size) : undefined;
}

/** What stands in a square or a cell, and then the bare spot. @param {string} text @returns {Thing[]} */
function standingAt(text) {
  const square = /^(\d\d?) ?[x×] ?(\d\d?)$/.exec(text)?.slice(1).map(Number);
  const system = chart.sheet.system ?? shipInView()?.at?.system;
  if (square) {
    const isThere = (/** @type {Thing} */ thing) => String(thing.at?.square?.map(Math.round)) === String(square);
    const there = [...places, ...ships].filter(isThere);
    there.sort((a, b) => Number(b.at?.system === system) - Number(a.at?.system === system));
    return system === undefined ? there : [...there, bareSpot(Sheet.of("nav", system), square)];
  }
  const middle = cellAt(text);
  if (!middle) return [];
  const near = (/** @type {any} */ one) => Math.hypot(one.x - middle[0], one.y - middle[1]) < campaign.grid.size;
  const there = ranked.filter((one) => near(one) && cellName(one.x ?? 0, one.y ?? 0) === cellName(middle[0], middle[1]));
  return [...there, bareSpot(Sheet.of(), middle)];
}

/** @param {string} text @returns {Thing[]} */
function matchesOf(text) {
  const key = /#(?:[a-z2-7-]+\/)?([a-z2-7]{10})/.exec(text)?.[1];
  if (keyed.has(key)) return [keyed.get(key)];
  const standing = standingAt(folded(text));
  const things = standing.filter((thing) => thing.key);
  return [...new Set([...things, ...(standing.length ? namedBy(text) : placesCalled(text)), ...standing])];
}

/** @param {Thing} thing */
function whereabouts(thing) {
  if (thing.table === "systems") return Sheet.of().describe([thing.x, thing.y]);
  return systemOf(thing) ? titleOf(systemOf(thing)) : kindName(thing);
}

/** @param {HTMLInputElement} box @param {HTMLElement} results */
function listenForSearch(box, results) {
  let chosen = 0;
  const hide = () => {
    results.hidden = true;
    box.setAttribute("aria-expanded", "false");
  };
  /** @param {number} position */
  const highlight = (position) => {
    const rows = [...results.querySelectorAll("button")];
    chosen = clamp(position, 0, rows.length - 1);
    for (const [at, row] of rows.entries()) row.setAttribute("aria-selected", String(at === chosen));
    box.setAttribute("aria-activedescendant", rows[chosen]?.id ?? "");
    rows[chosen]?.scrollIntoView({ block: "nearest" });
  };
  /** @param {Thing} thing */
  const visit = (thing) => {
    hide();
    if (!mapTool?.searching) return go(thing);
    box.value = "";
    mapTool.use({ thing, point: [], name: titleOf(thing) });
  };
  /** @param {string} words @param {() => void} show */
  const tripRow = (words, show) => {
    const chosenTrip = () => {
      hide();
      useTool(undefined);
      show();
    };
    return button([element("span", {}, words), element("small", {}, "Trip")], chosenTrip, "row");
  };
  /** @param {number} most @param {number} position */
  const list = (most, position) => {
    const found = box.value.trim() ? matchesOf(box.value) : [];
    const rows = found.slice(0, most).map((thing) => {
      const ways = surveys.get(tripShip()?.key)?.answers.get(thing.key)?.ways ?? [];
      return thingRow(thing, visit, [ways.length > 0 && element("b", {}, quickest(ways).time), whereabouts(thing)]);
    });
    const proposed = proposalIn(box.value);
    const wanted = proposed ? { via: proposed.via, ends: [proposed.to] } : planIn(box.value);
    const isName = found.length > 0 && spellingsOf(found[0]).includes(lettersOf(box.value));
    if (wanted) rows.splice(Number(isName), 0, tripRow(planWords(wanted), () => (proposed ? showProposed(proposed) : openPlan(wanted))));
    else if (campaign.live && tripShip() && !isName && /\S[\s=]\S/.test(box.value)) {
      const asking = tripRow(`Ask: ${box.value}`, () => askInWords(box.value));
      rows.splice(namedBy(box.value).length ? rows.length : 0, 0, asking);
    }
    const more = () => {
      box.focus();
      list(most + MOST_ROWS, most);
    };
    if (found.length > most) rows.push(button(`Show more (${number(found.length - most)} left)`, more, "row"));
    for (const [at, row] of rows.entries()) {
      Object.assign(row, { id: `match-${at}`, tabIndex: -1 }).setAttribute("role", "option");
    }
    results.replaceChildren(...(rows.length ? rows : [element("p", { className: "muted" }, "Nothing known has that name.")]));
    results.hidden = !box.value.trim();
    box.setAttribute("aria-expanded", String(!results.hidden));
    highlight(position);
  };
  box.oninput = () => list(FIRST_MATCHES, 0);
  box.onfocus = () => results.hidden && list(FIRST_MATCHES, 0);
  box.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Tab") return hide();
    if (step) highlight(chosen + step);
    else if (event.key === "Enter") results.querySelectorAll("button")[chosen]?.click();
    else if (event.key === "Escape") {
      hide();
      chart.canvas.focus();
    } else return;
    event.preventDefault();
  };
  document.addEventListener("pointerdown", ({ target }) => {
    if (byId("finder").contains(target)) return;
    hide();
    box.blur();
  });
}
