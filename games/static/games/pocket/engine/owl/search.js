/** The network's forecast, sharpened by the likely replies. See games/bots/search.py. */

import { chances, replies } from "./forecast.js";
import { sum } from "./goals.js";
import { inputsOf } from "./inputs.js";
import { after, options, stepOf } from "./position.js";

/** @import { Position } from "./position.js" */

const FEW = 3;
const RARE = 0.01;

/** @param {import("./network.js").Network} network @param {import("./goals.js").Goal} goal */
export function searchWith(network, goal) {
  /** @type {(position: Position, work?: number) => number} */
  function value(position, work = 0) {
    if (position.turn === 0 && position.hand.length) {
      const next = options(position).map((move) => after(position, move));
      const values = next.map((each) => value(each));
      const best = Math.max(...values);
      return work >= 1 ? value(next[values.indexOf(best)], work) : best;
    }
    const scores = network(inputsOf(position));
    const isBetweenRounds = stepOf(position) === 0 && !position.hand.length;
    if ((work < 1 && position.unseen.length > FEW) || isBetweenRounds)
      return expected(chances(position, scores), Array(position.piles.length).fill(0));
    const likely = replies(position, scores).filter(({ chance }) => chance >= RARE);
    const parts = likely.map(({ move, chance: p }) => p * value(after(position, move), work * p));
    return sum(parts) / sum(likely.map(({ chance }) => chance));
  }

  /** @type {(open: ReturnType<typeof chances>, points: number[]) => number} */
  function expected([winners, ...rest], points) {
    if (!winners) return goal(points);
    /** @param {number} winner */
    const wonBy = (winner) => points.map((held, seat) => held + Number(seat === winner));
    return sum(winners.map(({ seat, chance }) => chance * expected(rest, wonBy(seat))));
  }

  return value;
}
