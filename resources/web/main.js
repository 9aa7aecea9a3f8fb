// Joins the map, the panel and the controls.

const byId = (id) => document.getElementById(id);
const chart = new Chart(byId("map"), byId("panel"));
const LISTS = {
  trips: tripList,
  news: newsList,
  notes: noteList,
  log: () => logOf(trace),
  key: () => legendOf(chart.sheet, go),
};
let panel = ""; // "details", one of the lists, or none
let opener; // what had the focus before the panel took it

// It takes the focus unless it opens `quietly`, and gives it back when it closes.
function showPanel(name, parts = [], quietly = false) {
  const inside = byId("panel").contains(document.activeElement);
  if (name && !inside) opener = document.activeElement;
  panel = name;
  byId("panel").hidden = !name;
  byId("content").replaceChildren(...parts.filter(Boolean));
  byId("content").scrollTop = 0;
  for (const id in LISTS) byId(id).setAttribute("aria-pressed", id === name);
  growPanel(["trips", "notes", "news"].includes(name) && textScale > 1.2);
  if (name && (inside || !quietly)) byId("content").querySelector("h1").focus({ preventScroll: true });
  if (!name && inside) (opener?.matches("footer button") ? opener : chart.canvas).focus();
  chart.refresh();
  noteAddress();
}

function growPanel(grown) {
  byId("panel").classList.toggle("grown", grown);
  byId("grow").setAttribute("aria-pressed", grown);
}

function select(thing, quietly = false) {
  chart.selected = thing;
  chart.trip = thing && tripTo(thing);
  const parts = thing?.own ? pinDetails(thing) : thing && detailsOf(thing, { go, open, sheet: chart.sheet });
  showPanel(thing ? "details" : "", parts, quietly);
}

// Out from under the panel comes the whole route if it fits as the map is, and otherwise what is selected.
function uncoverSelected() {
  const point = chart.selected?.at && chart.sheet.position(chart.selected.at);
  if (point && !chart.uncover(boxAround([point, ...routePoints(chart.trip, chart.sheet)]))) chart.uncover(boxAround([point]));
}

function showSheet(sheet, keepPanel = false) {
  const focused = document.activeElement.closest("#trail, #views");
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
  if (focused) focused.querySelector(focused.id === "views" ? '[aria-pressed="true"]' : "button:last-child")?.focus();
  if (panel === "key") showPanel("key", LISTS.key(), true);
  if (panel === "details" && !keepPanel) showPanel("");
  showPrompt();
  noteAddress();
}

function open(sheet, keepPanel = false) {
  if (sheet !== chart.sheet) showSheet(sheet, keepPanel);
}

function go(thing) {
  const stays = !chart.sheet.galactic && thing.table !== "systems" && chart.sheet.boxOf(thing);
  if (!stays) open(thing.sheet ?? Sheet.showing(thing), true);
  select(thing);
  const route = chart.sheet.galactic ? routePoints(chart.trip, chart.sheet) : [];
  const box = route.length ? boxAround(route) : chart.sheet.boxOf(thing);
  if (box) chart.focus(box);
}

function trace(entry) {
  chart.selected = entry;
  chart.trip = undefined;
  chart.refresh();
  if (!entry?.track) return;
  open(Sheet.under(entry.track));
  chart.focus(boxAround(chart.sheet.line(entry.track.points)));
}

function showList(name) {
  showPanel(name, LISTS[name]());
}

function toggle(name) {
  if (panel === name) select(undefined);
  else showList(name);
}

// A tap on the map, or Enter.
function choose(pixel, slack, quietly) {
  if (mapTool) return mapTool.use(spotAt(pixel, slack));
  select(chart.pick(pixel, slack), quietly);
}

let settling;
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
    if (map) open(map);
    else chart.zoom(2, pixel);
  },
  hover(pixel, slack) {
    byId("cursor").textContent = pixel ? chart.sheet.describe(chart.camera.world(pixel)) : "";
    chart.canvas.style.cursor = mapTool ? "crosshair" : pixel && chart.pick(pixel, slack, false) ? "pointer" : "";
  },
});

listenForSearch(byId("search"), byId("results"));
listenForKeys();
document.addEventListener("keydown", (event) => {
  const typing = event.target.matches("input:not([type=checkbox]), textarea");
  if (event.target === byId("search") || (typing && event.key !== "Escape")) return;
  if (event.key === "/") {
    event.preventDefault();
    useTool(undefined);
    byId("search").focus();
    byId("search").select();
  } else if (event.key === "Escape") {
    if (mapTool) useTool(undefined);
    else if (panel || chart.selected) select(undefined);
    else open(chart.sheet.around === undefined ? Sheet.of() : Sheet.of("orbits", chart.sheet.system));
  }
});

byId("zoom-in").onclick = () => chart.zoom(1.6);
byId("zoom-out").onclick = () => chart.zoom(1 / 1.6);
byId("fit").onclick = () => chart.fit();
byId("close").onclick = () => select(undefined);
byId("grow").onclick = () => growPanel(!byId("panel").classList.contains("grown"));
byId("ship").onclick = () => go(crew?.ship ?? ourShip);
byId("ruler").onclick = () => useTool(mapTool === RULER ? undefined : RULER);
byId("clear").onclick = clearRuler;
byId("done").onclick = () => useTool(undefined);
for (const id in LISTS) byId(id).onclick = () => toggle(id);
byId("ship").hidden = !ourShip && !crew;
byId("trips").hidden = !crew;
byId("news").hidden = !hasNews;
byId("copy").hidden = !campaign.gm;
byId("date").textContent = campaign.date;
for (const image of images) image.onload = () => chart.refresh();
Promise.all([font(12), font(12, true)].map((face) => document.fonts.load(face))).finally(() => {
  chart.labels.forgetWidths();
  sprites.clear();
  chart.refresh();
});
byId("nothing").hidden = TABLES.some((table) => table !== "factions" && campaign[table].length);
byId("plain").remove();
byId("app").hidden = false;
chart.range = crew?.range;
openNotebook();
followAddresses();
globalThis.starmap = { campaign, chart }; // for the browser's console, and for tests
