/** What has just happened at the table, in words for a screen reader. */

import { gettext } from "./i18n.js";
import { cardNames, leftoversText, playText } from "./words.js";

/** @param {import("./board.js").View} view after the plays */
export function narrate(view, plays, { newDeal, newRound }) {
  const { seats, hand, table, leftovers, round, rounds } = view;
  if (!seats.length) return "";
  const lines = plays.map((play) => playText(play, seats[play.seat].name));
  if (leftovers && plays.length) lines.push(leftoversText(leftovers, seats[leftovers.seat].name));
  if (newDeal) lines.push(gettext("On the table: %(cards)s.", { cards: cardNames(table) }));
  if (newRound && round === rounds) lines.push(gettext("Last round!"));
  if ((newDeal || newRound) && hand.length) {
    lines.push(gettext("In hand: %(cards)s", { cards: cardNames(hand) }));
  }
  return lines.join(" ");
}
