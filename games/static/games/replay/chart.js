/** A small line chart in SVG, on which the score and the review both draw. */

const SVG = "http://www.w3.org/2000/svg";
const SIZE = { width: 320, height: 150 };
const MARGIN = { left: 22, right: 14, top: 12, bottom: 20 };

/** @typedef {[number, number]} Point in the units of the axes */

/** Round values from zero up, about `count` of them. */
function ticks(most, count) {
  const step = [1, 2, 5, 8, 10, 20, 50, 100, 200, 500].find((each) => most / each <= count) ?? most;
  return Array.from({ length: Math.floor(most / step) + 1 }, (_, index) => index * step);
}

export class Chart {
  element = document.createElementNS(SVG, "svg");
  #most;
  #width;

  /**
   * @param {Point} most where the axes end; both start at zero
   * @param {number} [room] to leave on the right, for labels
   * @param {number} [offset] to add to the numbers along the bottom
   */
  constructor(most, room = 0, offset = 0) {
    this.#most = most;
    this.#width = SIZE.width - MARGIN.left - MARGIN.right - room;
    this.element.setAttribute("class", "chart");
    this.element.setAttribute("viewBox", `0 0 ${SIZE.width} ${SIZE.height}`);
    for (const y of ticks(most[1], 5)) {
      this.rule("chart-grid", y);
      this.add("text", { x: MARGIN.left - 12, y: this.place([0, y])[1] }, y);
    }
    for (const x of ticks(most[0], 8).slice(1)) {
      this.add("text", { x: this.place([x, 0])[0], y: SIZE.height - 7 }, x + offset);
    }
  }

  /** @param {Point} point */
  place([x, y]) {
    const height = SIZE.height - MARGIN.top - MARGIN.bottom;
    return [
      MARGIN.left + (x / this.#most[0]) * this.#width,
      MARGIN.top + (1 - y / this.#most[1]) * height,
    ];
  }

  /** Adds an SVG element, given itself or its tag. */
  add(shape, attributes, ...children) {
    const element = typeof shape === "string" ? document.createElementNS(SVG, shape) : shape;
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return this.element.appendChild(element);
  }

  /** @param {Point[]} points */
  line(className, points) {
    const places = points.map((point) => this.place(point));
    return this.add("polyline", { class: className, points: places.join(" ") });
  }

  rule(className, y) {
    const ends = [0, this.#most[0]].map((x) => [x, y]);
    return this.line(className, ends);
  }

  dot(className, point, r) {
    const [cx, cy] = this.place(point);
    return this.add("circle", { class: className, cx, cy, r });
  }

  /** @returns {(x: number) => void} moves an upright line that shows where the replay is */
  cursor() {
    const ends = [0, this.#most[1]].map((y) => [0, y]);
    const line = this.line("chart-cursor", ends);
    return (x) => line.setAttribute("transform", `translate(${(x / this.#most[0]) * this.#width})`);
  }

  /** @param {(x: number) => void} pick gets the place along the chart that was tapped */
  onPick(pick) {
    this.element.addEventListener("click", ({ clientX }) => {
      const box = this.element.getBoundingClientRect();
      const share = (((clientX - box.left) / box.width) * SIZE.width - MARGIN.left) / this.#width;
      pick(Math.min(Math.max(share, 0), 1) * this.#most[0]);
    });
  }
}
