/** What the network is told of a position. games/bots/inputs.py says what each input means. */

import { isClub, isJack, isNumeral, isPrize, rankOf, TEN_OF_DIAMONDS } from "../cards.js";
import { HAND_SIZE } from "../deal.js";
import { sum } from "./goals.js";
import { hauls } from "./hauls.js";
import { inLastRound, stepOf } from "./position.js";

/**
 * @import { Haul } from "./hauls.js"
 * @import { Position } from "./position.js"
 */

const { abs, ceil, floor, max, min } = Math;

const SPREAD = 0;
const MARKED = SPREAD + 13 * 45;
const TAKES = MARKED + 14 * 3;
const OWN_TAKE = TAKES + 13 * 18;
const THREAT = OWN_TAKE + 18;
const DOUBT = THREAT + 18 * 12;
const LAID = DOUBT + 3 * 13 * 3;
const LEAD = LAID + 13;
const MARGIN = LEAD + 2 * 3 * 2 * 12;
const CLUBS_LEFT = MARGIN + 2 * 3 * 12;
const SURPRISES = CLUBS_LEFT + 14;
const PLAYED = SURPRISES + 3 * 7 * 4;
const STEP = PLAYED + 49;
const TURN = STEP + 16;
const LAST = TURN + 4 * 2;
const CROWD = LAST + 5 * 2;
const SWEEP = CROWD + 10;
const RISK = SWEEP + 2 * 5 * 4;
const BEST_TAKE = RISK + 4 * 16;
const PARTNERS = BEST_TAKE + 3 * 19;
const FEEDS = PARTNERS + 3 * 2 * 2 * 8;
const HAND = FEEDS + 3 * 12;

/** @param {Position} position */
export function inputsOf(position) {
  const { rules, plays, turn, hand, table, piles, last, rivals } = position;
  const [onOffer, numerals] = [hauls(table), table.filter(isNumeral)];
  const sweep = Number(hand.some(isJack)) * 5 + min(numerals.length, 4);
  const round = floor(plays / (HAND_SIZE * piles.length));
  return [
    ...ranks(position, onOffer),
    ...marked(position),
    ...races(position),
    ...rivals.map(({ surprises }, seat) => SURPRISES + (seat * 7 + round) * 4 + min(surprises, 3)),
    PLAYED + plays,
    STEP + stepOf(position),
    TURN + turn * 2 + Number(rules.must_capture),
    LAST + last * 2 + Number(inLastRound(position)),
    CROWD + min(numerals.length, 9),
    SWEEP + sweep * 4 + min(numerals.filter(isClub).length, 3),
    ...risk(position, onOffer),
    ...(hand.length ? prospects(position, onOffer) : []),
  ];
}

/** @param {number[]} cards @returns {number[]} */
function byRank(cards) {
  const counts = Array(13).fill(0);
  for (const card of cards) counts[card >> 2]++;
  return counts;
}

/** @param {Position} position @param {Haul[]} onOffer */
function* ranks({ hand, table, unseen, turn, rivals }, onOffer) {
  const [own, shown, hidden] = [hand, table, unseen].map(byRank);
  const laid = byRank(rivals.flatMap((rival) => rival.laid).filter((card) => table.includes(card)));
  for (let rank = 0; rank < 13; rank++) {
    const spread = (min(own[rank], 2) * 3 + min(shown[rank], 2)) * 5 + hidden[rank];
    if (spread) yield SPREAD + rank * 45 + spread;
    if (laid[rank]) yield LAID + rank;
    for (const [seat, { doubts }] of rivals.entries())
      if (doubts[rank] && hidden[rank]) yield DOUBT + (seat * 13 + rank) * 3 + doubts[rank] - 1;
  }
  const { doubts } = rivals[max(turn - 1, 0)];
  for (const { rank, size } of onOffer) {
    if (own[rank] || hidden[rank]) yield TAKES + rank * 18 + size;
    if (own[rank]) yield OWN_TAKE + size;
    if (hidden[rank]) yield THREAT + size * 12 + (min(hidden[rank], 3) - 1) * 4 + doubts[rank];
  }
}

