// @ts-check
// What was revealed or changed since the last hand-out, and the story of the last game.

const NEWS_HEADINGS = {
  missions: "Missions",
  systems: "Systems",
  places: "Places",
  lanes: "Lanes",
  terrain: "Hazards",
  regions: "Regions",
  factions: "Factions",
  ships: "Ships",
};
/** @type {Thing[]} */
let revealed = [];
/** A system is also marked for what is new inside it. @type {Set<Thing>} */
let systemsWithNews = new Set();
afterChange.push(() => {
  revealed = Object.keys(NEWS_HEADINGS).flatMap((table) => campaign[table].filter((/** @type {Thing} */ one) => one.new));
  systemsWithNews = new Set(revealed.map(systemOf));
});

/** @param {Thing} thing */
const newTag = (thing) => thing.new && [" ", element("span", { className: "fresh" }, "new")];

/** @param {Frame} frame */
function drawNews({ pen, labels, spots, shown, camera }) {
  const specks = shown.length > MOST_SYMBOLS ? shown.filter((one) => systemsWithNews.has(one)).slice(0, MOST_NAMES) : [];
  const marked = [
    ...spots.filter(({ thing }) => thing.new || systemsWithNews.has(thing)),
    ...specks.map((one) => ({ pixel: camera.pixel([one.x ?? 0, one.y ?? 0]), radius: 0 })),
  ];
  for (const { pixel, radius } of marked) {
    const [x, y] = toward(pixel, 40, radius + 5);
    stampSymbol(pen, campaign.signs.new, [x, y]);
    labels.block([x - 3, y - 5, x + 3, y + 2]);
  }
}

function newsList() {
  /** @param {Thing} thing */
  const row = (thing) => {
    const system = systemOf(thing);
    return thingRow(thing, go, thing.table === "lanes" && thing.badge ? thing.badge[0] : kindName(thing), thing, system && system !== thing ? titleOf(system) : "");
  };
  const count = revealed.length ? `${number(revealed.length)} new or changed` : "Nothing new";
  return [
    heading("What's new", `${count} since the last hand-out`),
    ...Object.entries(NEWS_HEADINGS).flatMap(([table, title]) =>
      section(
        title,
        revealed.filter((thing) => thing.table === table),
        row,
      ),
    ),
    ...(campaign.recap ? [element("h2", {}, "Recap"), ...described({ html: campaign.recap })] : []),
  ];
}
