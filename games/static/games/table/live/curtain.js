/** What covers the board when nobody is to play: a score sheet, a pause or the match's end. */

import {
  about,
  cardFace,
  icon,
  make,
  named,
  portrait,
  prefersStillness,
  refill,
  suitSign,
} from "../dom.js";
import { gettext } from "../i18n.js";
import { pointsTable, raceToTarget } from "../sheet.js";
import { playSound } from "../sound.js";
import { leftoversText } from "../words.js";

const CONFETTI = 48;
const LONG_TITLE = 24;

export class Curtain {
  #element = document.querySelector(".curtain");
  #board;
  #status = null;

  /** @param {import("../board.js").Board} board */
  constructor(board) {
    this.#board = board;
  }

  /** @param {boolean} ready whether nothing more is awaited from this player */
  draw(state, ready) {
    const before = this.#status;
    const hadFocus = this.#element.contains(document.activeElement);
    this.#status = state.status;
    if (state.status === "playing") {
      this.#cover(false);
      if (hadFocus) this.#board.focus();
      return;
    }
    this.#fill(state, ready);
    if (state.status !== before) this.#open(state, before);
    else if (hadFocus && !document.activeElement.offsetParent) this.#focus();
  }

  async #open(state, before) {
    // The deal's last cards are seen to leave the table first.
    if (before === "playing" && state.status !== "paused") await this.#board.landed();
    if (this.#status !== state.status) return;
    this.#cover(true);
    this.#focus();
    // A child who cannot read would take confetti for a win, so the losers get none.
    const watching = state.seat === null && !state.ended;
    if (state.winner !== null && (state.winner === state.seat || watching)) this.#celebrate();
  }

  #cover(covered) {
    this.#element.hidden = !covered;
    this.#element.parentElement.classList.toggle("covered", covered);
  }

  #focus() {
    this.#part("h2").focus();
  }

  #part(selector) {
    return this.#element.querySelector(selector);
  }

  #fill(state, ready) {
    const { status, seat, seats, sheet } = state;
    const scored = sheet && status !== "paused";
    const over = status === "finished" || status === "abandoned";
    this.#element.classList.toggle("scored", Boolean(scored));
    refill(this.#part(".curtain-emblem"), ...emblem(state));
    const words = make("span", ...[title(state)].flat());
    refill(this.#part("h2"), words.textContent.length > LONG_TITLE ? make("small", words) : words);
    refill(this.#part(".curtain-remark"), ...remark(state));
    refill(this.#part(".curtain-points"), scored && pointsTable(state));
    refill(this.#part(".curtain-race"), state.totals.some(Boolean) && raceToTarget(state, !scored));

    const others = seats.filter((_, other) => other !== seat);
    const awaited = status === "deal_over" && ready ? others.filter((player) => !player.ready) : [];
    refill(
      this.#part(".curtain-waiting"),
      ...awaited.map((player) => portrait(player.picture)),
      awaited.length > 0 && make("span", ...about(awaited, gettext("Still reading: %(name)s"))),
    );
    this.#part('[data-action="ready"]').hidden = status !== "deal_over" || ready;
    this.#part('[data-send="resume"]').hidden = status !== "paused" || seat === null;
    this.#part(".curtain-after").hidden = !over;
    this.#part(".curtain-replay").hidden = state.deal < (sheet ? 1 : 2);
  }

  #celebrate() {
    playSound("win");
    if (prefersStillness()) return;
    const scraps = Array.from({ length: CONFETTI }, (_, index) => {
      const scrap = make("i", index % 2 ? icon("star") : suitSign("CDHS"[(index / 2) % 4]));
      scrap.style.left = `${Math.random() * 100}%`;
      scrap.style.setProperty("--chance", Math.random());
      scrap.addEventListener("animationend", () => scrap.remove());
      return scrap;
    });
    this.#part(".confetti").replaceChildren(...scraps);
  }
}

function emblem({ status, winner, seats }) {
  if (winner !== null) {
    const { picture, resigned } = seats[winner];
    return [portrait(resigned ? "starling" : picture), icon("crown")];
  }
  return status === "deal_over" ? [] : [icon(status === "paused" ? "pause" : "flag")];
}

function title({ status, winner, seat, seats, deal }) {
  if (status === "paused") return gettext("The match is paused");
  if (status === "deal_over") return gettext("Score of deal %(deal)s", { deal });
  if (winner === null) return gettext("The match was abandoned");
  if (winner === seat) return gettext("You win!");
  if (seats[winner].resigned) return gettext("The bot that stood in wins!");
  return about(seats[winner], gettext("%(name)s wins!"));
}

function remark(state) {
  const { status, ended, resigned_seat: resigned, seats, leftovers, totals, rules } = state;
  if (status === "paused" && state.paused_by !== null) {
    const player = seats[state.paused_by];
    const words = about(player, gettext("%(name)s is taking a break."));
    return [portrait(player.picture), make("span", ...words)];
  }
  if (ended === "resigned")
    return [make("span", ...about(seats[resigned], gettext("%(name)s resigns.")))];
  if (status === "deal_over" && Math.max(...totals) >= rules.target) {
    return [gettext("A tie at the top: one more deal!")];
  }
  if (status !== "deal_over" || !leftovers) return [];
  const { name, picture } = seats[leftovers.seat];
  const cards = make("span.curtain-leftovers", portrait(picture), ...leftovers.cards.map(cardFace));
  return [gettext("The leftovers"), named(cards, leftoversText(leftovers, name))];
}
