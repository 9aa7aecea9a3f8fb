// @ts-check
// How far a typed name is from a real one, so that a search forgives a slip.

/** Letters and digits alone, so that "sorrels" finds Sorrel's Luck. A name of nothing but signs keeps them. @param {string} text */
const lettersOf = (text) => folded(text).replace(/[^\p{L}\p{N}]/gu, "") || text.trim();

/** @param {string} typed */
const slipsAllowed = (typed) => (typed.length < 3 ? 0 : typed.length < 7 ? 1 : 2);

/**
 * The fewest letters to add, drop, change or swap to make the text into the start of the name. Past `most` it gives up.
 * @param {string} typed @param {string} name @param {number} most
 */
function slipsBetween(typed, name, most) {
  const length = Math.min(name.length, typed.length + most);
  /** @type {number[]} */
  let earlier = [];
  let last = Array.from({ length: length + 1 }, (_, column) => column);
  for (let row = 1; row <= typed.length; row++) {
    const next = [row];
    for (let column = 1; column <= length; column++) {
      const swapped = row > 1 && column > 1 && typed[row - 1] === name[column - 2] && typed[row - 2] === name[column - 1];
      const changed = last[column - 1] + Number(typed[row - 1] !== name[column - 1]);
      next.push(Math.min(last[column] + 1, next[column - 1] + 1, changed, swapped ? earlier[column - 2] + 1 : Infinity));
    }
    if (Math.min(...next) > most) return Infinity;
    earlier = last;
    last = next;
  }
  return Math.min(...last);
}
