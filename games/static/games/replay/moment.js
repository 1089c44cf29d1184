/** The moment on show. Every part of the page changes it through `go`, and draws it in `follow`. */

import { addressOf, readAddress, writeAddress } from "./address.js";
import { dealCount, dealNumbered, SHEET } from "./match.js";

/**
 * @typedef {object} Moment
 * @property {import("./match.js").Deal} deal
 * @property {number} play how many plays have been made, or SHEET
 * @property {number} seat whose hand lies at the near edge, and whose review is shown
 * @property {boolean} open whether every hand is face up
 * @property {import("./coach.js").Study | null} study the decision being looked at closely
 */

/** @type {Moment} */
export let now = { ...readAddress(), study: null };

const followers = [];

/** @param {(now: Moment, before: Partial<Moment>) => void} draw called at once, and on each change */
export function follow(draw) {
  followers.push(draw);
  draw(now, {});
}

/** @param {Partial<Moment>} change any change but a new study ends the present one */
export function go(change) {
  const before = now;
  const next = { ...before, study: null, ...change };
  if (!next.deal.frames) return location.assign(addressOf(next));
  now = next;
  for (const draw of followers) draw(now, before);
  writeAddress(now);
}

function dealAfter(steps) {
  const number = now.deal.number + steps;
  return number >= 1 && number <= dealCount && dealNumbered(number);
}

export const atFirst = () => now.play === 0 && !dealAfter(-1);
export const atLast = () => now.play === SHEET && !dealAfter(1);

export function forward() {
  if (now.play < SHEET) go({ play: now.play + 1 });
  else if (!atLast()) go({ deal: dealAfter(1), play: 0 });
}

export function back() {
  if (now.play > 0) go({ play: now.play - 1 });
  else if (!atFirst()) go({ deal: dealAfter(-1), play: SHEET });
}

/** To the start of this deal or, from there, of the one before. */
export function start() {
  go({ deal: (now.play === 0 && dealAfter(-1)) || now.deal, play: 0 });
}

/** To the score of this deal or, from there, of the next. */
export function end() {
  go({ deal: (now.play === SHEET && dealAfter(1)) || now.deal, play: SHEET });
}
