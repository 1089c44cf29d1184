/** The table's menu: the player's own settings, pausing and resigning. */

import { ask } from "../requests.js";

const menu = document.querySelector(".table-menu");
const resigning = document.querySelector(".resigning");
const settings = menu.querySelector(".menu-settings");

const attributeOf = (input) => `data-${input.name.replaceAll("_", "-")}`;

/** @param {(why: string) => void} onUnsaved called when a setting holds here but was not stored */
export function startMenu(onUnsaved) {
  document.querySelector(".open-menu").addEventListener("click", () => menu.showModal());
  menu.querySelector(".ask-to-resign").addEventListener("click", () => {
    menu.close();
    resigning.showModal();
  });
  for (const input of settings.querySelectorAll('[role="switch"]')) {
    input.checked = document.documentElement.hasAttribute(attributeOf(input));
  }
  settings.addEventListener("change", async ({ target: input }) => {
    document.documentElement.toggleAttribute(attributeOf(input), input.checked);
    const body = new URLSearchParams({
      csrfmiddlewaretoken: settings.elements.csrfmiddlewaretoken.value,
      name: input.name,
      value: input.checked ? "on" : "off",
    });
    const { trouble } = await ask(settings.action, { method: "POST", body });
    if (trouble) onUnsaved(trouble);
  });
}

export function drawMenu({ seat, status }) {
  const inMatch = seat !== null && status !== "finished" && status !== "abandoned";
  menu.querySelector('[data-send="pause"]').hidden = !inMatch || status === "paused";
  menu.querySelector(".ask-to-resign").hidden = !inMatch;
}
