/** What the piles are called, for screen readers, and what is drawn on empty ones. */

import { suitIcon } from "./cards.js";
import { html, svg } from "./dom.js";
import { isCell, isColumn, isFoundation } from "./piles.js";
import { rulesOf, SUITS } from "./solitaire.js";
import { capitalise, plural, SUIT_NAMES } from "./words.js";

/**
 * @import { Pile } from "./layout.js"
 * @import { Board } from "./solitaire.js"
 */

const EMPTY_COLUMN_MARKS = { king: "K", any: "", none: "×" };

/** @type {(board: Board, foundation: string) => number} */
const suitIn = ({ game }, foundation) =>
  SUITS.indexOf(rulesOf(game).foundationSuits[Number(foundation[1])]);

/** @type {(board: Board, pile: Pile) => string} */
export function pileName(board, { id }) {
  if (isColumn(id)) return `Column ${id}`;
  if (isCell(id)) return `Cell ${Number(id[1]) + 1}`;
  return capitalise(isFoundation(id) ? `${SUIT_NAMES[suitIn(board, id)]} foundation` : id);
}

/** @type {(board: Board, pile: Pile) => string} */
export function pileLabel(board, pile) {
  if (!pile.places.length) return `${pileName(board, pile)}, empty`;
  const hidden = isColumn(pile.id) ? pile.places.filter(({ faceUp }) => !faceUp).length : 0;
  const size = plural(pile.places.length, "card");
  return `${pileName(board, pile)}, ${size}${hidden ? `, ${hidden} face down` : ""}`;
}

/** @param {Board} board */
const isLastPass = ({ game, redeals = 0 }) =>
  !rulesOf(game).draw || redeals === rulesOf(game).redeals;

/** @param {Board} board */
export function stockAction(board) {
  if (rulesOf(board.game).stock === "rows") return board.stock.length ? "deal a row" : "used up";
  if (board.stock.length) return "draw";
  return isLastPass(board) ? "no redeals left" : "redeal";
}

/** What is drawn on an empty pile. @type {(board: Board, pile: string) => Element | string} */
export function slotMark(board, pile) {
  if (isColumn(pile)) {
    return html("span", { class: "letter" }, EMPTY_COLUMN_MARKS[rulesOf(board.game).empty]);
  }
  if (isFoundation(pile)) return suitIcon(suitIn(board, pile));
  if (pile !== "stock") return "";
  const href = isLastPass(board) ? "#icon-close" : "#icon-again";
  return svg("svg", { class: "icon" }, svg("use", { href }));
}

/**
 * Makes a card or a slot a button with this label, or hides it from screen readers and the keys.
 * @param {HTMLElement} node
 * @param {string | null} label
 */
export function expose(node, label) {
  const attributes = {
    role: label && "button",
    "aria-label": label,
    tabindex: label && "-1",
    "aria-hidden": label ? null : "true",
  };
  for (const [name, value] of Object.entries(attributes)) {
    if (value) node.setAttribute(name, value);
    else node.removeAttribute(name);
  }
}
