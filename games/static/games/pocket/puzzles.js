/** A set of puzzles, each with every answer that the site would give. */

import { afterVerdict, readTask, script } from "../learning/coach.js";
import { puzzleBoard } from "../learning/puzzling.js";
import { done, noteDone } from "./progress.js";

/**
 * @typedef {{shown: {move: string, reason: string}, outcomes: Record<string, any>}} Answers
 * @type {{id: string, task: string, start: any, answers: Record<string, Answers>}[]}
 */
const puzzles = script.puzzles;
/** @type {(selector: string) => any} */
const part = (selector) => document.querySelector(selector);

let place = -1;

const { board, exercise } = puzzleBoard((moves) => {
  const outcome = answers().outcomes[moves[moves.length - 1]];
  if (outcome.passes) noteDone("puzzles", puzzles[place].id);
  return outcome;
});

/** @returns {Answers} */
const answers = () => puzzles[place].answers[exercise.moves.join(" ")];

/** To the next that is not solved, or with none left to the next of all. */
function next() {
  const solved = done("puzzles");
  const ahead = puzzles.map((_puzzle, step) => (place + 1 + step) % puzzles.length);
  const open = ahead.filter((each) => !solved.includes(puzzles[each].id));
  [place] = [...open, ...ahead];
  part(".level span").textContent = `${puzzles.length - open.length}/${puzzles.length}`;
  part(".task").textContent = puzzles[place].task;
  exercise.begin(puzzles[place].start);
  readTask();
}

/** Not while a move is played out. @type {(action: string, onTap: () => void) => void} */
const on = (action, onTap) =>
  part(`[data-puzzle="${action}"]`).addEventListener("click", () => !exercise.isBusy && onTap());

on("skip", next);
on("show", () => {
  const { move, reason } = answers().shown;
  board.showMove(move);
  board.say(reason, "bulb");
});
afterVerdict((passed) => {
  if (passed) next();
  else exercise.begin(puzzles[place].start);
  board.focus();
});
next();
