/** The strongest bot. It makes the same moves as games/bots/owl.py, from the same weights. */

import { solver } from "./owl/endgame.js";
import { goalIn } from "./owl/goals.js";
import { fetchNetworks } from "./owl/network.js";
import { after, inLastRound, options, positionOf } from "./owl/position.js";
import { searchWith } from "./owl/search.js";

/** @import { Move } from "./moves.js" */

const SHORTLIST = [3, 0.12];
const LAST_SHORTLIST = [4, Infinity];
/** For two, three and four players. */
const WORK = [7, 4, 4];
const LAST_ROUND_WORK = 20;
const GLANCE_SHARE = 0.3;

/** @type {import("./owl/network.js").Network[]} */
let networks;

/** @returns {Promise<import("./bots.js").Bot>} */
export async function load() {
  networks ??= await fetchNetworks();
  return { choose };
}

/** @param {import("./deal.js").View} view */
function choose(view) {
  const [start, goal, moves] = [positionOf(view), goalIn(view), options(view)];
  if (moves.length === 1) return moves[0];
  if (view.players === 2 && inLastRound(start))
    return bestOf(bestOf(moves, solver(start, goal)), solver(start, goal, true))[0];

  const value = searchWith(networks[view.players - 2], goal);
  const glances = moves.map((move) => value(after(start, move)));
  /** @param {Move} move */
  const glance = (move) => glances[moves.indexOf(move)];
  /** @param {Move} move */
  function closerLook(move) {
    if (inLastRound(start)) return value(after(start, move), LAST_ROUND_WORK);
    const searched = value(after(start, move), WORK[view.players - 2]);
    return GLANCE_SHARE * glance(move) + (1 - GLANCE_SHARE) * searched;
  }
  const [count, margin] = inLastRound(start) ? LAST_SHORTLIST : SHORTLIST;
  /** @param {Move} move */
  const rounded = (move) => Math.round(glance(move) * 1e9);
  const close = bestOf(moves, glance, margin).sort((a, b) => rounded(b) - rounded(a));
  return close.length > 1 ? bestOf(close.slice(0, count), closerLook)[0] : close[0];
}

/** @type {(moves: Move[], value: (move: Move) => number, margin?: number) => Move[]} */
function bestOf(moves, value, margin = 1e-9) {
  const values = moves.map((move) => value(move));
  const least = Math.max(...values) - margin;
  return moves.filter((_move, index) => values[index] >= least);
}
