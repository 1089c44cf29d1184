/** Shows only as many seats as were asked for, and keeps the named presets and the numbers in step. */

const form = document.getElementById("new-match");

function draw() {
  const players = form.elements.seats.value;
  for (const seat of form.querySelectorAll("[data-seat]")) {
    seat.hidden = Number(seat.dataset.seat) >= Number(players);
    seat.disabled = seat.hidden;
    const name = seat.lastElementChild;
    name.hidden = name.disabled = choiceOf(seat) !== "here";
  }
  const choices = [...form.querySelectorAll("[data-seat]:enabled")].map(choiceOf);
  const allHere = !choices.includes("") && !choices.every((who) => who.startsWith("bot:"));
  form.querySelector("[data-if-all-here]").hidden = !allHere;
  form.elements.open_hands.disabled = !allHere;
  for (const minutes of form.querySelectorAll("[data-players]")) {
    minutes.hidden = minutes.dataset.players !== players;
  }
  for (const preset of form.querySelectorAll("[data-fills] input")) {
    preset.checked = preset.value === numberOf(preset).value;
  }
}

const choiceOf = (seat) => seat.querySelector(":checked")?.value ?? "";
const numberOf = (preset) => form.elements[preset.closest("[data-fills]").dataset.fills];

form.addEventListener("input", ({ target }) => {
  if (target.closest("[data-fills]")) numberOf(target).value = target.value;
  draw();
  if (target.type === "radio" && target.value === "here") {
    target.closest("[data-seat]").lastElementChild.focus();
  }
});
draw();
