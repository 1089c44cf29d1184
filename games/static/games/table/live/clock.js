/** Counts down the server's clock in every element marked data-clock. */

const HURRY_SECONDS = 10;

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
    const whole = Math.max(status === "paused" ? 0 : rules.turn_seconds, left, 1);
    const tick = () => this.#draw(Math.max((deadline - Date.now()) / 1000, 0), whole);
    this.#ticker = setInterval(tick, 250);
    tick();
  }

  #draw(left, whole) {
    const seconds = Math.ceil(left);
    const minutes = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    for (const face of this.#faces) {
      face.textContent = seconds < 100 ? seconds : minutes;
      face.style.setProperty("--left", left / whole);
      face.classList.toggle("hurry", left < Math.min(HURRY_SECONDS, whole / 2));
    }
  }
}
