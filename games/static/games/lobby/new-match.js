/** Shows only as many seats as were asked for, and fills in the usual targets. */

const form = document.getElementById("new-match");

function showSeats() {
  for (const seat of form.querySelectorAll("[data-seat]")) {
    seat.hidden = Number(seat.dataset.seat) >= Number(form.elements.seats.value);
    seat.querySelector("select").disabled = seat.hidden;
  }
}

form.addEventListener("change", showSeats);
showSeats();

for (const preset of form.querySelectorAll("[data-target]")) {
  preset.addEventListener("click", () => {
    form.elements.target.value = preset.dataset.target;
  });
}
