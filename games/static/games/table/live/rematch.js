/** Offers a rematch, and leads the players to one that somebody else has offered. */

import { gettext } from "../i18n.js";

const COUNTDOWN_SECONDS = 8;

export class Rematch {
  #form = document.querySelector(".rematch");
  #offer = document.querySelector(".rematch-offer");
  #stay = document.querySelector(".rematch-stay");
  #link = document.querySelector(".rematch-watch");
  #announce;
  /** Undefined until the first state, so that an old match's page leads nobody away. */
  #url;
  #ticker;
  #leaving = false;

  /** @param {(text: string) => void} announce */
  constructor(announce) {
    this.#announce = announce;
    this.#form.addEventListener("submit", () => {
      this.#leaving = true;
      clearInterval(this.#ticker);
    });
    this.#stay.addEventListener("click", () => {
      clearInterval(this.#ticker);
      this.#offer.hidden = true;
      this.#form.querySelector("button").focus();
    });
  }

  /** A player who resigned has no seat, but has played, and is still asked to the rematch. */
  draw({ rematch: url, has_played: played }) {
    this.#form.hidden = !played;
    this.#link.hidden = played || !url;
    if (url) this.#link.href = url;
    const isNew = url && this.#url !== undefined && url !== this.#url;
    if (played && isNew && !this.#leaving) this.#countDown();
    this.#url = url;
  }

  #countDown() {
    clearInterval(this.#ticker);
    let seconds = COUNTDOWN_SECONDS;
    const text = () => gettext("A rematch! Joining in %(seconds)s s", { seconds });
    const words = this.#offer.querySelector("span");
    words.textContent = text();
    this.#offer.hidden = false;
    this.#announce(text());
    this.#stay.focus();
    this.#ticker = setInterval(() => {
      seconds -= 1;
      words.textContent = text();
      if (seconds === 0) this.#form.querySelector("button").click();
    }, 1000);
  }
}
