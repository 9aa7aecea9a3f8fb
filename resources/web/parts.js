// @ts-check
// Small parts that the panels share.

/** What each element was last filled with. @type {WeakMap<Element, string>} */
const lastFilled = new WeakMap();
/** @type {WeakMap<Element, () => Child[]>} */
const fillers = new WeakMap();

/**
 * Replaces an element's contents only if they would look different, and keeps the focus at the same control.
 * @param {HTMLElement} holder @param {Child[]} parts @param {string} [basis] anything else that the contents depend on
 */
function renew(holder, parts, basis = "") {
  const fresh = element("div", {}, parts.flat());
  if (lastFilled.get(holder) === basis + fresh.innerHTML) return;
  lastFilled.set(holder, basis + fresh.innerHTML);
  const controls = () => /** @type {HTMLElement[]} */ ([...holder.querySelectorAll("h1, button, input, summary")]);
  const focused = controls().findIndex((control) => control === document.activeElement);
  const unfolded = [...holder.querySelectorAll("details[open] > summary")].map((summary) => summary.textContent);
  holder.replaceChildren(...fresh.childNodes);
  for (const fold of holder.querySelectorAll("details")) fold.open = unfolded.includes(fold.firstChild?.textContent ?? "");
  if (focused >= 0) (controls()[focused] ?? controls().at(-1))?.focus({ preventScroll: true });
}

/** A part of the panel that is filled again when the campaign changes. What is typed in stays outside it. @param {() => Child[]} fill */
function refreshing(fill) {
  const part = element("div", { className: "part" });
  fillers.set(part, fill);
  renew(part, fill());
  return part;
}

function refreshPanel() {
  for (const part of byId("content").querySelectorAll(".part")) renew(part, fillers.get(part)?.() ?? []);
}

/**
 * A screenful or so of rows, and a button that says how many more there are.
 * @template T
 * @param {T[]} items @param {(item: T) => HTMLElement} rowOf @returns {HTMLElement[]}
 */
function pagedRows(items, rowOf) {
  const rows = items.slice(0, MOST_ROWS).map((item) => rowOf(item));
  const rest = items.slice(MOST_ROWS);
  if (!rest.length) return rows;
  const more = actionRow(
    button(`Show more (${number(rest.length)} left)`, () => {
      const added = pagedRows(rest, rowOf);
      more.replaceWith(...added);
      (added[0].querySelector("summary") ?? added[0]).focus();
    }),
  );
  return [...rows, more];
}

/**
 * Buttons side by side, of which one is pressed.
 * @template T
 * @param {string} name @param {{ label: string, value: T }[]} options @param {T} chosen @param {(value: T) => void} choose
 */
function choiceRow(name, options, chosen, choose) {
  const buttons = options.map(({ label, value }) => {
    const option = button(label, () => choose(value));
    option.setAttribute("aria-pressed", String(value === chosen));
    return option;
  });
  const row = element("div", { className: "choices" }, buttons);
  row.setAttribute("role", "group");
  row.setAttribute("aria-label", name);
  return row;
}

/** Its picture and its description, which the program has already made into safe markup. @param {{ picture?: string, html?: string }} thing */
function described({ picture: shown, html }) {
  return [
    shown !== undefined && element("img", { className: "portrait", src: pictureSource(shown), alt: "" }),
    html && element("div", { className: "written", dir: "auto", innerHTML: html }),
  ];
}

let noticeTimer = 0;

/** A line over the map for a few seconds, which a screen reader also speaks. @param {string} text */
function notify(text) {
  byId("notice").textContent = text;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => byId("notice").replaceChildren(), 2500 + 50 * text.length);
}

/** Returns whether it worked. @param {string} text */
async function copyText(text) {
  // A file opened from a phone's chat program has no clipboard object, and the older way works only during the tap.
  const focused = /** @type {HTMLElement | null} */ (document.activeElement);
  const box = element("textarea", { value: text, readOnly: true, className: "offstage" });
  document.body.append(box);
  box.select();
  box.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  box.remove();
  focused?.focus({ preventScroll: true });
  if (copied) return true;
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
