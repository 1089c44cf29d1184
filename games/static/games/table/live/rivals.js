/** A tap on a rival's face: a person's profile and blocking them, or the birds' pace. */

import { ask } from "../requests.js";
import { notify } from "./notice.js";

const dialogs = /** @type {HTMLDialogElement[]} */ ([...document.querySelectorAll(".rival")]);

const dialogOf = new Map(
  dialogs.flatMap((each) => each.dataset.seats?.split(" ").map((seat) => [+seat, each]) ?? []),
);

/** The seats whose faces can be tapped. */
export const tappable = [...dialogOf.keys()];

document.addEventListener("click", ({ target }) => {
  const seat = target instanceof Element && target.closest("[data-person]")?.closest("[data-seat]");
  if (seat) dialogOf.get(Number(seat.getAttribute("data-seat")))?.showModal();
});

for (const dialog of dialogs) {
  const form = /** @type {HTMLFormElement | null} */ (dialog.querySelector("[data-done]"));
  form?.addEventListener("submit", async (event) => {
    event.preventDefault();
    dialog.close();
    const { trouble } = await ask(form.action, { method: "POST", body: new FormData(form) });
    if (trouble) return notify(trouble);
    form.closest("details")?.remove();
    notify(form.dataset.done ?? "", "check");
  });
}
