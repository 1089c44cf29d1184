// @ts-nocheck
/** The table's menu: the player's own settings, pausing and resigning. */

import { fill, wordsOf } from "../dom.js";
import { gettext } from "../i18n.js";
import { changeSettings, isOn } from "./settings.js";
import { isOver } from "./state.js";

const menu = document.querySelector(".table-menu");
const resigning = document.querySelector(".resigning");

let drawnSeat = null;

export function drawMenu(state) {
  const { seat, seats, shared_device: shared, status, pauses_left: left } = state;
  const inMatch = seat !== null && !isOver(state);
  const pause = menu.querySelector('[data-send="pause"]');
  pause.hidden = !inMatch || status === "paused" || !state.rules.pauses;
  pause.disabled = left === 0;
  pause.querySelector("small").textContent =
    left === undefined ? "" : gettext("%(left)s of 3 left", { left });
  menu.querySelector('[data-ask="resigning"]').hidden = !inMatch;

  // On a shared device both are about one seat, and must not outlast its turn.
  if (seat !== drawnSeat && shared) for (const dialog of [menu, resigning]) dialog.close();
  drawnSeat = seat;
  const whose = shared &&
    inMatch && { players: seats[seat], text: gettext("This is for: %(name)s.") };
  for (const line of document.querySelectorAll(".whose")) fill(line, ...wordsOf(whose));
  resigning.querySelector(".may-be-rated")?.toggleAttribute("hidden", !state.may_be_rated);
}

const switchesOf = (step) => step.dataset.on.split(" ").filter(Boolean);
const stepsOf = (dial) => [...dial.querySelectorAll("input")];

/** As in players/dials.py, a dial stands at the last step whose switches are all on. */
function drawSettings() {
  for (const input of document.querySelectorAll('[role="switch"]')) {
    input.checked = isOn(input.name);
  }
  for (const dial of document.querySelectorAll(".board .dial")) {
    const step = stepsOf(dial)
      .filter((each) => switchesOf(each).every(isOn))
      .pop();
    step.checked = true;
    step.parentElement.hidden = false;
  }
}

function changesOf(input) {
  if (input.type === "checkbox") return { [input.name]: input.checked };
  const names = stepsOf(input.closest(".dial")).flatMap(switchesOf);
  return Object.fromEntries(names.map((name) => [name, switchesOf(input).includes(name)]));
}

drawSettings();
document.querySelector(".open-menu").addEventListener("click", () => {
  drawSettings();
  menu.showModal();
});
for (const part of document.querySelectorAll(".menu-settings, .reaction-picker, .birds")) {
  part.addEventListener("change", ({ target }) => changeSettings(changesOf(target)));
}
