/** The move that a player is putting together from the legal ones. It touches no element. */

import { parseMove } from "./notation.js";

export class Selection {
  /** @type {string | null} The picked card of the hand. */
  card = null;
  /** @type {string[]} The picked cards of the table, in the order of picking. */
  taken = [];
  /** Picked for the player. A child taps these too, meaning "yes, that one", so they stay once. */
  #offered = new Set();
  #moves;

  /** @param {string[]} legal */
  constructor(legal) {
    this.#moves = legal.map(parseMove);
  }

  movesOf(card) {
    return this.#moves.filter((move) => move.card === card);
  }

  canCapture(card) {
    return this.movesOf(card).some((move) => move.taken.length > 0);
  }

  /** The legal move that is picked in full, if there is one. */
  get move() {
    return this.#candidates().find((move) => move.taken.length === this.taken.length) ?? null;
  }

  /** The table cards that can still complete a capture. */
  get lit() {
    const cards = this.#candidates().flatMap((move) => move.taken);
    return new Set(cards.filter((card) => !this.taken.includes(card)));
  }

  clear() {
    this.#set(null, []);
  }

  /** Picks a whole move for the player, legal or not. */
  offer(text) {
    const { card, taken } = parseMove(text);
    this.#set(card, taken);
  }

  /** @returns {boolean} whether the tap was accepted */
  tapHand(card) {
    const moves = this.movesOf(card);
    if (card === this.card || !moves.length) this.clear();
    else this.#set(card, moves.length === 1 ? moves[0].taken : []);
    return moves.length > 0;
  }

  /** @returns {boolean} whether the tap was accepted */
  tapTable(card) {
    if (this.#offered.delete(card)) return true;
    if (this.taken.includes(card)) {
      this.taken = this.taken.filter((other) => other !== card);
    } else if (this.lit.has(card)) {
      this.taken = [...this.taken, card];
    } else if (this.move && this.movesOf(this.card).some((move) => move.taken.includes(card))) {
      // A change of mind after a whole capture starts another one.
      this.#offered.clear();
      this.taken = [card];
    } else {
      return false;
    }
    return true;
  }

  #set(card, taken) {
    this.card = card;
    this.taken = taken;
    this.#offered = new Set(taken);
  }

  #candidates() {
    return this.movesOf(this.card).filter((move) =>
      this.taken.every((card) => move.taken.includes(card)),
    );
  }
}
