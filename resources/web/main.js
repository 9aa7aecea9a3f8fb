// Joins the map, the panel and the controls.

const byId = (id) => document.getElementById(id);
const chart = new Chart(byId("map"), [byId("zoom"), byId("readout"), document.querySelector("footer")]);
let panel = ""; // "details", "log", "key" or none

function showPanel(name, parts = []) {
  panel = name;
  byId("panel").hidden = !name;
  byId("content").replaceChildren(...parts.filter(Boolean));
  byId("content").scrollTop = 0;
  for (const id of ["log", "key"]) byId(id).setAttribute("aria-pressed", id === name);
}

// The map stays where it is while the panel opens beside it, unless that would hide what was tapped.
function select(thing) {
  const { camera, sheet } = chart;
  const [corner, scale, had] = [camera.world([0, 0]), camera.scale, [camera.width, camera.height]];
  chart.selected = thing;
  showPanel(thing ? "details" : "", thing && detailsOf(thing, { go, open, sheet }));
  chart.refresh();
  if (!sheet.aim || (had[0] === camera.width && had[1] === camera.height)) return;
  chart.look(corner[0] + camera.width / 2 / scale, corner[1] + camera.height / 2 / scale, scale);
  const point = thing?.at && sheet.position(thing.at);
  if (point && !camera.sees(camera.pixel(point), -30)) chart.look(...point, scale);
}

function showSheet(sheet) {
  chart.show(sheet);
  const system = systems[sheet.system];
  const inside = system ? Sheet.inside(system) : [];
  const trail = [[system ? "Galaxy" : campaign.name, Sheet.of()]];
  if (system) trail.push([titleOf(system), sheet.around === undefined ? sheet : (inside[0] ?? sheet)]);
  if (sheet.around !== undefined) trail.push([titleOf(places[sheet.around]), sheet]);
  const crumb = ([title, target]) =>
    button(title, () =>
      target !== sheet ? open(target) : target.galactic ? toggle("key") : select(places[sheet.around] ?? system),
    );
  byId("trail").replaceChildren(...trail.flatMap((step) => ["›", crumb(step)]).slice(1));
  const views = ["nav", "orbits"].map((view) => inside.find((one) => one.view === view)).filter(Boolean);
  byId("views").hidden = views.length < 2 || sheet.around !== undefined;
  byId("views").replaceChildren(
    ...views.map((view) => {
      const choice = button(VIEW_NAMES[view.view], () => open(view));
      choice.setAttribute("aria-pressed", view === sheet);
      return choice;
    }),
  );
  if (panel === "key") showPanel("key", legendOf(sheet, go));
  if (panel === "details") showPanel("");
  measure();
}

// Each map has its own address, so that a phone's Back button leaves a system and not the page.
function open(sheet) {
  if (sheet === chart.sheet) return;
  showSheet(sheet);
  location.hash = sheet.key;
}

function go(thing) {
  const stays = !chart.sheet.galactic && thing.table !== "systems" && chart.sheet.boxOf(thing);
  if (!stays) open(Sheet.showing(thing));
  select(thing);
  const box = chart.sheet.boxOf(thing);
  if (box) chart.focus(box);
}

function trace(entry) {
  const { view, system, around } = entry.track;
  open(Sheet.of(view, system, around));
  chart.selected = entry;
  chart.focus(boxAround(chart.sheet.tracks.find((track) => track.entry === entry).points));
  chart.refresh();
}

function toggle(name) {
  if (panel === name) return select(undefined);
  showPanel(name, name === "log" ? logOf(trace) : legendOf(chart.sheet, go));
}

function measure() {
  const { ruler, sheet } = chart;
  const total = pairs(ruler ?? []).reduce((sum, leg) => sum + sheet.distance(...leg), 0);
  const prompt = ruler?.length ? `From ${sheet.describe(ruler[0])}: tap where to` : "Tap where to measure from";
  const answer = `${sheet.length(total)} ${ruler?.length > 2 ? `in ${ruler.length - 1} straight lines` : "in a straight line"}`;
  byId("readout").textContent = !ruler ? "" : ruler.length > 1 ? answer : prompt;
  byId("ruler").setAttribute("aria-pressed", Boolean(ruler));
  chart.refresh();
}

