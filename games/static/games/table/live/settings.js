/** The settings in force at the table: attributes of <html>, which follow whoever has the cards. */

import { gettext } from "../i18n.js";
import { ask } from "../requests.js";
import { notify } from "./notice.js";

const html = document.documentElement;
const form = document.querySelector(".menu-settings");

const attributeOf = (name) => `data-${name.replaceAll("_", "-")}`;

/** @type {Record<number, {id: number, settings: Record<string, boolean>}>} by seat */
const children = JSON.parse(document.getElementById("children-here").textContent);
const everyones = Object.values(children).map(({ settings }) => settings);
// What is said of a play comes after the cards have passed on, so the voice is for all or none.
const names = Object.keys(everyones[0] ?? {}).filter((name) => name !== "voice");
if (everyones.some(({ voice }) => voice)) html.toggleAttribute(attributeOf("voice"), true);

export const isOn = (name) => html.hasAttribute(attributeOf(name));

const owner = { settings: Object.fromEntries(names.map((name) => [name, isOn(name)])) };
let current = owner;

export function applySettingsOf(seat) {
  const next = children[seat] ?? owner;
  if (next === current) return;
  current = next;
  for (const name of names) html.toggleAttribute(attributeOf(name), current.settings[name]);
}

/** It holds on this page at once, whether or not it can be stored. */
export async function changeSetting(name, on) {
  html.toggleAttribute(attributeOf(name), on);
  const whose = names.includes(name) ? current : owner;
  whose.settings[name] = on;
  const body = new URLSearchParams({
    csrfmiddlewaretoken: form.elements.csrfmiddlewaretoken.value,
    name,
    value: on ? "on" : "off",
    child: whose.id ?? "",
  });
  const { trouble } = await ask(form.action, { method: "POST", body });
  if (trouble) notify(`${gettext("The setting could not be saved for next time.")} ${trouble}`);
}
