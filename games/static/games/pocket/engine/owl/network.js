/** The owl's network, in whole numbers. See games/bots/network.py, whose weights these are. */

const [WIDE, NARROW, OUTPUTS] = [320, 48, 48];
const GATED = WIDE / 2;
const [PRODUCT_SHIFT, SECOND_SHIFT] = [6, 12];
const ONE = 256;
export const OUTPUT_SCALE = ONE * 2048;

/** @typedef {(inputs: number[]) => Int32Array} Network the scores for the inputs that are on */

/** @type {(weights: ArrayBuffer) => Network} */
function networkOf(weights) {
  const [second, third] = [(GATED + 1) * NARROW, (NARROW + 1) * OUTPUTS];
  const first = weights.byteLength - 2 * (second + third);
  const wide = new Int8Array(weights, 0, first);
  const narrow = new Int16Array(weights, first, second);
  const last = new Int16Array(weights, first + 2 * second, third);
  return (inputs) => {
    const sums = new Int32Array(wide.subarray(-WIDE));
    for (const input of inputs) add(sums, wide, input, 1);
    const products = sums
      .subarray(GATED)
      .map((gate, unit) => (gate > 0 ? (gate * sums[unit]) >> PRODUCT_SHIFT : 0));
    const middle = layer(products, narrow, NARROW).map((sum) => sum >> SECOND_SHIFT);
    return layer(middle, last, OUTPUTS);
  };
}

/** @type {(values: Int32Array, rows: Int16Array, width: number) => Int32Array} */
function layer(values, rows, width) {
  const sums = new Int32Array(width);
  for (let row = 0; row < values.length; row++)
    if (values[row] > 0) add(sums, rows, row, values[row]);
  add(sums, rows, values.length, ONE);
  return sums;
}

/** @type {(sums: Int32Array, rows: Int8Array | Int16Array, row: number, times: number) => void} */
function add(sums, rows, row, times) {
  const width = sums.length;
  const start = row * width;
  for (let unit = 0; unit < width; unit++) sums[unit] += rows[start + unit] * times;
}

/** @param {URL} address */
async function fetchNetwork(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address} answered ${response.status}`);
  return networkOf(await response.arrayBuffer());
}

/** For two, three and four players. All at once, so that any table can be had offline. */
export const fetchNetworks = () =>
  Promise.all([
    fetchNetwork(new URL("./owl-2.bin", import.meta.url)),
    fetchNetwork(new URL("./owl-3.bin", import.meta.url)),
    fetchNetwork(new URL("./owl-4.bin", import.meta.url)),
  ]);