function toggleRuler() {
  chart.ruler = chart.ruler ? undefined : [];
  measure();
}

listenForGestures(chart, {
  tap(pixel, slack) {
    if (!chart.ruler) return select(chart.pick(pixel, slack));
    const [thing, world] = [chart.pick(pixel, slack, false), chart.camera.world(pixel)];
    chart.ruler.push(
      thing ? chart.sheet.position(thing.at) : chart.sheet.view === "nav" ? world.map(Math.round) : world,
    );
    measure();
  },
  // The first tap has chosen the thing, and its panel may since have moved the map.
  doubleTap(pixel) {
    const way = !chart.ruler && panel === "details" && byId("content").querySelector(".actions button");
    if (way) way.click();
    else chart.zoom(2, pixel);
  },
  hover(pixel, slack) {
    byId("cursor").textContent = pixel ? chart.sheet.describe(chart.camera.world(pixel)) : "";
    chart.canvas.style.cursor = chart.ruler ? "crosshair" : pixel && chart.pick(pixel, slack, false) ? "pointer" : "";
  },
});

function listenForSearch(box, results) {
  let chosen = 0;
  const close = () => {
    results.hidden = true;
    box.setAttribute("aria-expanded", false);
    box.blur();
  };
  const choose = (position) => {
    const rows = [...results.querySelectorAll("button")];
    chosen = clamp(position, 0, rows.length - 1);
    rows.forEach((row, index) => row.setAttribute("aria-selected", index === chosen));
    rows[chosen]?.scrollIntoView({ block: "nearest" });
  };
  const visit = (thing) => {
    close();
    go(thing);
  };
  box.oninput = box.onfocus = () => {
    const where = (thing) =>
      thing.table === "systems" ? Sheet.of().describe([thing.x, thing.y]) : systemOf(thing) && titleOf(systemOf(thing));
    const rows = search(box.value).map((thing) => thingRow(thing, visit, where(thing) || kindName(thing)));
    for (const row of rows) row.setAttribute("role", "option");
    results.replaceChildren(
      ...(rows.length ? rows : [element("p", { className: "muted" }, "Nothing known has that name.")]),
    );
    results.hidden = !box.value.trim();
    box.setAttribute("aria-expanded", !results.hidden);
    choose(0);
  };
  box.onkeydown = (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) choose(chosen + step);
    else if (event.key === "Enter") results.querySelector('[aria-selected="true"]')?.click();
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
  };
  document.addEventListener("pointerdown", ({ target }) => target.closest("#finder") || close());
}

listenForSearch(byId("search"), byId("results"));
document.addEventListener("keydown", (event) => {
  if (event.target === byId("search")) return;
  if (event.key === "/") {
    event.preventDefault();
    byId("search").select();
  } else if (event.key === "Escape") {
    if (chart.ruler) toggleRuler();
    else if (panel) select(undefined);
    else open(chart.sheet.around === undefined ? Sheet.of() : Sheet.of("orbits", chart.sheet.system));
  }
});
addEventListener("hashchange", () => {
  const sheet = Sheet.named(location.hash.slice(1));
  if (sheet !== chart.sheet) showSheet(sheet);
});

byId("zoom-in").onclick = () => chart.zoom(1.6);
byId("zoom-out").onclick = () => chart.zoom(1 / 1.6);
byId("fit").onclick = () => chart.fit();
byId("close").onclick = () => select(undefined);
byId("ship").onclick = () => go(ourShip);
byId("ruler").onclick = toggleRuler;
for (const id of ["log", "key"]) byId(id).onclick = () => toggle(id);
byId("ship").hidden = !ourShip;
byId("copy").hidden = !campaign.gm;
byId("date").textContent = campaign.date;
for (const image of images) image.onload = () => chart.refresh();
Promise.all([font(12), font(12, true)].map((face) => document.fonts.load(face))).finally(() => {
  chart.labels.forgetWidths();
  sprites.clear();
  chart.refresh();
});
byId("nothing").hidden = TABLES.some((table) => table !== "factions" && campaign[table].length);
showSheet(Sheet.named(location.hash.slice(1)));
globalThis.starmap = { campaign, chart }; // for the browser's console, and for tests
