// @ts-check
// Writing pins and notes, and the list of them.

/** @param {Thing} spot */
function keepPin({ sheet, point, name = "" }) {
  const key = [...crypto.getRandomValues(new Uint8Array(6))].map(hex).join("");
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

/** @param {string} tag @param {string} label @param {string} value @param {(value: string) => void} write */
function textField(tag, label, value, write) {
  const field = element(tag, { className: "field", value, placeholder: label, dir: "auto", maxLength: 20_000 });
  field.setAttribute("aria-label", label);
  field.oninput = () => write(field.value);
  return field;
}

/** @param {Thing} thing */
function noteBox(thing) {
  const { key = "" } = thing;
  return textField("textarea", "My notes", notebook.get(key)?.text ?? "", (text) =>
    changeNotebook(() => {
      const entry = notebook.get(key);
      if (entry?.map) notebook.set(key, { ...entry, text });
      else if (text.trim()) notebook.set(key, { name: titleOf(thing), text });
      else notebook.delete(key);
    }),
  );
}

/** Of a player's pin, or of a bare spot that could become one. @param {Thing} pin */
function pinDetails(pin) {
  const { key, sheet, point } = pin;
  const where = [systemOf(pin) && titleOf(systemOf(pin)), key && sheet?.describe(point)].filter(Boolean).join(" · ");
  if (!key) return [heading(titleOf(pin), where), actionRow(button("Pin it", () => keepPin(pin), "main"))];
  const rename = (/** @type {string} */ name) =>
    changeNotebook(() => {
      const entry = notebook.get(key);
      if (entry) notebook.set(key, { ...entry, name });
    });
  return [
    heading("My pin", where, iconOf(pin)),
    textField("input", "Name", pin.name ?? "", rename),
    noteBox(pin),
    actionRow(removeButton("Remove the pin", key, () => select(undefined))),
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

function noteList() {
  const entries = [...notebook];
  /** @param {[string, Jotting]} entry */
  const row = ([key, { text }]) => {
    const thing = keyed.get(key);
    return thingRow(thing, go, whereabouts(thing), thing, text.length > 140 ? `${text.slice(0, 140)}…` : text);
  };
  /** @param {[string, Jotting]} entry */
  const absentRow = ([key, { name, text }]) => {
    const words = element("span", {}, name, element("small", { className: "prose" }, text));
    return element("div", { className: "row" }, words, actionRow(removeButton("Remove", key, () => showList("notes"))));
  };
  const keeping = notebookKept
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
    ...section("Not on this map, but kept", entries.filter(([key]) => !keyed.has(key)), absentRow),
    element("p", { className: notebookKept ? "muted" : "warning" }, keeping),
  ];
}
