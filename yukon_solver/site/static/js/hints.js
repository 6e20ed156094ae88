/** A known winning line, the likeliest move of a card, and the finish that plays itself. No DOM. */

import {
  isRed,
  isWon,
  legalMoves,
  liftOf,
  movesOf,
  parseLine,
  parseMove,
  play,
  rankOf,
  rulesOf,
} from "./solitaire.js";

/** @import { Board } from "./solitaire.js" */

/** @param {Board} board */
const columnKeys = ({ columns, faceDown }) =>
  columns.map((cards, at) => faceDown[at] + cards.join(""));

/** Equal for boards that differ only in the order of their columns or cells. @param {Board} board */
function positionKey(board) {
  const columns = columnKeys(board);
  const piles = [board.stock, board.waste, [...(board.cells ?? [])].sort()];
  // A dealt row tells the columns apart.
  if (!board.stock.length || rulesOf(board.game).stock !== "rows") columns.sort();
  return [...columns, ...piles.map((pile) => pile.join("")), board.redeals ?? 0].join("/");
}

/** @param {string} move */
const goesUp = (move) => move.endsWith("-F");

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
    // The player may have put a card in another empty column than the line did.
    const [theirs, ours] = [step.board, board].map(columnKeys);
    const places = theirs.map((key, at) => (ours[at] === key ? at : -1));
    theirs.forEach((key, at) => {
      if (places[at] < 0)
        places[at] = ours.findIndex((own, to) => own === key && !places.includes(to));
    });
    return step.move.replace(/^\d+(?=[.:])|(?<=-)\d+$/g, (n) => String(places[Number(n) - 1] + 1));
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
 * How good a move looks to a player, who cannot see the face-down cards.
 * @param {Board} board
 * @param {string} move
 */
export function appeal(board, move) {
  const { target } = parseMove(move);
  const lift = liftOf(board, move);
  if (!lift) return 8;
  if (target === "C") return 0;
  const [card] = lift.cards;
  const rules = rulesOf(board.game);
  let points = 0;
  if (target === "F") {
    const neededBelow = [...rules.foundationSuits].some(
      (suit, at) => isRed(`A${suit}`) !== isRed(card) && board.foundations[at] < rankOf(card) - 1,
    );
    points += neededBelow ? 4 : 100;
  }
  const isInSuit = board.columns[Number(target) - 1]?.at(-1)?.[1] === card[1];
  if (isInSuit && (rules.lift === "suit-run" || rules.foundation === "suit")) points += 20;
  // An empty column is worth keeping while the card has anywhere else to go.
  const fillsColumn = board.columns[Number(target) - 1]?.length === 0;
  if (fillsColumn) points -= 1;
  const from = Number(lift.source) - 1;
  if (!board.columns[from]) return points + 8;

  const depth = board.columns[from].length - lift.cards.length;
  if (depth === 0) return points + (fillsColumn ? 0 : 12);
  if (depth === board.faceDown[from]) return points + 40 + depth;
  const uncovered = board.columns[from][depth - 1];
  const freesPromotion = movesOf(play(board, move), `${lift.source}:${uncovered}`).some(goesUp);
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
  const rank = (/** @type {string} */ move) => rankOf(String(parseMove(move).card));
  const moves = [];
  while (!isWon(board)) {
    const [move] = legalMoves(board)
      .filter(goesUp)
      .sort((a, b) => rank(a) - rank(b));
    if (!move) return null;
    moves.push(move);
    board = play(board, move);
  }
  return moves;
}
