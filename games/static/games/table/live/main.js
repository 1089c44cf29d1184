/** The live table: joins the socket to the board and to the parts round it. */

import { Board } from "../board.js";
import { gettext } from "../i18n.js";
import { playSound } from "../sound.js";
import { Clock } from "./clock.js";
import { Curtain } from "./curtain.js";
import { drawMenu, startMenu } from "./menu.js";
import { notify, showLine } from "./notice.js";
import { Outbox } from "./outbox.js";
import { Rematch } from "./rematch.js";
import { MatchSocket } from "./socket.js";

/** In milliseconds: the chime waits for the sound of the rival's card. */
const CHIME_DELAY = 600;

const page = document.querySelector("[data-match]");
const hintButton = page.querySelector(".ask-for-hint");
const title = document.title;

const board = new Board(page.querySelector(".board"), { onPlay: play });
const socket = new MatchSocket(page.dataset.match, { onMessage: receive, onLine: changeLine });
const outbox = new Outbox((message) => socket.send(message));
const curtain = new Curtain(board);
const clock = new Clock();
const rematch = new Rematch((text) => board.announce(text));

let state = null;
let online = false;
/** Whether the line has dropped since the move in the outbox was tapped. */
let moveInDoubt = false;
/** The deal whose score sheet the player has read, which the server may not know yet. */
let dealRead = 0;

function receive(message) {
  if (message.type === "state") show(message);
  else if (message.type === "error") refused(message);
  else if (message.type === "hint" && message.version === state.version && outbox.isEmpty) {
    board.showMove(message.move);
    board.say(message.reason, "bulb");
  }
}

function show(next) {
  const turnCame = next.legal.length > 0 && (!state?.legal.length || next.plays !== state.plays);
  // An empty table first, so that a match's opening cards fly in like any other deal's.
  if (!state && next.plays === 0) board.show({ ...next, deal: 0, hand: [], table: [], legal: [] });
  state = next;
  const fate = outbox.settle(state);
  board.show(state);
  board.lock(!outbox.isEmpty);
  if (fate === "lost") notify(gettext("Your move came too late and was not played."), "clock");
  else if (fate === "played" && moveInDoubt) notify(gettext("Your move was played."), "check");
  if (outbox.isEmpty) moveInDoubt = false;

  drawOffers();
  drawCurtain();
  drawMenu(state);
  clock.set(state);
  rematch.draw(state);
  document.title = state.legal.length ? `● ${gettext("Your turn!")} · ${title}` : title;
  if (turnCame) playSound("turn", CHIME_DELAY);
}

/** The buttons that come and go: a hint, and a bot in place of somebody who has gone. */
function drawOffers() {
  const focused = document.activeElement;
  hintButton.hidden = !(state.rules.hints && state.legal.length);
  for (const button of page.querySelectorAll('[data-send="stand_in"]')) {
    button.hidden = !isHeldUp();
  }
  if (focused.matches(".board-talk [hidden]")) board.focus();
}

function drawCurtain() {
  const { seat, seats, deal } = state;
  curtain.draw(state, seat === null || seats[seat].ready || dealRead === deal);
}

/** Whether this player is waiting for somebody who has gone. */
function isHeldUp() {
  const awaited = (player, seat) =>
    state.status === "deal_over" ? !player.ready : seat === state.turn;
  const gone = (player) => player.presence === "gone" && !player.stand_in && !player.resigned;
  return (
    state.seat !== null && state.seats.some((player, seat) => gone(player) && awaited(player, seat))
  );
}

function refused({ code, message }) {
  // A fresh state follows, and the outbox settles the move by it.
  if (code === "stale") return;
  outbox.drop();
  dealRead = 0;
  board.lock(false);
  board.say(null);
  drawCurtain();
  notify(message);
}

function changeLine(line) {
  online = line === "online";
  showLine(line);
  if (!online) return doubtMove();
  outbox.resend();
  if (state.status === "deal_over" && dealRead === state.deal) sayReady();
}

function play(move) {
  outbox.put(move, state);
  board.lock(true);
  if (!online) doubtMove();
}

function doubtMove() {
  if (outbox.isEmpty) return;
  moveInDoubt = true;
  board.say(gettext("Your move is waiting for the connection."), "offline");
}

function sayReady() {
  dealRead = state.deal;
  socket.send({ type: "ready", deal: dealRead });
  drawCurtain();
}

function request(message) {
  if (!socket.send(message)) notify(gettext("No connection. Try again in a moment."), "offline");
}

page.querySelector('[data-action="ready"]').addEventListener("click", sayReady);
hintButton.addEventListener("click", () => request({ type: "hint", version: state.version }));
for (const button of page.querySelectorAll("[data-send]")) {
  button.addEventListener("click", () => {
    button.closest("dialog")?.close();
    request({ type: button.dataset.send });
  });
}
startMenu((why) => notify(`${gettext("The setting could not be saved for next time.")} ${why}`));
