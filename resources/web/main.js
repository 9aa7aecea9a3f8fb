// @ts-check
// Joins the map, the panel and the controls.

const CROWDED_OPENING = 150; // systems, past which the map opens near the ship

const chart = new Chart(byId("map"), byId("panel"));
/** The panels other than a thing's details. @type {Record<string, () => Child[]>} */
const LISTS = {
  trips: () => [refreshing(tripList)],
  plan: () => [refreshing(planPanel)],
  news: () => [refreshing(newsList)],
  notes: () => [refreshing(noteList)],
  crew: crewPanel,
  log: () => [refreshing(() => logOf(trace))],
  key: () => [refreshing(() => legendOf(chart.sheet, go))],
};
let panel = ""; // "details", one of the lists, or none
/** What had the focus before the panel took it. @type {Element | null} */
let focusBefore = null;
let begun = false;
/** On the live link a trip comes a moment after its destination, which is then framed again. @type {Thing | undefined} */
let framedAlone;

/** It takes the focus unless it opens `quietly`, and gives it back when it closes. @param {string} name @param {() => Child[]} [fill] */
function showPanel(name, fill, quietly = false) {
  const inside = byId("panel").contains(document.activeElement);
  if (name && !inside) focusBefore = document.activeElement;
  if (panel === "plan") chart.trip = undefined;
  panel = name;
  byId("panel").hidden = !name;
  byId("content").replaceChildren(...(fill?.() ?? []).filter(Boolean));
  byId("content").scrollTop = 0;
  for (const id in LISTS) byId(id)?.setAttribute("aria-pressed", id === name);
  growPanel(["trips", "notes", "news"].includes(name) && textScale > 1.2);
  if (name && (inside || !quietly)) byId("content").querySelector("h1").focus({ preventScroll: true });
  if (!name && inside) /** @type {HTMLElement} */ (focusBefore?.matches("footer button") ? focusBefore : chart.canvas).focus();
  chart.refresh();
  noteAddress();
}

/** @param {boolean} grown */
function growPanel(grown) {
  byId("panel").classList.toggle("grown", grown);
  byId("grow").setAttribute("aria-pressed", grown);
}

/** @param {Thing | undefined} thing */
function select(thing, quietly = false) {
  chart.selected = thing;
  chart.trip = undefined;
  chosenGoal = "";
  framedAlone = undefined;
  if (thing) showPanel("details", () => (thing.own || thing.by ? pinDetails(thing) : detailsOf(thing)), quietly);
  else showPanel("");
  noteLook();
}

/** Out from under the panel comes the whole route if it fits as the map is, and otherwise what is selected. */
function uncoverSelected() {
  const point = chart.selected?.at && chart.sheet.position(chart.selected.at);
  if (point && !chart.uncover(boxAround([point, ...routePoints(chart.trip, chart.sheet)]))) chart.uncover(boxAround([point]));
}

/** @param {Sheet} sheet */
function showSheet(sheet, keepPanel = false) {
  chart.show(sheet);
  if (panel === "details" && !keepPanel) showPanel("");
  showTrail();
  refreshPanel();
  showPrompt();
  noteAddress();
  noteLook();
}

/** The names of the maps that lead to this one, and the choice between a system's two. */
function showTrail() {
  const { sheet } = chart;
  const system = keyed.get(sheet.system);
  const planet = keyed.get(sheet.around);
  /** @type {Sheet[]} */
  const inside = system ? Sheet.inside(system) : [];
  /** @type {[string, Sheet][]} */
  const trail = [[system ? "Galaxy" : campaign.name, Sheet.of()]];
  if (system) trail.push([titleOf(system), planet ? (inside[0] ?? sheet) : sheet]);
  if (planet) trail.push([titleOf(planet), sheet]);
  /** @param {Sheet} target */
  const visit = (target) => {
    if (target !== chart.sheet) openSheet(target);
    else if (target.galactic) toggle("key");
    else select(keyed.get(target.around ?? target.system));
  };
  const crumbs = trail.map(([title, target]) => button(title, () => visit(target)));
  renew(byId("trail"), crumbs.flatMap((crumb) => ["›", crumb]).slice(1), sheet.key);
  const views = ["nav", "orbits"].flatMap((view) => inside.filter((one) => one.view === view));
  byId("views").hidden = views.length < 2 || Boolean(planet);
  const choices = views.map((view) => {
    const choice = button(VIEW_NAMES[view.view], () => openSheet(view));
    choice.setAttribute("aria-pressed", String(view === sheet));
    return choice;
  });
  renew(byId("views"), choices, sheet.key);
}

/** The ship that the reader has taken, or else the one whose trips are shown. @returns {Thing | undefined} */
const shipInView = () => keyed.get(myself()?.ship) ?? tripShip() ?? ships.find((ship) => ship.ours || ship.crewed);

/** The date, the ship's place and its fuel, which are always in view. */
function showStatus() {
  const ship = shipInView();
  byId("date").textContent = campaign.date ?? "";
  byId("ship").hidden = !ship;
  byId("ship-name").textContent = ship ? titleOf(ship) : "";
  byId("ship-place").textContent = [ship?.status, ship?.where].filter(Boolean).join(" · ");
  byId("ship-fuel").textContent = (ship?.gauges ?? []).map((gauge) => gauge.join(" ")).join(" · ");
}

/** Everything that shows the campaign or the link's state, after either has changed. */
function refreshAll() {
  if (!begun) return;
  if (!campaign.live) chart.range = rangeShaded ? surveys.get(tripShip()?.key)?.range : undefined;
  if ([chart.sheet.system, chart.sheet.around].some((key) => key && !keyed.has(key))) showSheet(Sheet.of());
  if (chart.selected?.key && !keyed.has(chart.selected.key) && !campaign.log.includes(chart.selected)) select(undefined);
  document.title = campaign.live ? campaign.name : document.title;
  byId("trips").hidden = !tripShip();
  byId("news").hidden = !revealed.length && !campaign.recap;
  byId("nothing").hidden = TABLES.some((table) => !["factions", "missions"].includes(table) && campaign[table].length);
  showTrail();
  showStatus();
  showStage();
  noteLook();
  refreshPanel();
  chart.refresh();
}

