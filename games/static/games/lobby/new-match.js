/** Shows only as many seats as were asked for, and keeps the named presets and the numbers in step. */

const form = document.getElementById("new-match");

function draw() {
  const players = form.elements.seats.value;
  for (const seat of form.querySelectorAll("[data-seat]")) {
    seat.hidden = Number(seat.dataset.seat) >= Number(players);
    for (const field of seat.querySelectorAll("select, input")) field.disabled = seat.hidden;
  }
  for (const minutes of form.querySelectorAll("[data-players]")) {
    minutes.hidden = minutes.dataset.players !== players;
  }
  for (const preset of form.querySelectorAll("[data-fills] input")) {
    preset.checked = preset.value === numberOf(preset).value;
  }
}

const numberOf = (preset) => form.elements[preset.closest("[data-fills]").dataset.fills];

form.addEventListener("input", ({ target }) => {
  if (target.closest("[data-fills]")) numberOf(target).value = target.value;
  draw();
});
draw();
