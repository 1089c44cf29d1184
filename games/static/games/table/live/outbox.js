/** A tapped move, kept until a state shows whether it was played. */

export class Outbox {
  #send;
  /** @type {{move: string, deal: number, plays: number, version: number} | null} */
  #pending = null;

  /** @param {(message: object) => boolean} send */
  constructor(send) {
    this.#send = send;
  }

  get isEmpty() {
    return this.#pending === null;
  }

  put(move, { deal, plays, version }) {
    this.#pending = { move, deal, plays, version };
    this.resend();
  }

  /** Safe at any time: the server plays a move only on the version that it names. */
  resend() {
    if (this.isEmpty) return;
    const { move, version } = this.#pending;
    this.#send({ type: "play", version, move });
  }

  drop() {
    this.#pending = null;
  }

  /** @returns {"played" | "lost" | null} the move's fate, if this state tells it */
  settle(state) {
    if (this.isEmpty) return null;
    const { move, deal, plays, version } = this.#pending;
    const stillToPlay = state.deal === deal && state.plays === plays;
    if (stillToPlay && state.legal.includes(move)) {
      if (state.version !== version) this.put(move, state);
      return null;
    }
    this.drop();
    if (stillToPlay) return "lost";
    // After a long absence the play is no longer listed, and the table speaks for itself.
    const play = state.deal === deal && state.recent.find(({ number }) => number === plays + 1);
    if (!play) return null;
    return play.move === move ? "played" : "lost";
  }
}
