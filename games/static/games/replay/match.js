/** The match as the server sent it, with every frame of every finished deal unfolded. */

/**
 * @typedef {object} Deal
 * @property {number} number
 * @property {import("../table/board.js").Play[]} plays
 * @property {import("../table/board.js").View[]} frames the one at index n comes after n plays
 * @property {{card: string, play: number}[]} prizes when each point card was captured
 */

const data = JSON.parse(document.getElementById("replay-data").textContent);

function unfold({ number, plays, changes }) {
  const frames = [];
  for (const change of changes) {
    const before = frames.at(-1) ?? { counts: [], hands: [] };
    const counts = Object.assign([...before.counts], change.counts);
    const hands = Object.assign([...before.hands], change.hands);
    frames.push({ ...before, ...change, counts, hands });
  }
  const wonIn = (frame) => frame.counts.flatMap((counts) => counts.won);
  const prizes = wonIn(frames.at(-1))
    .map((card) => ({ card, play: frames.findIndex((frame) => wonIn(frame).includes(card)) }))
    .sort((a, b) => a.play - b.play);
  return { number, plays, frames, prizes };
}

export const { seats, rules, words, own_seat: ownSeat, reviews: storedReviews } = data;

/** How many deals the match has. Of a very long one, the page holds only some. */
export const dealCount = data.deal_count;

/** @type {Deal[]} */
export const deals = data.deals.map(unfold);

/** The deal with this number: only the number, if it lies on another page. */
export const dealNumbered = (number) => deals[number - deals[0].number] ?? { number };

export const LAST_PLAY = deals[0].plays.length;
/** The score sheet is a step of its own, so that it never hides the last play. */
export const SHEET = LAST_PLAY + 1;

/** One of the server's sentences, with each `%(name)s` filled in. */
export const phrase = (key, gaps) => window.interpolate(words[key], gaps, true);

/** What the board and the score sheet need of a deal after so many plays. */
export function frameOf(deal, play) {
  const recent = deal.plays.slice(0, play).slice(-4 * seats.length);
  return { ...deal.frames[Math.min(play, LAST_PLAY)], deal: deal.number, seats, rules, recent };
}
