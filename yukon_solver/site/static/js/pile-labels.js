/** What the piles are called, for screen readers, and what is drawn on empty ones. */

import { suitIcon } from "./cards.js";
import { html, svg } from "./dom.js";
import { isCell, isColumn, isFoundation } from "./piles.js";
import { rulesOf } from "./solitaire.js";
import { capitalise, plural, SUIT_NAMES } from "./words.js";

/**
 * @import { Pile } from "./layout.js"
 * @import { Board } from "./solitaire.js"
 */

const EMPTY_COLUMN_MARKS = { king: "K", any: "", none: "×" };

/** @param {Pile} pile */
export function pileName({ id }) {
  if (isColumn(id)) return `Column ${id}`;
  if (isCell(id)) return `Cell ${Number(id[1]) + 1}`;
  return capitalise(isFoundation(id) ? `${SUIT_NAMES[Number(id[1])]} foundation` : id);
}

/** @param {Pile} pile */
export function pileLabel(pile) {
  if (!pile.places.length) return `${pileName(pile)}, empty`;
  const hidden = isColumn(pile.id) ? pile.places.filter(({ faceUp }) => !faceUp).length : 0;
  const size = plural(pile.places.length, "card");
  return `${pileName(pile)}, ${size}${hidden ? `, ${hidden} face down` : ""}`;
}

/** @param {Board} board */
const isLastPass = (board) => (board.redeals ?? 0) === rulesOf(board.game).redeals;

/** @param {Board} board */
export function stockAction(board) {
  if (board.stock.length) return "draw";
  return isLastPass(board) ? "no redeals left" : "redeal";
}

/** What is drawn on an empty pile. @type {(board: Board, pile: string) => Element | string} */
export function slotMark(board, pile) {
  if (isColumn(pile)) {
    return html("span", { class: "letter" }, EMPTY_COLUMN_MARKS[rulesOf(board.game).empty]);
  }
  if (isFoundation(pile)) return suitIcon(Number(pile[1]));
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
