/** A known winning line, the likeliest move of a card, and the finish that plays itself. No DOM. */

import {
  isRed,
  isWon,
  legalMoves,
  movesOf,
  parseLine,
  play,
  rankOf,
  rulesOf,
  SUITS,
} from "./solitaire.js";

/** @import { Board } from "./solitaire.js" */

/** Equal for boards that differ only in the order of their columns or cells. @param {Board} board */
function positionKey(board) {
  const columns = board.columns.map((column, at) => board.faceDown[at] + column.join(""));
  const piles = [board.stock, board.waste, [...(board.cells ?? [])].sort()];
  return [...columns.sort(), ...piles.map((pile) => pile.join("")), board.redeals ?? 0].join("/");
}

/** A winning line, which can tell whether a board lies on it and how it goes on from there. */
export class Solution {
  /** @type {Map<string, { board: Board, move: string | null }>} */
  #steps = new Map();

  /**
   * Throws unless the line wins from `board`.
   * @param {Board} board
   * @param {string} line
   */
  constructor(board, line) {
    // A position met twice keeps its last visit, which cuts any loop out of the line.
    for (const move of parseLine(line)) {
      this.#steps.set(positionKey(board), { board, move });
      board = play(board, move);
      if (isWon(board)) break;
    }
    if (!isWon(board)) throw new Error("The stored line does not win.");
    this.#steps.set(positionKey(board), { board, move: null });
  }

  /** @param {Board} board */
  includes(board) {
    return this.#steps.has(positionKey(board));
  }

  /** The line's next move, or null off the line and at its end. @param {Board} board */
  next(board) {
    const step = this.#steps.get(positionKey(board));
    if (!step?.move) return null;
    const [card, target] = step.move.split("-");
    if (!Number(target)) return step.move;
    // The player may have put a card in another empty column than the line did.
    const parent = step.board.columns[Number(target) - 1].at(-1);
    if (board.columns[Number(target) - 1].at(-1) === parent) return step.move;
    return `${card}-${board.columns.findIndex((column) => column.at(-1) === parent) + 1}`;
  }

  /** The moves that win from a board on the line. @param {Board} board */
  rest(board) {
    const moves = [];
    for (let move = this.next(board); move; move = this.next(board)) {
      moves.push(move);
      board = play(board, move);
    }
    return moves;
  }
}

/**
 * Whether a move shows nothing new, and one more move or going round the stock restores the board.
 * @param {Board} board
 * @param {string} move
 * @param {boolean} hasSeenStock
 */
export function canBeUndone(board, move, hasSeenStock) {
  const [card, target] = move.split("-");
  if (!target) {
    const { draw, redeals } = rulesOf(board.game);
    if (redeals !== null) return false;
    return move === "redeal" || (hasSeenStock && board.waste.length % draw === 0);
  }
  const after = play(board, move);
  return movesOf(after, card).some((back) => positionKey(play(after, back)) === positionKey(board));
}

/**
 * How good a move looks to a player, who cannot see the face-down cards.
 * @param {Board} board
 * @param {string} move
 */
export function appeal(board, move) {
  const [card, target] = move.split("-");
  const from = board.columns.findIndex((column) => column.includes(card));
  if (target === "C") return 0;
  let points = 0;
  if (target === "F") {
    const neededBelow = [...SUITS].some(
      (suit, at) => isRed(`A${suit}`) !== isRed(card) && board.foundations[at] < rankOf(card) - 1,
    );
    points += neededBelow ? 4 : 100;
  }
  // An empty column is worth keeping while the card has anywhere else to go.
  const fillsColumn = board.columns[Number(target) - 1]?.length === 0;
  if (fillsColumn) points -= 1;
  if (from < 0) return points + 8;

  const depth = board.columns[from].indexOf(card);
  if (depth === 0) return points + (fillsColumn ? 0 : 12);
  if (depth === board.faceDown[from]) return points + 40 + depth;
  const uncovered = board.columns[from][depth - 1];
  const freesPromotion = legalMoves(play(board, move)).includes(`${uncovered}-F`);
  return points + (freesPromotion ? 25 : 0) + 5 + board.faceDown[from];
}

/**
 * The last board of a lost game that is proved winnable, or -1. No board after a lost one can be
 * won, so halving finds it. It is certainly the last if the next is proved lost.
 * @param {Board[]} history The boards so far. The last is lost.
 * @param {(board: Board) => Promise<string>} verdictOf
 */
export async function lastWinnable(history, verdictOf) {
  let [at, lost] = [-1, history.length - 1];
  let open = [...history.keys()].slice(0, lost);
  while (open.length) {
    const middle = open[open.length >> 1];
    const verdict = await verdictOf(history[middle]);
    if (verdict === "winnable") at = middle;
    if (verdict === "unwinnable") lost = middle;
    open = open.filter((index) => index > at && index < lost && index !== middle);
  }
  return { at, isCertain: lost === at + 1 };
}

/**
 * The foundation moves that win, or null while the game still needs another kind of move.
 * @param {Board} board
 */
export function finishingMoves(board) {
  if (board.stock.length || board.faceDown.some(Boolean)) return null;
  const moves = [];
  while (!isWon(board)) {
    const [move] = legalMoves(board)
      .filter((legal) => legal.endsWith("-F"))
      .sort((a, b) => rankOf(a) - rankOf(b));
    if (!move) return null;
    moves.push(move);
    board = play(board, move);
  }
  return moves;
}
