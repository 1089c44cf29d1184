/** Small pictures that several parts of the replay show: a move, a play, a mark, a figure. */

import { cardFace, icon, make, named, nameOf, portrait } from "../table/dom.js";
import { kindOf, parseMove } from "../table/notation.js";
import { cardName, playText, sumText } from "../table/words.js";
import { phrase, seats, words } from "./match.js";

/** A sweep can take dozens. */
const CARDS_SHOWN = 3;
const PROXY_ICONS = { clock: "clock", stand_in: "robot", forced: "next" };

export function button(selector, onClick, ...children) {
  const element = make(`button.${selector}`, ...children);
  element.type = "button";
  element.addEventListener("click", onClick);
  return element;
}

/** Expected points, as the reader's language writes them. */
export const figure = (points, signed = false) =>
  points
    .toLocaleString(document.documentElement.lang, {
      minimumFractionDigits: 2,
      signDisplay: signed ? "exceptZero" : "auto",
    })
    .replace("-", "−");

export function markBadge(mark) {
  const badge = make(`span.mark.${mark}`, mark === "best" ? "!" : "?");
  return named(badge, words.marks[mark]);
}

export function smallCards(cards) {
  const shown = cards.length > CARDS_SHOWN ? cards.slice(0, CARDS_SHOWN - 1) : cards;
  const more = cards.length - shown.length;
  return make("span.small-cards", ...shown.map(cardFace), more > 0 && make("b", `+${more}`));
}

export function moveCards(move) {
  const { card, taken } = parseMove(move);
  const capture = taken.length ? [icon("basket"), smallCards(taken)] : [];
  return make("span.move-cards", cardFace(card), ...capture);
}

/** Who did something, the words for it under the name, and the cards concerned. */
export function deed(seat, what, cards, besideName) {
  const who = make("span.deed-who", nameOf(seats[seat], "bdi", seats), besideName);
  return make(
    "span.deed",
    portrait(seats[seat]),
    make("span.deed-words", who, make("small", ...what)),
    cards,
  );
}

/** A play, which says so if the clock or a bot made it for its seat. */
export function playDeed(play, besideName) {
  const move = parseMove(play.move);
  const proxy = play.by in PROXY_ICONS && [icon(PROXY_ICONS[play.by]), words[play.by]];
  const what = proxy || [words.kinds[kindOf(move)] ?? sumText([move.card, ...move.taken])];
  const element = deed(play.seat, what, moveCards(play.move), besideName);
  return named(element, playText(play, seats[play.seat].name));
}

/** Buttons that jump to the captures of a deal's point cards. */
export const prizeButtons = (deal, jump) =>
  deal.prizes.map(({ card, play }) => {
    const element = button("prize", () => jump({ deal, play }), cardFace(card), icon("eye"));
    element.title = element.ariaLabel = phrase("capture", { card: cardName(card) });
    return element;
  });
