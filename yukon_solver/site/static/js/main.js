/** The play page: joins the game to its controls. */

import { addressOf } from "./address.js";
import { Dealer } from "./dealer.js";
import * as dialogs from "./dialogs.js";
import { byId, dialogById, enable, onClick } from "./dom.js";
import { Game } from "./game.js";
import { Hand } from "./hand.js";
import { listenToKeyboard } from "./keyboard.js";
import { say } from "./messages.js";
import { listenToPointer } from "./pointer.js";
import { boardText, GAMES, shuffledCode } from "./solitaire.js";
import { isSaving } from "./storage.js";
import { Table } from "./table.js";
import { clockText } from "./words.js";

const CLOCK_TICK_MS = 250;

const game = new Game(new Table(byId("table")));
const hand = new Hand(game);
const dealer = new Dealer(game);

/** @type {(id: string, text: string) => void} */
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

const showClock = () => setText("time", clockText(game.session.seconds));

/** Swaps the two rows of buttons, and takes the focus along. @param {boolean} solutionIsOpen */
function showToolbar(solutionIsOpen) {
  const [shown, hidden] = solutionIsOpen
    ? ["solution-bar", "toolbar"]
    : ["toolbar", "solution-bar"];
  const hadFocus = byId(hidden).contains(document.activeElement);
  byId(shown).hidden = false;
  byId(hidden).hidden = true;
  if (hadFocus) byId(solutionIsOpen ? "step-forward" : "show-solution").focus();
}

function showStatus() {
  const { session, check } = game;
  document.title = `${GAMES[session.game].title} solitaire`;
  for (const tab of document.querySelectorAll("header nav a")) {
    tab.setAttribute("aria-current", String(tab.id === `game-${session.game}`));
  }
  byId("rules").setAttribute("href", `rules-${session.game}.html`);
  byId("check").dataset.label = check.label;
  byId("check").title = check.why;
  setText("check", check.tier ? `${check.label} · ${check.tier}` : check.label);
  setText("moves", String(session.moveCount));
  showClock();
  byId("helped").hidden = !session.helped;
  byId("unsaved").hidden = isSaving();
  byId("finish").hidden = game.isPlayingItself || !game.canFinish;

  for (const id of ["undo", "step-back"]) enable(id, session.moveCount > 0);
  for (const id of ["redo", "step-forward", "play-solution"]) enable(id, session.redoCount > 0);
  enable("hint", !session.isWon);
  setText("play-label", game.isPlayingItself ? "Pause" : "Play");
  byId("play-icon").setAttribute("href", game.isPlayingItself ? "#icon-pause" : "#icon-play");
  showToolbar(session.ownPath !== null);
}

const chooseDeal = () => dialogs.showNewDeal(dealer);
const copyLink = () =>
  dialogs.copy(addressOf(game.session), "Link copied. It deals a friend the same cards.");

/** @type {Record<string, () => void>} */
const ACTIONS = {
  new: chooseDeal,
  undo: () => game.undo(),
  redo: () => game.redo(),
  hint: () => game.hint(),
  finish: () => game.finish(),
  check: () => say(game.check.why),
  "copy-link": copyLink,
  more: () => dialogById("menu").showModal(),
  "show-solution": () => game.openSolution(),
  "step-back": () => game.undo(),
  "step-forward": () => game.redo(),
  "play-solution": () => game.playSolution(),
  "play-on": () => game.closeSolution(true),
  "close-solution": () => game.closeSolution(),
  daily: () => dealer.dealOfTheDay(game.session.game),
  shuffle: () => dealer.open(game.session.game, shuffledCode()),
  "start-again": () => game.startAgain(),
  "copy-board": () =>
    dialogs.copy(`${boardText(game.session.board)}\n`, "Board copied, hidden cards included."),
  "show-statistics": dialogs.showStatistics,
  "show-settings": dialogs.showSettings,
  "show-keys": () => dialogById("keys").showModal(),
  "win-new": () => dealer.newDeal(game.session.game),
  "win-again": () => game.startAgain(),
  "win-link": copyLink,
};

for (const [id, action] of Object.entries(ACTIONS)) onClick(id, action);
dialogs.listenToDialogs();
listenToPointer(hand);
listenToKeyboard(hand, chooseDeal);
game.addEventListener("change", showStatus);
game.addEventListener("change", () => byId("toolbar").removeAttribute("inert"), { once: true });
game.addEventListener("win", async () => {
  const { session } = game;
  await game.table.celebrate();
  if (game.session === session && session.isWon) dialogs.showWin(session);
});
setInterval(showClock, CLOCK_TICK_MS);
byId("no-script").remove();
dealer.followAddress();