/** @param {Sheet} sheet */
function openSheet(sheet, keepPanel = false) {
  if (sheet !== chart.sheet) showSheet(sheet, keepPanel);
}

/** Puts a thing in the middle of the map that shows it best, with its details. @param {Thing} thing */
function go(thing) {
  const stays = thing.table === "missions" || (!chart.sheet.galactic && thing.table !== "systems" && chart.sheet.boxOf(thing));
  if (!stays) openSheet(thing.sheet ?? Sheet.showing(thing), true);
  select(thing);
  frameWithTrip(thing);
}

/** @param {Thing} thing */
function frameWithTrip(thing) {
  const box = chart.sheet.boxOf(thing);
  if (box) chart.focus(boxAround([box.slice(0, 2), box.slice(2), ...routePoints(chart.trip, chart.sheet)]));
  framedAlone = chart.trip ? undefined : thing;
}

/** Shows the track of a log entry. @param {any} entry */
function trace(entry) {
  chart.selected = entry;
  chart.trip = undefined;
  chart.refresh();
  if (!entry?.track) return;
  openSheet(Sheet.under(entry.track));
  chart.focus(boxAround(chart.sheet.line(entry.track.points)));
}

/** @param {string} name */
function showList(name) {
  showPanel(name, LISTS[name]);
}

/** @param {string} name */
function toggle(name) {
  if (panel === name) select(undefined);
  else showList(name);
}

/** A tap on the map, or Enter. @param {Point} pixel @param {number} slack */
function choose(pixel, slack, quietly = false) {
  if (mapTool) mapTool.use(spotAt(pixel, slack));
  else select(chart.pick(pixel, slack), quietly);
}

let settling = 0;
listenForGestures(chart, {
  // Until it is too late for a second tap, the map holds still and the panel lets taps through to it.
  tap(pixel, slack) {
    if (mapTool) return choose(pixel, slack);
    chart.canvas.focus({ preventScroll: true, focusVisible: false });
    choose(pixel, slack, true);
    byId("panel").classList.add("untouchable");
    clearTimeout(settling);
    settling = setTimeout(() => {
      byId("panel").classList.remove("untouchable");
      if (panel === "details") uncoverSelected();
    }, DOUBLE_TAP + 100);
  },
  doubleTap(pixel, slack) {
    if (mapTool) return choose(pixel, slack);
    const [map] = panel === "details" ? mapsOf(chart.selected, chart.sheet) : [];
    if (map) openSheet(map);
    else chart.zoom(2, pixel);
  },
  hover(pixel, slack) {
    byId("cursor").textContent = pixel ? chart.sheet.describe(chart.camera.world(pixel)) : "";
    chart.canvas.style.cursor = mapTool ? "crosshair" : pixel && chart.pick(pixel, slack, false) ? "pointer" : "";
  },
});

listenForSearch(byId("search"), byId("results"));
listenForKeys();
document.addEventListener("keydown", ({ key, target }) => {
  const typing = target instanceof Element && target.matches("input:not([type=checkbox]), textarea");
  if (target === byId("search") || (typing && key !== "Escape")) return;
  if (key === "/") {
    if (!mapTool?.searching) useTool(undefined);
    // Once this key has been dealt with, so that it is not typed into the box.
    setTimeout(() => byId("search").select());
  } else if (key === "Escape") {
    if (mapTool) cancelTool();
    else if (panel || chart.selected) select(undefined);
    else openSheet(chart.sheet.around ? Sheet.of("orbits", chart.sheet.system) : Sheet.of());
  }
});

byId("zoom-in").onclick = () => chart.zoom(1.6);
byId("zoom-out").onclick = () => chart.zoom(1 / 1.6);
byId("fit").onclick = () => chart.fit();
byId("close").onclick = () => select(undefined);
byId("grow").onclick = () => growPanel(!byId("panel").classList.contains("grown"));
byId("ship").onclick = () => [shipInView()].forEach((ship) => ship && go(ship));
byId("ruler").onclick = () => useTool(mapTool === RULER ? undefined : RULER);
byId("clear").onclick = () => useTool(RULER);
byId("done").onclick = cancelTool;
for (const id in LISTS) if (byId(id)) byId(id).onclick = () => toggle(id);
Promise.all([font(12), font(12, true)].map((face) => document.fonts.load(face))).finally(() => {
  chart.labels.forgetWidths();
  sprites.clear();
  chart.refresh();
});

/** Once the map has arrived, which in a file is at once. */
function begin() {
  begun = true;
  byId("copy").hidden = !campaign.gm;
  openNotebook();
  refreshAll();
  const near = systems.length > CROWDED_OPENING && shipInView()?.at;
  if (near) chart.focus(boxAround([Sheet.of().position(near)]));
  followAddresses((systems.length === 1 && Sheet.inside(systems[0])[0]) || Sheet.of());
  Object.assign(globalThis, { starmap: { campaign, chart } }); // for the browser's console, and for tests
}

afterChange.push(() => Sheet.forget(), placePins, refreshAll);
byId("plain").remove();
byId("app").hidden = false;
if (campaign.live) {
  listenForShow();
  openLink();
} else {
  applyChange({ ...campaign.whole, whole: true });
  for (const given of campaign.trips.crews) surveys.set(given.ship, linkedSurvey(given, campaign.trips.stages));
  begin();
}
