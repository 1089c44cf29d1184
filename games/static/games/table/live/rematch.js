/** A rematch is an offer that waits for a yes. Nothing here takes a seat without a tap. */

import { about, make, portrait, refill } from "../dom.js";
import { gettext } from "../i18n.js";
import { playSound } from "../sound.js";

const form = document.querySelector(".rematch");
const offer = form.querySelector(".rematch-offer");
const no = form.querySelector(".rematch-no");
const link = document.querySelector(".rematch-watch");

/** A player who resigned has no seat, but has played, and is still asked to the rematch. */
export function drawRematch(state) {
  const { rematch: url, has_played: played, rematch_awaits: awaited = [] } = state;
  const asked = awaited.includes(state.occupied_seat);
  const maker = asked && state.seats[state.rematch_by];
  if (asked && no.hidden) playSound("turn");

  form.hidden = !played || !(url || state.can_rematch);
  form.classList.toggle("offered", asked);
  const words = maker && make("span", ...about(maker, gettext("%(name)s offers a rematch.")));
  refill(offer, maker && portrait(maker), words);
  form.querySelector(".primary span").textContent = label(asked, url);
  no.hidden = !asked;
  link.hidden = played || !url;
  if (!url) return;
  no.formAction = `${url}leave/`;
  link.href = url;
}

function label(asked, url) {
  if (asked) return gettext("Yes, play!");
  return url ? gettext("Go to the rematch") : gettext("Rematch");
}
