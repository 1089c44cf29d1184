/** A pointing hand that shows a child who cannot read what to tap next. */

import { icon, make } from "../table/dom.js";
import { parseMove } from "../table/notation.js";

export class Finger {
  #element = make("span.finger", icon("point"));
  #watcher = new MutationObserver(() => this.#point());
  #root;
  #goals;

  /** @param {string[]} goals the moves to lead to */
  constructor(root, goals) {
    this.#root = root;
    this.#goals = goals.map(parseMove);
  }

  show() {
    this.#watcher.observe(this.#root, { subtree: true, attributeFilter: ["aria-pressed"] });
    this.#point();
  }

  hide() {
    this.#watcher.disconnect();
    this.#element.remove();
  }

  #point() {
    const card = this.#nextCard();
    const button = this.#root.querySelector(
      card ? `[data-card="${card}"]` : '[data-action="play"]',
    );
    if (this.#element.parentElement !== button) button.append(this.#element);
  }

  /** The card to pick, or to unpick, on the way to a goal. Nothing once the goal is picked. */
  #nextCard() {
    const pressed = this.#root.querySelectorAll('[data-card][aria-pressed="true"]');
    const picked = [...pressed].map((button) => button.dataset.card);
    const goal = this.#goals.find(({ card }) => picked.includes(card));
    if (!goal) return this.#goals[0].card;
    const wanted = [goal.card, ...goal.taken];
    return (
      picked.find((card) => !wanted.includes(card)) ?? wanted.find((card) => !picked.includes(card))
    );
  }
}
