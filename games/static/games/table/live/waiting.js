/** The offer of a bot in place of somebody who keeps the table waiting. */

import { about, fill } from "../dom.js";
import { gettext } from "../i18n.js";

const question = document.querySelector(".standing-in");

export function drawStandInOffer({ seat, own_seats: own, seats, status, turn }) {
  const replaceable = seats.filter(
    (player) =>
      !own.includes(player.number) &&
      (player.presence === "gone" || player.idle) &&
      !(player.stand_in || player.resigned),
  );
  const awaited = (player) => (status === "deal_over" ? !player.ready : player.number === turn);
  const heldUp = seat !== null && replaceable.some(awaited);
  for (const button of document.querySelectorAll('[data-ask="standing-in"]')) {
    button.hidden = !heldUp;
  }
  if (!heldUp) return question.close();
  const words = about(replaceable, gettext("A bot will play for: %(name)s."));
  fill(question.querySelector(".standing-in-for"), ...words);
}
