/** Stepping by keys and by swipes. */

import { toggleRun } from "./autoplay.js";
import { back, end, forward, go, now, start } from "./moment.js";

const KEYS = { ArrowLeft: back, ArrowRight: forward, Home: start, End: end };
const KEYS_IN_THE_LIST = { ...KEYS, ArrowUp: back, ArrowDown: forward };
/** In pixels. */
const SHORTEST_SWIPE = 40;

/** A player who is trying a position needs the arrows and the fingers for picking cards. */
const isTrying = () => now.study?.mode === "try";

function actionOf({ key, target }) {
  if (key === "Escape") return now.study && (() => go({ study: null }));
  if (isTrying()) return null;
  if (key === " ") return !target.closest("button, select, summary") && toggleRun;
  return (target.closest(".play-list") ? KEYS_IN_THE_LIST : KEYS)[key];
}

function press(event) {
  if (event.altKey || event.ctrlKey || event.metaKey || event.target.closest("dialog")) return;
  const action = actionOf(event);
  if (!action) return;
  event.preventDefault();
  action();
}

export function startGestures() {
  document.addEventListener("keydown", press);

  const stage = document.querySelector(".stage");
  let from = null;
  const touch = ({ touches, target }) => {
    from = touches.length === 1 && !target.closest("dialog") ? touches[0] : null;
  };
  stage.addEventListener("touchstart", touch, { passive: true });
  stage.addEventListener("touchend", ({ changedTouches: [to] }) => {
    if (!from || isTrying()) return;
    const [across, down] = [to.clientX - from.clientX, to.clientY - from.clientY];
    if (Math.abs(across) < Math.max(SHORTEST_SWIPE, 1.5 * Math.abs(down))) return;
    if (across < 0) forward();
    else back();
  });
}