/** @param {Position} position */
const marked = ({ hand, table, unseen }) =>
  [hand, table, unseen].flatMap((cards, place) =>
    cards
      .filter((card) => isClub(card) || card === TEN_OF_DIAMONDS)
      .map((card) => MARKED + (isClub(card) ? card >> 2 : 13) * 3 + place),
  );

/** @param {Position} position */
function* races({ piles }) {
  for (const [race, all] of [13, 52].entries()) {
    const [own, ...others] = piles.map((pile) => (race ? pile : pile.filter(isClub)).length);
    const [left, most] = [others.reduce((rest, held) => rest - held, all - own), max(...others)];
    for (const [seat, theirs] of others.entries()) {
      const first = LEAD + ((race * 3 + seat) * 2 + Number(own > theirs)) * 12;
      for (let step = 0; step < min(abs(own - theirs), 12); step++) yield first + step;
    }
    const margin = max(min(left + 1 - abs(own - most), 11), 0);
    yield MARGIN + (race * 3 + Math.sign(own - most) + 1) * 12 + margin;
    if (!race) yield CLUBS_LEFT + left;
  }
}

/** The hands of this size that so many cards make. @type {(cards: number, size: number) => number} */
const hands = (cards, size) => (size ? (hands(cards - 1, size - 1) * cards) / size : 1);

/** @param {Position} position @param {Haul[]} onOffer */
function risk(position, onOffer) {
  const { unseen, piles, rivals, turn } = position;
  const [hidden, { doubts }] = [byRank(unseen), rivals[max(turn - 1, 0)]];
  const held = HAND_SIZE - floor(stepOf(position) / piles.length);
  let left = unseen.length - sum(onOffer.map(({ rank }) => (doubts[rank] ? hidden[rank] : 0)));
  const every = hands(left, held) || 1;
  let sums = [0, 0, 0, 0];
  for (const { rank, cards, clubs, prizes } of onOffer.filter((haul) => !doubts[haul.rank])) {
    const best = hands(left, held) - hands(left - hidden[rank], held);
    sums = [15, 4 * cards, 8 * clubs, 15 * prizes].map((measure, i) => sums[i] + best * measure);
    left -= hidden[rank];
  }
  return sums.map((total, i) => RISK + i * 16 + min(floor(total / every), 15));
}

/** @param {Position} position @param {Haul[]} onOffer */
function* prospects({ hand, unseen }, onOffer) {
  const others = hand.filter((card) => !isJack(card));
  const [held, hidden] = [min(hand.length, 3) - 1, unseen.length || 1];
  const takers = new Set(onOffer.map(({ rank }) => rank));
  /** @param {number} card */
  const takes = (card) => takers.has(card >> 2);
  /** Whether one card would take the other, once laid. @type {(a: number, b: number) => boolean} */
  function arePartners(a, b) {
    if (!isNumeral(a)) return rankOf(a) === rankOf(b);
    const both = rankOf(a) + rankOf(b);
    return both === 11 || (both < 11 && takers.has(both - 1));
  }
  for (const card of others) {
    const mark = isPrize(card) ? 2 : Number(isClub(card));
    const isBait = hand.some((other) => other !== card && arePartners(card, other));
    const share = ceil((16 * unseen.filter((other) => arePartners(card, other)).length) / hidden);
    yield PARTNERS + ((mark * 2 + Number(takes(card))) * 2 + Number(isBait)) * 8 + min(share, 7);
  }
  const best = onOffer.find(({ rank }) => others.some((card) => card >> 2 === rank));
  const feeds = unseen.filter((b) => !takes(b) && others.some((a) => arePartners(a, b)));
  yield BEST_TAKE + held * 19 + (best ? best.size + 1 : 0);
  yield FEEDS + held * 12 + min(floor((16 * feeds.length) / hidden), 11);
  const able = min(others.filter(takes).length, 3);
  yield HAND + (held * 4 + able) * 3 + min(hand.length - others.length, 2);
}
