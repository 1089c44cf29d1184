/** Counts down the server's clock in every element marked data-clock. */

const HURRY_SECONDS = 10;

export class Clock {
  #faces = document.querySelectorAll("[data-clock]");
  #ticker;

  set({ seconds_left: left, status, rules }) {
    clearInterval(this.#ticker);
    const running = left !== null && ["playing", "deal_over"].includes(status);
    for (const face of this.#faces) face.hidden = !running;
    if (!running) return;
    const deadline = Date.now() + left * 1000;
    const whole = Math.max(rules.turn_seconds ?? 0, left, 1);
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
