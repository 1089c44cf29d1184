/** A puzzle. The server judges each move and answers it, so the page never holds the solution. */

import { ask } from "../table/requests.js";
import { afterVerdict, readTask, script } from "./coach.js";
import { puzzleBoard } from "./puzzling.js";

const form = document.querySelector(".puzzle-moves");
const { board, exercise } = puzzleBoard((moves) => send({ moves: moves.join(" ") }));

async function send(fields) {
  const body = new FormData(form);
  for (const [name, value] of Object.entries(fields)) body.set(name, value);
  const { answer, trouble } = await ask(form.action, { method: "POST", body });
  if (trouble) board.say(trouble, "offline");
  if (answer) document.querySelector(".level").innerHTML = answer.standing;
  return answer;
}

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const answer = await send({ moves: exercise.moves.join(" "), show: "on" });
  if (!answer) return;
  board.showMove(answer.move);
  board.say(answer.reason, "bulb");
});
afterVerdict(() => {
  exercise.begin(script.start);
  board.focus();
});
exercise.begin(script.start);
readTask();
