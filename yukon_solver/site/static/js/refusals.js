/** The rule that forbids a move, in a sentence for the player. No DOM. */

import { BUILDS } from "./rule-words.js";
import { fits, holdTogether, longestLift, rankOf, RANKS, rulesOf } from "./solitaire.js";
import { cardName, plural, rankName } from "./words.js";

/** @import { Board, Lift, Rules } from "./solitaire.js" */

/** "a 7", "an 8" or "a king". @param {number} rank */
const aRank = (rank) => `${rank === 1 || rank === 8 ? "an" : "a"} ${rankName(rank)}`;

/** The ranks that a card may lie on, or "" if there are none. */
function parentRanks(/** @type {Rules} */ { direction }, /** @type {string} */ card) {
  const ranks = [rankOf(card) + 1, ...(direction === "either" ? [rankOf(card) - 1] : [])];
  return ranks
    .filter((rank) => rank >= 1 && rank <= RANKS.length)
    .map(aRank)
    .join(" or ");
}

/** Why it may not be picked up at all, or "". @type {(board: Board, lift: Lift) => string} */
function againstLifting({ game }, { source, cards }) {
  const { lift, takeBack } = rulesOf(game);
  if (source === "F" && !takeBack) return "no card comes back from a foundation in this game";
  if (holdTogether(cards, game)) return "";
  return `it and the cards on it are not a run${lift === "suit-run" ? " of one suit" : ""}`;
}

/** @type {(board: Board, lift: Lift) => string} */
function againstFoundation({ game, foundations }, { source, cards: [card, ...riders] }) {
  const { foundation, foundationSuits } = rulesOf(game);
  if (foundation === "suit") return "only a whole suit leaves, once it runs from king to ace";
  if (source === "F") return "it is on a foundation already";
  if (riders.length) return "only the last card of a column can go to a foundation";
  const heights = foundations.filter((_, at) => foundationSuits[at] === card[1]);
  const next = RANKS[Math.max(...heights.filter((height) => height < rankOf(card)))] + card[1];
  return `its foundation needs the ${cardName(next)} first`;
}

/** @type {(board: Board, lift: Lift) => string} */
function againstCell({ game, cells = [] }, { source, cards }) {
  if (source === "C") return "it is in a cell already";
  if (cards.length > 1) return "a cell holds only one card";
  return cells.length < rulesOf(game).cells ? "that cell is taken" : "there is no free cell";
}

/** @type {(board: Board, lift: Lift, column: number) => string} */
function againstColumn(board, { cards: [card, ...riders] }, column) {
  const rules = rulesOf(board.game);
  const parent = board.columns[column].at(-1);
  if (fits(card, parent, board.game)) {
    const room = plural(longestLift(board, column), "card");
    return `there is room to move only ${room}, and this run has ${riders.length + 1}`;
  }
  if (!parent) {
    return rules.empty === "king"
      ? "only a king can fill an empty column"
      : "an empty column stays empty in this game";
  }
  const step = rankOf(parent) - rankOf(card);
  if (step === 1 || (step === -1 && rules.direction === "either")) {
    return `it needs a card ${BUILDS[rules.build].parent}`;
  }
  const ranks = parentRanks(rules, card);
  if (!ranks) return "no card ranks above a king";
  return `it goes only on ${ranks}, one rank higher${rules.direction === "down" ? "" : " or lower"}`;
}

/**
 * Why cards may not go to a pile.
 * @param {Board} board
 * @param {Lift} lift
 * @param {string} target A column's number, "F", "C", or else the stock or the waste.
 */
export function whyNotThere(board, lift, target) {
  const fixed = againstLifting(board, lift);
  const the = `The ${cardName(lift.cards[0])}`;
  if (fixed) return `${the} cannot move: ${fixed}.`;
  let rule = "no card goes back to the stock or the waste";
  if (target === "F") rule = againstFoundation(board, lift);
  if (target === "C") rule = againstCell(board, lift);
  if (Number(target)) rule = againstColumn(board, lift, Number(target) - 1);
  return `${the} cannot go there: ${rule}.`;
}

/** Why cards have no move at all. @type {(board: Board, lift: Lift) => string} */
export function whyNoMove(board, lift) {
  const rules = rulesOf(board.game);
  const [card] = lift.cards;
  const fitting = board.columns.findIndex(
    (column, at) => Number(lift.source) !== at + 1 && fits(card, column.at(-1), board.game),
  );
  const ranks = parentRanks(rules, card);
  const places = [
    ranks && `${ranks} ${BUILDS[rules.build].parent} at the end of another column`,
    fits(card, undefined, board.game) && "an empty column",
    rules.cells && lift.cards.length === 1 && lift.source !== "C" && "a free cell",
  ].filter(Boolean);
  const need = places.length ? `it needs ${places.join(", or ")}` : "no column takes a king";
  const rule =
    againstLifting(board, lift) || (fitting < 0 ? need : againstColumn(board, lift, fitting));
  return `The ${cardName(card)} has no move: ${rule}.`;
}

/** Why the stock has no move. @param {Board} board */
export function whyNoDraw({ stock, waste }) {
  if (stock.length) return "A row cannot be dealt while a column is empty: fill it first.";
  return waste.length ? "No redeals are left." : "The stock is used up.";
}
