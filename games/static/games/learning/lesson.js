/** One step of the lesson. The server has sent the outcome of every move; this only shows it. */

import { Board } from "../table/board.js";
import { pointsTable, raceToTarget } from "../table/sheet.js";
import { playSound } from "../table/sound.js";
import { Finger } from "./finger.js";

const { seats, start, outcomes } = JSON.parse(document.getElementById("script").textContent);
const root = document.querySelector(".board");
const verdict = document.querySelector(".verdict");

const board = new Board(root, { onPlay: play });
const goals = Object.keys(outcomes).filter((move) => outcomes[move].passes);
const finger = new Finger(root, goals);

/** The rival never plays, so their plate makes room for the coach. */
const show = (view) => board.show({ ...view, seats: seats.slice(0, 1) });

function begin() {
  show(start);
  board.lock(false);
  finger.show();
}

async function play(move) {
  const { passes, heading, comment, view } = outcomes[move];
  finger.hide();
  board.lock(true);
  show(view);
  await board.landed();

  document.body.classList.toggle("passed", passes);
  verdict.querySelector("h2").textContent = heading;
  verdict.querySelector("#verdict-comment").textContent = comment;
  if (view.sheet) {
    const sheet = [pointsTable, raceToTarget].map((draw) => draw({ ...view, seats }));
    verdict.querySelector(".verdict-sheet").replaceChildren(...sheet);
  }
  verdict.showModal();
  if (passes) playSound("win");
}

// The verdict's button comes up where the play button was, so a double tap must not press it.
verdict.addEventListener("click", (event) => {
  if (event.detail > 1) event.preventDefault();
});
verdict.addEventListener("close", () => {
  begin();
  board.focus();
});
begin();
