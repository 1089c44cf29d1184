/** The match's score: a chart of the totals, and the sheet of every deal. */

import { fill, make, portrait } from "../table/dom.js";
import { pointsTable } from "../table/sheet.js";
import { Chart } from "./chart.js";
import { deals, frameOf, phrase, rules, SHEET, seats, words } from "./match.js";
import { follow } from "./moment.js";
import { followPanels, isOpen, jump } from "./panels.js";
import { button, prizeButtons } from "./pieces.js";

/** The size of a portrait at the end of a line, in the chart's units. */
const FACE = 20;

function drawChart() {
  const totals = [deals[0].frames[0], ...deals.map((deal) => deal.frames.at(-1))].map(
    (frame) => frame.totals,
  );
  const final = totals.at(-1);
  const earlier = deals[0].number - 1;
  const chart = new Chart([deals.length, Math.max(rules.target, ...final)], FACE + 10, earlier);
  chart.rule("chart-target", rules.target);
  const moveCursor = chart.cursor();

  // From the leader down, each portrait making way for the one above.
  let lowest = -Infinity;
  const ranked = [...seats.keys()].sort((a, b) => final[b] - final[a]);
  for (const [rank, seat] of ranked.entries()) {
    const points = totals.map((row, number) => [number, row[seat]]);
    chart.line(`chart-line seat-${seat}`, points);
    for (const point of points.slice(1)) chart.dot(`chart-dot seat-${seat}`, point, 3);
    const [x, y] = chart.place(points.at(-1));
    const floor = chart.place([0, 0])[1] - (ranked.length - rank - 1) * (FACE + 4);
    lowest = Math.min(Math.max(y, lowest + FACE + 4), floor);
    const [cx, cy] = [x + FACE + 6, lowest];
    chart.add("path", { class: `chart-tie seat-${seat}`, d: `M${x} ${y}L${cx - FACE / 2} ${cy}` });
    chart.add("circle", { class: `chart-dot seat-${seat}`, cx, cy, r: FACE / 2 + 1.5 });
    const box = { x: cx - FACE / 2, y: cy - FACE / 2, width: FACE, height: FACE };
    chart.add(portrait(seats[seat]), box);
  }
  chart.onPick((x) => jump({ deal: deals[Math.max(Math.round(x) - 1, 0)], play: SHEET }));
  follow(({ deal, play }) => moveCursor(deals.indexOf(deal) + play / SHEET));
  return chart.element;
}

function sheetOf(deal) {
  const frame = frameOf(deal, SHEET);
  const title = button("to-deal", () => jump({ deal, play: 0 }), phrase("deal", deal));
  const head = make("div.deal-head", make("h3", title), ...prizeButtons(deal, jump));
  const table = pointsTable(frame);
  const totals = frame.totals.map((total) => make("td", total));
  table.createTFoot().append(make("tr.points-total", make("th", words.total), ...totals));
  return make("div.sheet", head, table);
}

export function startScores() {
  const sheets = document.querySelector(".sheets");
  followPanels(() => {
    if (!isOpen("scores") || sheets.hasChildNodes()) return;
    fill(document.querySelector(".score-chart"), drawChart());
    fill(sheets, ...deals.map(sheetOf));
  });
}
