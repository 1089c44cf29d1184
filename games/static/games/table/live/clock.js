/** Counts down the server's clock in every element marked data-clock. */

import { gettext } from "../i18n.js";

const HURRY_SECONDS = 10;
const HOUR = 3600;
const DAY = 24 * HOUR;

function inShort(seconds) {
  if (seconds > 1.5 * DAY) return gettext("%(days)s d", { days: Math.round(seconds / DAY) });
  if (seconds > HOUR) return gettext("%(hours)s h", { hours: Math.round(seconds / HOUR) });
  if (seconds < 100) return seconds;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

export class Clock {
  #faces = document.querySelectorAll("[data-clock]");
  #ticker;

  set(state) {
    clearInterval(this.#ticker);
    const { status, rules } = state;
    const left = status === "paused" ? state.pause_seconds_left : state.seconds_left;
    const running = typeof left === "number";
    for (const face of this.#faces) face.hidden = !running;
    if (!running) return;
    const deadline = Date.now() + left * 1000;
    const turn = rules.turn_seconds ?? rules.days_per_move * DAY;
    const whole = Math.max(status === "paused" ? 0 : turn, left, 1);
    const tick = () => this.#draw(Math.max((deadline - Date.now()) / 1000, 0), whole);
    this.#ticker = setInterval(tick, 250);
    tick();
  }

  #draw(left, whole) {
    for (const face of this.#faces) {
      face.textContent = inShort(Math.ceil(left));
      face.style.setProperty("--left", left / whole);
      face.classList.toggle("hurry", left < Math.min(HURRY_SECONDS, whole / 2));
    }
  }
}
