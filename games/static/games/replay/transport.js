/** The buttons, the slider and the choice of a deal. */

import { fill, make, suitSign } from "../table/dom.js";
import { playText } from "../table/words.js";
import { dealCount, dealNumbered, LAST_PLAY, phrase, SHEET, seats, words } from "./match.js";
import { atFirst, atLast, back, end, follow, forward, go, now, start } from "./moment.js";
import { markBadge } from "./pieces.js";
import { followReviews, markedIn } from "./reviews.js";
import { board } from "./stage.js";

const transport = document.querySelector(".transport");
const slider = transport.querySelector("input");
const choice = transport.querySelector("select");
const key = (name) => transport.querySelector(`[data-do="${name}"]`);

function inWords({ deal, play }) {
  if (play === SHEET) return phrase("sheet", deal);
  if (play === 0) return `${phrase("deal", deal)}. ${words.dealt}`;
  const last = deal.plays[play - 1];
  const place = phrase("moment", { deal: deal.number, play, plays: LAST_PLAY });
  return `${place}. ${playText(last, seats[last.seat].name)}`;
}

function draw(moment, before) {
  const { deal, play, study } = moment;
  choice.selectedIndex = deal.number - 1;
  slider.value = play;
  slider.style.setProperty("--at", play / SHEET);
  slider.setAttribute("aria-valuetext", inWords(moment));
  const count = make("b", Math.min(play, LAST_PLAY));
  fill(transport.querySelector(".transport-count"), count, `/${LAST_PLAY}`);
  for (const name of ["start", "back"]) key(name).setAttribute("aria-disabled", atFirst());
  for (const name of ["forward", "end"]) key(name).setAttribute("aria-disabled", atLast());
  if (deal !== before.deal || moment.seat !== before.seat) drawMarks();

  // The board reads out a step forward by itself, and the slider its own value.
  const stayed = deal === before.deal && play === before.play;
  const read = deal === before.deal && play === before.play + 1 && play !== SHEET;
  if (before.deal && !stayed && !read && !study && document.activeElement !== slider) {
    board.announce(inWords(moment));
  }
}

function drawMarks() {
  const place = (element, play) => {
    element.style.setProperty("--at", play / SHEET);
    return element;
  };
  fill(
    transport.querySelector(".slider-marks"),
    ...now.deal.prizes.map(({ card, play }) =>
      place(make(`span.pin.suit-${card[1]}`, suitSign(card[1])), play),
    ),
    ...markedIn(now).map(({ mark, play }) => place(markBadge(mark), play)),
  );
}

export function startTransport() {
  slider.max = SHEET;
  const option = (_, index) => make("option", phrase("deal", { number: index + 1 }));
  fill(choice, ...Array.from({ length: dealCount }, option));
  slider.addEventListener("input", () => go({ play: slider.valueAsNumber }));
  choice.addEventListener("change", () =>
    go({ deal: dealNumbered(choice.selectedIndex + 1), play: 0 }),
  );
  for (const [name, step] of Object.entries({ start, back, forward, end })) {
    key(name).addEventListener("click", step);
  }
  follow(draw);
  followReviews(drawMarks);
}
