/** The address names the moment, as in `?deal=2&play=17&seat=1&hands=open`, so it can be shared. */

import { dealNumbered, deals, LAST_PLAY, ownSeat, SHEET, seats } from "./match.js";

/** In milliseconds. Safari refuses a page that rewrites its address many times a second. */
const SETTLING = 150;

let timer;

/** Whatever makes no sense falls back to the nearest thing that does. */
export function readAddress() {
  const query = new URLSearchParams(location.search);
  const within = (name, least, most, otherwise) => {
    const number = Number.parseInt(query.get(name), 10);
    return Number.isNaN(number) ? otherwise : Math.min(Math.max(number, least), most);
  };
  return {
    deal: dealNumbered(within("deal", deals[0].number, deals.at(-1).number, deals[0].number)),
    play: query.get("play") === "score" ? SHEET : within("play", 0, LAST_PLAY, 0),
    seat: within("seat", 0, seats.length - 1, ownSeat ?? 0),
    open: query.has("hands") ? query.get("hands") === "open" : ownSeat === null,
  };
}

export function addressOf({ deal, play, seat, open }) {
  const query = new URLSearchParams({
    deal: deal.number,
    play: play === SHEET ? "score" : play,
    seat,
    hands: open ? "open" : "hidden",
  });
  return `?${query}`;
}

export function writeAddress(moment) {
  clearTimeout(timer);
  timer = setTimeout(() => history.replaceState(null, "", addressOf(moment)), SETTLING);
}
