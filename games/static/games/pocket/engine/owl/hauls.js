/** The best that each rank could take from a table. See games/bots/hauls.py. */

import { DECK, isClub, isPrize } from "../cards.js";
import { captures } from "../moves.js";
import { worth } from "../simple.js";

/** @typedef {Record<"gain" | "prizes" | "clubs" | "cards" | "size" | "rank", number>} Haul */

/** @type {(a: Haul, b: Haul) => number} */
const greatestFirst = (a, b) => b.gain - a.gain || b.prizes - a.prizes || b.clubs - a.clubs;

/** One for each rank that can capture, the greatest first. @param {number[]} table */
export const hauls = (table) =>
  DECK.filter(isClub)
    .flatMap((card) =>
      captures(card, table)
        .map((group) => haulOf(group, card >> 2))
        .sort(greatestFirst)
        .slice(0, 1),
    )
    .sort(greatestFirst);

/** @type {(group: number[], rank: number) => Haul} */
function haulOf(group, rank) {
  const [prizes, clubs] = [isPrize, isClub].map((counts) => group.filter(counts).length);
  const size = (Math.min(group.length, 3) - 1) * 6 + Math.min(clubs, 2) * 2 + Math.sign(prizes);
  return { gain: worth(group), prizes, clubs, cards: group.length, size, rank };
}
