// @ts-check
// Joining two versions of a note that were written apart, in two tabs or on two devices, so that no words are lost.

/** The one stretch of `base` that was replaced to make `text`. @param {string} base @param {string} text */
function stretchChanged(base, text) {
  const shorter = Math.min(base.length, text.length);
  let start = 0;
  while (start < shorter && base[start] === text[start]) start++;
  let kept = 0;
  while (kept < shorter - start && base[base.length - 1 - kept] === text[text.length - 1 - kept]) kept++;
  return { start, end: base.length - kept, added: text.slice(start, text.length - kept) };
}

/** Both changes to `base` if they are to different parts of it, and otherwise both texts. @param {string} base @param {string} ours @param {string} theirs */
function mergedText(base, ours, theirs) {
  if (theirs === base || ours === theirs) return ours;
  if (ours === base) return theirs;
  const [first, second] = [theirs, ours].map((text) => stretchChanged(base, text)).sort((a, b) => a.start - b.start);
  const oneGoesOn = first.start === second.start && (first.added.startsWith(second.added) || second.added.startsWith(first.added));
  if (!base || oneGoesOn || first.end > second.start) return bothTexts(theirs, ours);
  return base.slice(0, first.start) + first.added + base.slice(first.end, second.start) + second.added + base.slice(second.end);
}

/** @param {string} first @param {string} second */
const bothTexts = (first, second) => (second.includes(first) ? second : first.includes(second) ? first : `${first}\n\n${second}`);
