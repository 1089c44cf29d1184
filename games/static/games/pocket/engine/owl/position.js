/** A deal as the owl remembers it. Seats count from its own. See games/bots/position.py. */

import { isClub, isPrize, joined, without } from "../cards.js";
import { HAND_SIZE, PLAYS_IN_A_DEAL, seatOfPlay, unseenIn } from "../deal.js";
import { cardsOf, legalMoves, tableAfter } from "../moves.js";
import { greed } from "../simple.js";
import { hauls } from "./hauls.js";

/**
 * @import { Card } from "../cards.js"
 * @import { Move } from "../moves.js"
 * @typedef {{doubts: number[], laid: Card[], surprises: number}} Rival
 *
 * @typedef {object} Position
 * @property {import("../scoring.js").Rules} rules
 * @property {number} plays
 * @property {number} turn
 * @property {Card[]} hand
 * @property {Card[]} unseen
 * @property {Card[]} table
 * @property {Card[][]} piles
 * @property {number} last who captured last
 * @property {Rival[]} rivals
 */

export const NOBODY = 4;
/** @type {Rival} */
const UNKNOWN = { doubts: Array(13).fill(0), laid: [], surprises: 0 };

/** @type {(view: import("../deal.js").View) => Position} */
export function positionOf(view) {
  const { rules, players, openingTable: table } = view;
  const turn = (seatOfPlay(view, 1) - view.seat + players) % players;
  const [piles, rivals] = [Array(players).fill([]), Array(players - 1).fill(UNKNOWN)];
  /** @type {Position} */
  const start = { rules, plays: 0, turn, hand: [], unseen: [], table, piles, last: NOBODY, rivals };
  return { ...view.moves.reduce(after, start), hand: view.hand, unseen: unseenIn(view) };
}

/** The plays made in this round. @param {Position} position */
export const stepOf = ({ plays, piles }) => plays % (HAND_SIZE * piles.length);

/** @param {Position} position */
export const inLastRound = ({ plays, piles }) =>
  plays >= PLAYS_IN_A_DEAL - HAND_SIZE * piles.length;

/** @type {(position: Position, move: Move) => Position} */
export function after(position, move) {
  const { rules, plays, turn } = position;
  const piles = [...position.piles];
  const last = move.captured.length ? turn : position.last;
  let table = tableAfter(position.table, move);
  if (move.captured.length) piles[turn] = [...piles[turn], ...cardsOf(move)];
  if (plays + 1 === PLAYS_IN_A_DEAL && last !== NOBODY)
    [piles[last], table] = [joined(piles[last], table), []];
  const rivals = position.rivals.map((rival, index) =>
    index + 1 === turn ? rivalAfter(rival, move, position) : rival,
  );
  const [hand, unseen] = [position.hand, position.unseen].map((set) => without(set, [move.card]));
  const next = (turn + 1) % piles.length;
  return { rules, plays: plays + 1, turn: next, hand, unseen, table, piles, last, rivals };
}

/** @type {(rival: Rival, move: Move, position: Position) => Rival} */
function rivalAfter(rival, move, position) {
  const surprises = rival.surprises + Math.sign(rival.doubts[move.card >> 2]);
  if (stepOf(position) >= (HAND_SIZE - 1) * position.piles.length) return { ...UNKNOWN, surprises };
  const doubts = [...rival.doubts];
  doubts[move.card >> 2] = 0;
  for (const { rank, gain } of hauls(position.table)) {
    const more = gain + 1 - greed(move);
    doubts[rank] = Math.max(doubts[rank], [0, 3, 8].filter((step) => more > step).length);
  }
  const laid = move.captured.length ? rival.laid : [...rival.laid, move.card];
  return { doubts, laid, surprises };
}

/** Cards of one kind play and score alike. @param {Card} card */
export const kindOf = (card) => (isClub(card) || isPrize(card) ? card : card | 3);

/** One legal move of each group of alike ones, greediest first. @type {typeof legalMoves} */
export function options(position) {
  const firsts = new Map();
  for (const move of legalMoves(position).sort((a, b) => greed(b) - greed(a))) {
    const kinds = `${kindOf(move.card)} ${joined(move.captured.map(kindOf))}`;
    if (!firsts.has(kinds)) firsts.set(kinds, move);
  }
  return [...firsts.values()];
}
