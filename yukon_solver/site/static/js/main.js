/** The play page: joins the game to its controls. */

import { addressOf } from "./address.js";
import { Coach } from "./coach.js";
import { Dealer } from "./dealer.js";
import * as dialogs from "./dialogs.js";
import { byId, dialogById, keepFocus, onClick } from "./dom.js";
import { Game } from "./game.js";
import { Hand } from "./hand.js";
import { listenToKeyboard } from "./keyboard.js";
import { keepOffline } from "./offline.js";
import { listenToPointer } from "./pointer.js";
import { ReviewDialog } from "./review-dialog.js";
import { boardText, shuffledCode } from "./solitaire.js";
import { showClock, showStatus } from "./status.js";
import { Table } from "./table.js";
import { showTabs } from "./tabs.js";

const CLOCK_TICK_MS = 250;

const game = new Game(new Table(byId("table")));
const hand = new Hand(game);
const dealer = new Dealer(game);
const chooseDeal = () => dialogs.showNewDeal(dealer);
const review = new ReviewDialog(game);
const coach = new Coach(game, chooseDeal, () => review.open());

const copyLink = () =>
  dialogs.copy(addressOf(game.session), "Link copied. It deals a friend the same cards.");

/** @type {Record<string, () => void>} */
const ACTIONS = {
  new: chooseDeal,
  undo: () => game.undo(),
  redo: () => game.redo(),
  hint: () => coach.hint(),
  finish: () => game.finish(),
  check: () => game.explainCheck(),
  "copy-link": copyLink,
  more: () => dialogById("menu").showModal(),
  "more-games": () => dialogById("games").showModal(),
  "show-solution": () => coach.showSolution(),
  "step-back": () => game.undo(),
  "step-forward": () => game.redo(),
  "play-solution": () => game.playSolution(),
  "play-on": () => review.offerToTakeOver(),
  "confirm-take-over": () => review.takeOver(),
  "close-solution": () => game.stopWatching(),
  daily: () => dealer.dealOfTheDay(dealer.name),
  shuffle: () => dealer.open(dealer.name, shuffledCode(Math.random, dealer.name)),
  "start-again": () => game.startAgain(),
  "copy-board": () =>
    dialogs.copy(`${boardText(game.session.board)}\n`, "Board copied, hidden cards included."),
  "show-review": () => review.open(),
  "show-statistics": () => dialogs.showStatistics(dealer.name),
  "show-settings": dialogs.showSettings,
  "show-keys": () => dialogById("keys").showModal(),
  "win-new": () => dealer.newDeal(dealer.name),
  "win-again": () => game.startAgain(),
  "win-review": () => review.open(),
  "win-link": copyLink,
};

for (const [id, action] of Object.entries(ACTIONS)) onClick(id, action);
dialogs.listenToDialogs();
listenToPointer(hand);
listenToKeyboard(hand, coach, chooseDeal);
game.addEventListener("change", () => keepFocus(() => showStatus(game)));
game.addEventListener("win", () => {
  byId("win").focus({ preventScroll: true });
  game.table.celebrate();
});
// The second half of a double-click on the last card must not press what appears under it.
byId("win").addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), {
  capture: true,
});
setInterval(() => showClock(game), CLOCK_TICK_MS);
byId("no-script").remove();
showTabs(dealer.name, false);
showStatus(game);
dealer.followAddress();
keepOffline(true);
