/** Keeps the header, the buttons and the notice of a win in step with the game. */

import { rulesAddress } from "./address.js";
import { byId, enable } from "./dom.js";
import { isWon, rulesOf } from "./solitaire.js";
import { isSaving } from "./storage.js";
import { showTabs } from "./tabs.js";
import { clockText, gameTitle, plural } from "./words.js";

/** @import { Game } from "./game.js" */

/** @type {(id: string, text: string) => void} */
function setText(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @param {Game} game */
export const showClock = (game) => setText("time", clockText(game.session.seconds));

/** Swaps the two rows of buttons, and takes the focus along. @param {boolean} isWatching */
function showToolbar(isWatching) {
  const [shown, hidden] = isWatching ? ["solution-bar", "toolbar"] : ["toolbar", "solution-bar"];
  const hadFocus = byId(hidden).contains(document.activeElement);
  byId(shown).hidden = false;
  byId(hidden).hidden = true;
  if (hadFocus) byId(isWatching ? "step-forward" : "show-solution").focus();
}

/** @param {Game} game */
function showButtons(game) {
  const { session, isOpen, isPlayingItself } = game;
  for (const id of ["undo", "step-back"]) enable(id, session.moveCount > 0);
  for (const id of ["redo", "step-forward", "play-solution"]) enable(id, session.redoCount > 0);
  for (const id of ["hint", "play-on"]) enable(id, isOpen && !isWon(session.board));
  for (const id of ["show-solution", "copy-link", "copy-board", "start-again"]) enable(id, isOpen);
  enable("show-review", (session.ownPath?.cursor ?? session.moveCount) > 0);
  byId("finish").hidden = isPlayingItself || !game.canFinish;
  setText("play-label", isPlayingItself ? "Pause" : "Play");
  byId("play-icon").setAttribute("href", isPlayingItself ? "#icon-pause" : "#icon-play");
  showToolbar(session.isWatching);
}

/** @param {Game} game */
function showHeader({ session, check }) {
  const title = `${gameTitle(session.game)} solitaire`;
  document.title = title;
  setText("title", title);
  byId("rules").setAttribute("href", rulesAddress(session.game));
  byId("check").dataset.label = check.label;
  byId("check").title = check.why;
  setText("check", check.tier ? `${check.label} · ${check.tier}` : check.label);
  setText("deal-id", check.id ?? "");
  byId("helped").hidden = !session.helped;
  setText("moves", String(session.moveCount));
  const { redeals } = rulesOf(session.game);
  byId("redeals-left").hidden = !redeals;
  setText("redeals", String((redeals ?? 0) - (session.board.redeals ?? 0)));
  showTabs(session.game);
}

/** @param {Game} game */
export function showStatus(game) {
  showButtons(game);
  if (!game.isOpen) return;
  const { moveCount, seconds, helped, isWon: hasWon } = game.session;
  showHeader(game);
  showClock(game);
  byId("unsaved").hidden = isSaving();
  byId("win").hidden = !hasWon;
  const how = helped ? "with help" : "without help";
  setText("win-summary", `${plural(moveCount, "move")} in ${clockText(seconds)}, ${how}.`);
}
