// @ts-check
// Writing pins and notes, and the list of them.

/** @param {Thing} spot */
function keepPin({ sheet, point, name = "" }) {
  const key = randomKey(6);
  changeNotebook(() => notebook.set(key, { name, text: "", map: sheet && sheetAddress(sheet), point }));
  select(keyed.get(key));
  uncoverSelected();
}

/** @type {MapTool} */
const PINNING = {
  use({ point, name }) {
    useTool(undefined);
    keepPin({ ...bareSpot(chart.sheet, point), name });
  },
  prompt: () => ["Choose where the pin goes"],
};

/** How each field on show catches up with the notebook. @type {WeakMap<Element, () => void>} */
const catchingUp = new WeakMap();

/** After another tab or device has changed the notebook. */
function showNotebook() {
  for (const field of byId("content").querySelectorAll(".field")) catchingUp.get(field)?.();
  refreshPanel();
}

/**
 * What is typed is applied to the notebook as it then is, since another tab may have written there meanwhile.
 * @param {string} tag @param {string} label @param {() => string} read @param {(value: string) => void} write
 */
function textField(tag, label, read, write) {
  let shown = read();
  const field = element(tag, { className: "field", value: shown, placeholder: label, dir: "auto" });
  field.maxLength = tag === "input" ? 200 : 20_000;
  field.setAttribute("aria-label", label);
  /** @param {string} text */
  const display = (text) => {
    shown = text;
    if (field.value !== text) field.value = text;
  };
  field.oninput = () =>
    changeNotebook(() => {
      display(read().trim() || shown.trim() ? mergedText(shown, field.value, read()) : field.value);
      write(shown);
    });
  catchingUp.set(field, () => display(read()));
  return field;
}

/** The box for this reader's notes on a thing and, on a live link, whether the others may read them. @param {Thing} thing */
function noteFields(thing) {
  const { key = "" } = thing;
  /** @param {Partial<Jotting>} changes */
  const amend = (changes) => {
    const entry = { name: titleOf(thing), text: "", ...notebook.get(key), ...changes };
    if (entry.map || entry.text.trim() || entry.shared) notebook.set(key, entry);
    else notebook.delete(key);
  };
  const sharing = () => {
    const shared = Boolean(notebook.get(key)?.shared);
    const flip = () => {
      changeNotebook(() => amend({ shared: !shared }));
      refreshPanel();
    };
    const label = shared ? "Shared with the crew and the GM. Stop sharing" : `Share this ${thing.own ? "pin" : "note"} with the crew`;
    return [actionRow(button(label, shared ? flip : () => withName(flip)))];
  };
  const box = textField("textarea", "My notes", () => notebook.get(key)?.text ?? "", (text) => amend({ text }));
  return [box, campaign.live && refreshing(sharing)];
}

/** Of a player's pin, or of a bare spot that could become one. @param {Thing} pin */
function pinDetails(pin) {
  const { key, sheet, point, by } = pin;
  const where = [systemOf(pin) && titleOf(systemOf(pin)), key && sheet?.describe(point)].filter(Boolean).join(" · ");
  if (!key) return [heading(titleOf(pin), where), actionRow(button("Pin it", () => keepPin(pin), "main"), pingButton(pin))];
  if (by) return [refreshing(() => [heading(titleOf(pin), `${nameOfPlayer(by)}'s pin · ${where}`, iconOf(pin)), prose(pin.text)])];
  const rename = (/** @type {string} */ name) => {
    const entry = notebook.get(key);
    if (entry) notebook.set(key, { ...entry, name });
  };
  return [
    heading("My pin", where, iconOf(pin)),
    textField("input", "Name", () => notebook.get(key)?.name ?? "", rename),
    ...noteFields(pin),
    actionRow(pingButton(pin), removeButton("Remove the pin", key, () => select(undefined))),
  ];
}

/** It asks first if there is writing to lose. @param {string} label @param {string} key @param {() => void} after */
function removeButton(label, key, after) {
  return button(label, () => {
    if (notebook.get(key)?.text && !confirm("Remove it, with what you wrote?")) return;
    changeNotebook(() => notebook.delete(key));
    after();
  });
}

function loadButton() {
  const chooser = element("input", { type: "file", accept: ".json,application/json,text/plain", hidden: true });
  chooser.onchange = async () => {
    try {
      const count = await loadNotebook(chooser.files[0]);
      showList("notes");
      if (notebookKept) notify(`Loaded ${number(count)} ${count === 1 ? "pin or note" : "pins and notes"}.`);
    } catch (error) {
      chooser.value = "";
      notify(error instanceof Error ? error.message : "That file could not be read.");
    }
  };
  return [button("Load a file", () => chooser.click()), chooser];
}

/** @param {string} text */
const excerpt = (text) => (text.length > 140 ? `${text.slice(0, 140)}…` : text);

function noteList() {
  const entries = [...notebook];
  /** @param {[string, Jotting]} entry */
  const row = ([key, { text }]) => {
    const thing = keyed.get(key);
    return thingRow(thing, go, whereabouts(thing), thing, excerpt(text));
  };
  /** @param {[string, Jotting]} entry */
  const absentRow = ([key, { name, text }]) => {
    const words = element("span", {}, name, element("small", { className: "prose" }, text));
    return element("div", { className: "row" }, words, actionRow(removeButton("Remove", key, () => showList("notes"))));
  };
  const shared = othersJottings().map((one) => ({ ...one, thing: keyed.get(one.map ? one.by + one.key : one.key) }));
  /** @param {{ thing: Thing, by: string, text: string }} jotting */
  const sharedRow = ({ thing, by, text }) => thingRow(thing, go, nameOfPlayer(by), thing, excerpt(text));
  const keeping = campaign.live
    ? "A copy is kept on the GM's computer, so that they follow you to another device. Nobody is shown one until you share it."
    : notebookKept
    ? "They stay in this browser, and nobody else sees them. Some phones forget them when the file is closed or replaced, so save them to a file as well."
    : "This browser is not keeping them. Save them to a file before you close the map.";
  return [
    heading("My pins and notes", entries.length ? "" : "Write on anything in its details, or drop a pin."),
    actionRow(
      button("Drop a pin", () => useTool(PINNING), "main"),
      entries.length > 0 && button("Save to a file", saveNotebook),
      ...loadButton(),
    ),
    element("div", {}, pagedRows(entries.filter(([key]) => keyed.has(key)), row)),
    ...section("Shared by the others", shared.filter(({ thing, text, map }) => thing && (map || text)), sharedRow),
    ...section("Not on this map, but kept", entries.filter(([key]) => !keyed.has(key)), absentRow),
    element("p", { className: notebookKept ? "muted" : "warning" }, keeping),
  ];
}
