/** The table's menu: the player's own settings, pausing and resigning. */

import { gettext } from "../i18n.js";
import { ask } from "../requests.js";
import { notify } from "./notice.js";

const menu = document.querySelector(".table-menu");
const settings = menu.querySelector(".menu-settings");

const attributeOf = (name) => `data-${name.replaceAll("_", "-")}`;

/** It holds on this page at once, whether or not it can be stored. */
export async function changeSetting(name, on) {
  document.documentElement.toggleAttribute(attributeOf(name), on);
  const body = new URLSearchParams({
    csrfmiddlewaretoken: settings.elements.csrfmiddlewaretoken.value,
    name,
    value: on ? "on" : "off",
  });
  const { trouble } = await ask(settings.action, { method: "POST", body });
  if (trouble) notify(`${gettext("The setting could not be saved for next time.")} ${trouble}`);
}

export function drawMenu({ seat, status, pauses_left: left }) {
  const inMatch = seat !== null && status !== "finished" && status !== "abandoned";
  const pause = menu.querySelector('[data-send="pause"]');
  pause.hidden = !inMatch || status === "paused";
  pause.disabled = left === 0;
  pause.querySelector("small").textContent =
    left === undefined ? "" : gettext("%(left)s of 3 left", { left });
  menu.querySelector('[data-ask="resigning"]').hidden = !inMatch;
}

document.querySelector(".open-menu").addEventListener("click", () => {
  for (const input of settings.querySelectorAll('[role="switch"]')) {
    input.checked = document.documentElement.hasAttribute(attributeOf(input.name));
  }
  menu.showModal();
});
settings.addEventListener("change", ({ target }) => changeSetting(target.name, target.checked));
