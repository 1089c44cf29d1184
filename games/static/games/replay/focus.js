/** When a step takes away what had the focus, the button that steps forward gets it. */

import { follow } from "./moment.js";

const isShown = (element) =>
  element.getClientRects().length > 0 && getComputedStyle(element).visibility === "visible";

/** Call it last, so that it sees what the other parts have drawn. */
export function keepFocus() {
  const refuge = document.querySelector('.transport [data-do="forward"]');
  let focused = null;
  document.addEventListener("focusin", ({ target }) => {
    focused = target;
  });
  follow(() => {
    if (focused && !isShown(focused)) refuge.focus({ preventScroll: true });
  });
}
