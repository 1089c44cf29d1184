/** Picks the board's layout and scale from the room that it has, which may be part of a page. */

/** The size in pixels for which each layout in board.css is drawn. With more room it is enlarged. */
const DRAWN_FOR = { upright: [360, 640], sideways: [640, 360], wide: [960, 620] };

function shapeOf(width, height) {
  if (width < 540 || width < height * 1.1) return "upright";
  return width < 900 || height < 560 ? "sideways" : "wide";
}

export function fitShape(root) {
  const { offsetWidth: width, offsetHeight: height } = root;
  const shape = shapeOf(width, height);
  const [drawnWidth, drawnHeight] = DRAWN_FOR[shape];
  root.dataset.shape = shape;
  root.style.setProperty(
    "--scale",
    Math.max(Math.min(width / drawnWidth, height / drawnHeight), 1),
  );
}
