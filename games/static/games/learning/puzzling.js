/** A puzzle's board and its verdict, on the site and in the pocket. */

import { Board } from "../table/board.js";
import { Exercise } from "../table/exercise.js";
import { linesPlayer } from "../table/lines.js";
import { tell } from "./coach.js";

const openLines = /** @type {HTMLElement} */ (document.querySelector(".open-lines"));
const playLines = linesPlayer(Board);

/** @param {(moves: string[]) => any} judge gives the outcome of the last of them */
export function puzzleBoard(judge) {
  const root = /** @type {HTMLElement} */ (document.querySelector(".board"));
  const board = new Board(root, { onPlay: (move) => exercise.play(move), counting: false });
  const exercise = new Exercise(board, {
    judge,
    tell(/** @type {any} */ outcome) {
      if (outcome.goesOn) return board.say(outcome.comment, "check");
      openLines.hidden = !outcome.lines;
      openLines.onclick = () => playLines(outcome.lines, outcome.views[0].seats);
      tell(outcome);
    },
  });
  return { board, exercise };
}
