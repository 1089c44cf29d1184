/** Keeps a form's named presets and its numbers in step, and shows the fields that its pace needs. */

const ONE_DEAL = "1";

const pace = document.querySelector('[data-fills="days_per_move"]');
const { form } = pace;
const { days_per_move: days, target, turn_seconds: seconds, seats } = form.elements;

/** The length that was there before one deal was suggested, until the player picks their own. */
let lengthBefore = null;

const numberOf = (preset) => form.elements[preset.closest("[data-fills]").dataset.fills];

function draw(typing = false) {
  // The field is empty for a moment while its number is typed over.
  const overDays = days.value !== "" || typing;
  for (const part of form.querySelectorAll("[data-if-days]")) part.hidden = !overDays;
  for (const part of form.querySelectorAll("[data-if-now]")) part.hidden = overDays;
  if (seconds) seconds.disabled = overDays;
  for (const minutes of form.querySelectorAll("[data-players]")) {
    minutes.hidden = overDays || minutes.dataset.players !== (seats?.value ?? "2");
  }
  for (const preset of form.querySelectorAll("[data-fills] input")) {
    preset.checked = pace.contains(preset)
      ? overDays === (preset.value !== "")
      : preset.value === numberOf(preset).value;
  }
}

function suggestLength(overDays) {
  if (overDays) [lengthBefore, target.value] = [target.value, ONE_DEAL];
  else target.value = lengthBefore ?? target.value;
}

form.addEventListener("input", ({ target: field }) => {
  if (field.closest("[data-fills]")) numberOf(field).value = field.value;
  if (pace.contains(field)) suggestLength(field.value !== "");
  else if (field === target || field.name === "length") lengthBefore = null;
  draw(field === days);
});
draw();
