/** The list of a deal's plays, round by round, with each pile's running counts. */

import { fill, icon, make, named, suitSign } from "../table/dom.js";
import { leftoversText } from "../table/words.js";
import { phrase, SHEET, seats, words } from "./match.js";
import { follow, now } from "./moment.js";
import { followPanels, isOpen, jump } from "./panels.js";
import { button, deed, markBadge, playDeed, prizeButtons, smallCards } from "./pieces.js";
import { followReviews, markedAt, reviewOf } from "./reviews.js";

const list = document.querySelector(".play-list");

let drawn = {};

function row(play, ...children) {
  const number = make("span.play-number", play > 0 && play < SHEET && play);
  return button("play-row", () => jump({ play }), number, ...children);
}

function playRow(deal, play) {
  const { counts, leftovers } = deal.frames[play.number];
  const { cards, clubs } = counts[play.seat];
  const grew = cards > deal.frames[play.number - 1].counts[play.seat].cards;
  const mark = markedAt(now, play.number)?.mark;
  return row(
    play.number,
    playDeed(play, grew && make("small", icon("pile"), make("span", cards), suitSign("C"), clubs)),
    grew && make("span.visually-hidden", phrase("pile", { cards, clubs })),
    mark && markBadge(mark),
    leftovers &&
      named(
        deed(leftovers.seat, [words.leftovers], smallCards(leftovers.cards)),
        leftoversText(leftovers, seats[leftovers.seat].name),
      ),
  );
}

function drawList() {
  const { deal } = now;
  const roundOf = (play) => deal.frames[play.number - 1].round;
  const rounds = [...new Set(deal.plays.map(roundOf))].flatMap((number) => [
    make("h3", phrase("round", { number })),
    ...deal.plays.filter((play) => roundOf(play) === number).map((play) => playRow(deal, play)),
  ]);
  const title = make("h2", phrase("deal", deal));
  fill(document.querySelector(".deal-head"), title, ...prizeButtons(deal, jump));
  const dealt = row(0, make("b", words.dealt));
  fill(list, dealt, ...rounds, row(SHEET, make("b", phrase("sheet", deal))));
}

/** The list is one stop for Tab: its current row, which the arrow keys move. */
function drawCurrent(focused) {
  const rows = [...list.querySelectorAll(".play-row")];
  const current = rows[now.play];
  for (const element of rows) {
    element.setAttribute("aria-current", element === current);
    element.tabIndex = element === current ? 0 : -1;
  }
  if (focused) current.focus({ preventScroll: true });
  const margin = list.clientHeight / 3;
  const least = current.offsetTop + current.offsetHeight + margin - list.clientHeight;
  list.scrollTop = Math.min(Math.max(list.scrollTop, least), current.offsetTop - margin);
}

function draw() {
  if (!isOpen("plays")) return;
  const focused = list.contains(document.activeElement);
  const result = reviewOf(now)?.result;
  if (now.deal !== drawn.deal || result !== drawn.result) drawList();
  drawn = { deal: now.deal, result };
  drawCurrent(focused);
}

export function startPlays() {
  follow(draw);
  followReviews(draw);
  followPanels(draw);
}
