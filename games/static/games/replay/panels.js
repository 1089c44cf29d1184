/** Which panel shows. It lies beside the board on a wide screen, and covers it on a phone. */

import { follow, go } from "./moment.js";

const page = document.querySelector(".replay");
const tabs = page.querySelectorAll(".tabs [data-show]");
const tableTab = page.querySelector('[data-show="table"]');
const followers = [];

export const isOpen = (name) => page.dataset.showing === name;

/** Panels hold many cards, which are slow to draw, so each waits until it is opened. */
export const followPanels = (draw) => followers.push(draw);

/** The style sheet drops the table's tab where there is room for both. */
const sideBySide = () => getComputedStyle(tableTab).display === "none";

function show(name) {
  page.dataset.showing = name === "table" && sideBySide() ? "plays" : name;
  const { showing } = page.dataset;
  for (const tab of tabs) tab.setAttribute("aria-pressed", tab.dataset.show === showing);
  for (const panel of page.querySelectorAll("[data-panel]")) {
    panel.hidden = panel.dataset.panel !== showing;
  }
  for (const draw of followers) draw();
}

/** Goes to a moment that was chosen in a panel, and makes sure that it can be seen. */
export function jump(change) {
  if (!sideBySide()) {
    show("table");
    tableTab.focus();
  }
  go(change);
}

export function startPanels() {
  show("table");
  addEventListener("resize", () => show(page.dataset.showing));
  for (const opener of page.querySelectorAll("[data-show]")) {
    opener.addEventListener("click", () => {
      show(opener.dataset.show);
      if (!opener.closest(".tabs")) page.querySelector("#review-heading").focus();
    });
  }
  for (const choice of page.querySelectorAll(".seat-choice button")) {
    const seat = Number(choice.value);
    choice.addEventListener("click", () => go({ seat }));
    follow((now) => choice.setAttribute("aria-pressed", now.seat === seat));
  }
}
