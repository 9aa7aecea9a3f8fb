// @ts-check
// The page's address says which map is shown and what the panel holds, so that Back undoes a step and a link finds a
// place. It names records by their keys, which are the same in every hand-out: #nav-KEY/KEY, #galaxy/log or #KEY.

/** The map and the panel as the address last had them. @type {{ sheet?: Sheet, panel: string }} */
let addressed = { panel: "" };
// Closing the panel leaves a step in the history that shows nothing new, and the next step takes its place.
let spareStep = false;
let addressDue = false;

/** @param {Sheet} sheet */
function sheetAddress({ view, system, around }) {
  return [view, system, around].filter(Boolean).join("-");
}

/** @param {string} text @returns {Sheet | undefined} */
function sheetAt(text) {
  const [view, ...keys] = text.split("-");
  const [system, planet] = keys.map((key) => keyed.get(key));
  if (view === "galaxy") return Sheet.of();
  if (!["nav", "orbits"].includes(view) || system?.table !== "systems") return undefined;
  const circled = view === "orbits" && planet?.table === "places" && systemOf(planet) === system;
  return Sheet.of(view, system.key, circled ? planet.key : undefined);
}

/** A tool counts as a panel, so that Back puts it away. */
const panelOrTool = () => (mapTool ? "tool" : panel);

function currentAddress() {
  const shown = panelOrTool() === "details" ? (chart.selected?.key ?? "spot") : panelOrTool();
  return `#${[sheetAddress(chart.sheet), shown].filter(Boolean).join("/")}`;
}

/** Once whatever is changing the map and the panel has finished, so that one act is one step. */
function noteAddress() {
  if (addressDue || !addressed.sheet) return;
  addressDue = true;
  queueMicrotask(() => {
    addressDue = false;
    const address = currentAddress();
    const shown = panelOrTool();
    // The maps that the GM's show passes through are not steps to go back over.
    const onward = (chart.sheet !== addressed.sheet && !following) || Boolean(shown && shown !== addressed.panel);
    if (address !== location.hash) {
      if (onward && !spareStep) location.hash = address;
      else location.replace(address);
      spareStep = !onward && !shown && (spareStep || Boolean(addressed.panel));
    }
    addressed = { sheet: chart.sheet, panel: shown };
  });
}

/** @param {string} address */
function visitAddress(address) {
  const [first, second = first] = address.slice(1).split("/");
  const sheet = sheetAt(first);
  const thing = keyed.get(second);
  if (sheet || !thing) showSheet(sheet ?? Sheet.of(), true);
  if (thing && (!sheet?.aim || !sheet.boxOf(thing))) go(thing);
  else if (Object.hasOwn(LISTS, second)) showList(second);
  else select(thing);
  if (first && !thing && !sheet) notify("That link is to something that this map does not show.");
}

/** @param {Sheet} first the map to open on */
function followAddresses(first) {
  addEventListener("hashchange", () => {
    if (location.hash === currentAddress()) return;
    if (mapTool) useTool(undefined);
    visitAddress(location.hash);
    addressed = { sheet: chart.sheet, panel };
    spareStep = false;
  });
  // The bare map comes first in the history, so that Back from a link closes the panel.
  const asked = location.hash;
  showSheet(first);
  location.replace(currentAddress());
  addressed = { sheet: chart.sheet, panel };
  if (asked) visitAddress(asked);
}

/** @param {Thing} thing */
function copyLinkButton(thing) {
  const copy = async () => {
    // Only the file's name: its folder is no use to anyone else, and may say who the player is.
    const link = location.protocol.startsWith("http") ? location.href.split("#")[0] : location.pathname.split("/").pop();
    const copied = await copyText(`${link}#${thing.key}`);
    notify(copied ? "Copied. Paste it in the search box of this or a later map." : "This browser would not copy it.");
  };
  return thing.key && button("Copy link", copy);
}
