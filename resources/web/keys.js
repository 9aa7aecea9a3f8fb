// @ts-check
// The map by keyboard. A crosshair in its middle stands for the pointer.

/** @type {Record<string, Point>} */
const KEY_PANS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
/** @type {Record<string, number>} */
const KEY_ZOOMS = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 };
const KEY_SLACK = 14; // pixels

/** @param {Frame} frame @param {Point} middle */
function drawCrosshair({ pen }, middle) {
  const path = new Path2D();
  for (const degrees of [0, 90, 180, 270]) polyline([toward(middle, degrees, 12), toward(middle, degrees, 20)], false, path);
  stroke(pen, path, theme.space, 4);
  stroke(pen, path, theme.text, 1.6);
}

/** @param {boolean} aiming */
function showAim(aiming) {
  chart.aiming = aiming;
  chart.draw();
  const there = aiming && chart.pick(chart.middle, KEY_SLACK, !mapTool);
  const name = there ? titleOf(there) : chart.sheet.describe(chart.camera.world(chart.middle));
  byId("aimed").textContent = aiming ? `${name} · Enter chooses · N for the next` : "";
}

/** The things that N and P step through, nearest first from where the stepping began. @type {Thing[]} */
let tour = [];
let tourStop = 0;
/** @type {Sheet | undefined} none once the map has been panned */
let touredSheet;

/** @param {number} step */
function stepTour(step) {
  const { sheet, camera } = chart;
  if (touredSheet !== sheet) {
    const from = camera.world(chart.middle);
    const things = [...(sheet.galactic ? systems : []), ...sheet.markers.map(({ thing }) => thing)];
    const away = new Map(things.map((thing) => [thing, pixelsApart(sheet.position(thing.at), from)]));
    tour = things.sort((a, b) => (away.get(a) ?? 0) - (away.get(b) ?? 0));
    tourStop = step > 0 ? -1 : 0;
    touredSheet = sheet;
  }
  if (!tour.length) return;
  tourStop = (tourStop + step + tour.length) % tour.length;
  const thing = tour[tourStop];
  // Only the selected moon is sure of a seat, and a symbol's seat may be beside where it really is.
  chart.selected = panel ? chart.selected : thing;
  chart.trip = panel ? chart.trip : undefined;
  chart.draw();
  const seat = chart.seats.find((/** @type {Seat} */ one) => one.thing === thing);
  chart.hold(seat ? camera.world(seat.pixel) : sheet.position(thing.at), chart.middle);
}

function listenForKeys() {
  const { canvas } = chart;
  canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && showAim(true));
  for (const name of ["blur", "pointerdown"]) canvas.addEventListener(name, () => chart.aiming && showAim(false));
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (!(target instanceof Element) || target.closest("input, aside")) return;
    const onMap = target === canvas;
    if (key in KEY_PANS) {
      const [right, down] = KEY_PANS[key].map((way) => way * (event.shiftKey ? 4 : 40));
      chart.pan(right, down);
      touredSheet = undefined;
    } else if (key in KEY_ZOOMS) chart.zoom(KEY_ZOOMS[key]);
    else if (onMap && /^[np]$/i.test(key)) stepTour(key.toLowerCase() === "n" ? 1 : -1);
    else if (onMap && (key === "Enter" || key === " ")) {
      chart.draw();
      choose(chart.middle, KEY_SLACK, false);
      if (!mapTool) uncoverSelected();
    } else return;
    event.preventDefault();
    if (document.activeElement === canvas) showAim(true);
  });
}
