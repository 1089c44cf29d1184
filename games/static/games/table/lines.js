/**
 * Plays out what follows a weaker move and a better one, on a board of its own over the page.
 * The page includes table/lines.html and lines.css.
 *
 * @typedef {object} Line
 * @property {object[]} views the position, and then one for each play
 * @property {string} score
 * @property {string} ending
 *
 * @typedef {{premise: string, lines: Line[]}} Lines as games/table/lines.py makes them
 *
 * @typedef {object} Board
 * @property {(view: object, options?: {animate: boolean}) => void} show
 * @property {(text: string | null, icon?: string) => void} say
 * @property {() => Promise<unknown>} landed
 */

/** Before each play, in milliseconds. */
const PAUSE = 900;

/**
 * @param {new (root: HTMLElement) => Board} Board
 * @returns {(lines: Lines, seats: object[]) => void} opens it, and plays the weaker move's line
 */
export function linesPlayer(Board) {
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById("lines"));
  const dialog = /** @type {HTMLDialogElement} */ (template.content.firstElementChild);
  const part = (/** @type {string} */ selector) =>
    /** @type {HTMLElement} */ (dialog.querySelector(selector));
  const buttons = [...part(".lines-choice").querySelectorAll("button")];
  /** @type {Board | undefined} */
  let board;
  /** Counts the showings, so that one stops when the next begins. */
  let latest = 0;

  /**
   * @param {Board} board
   * @param {Line} line
   * @param {object[]} seats
   */
  async function play(board, { views, ending }, seats) {
    const own = ++latest;
    const [start, ...plays] = views.map((view) => ({ ...view, seats, viewOnly: true }));
    board.show(start, { animate: false });
    board.say(null);
    for (const view of plays) {
      await dialog.animate(null, PAUSE).finished;
      if (own !== latest) return;
      board.show(view);
      await board.landed();
    }
    if (own === latest) board.say(ending, "flag");
  }

  dialog.addEventListener("close", () => {
    latest += 1;
    // Off the page, a table has no size to lay cards out in.
    board?.show({}, { animate: false });
    dialog.remove();
  });

  return ({ premise, lines }, seats) => {
    document.body.append(dialog);
    dialog.showModal();
    board ??= new Board(part(".board"));
    const ready = board;
    part("#lines-premise").textContent = premise;
    buttons.forEach((button, index) => {
      /** @type {Element} */ (button.lastElementChild).textContent = lines[index].score;
      button.onclick = () => {
        for (const each of buttons) each.setAttribute("aria-pressed", String(each === button));
        play(ready, lines[index], seats);
      };
    });
    buttons[0].focus();
    buttons[0].click();
  };
}
