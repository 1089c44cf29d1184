/** Small comforts for every ordinary page. */

/** How long after one submission of a form the next is taken for a double click. */
const DOUBLE_CLICK_MS = 1500;
const submittedAt = new WeakMap();

document.addEventListener("submit", (event) => {
  const previous = submittedAt.get(event.target) ?? -Infinity;
  if (event.timeStamp - previous < DOUBLE_CLICK_MS) event.preventDefault();
  else submittedAt.set(event.target, event.timeStamp);
});

const menu = document.querySelector(".menu");
document.addEventListener("click", (event) => {
  if (menu && !menu.contains(event.target)) menu.open = false;
});
menu?.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

// Only the browser knows its reader's time zone.
const clock = new Intl.DateTimeFormat(document.documentElement.lang === "pl" ? "pl" : "en-GB", {
  dateStyle: "medium",
  timeStyle: "short",
});
for (const time of document.querySelectorAll("time[datetime]")) {
  time.textContent = clock.format(new Date(time.dateTime));
}

// A browser cannot point at a wrong field that is folded away, and would just do nothing.
const unfold = (field) => field.closest("details")?.setAttribute("open", "");
document.addEventListener("invalid", ({ target }) => unfold(target), true);

const fault = document.querySelector(".errorlist") ?? document.querySelector(".note.error");
if (fault) {
  unfold(fault);
  fault.parentElement.querySelector('[aria-invalid="true"]')?.focus({ preventScroll: true });
  fault.scrollIntoView({ block: "center" });
}
