/** Picks the board's layout and scale from the room that it has, which may be part of a page. */

/**
 * The size in pixels for which each layout in board.css is drawn, and how far it may shrink, as it
 * must when a browser's bars take part of a phone's screen.
 */
const SHAPES = {
  upright: { width: 360, height: 620, smallest: 0.875 },
  sideways: { width: 640, height: 360, smallest: 0.8 },
  wide: { width: 960, height: 620, smallest: 0.9 },
};

function shapeOf(width, height) {
  if (width < 540 || width < height * 1.1) return "upright";
  return width < 900 || height < 540 ? "sideways" : "wide";
}

export function fitShape(root) {
  const { offsetWidth: width, offsetHeight: height } = root;
  const name = shapeOf(width, height);
  const shape = SHAPES[name];
  const scale = Math.min(width / shape.width, height / shape.height);
  root.dataset.shape = name;
  root.style.setProperty("--scale", Math.max(scale, shape.smallest));
}
