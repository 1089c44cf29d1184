/** A stage of the drills: a few positions in a row, in which the child does the counting. */

import { Board } from "../table/board.js";
import { Exercise } from "../table/exercise.js";
import { ask } from "../table/requests.js";
import { afterVerdict, readTask, script, tell } from "./coach.js";

const form = document.querySelector(".drill-report");
const stars = document.querySelectorAll(".progress > span");
/** One that was missed comes once more, at the end. */
const waiting = [...script.positions];

let missed = false;
let solved = 0;

const board = new Board(document.querySelector(".board"), {
  onPlay: (move) => exercise.play(move),
  onMiss: noteMiss,
  counting: true,
});
const exercise = new Exercise(board, {
  judge: ([move]) => waiting[0].outcomes[move],
  tell(outcome) {
    if (!outcome.passes) noteMiss();
    else if (!missed) report();
    tell(outcome);
  },
});

/** At once, since the child may give up on this one. */
function noteMiss() {
  if (missed) return;
  missed = true;
  report();
}

function report() {
  const { sum } = waiting[0];
  if (!sum) return;
  const body = new FormData(form);
  body.delete("done");
  body.set(missed ? "missed" : "known", sum);
  ask(form.action, { method: "POST", body, keepalive: true });
}

function next() {
  const position = waiting.shift();
  if (missed && !position.again) waiting.push({ ...position, again: true });
  else solved += 1;
  missed = false;
}

function begin() {
  for (const [index, star] of stars.entries()) {
    star.className = index < solved ? "passed" : index === solved ? "current" : "";
  }
  document.querySelector(".task").textContent = waiting[0].task;
  exercise.begin(waiting[0].start);
  readTask();
}

afterVerdict((passed) => {
  if (passed) next();
  if (!waiting.length) return form.submit();
  begin();
  board.focus();
});
begin();
