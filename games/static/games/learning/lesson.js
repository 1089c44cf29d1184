/** One step of the lesson. The server has sent the outcome of every move; this only shows it. */

import { Board } from "../table/board.js";
import { Exercise } from "../table/exercise.js";
import { raceToTarget } from "../table/sheet.js";
import { afterVerdict, readTask, script, tell } from "./coach.js";
import { Finger } from "./finger.js";

const { seats, start, outcomes } = script;
const root = document.querySelector(".board");

const board = new Board(root, { onPlay: (move) => exercise.play(move), counting: false });
const goals = Object.keys(outcomes).filter((move) => outcomes[move].passes);
const finger = new Finger(root, goals);
const exercise = new Exercise(board, {
  judge([move]) {
    finger.hide();
    return outcomes[move];
  },
  tell: (outcome) => tell(outcome, raceToTarget({ ...outcome.views[0], seats })),
});

function begin() {
  exercise.begin(start);
  finger.show();
}

afterVerdict(() => {
  begin();
  board.focus();
});
begin();
readTask();
