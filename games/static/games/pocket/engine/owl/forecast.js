/** The network's scores as chances. See games/bots/forecast.py. */

import { DECK, isClub, TEN_OF_DIAMONDS, TWO_OF_CLUBS } from "../cards.js";
import { PLAYS_IN_A_DEAL } from "../deal.js";
import { captures } from "../moves.js";
import { worth } from "../simple.js";
import { sum } from "./goals.js";
import { OUTPUT_SCALE } from "./network.js";
import { NOBODY } from "./position.js";

/** @import { Position } from "./position.js" */

const COUNTED = [[TEN_OF_DIAMONDS], [TWO_OF_CLUBS], DECK.filter(isClub), DECK].map(
  (cards) => new Set(cards),
);
const NEXT_CARD = 5 * COUNTED.length;

/** @param {number[]} scores */
function oddsOf(scores) {
  const most = Math.max(...scores);
  return scores.map((score) => Math.exp((score - most) / OUTPUT_SCALE));
}

/** For each point, who may win it and with what chance. @param {Position} position @param {Int32Array} scores */
export const chances = ({ piles, plays }, scores) =>
  COUNTED.map((counted, point) => {
    const held = piles.map((pile) => pile.filter((card) => counted.has(card)).length);
    const left = plays === PLAYS_IN_A_DEAL ? 0 : counted.size - sum(held);
    const [first, second] = [...held].sort((a, b) => b - a);
    if (first > second + left) return [{ seat: held.indexOf(first), chance: 1 }];
    if (!left) return [{ seat: NOBODY, chance: 1 }];
    const seats = [...piles.keys(), ...(point > 1 ? [NOBODY] : [])];
    const odds = oddsOf(seats.map((seat) => scores[5 * point + seat]));
    return seats.map((seat, index) => ({ seat, chance: odds[index] / sum(odds) }));
  });

/** The rival's likely plays. It takes the most with each card. @param {Position} position @param {Int32Array} scores */
export function replies({ unseen, table }, scores) {
  const outputs = unseen.map((card) =>
    card === TEN_OF_DIAMONDS ? 26 : (card >> 2) * 2 + Number(!isClub(card)),
  );
  const odds = oddsOf(outputs.map((output) => scores[NEXT_CARD + output]));
  return [...new Set(outputs)].map((output) => {
    const card = unseen[outputs.indexOf(output)];
    const [captured = []] = captures(card, table).sort((a, b) => worth(b) - worth(a));
    const chance = sum(odds.filter((_odds, index) => outputs[index] === output)) / sum(odds);
    return { move: { card, captured }, chance };
  });
}
