/** Plays the match by itself, at one of three speeds, until it ends or the viewer takes over. */

import { dealNumbered, phrase, SHEET } from "./match.js";
import { atLast, follow, forward, go, now } from "./moment.js";
import { board } from "./stage.js";

const SPEEDS = [1, 2, 4];
/** In milliseconds at the slowest speed: the least that a play and a score sheet stay on show. */
const STAY = { play: 1300, sheet: 6000 };

const runButton = document.querySelector('[data-do="run"]');
const speedButton = document.querySelector('[data-do="speed"]');

let speed = SPEEDS[0];
/** The run under way. A step that was waiting when it stopped finds another here, or none. */
let run = null;
let stepping = false;

const rest = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function setRun(next) {
  run = next;
  runButton.setAttribute("aria-pressed", run !== null);
}

export async function toggleRun() {
  if (run) return setRun(null);
  if (atLast()) go({ deal: dealNumbered(1), play: 0 });
  const own = Symbol("run");
  setRun(own);
  while (run === own) {
    stepping = true;
    forward();
    stepping = false;
    if (atLast()) return setRun(null);
    await Promise.all([board.landed(), rest(STAY[now.play === SHEET ? "sheet" : "play"] / speed)]);
  }
}

function setSpeed(next) {
  speed = next;
  speedButton.textContent = `${speed}×`;
  speedButton.title = speedButton.ariaLabel = phrase("speed", { speed: `${speed}×` });
}

export function startAutoplay() {
  setSpeed(speed);
  runButton.addEventListener("click", toggleRun);
  speedButton.addEventListener("click", () => {
    setSpeed(SPEEDS[(SPEEDS.indexOf(speed) + 1) % SPEEDS.length]);
  });
  follow(({ deal, play, study }, before) => {
    if (!stepping && (study || deal !== before.deal || play !== before.play)) setRun(null);
    for (const flight of document.querySelector(".board").getAnimations({ subtree: true })) {
      flight.playbackRate = speed;
    }
  });
}
