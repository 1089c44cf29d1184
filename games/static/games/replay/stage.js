/** The board, with the last play under its table and the score sheet over it at a deal's end. */

import { Board } from "../table/board.js";
import { fill, icon, make } from "../table/dom.js";
import { Exercise } from "../table/exercise.js";
import { pointsTable, raceToTarget } from "../table/sheet.js";
import { dealCount, frameOf, LAST_PLAY, phrase, SHEET, words } from "./match.js";
import { follow, go, now } from "./moment.js";
import { markBadge, playDeed } from "./pieces.js";
import { followReviews, markedAt, optionOf } from "./reviews.js";

const stage = document.querySelector(".stage");
const part = (selector) => stage.querySelector(selector);
const matchMarks = document.querySelector(".match-marks");

export const board = new Board(part(".board"), {
  onPlay: (move) => tryIt.play(move),
  counting: false,
});
const tryIt = new Exercise(board, {
  judge: ([move]) => ({ passes: optionOf(now.study.decision, move).grade !== "weaker" }),
  tell: ({ passes }, tried) => go({ study: { ...now.study, tried, passes } }),
});

/** How many steps have cards that are still flying. */
let inTheAir = 0;

function viewOf({ deal, play, seat, open, study }) {
  const { hands, ...frame } = frameOf(deal, play);
  const trying = study?.mode === "try";
  return {
    ...frame,
    seat,
    hand: hands[seat],
    // A decision is judged by what the seat could see.
    hands: open && !study ? hands : undefined,
    legal: trying ? study.decision.moves.map(({ move }) => move) : [],
    viewOnly: !trying,
  };
}

function drawBoard(moment, before) {
  const { deal, play, study } = moment;
  const stepped = deal === before.deal ? play === before.play + 1 : before.play === SHEET && !play;
  const animate = stepped && !study && play !== SHEET;
  // Clears the air of the step before, however fast the steps come.
  if (animate && inTheAir) board.show(viewOf(before), { animate: false });
  board.show(viewOf(moment), { animate });
  inTheAir += 1;
  board.landed().then(() => inTheAir--);
  board.showMove(study && moveOnShow(study));
}

/** A weaker try goes back into the hand, for another go. */
const moveOnShow = ({ decision, mode, tried, passes }) => (passes ? tried : decision[mode]);

function drawLastPlay() {
  const { deal, play, study } = now;
  const last = deal.plays[Math.min(play, LAST_PLAY) - 1];
  const title = make("b", phrase("deal", deal));
  fill(part(".last-play"), ...(last ? [playDeed(last)] : [title, matchMarks.cloneNode(true)]));

  const decision = !study && markedAt(now, play);
  const lookCloser = part(".look-closer");
  lookCloser.hidden = !decision;
  if (!decision) return;
  fill(lookCloser, markBadge(decision.mark), icon("bulb"));
  lookCloser.title = lookCloser.ariaLabel = `${words.marks[decision.mark]}. ${words.study}`;
}

function drawSheet({ deal, play }) {
  part(".deal-end").hidden = play !== SHEET;
  if (play !== SHEET) return;
  const frame = frameOf(deal, play);
  fill(part(".deal-end h2"), phrase("sheet", deal));
  fill(part(".deal-end-points"), pointsTable(frame));
  fill(part(".deal-end-race"), raceToTarget(frame));
  part(".deal-end-outcome").hidden = deal.number !== dealCount;
}

export function startStage() {
  follow(drawBoard);
  follow(drawLastPlay);
  follow(drawSheet);
  follow(({ open }) => part(".open-hands").setAttribute("aria-pressed", open));
  followReviews(drawLastPlay);
  part(".open-hands").addEventListener("click", () => go({ open: !now.open }));
  // A shortcut for the seats' own buttons.
  stage.addEventListener("click", ({ target }) => {
    const plate = target.closest("[data-seat]");
    if (plate && !now.study) go({ seat: Number(plate.dataset.seat) });
  });
}
