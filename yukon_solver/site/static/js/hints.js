/** Hints, the stored winning line, and the finish that plays itself. No DOM. */

import { fits, isRed, isWon, legalMoves, parseLine, play, rankOf, SUITS } from "./solitaire.js";

/** @import { Board } from "./solitaire.js" */

const MAX_POSITIONS = 4000;
// More than a whole pass through the stock, so that drawing is tried before rearranging.
const REARRANGE_COST = 20;

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** Equal for boards that differ only in the order of their columns. @param {Board} board */
function positionKey(board) {
  const columns = board.columns.map((column, at) => board.faceDown[at] + column.join(""));
  return [...columns.sort(), board.stock.join(""), board.waste.join("")].join("/");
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
    if (!target || target === "F") return step.move;
    // The player may have put a king in another empty column than the line did.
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
 * Grows when a card turns up, leaves the waste, first lands where it fits or goes to its
 * foundation. Only taking a card back from a foundation lowers it, and a win is its maximum.
 * @param {Board} board
 */
function progress(board) {
  const settled = board.columns.map(
    (column, at) =>
      column.filter((card, depth) => {
        const parentIsSeen = depth > board.faceDown[at] || (!depth && !board.faceDown[at]);
        return parentIsSeen && fits(card, column[depth - 1]);
      }).length,
  );
  const waiting = sum(board.faceDown) + board.stock.length + board.waste.length;
  return 2 * sum(board.foundations) + sum(settled) - waiting;
}

/**
 * How good a move looks to a player, who cannot see the face-down cards.
 * @param {Board} board
 * @param {string} move
 */
export function appeal(board, move) {
  const [card, target] = move.split("-");
  const from = board.columns.findIndex((column) => column.includes(card));
  let points = 0;
  if (target === "F") {
    const neededBelow = [...SUITS].some(
      (suit, at) => isRed(`A${suit}`) !== isRed(card) && board.foundations[at] < rankOf(card) - 1,
    );
    points += neededBelow ? 4 : 100;
  }
  if (from < 0) return points + 8;

  const depth = board.columns[from].indexOf(card);
  if (depth === 0) return points + (rankOf(card) === 13 && target !== "F" ? -1 : 12);
  if (depth === board.faceDown[from]) return points + 40 + depth;
  const uncovered = board.columns[from][depth - 1];
  const freesPromotion = legalMoves(play(board, move)).includes(`${uncovered}-F`);
  return points + (freesPromotion ? 25 : 0) + 5 + board.faceDown[from];
}

/**
 * The first move on the cheapest way to more progress than this game has yet had.
 * Each such move either sets a new record or shortens that way, so hints cannot circle.
 * @param {Board[]} history The boards so far, ending with the present one.
 * @returns {{ move: string | null, exhausted: boolean }}
 */
function searchForProgress(history) {
  const record = Math.max(...history.map(progress));
  /** @type {{ board: Board, first: string | null }[][]} */
  const byCost = [[{ board: history[history.length - 1], first: null }]];
  const seen = new Set();
  for (let cost = 0; cost < byCost.length; cost++) {
    for (const { board, first } of byCost[cost] ?? []) {
      const key = positionKey(board);
      if (seen.has(key)) continue;
      if (seen.add(key).size > MAX_POSITIONS) return { move: null, exhausted: false };

      const steps = legalMoves(board).map((move) => ({ move, after: play(board, move) }));
      const [best] = steps
        .filter(({ after }) => progress(after) > record)
        .sort((a, b) => appeal(board, b.move) - appeal(board, a.move));
      if (best) return { move: first ?? best.move, exhausted: false };
      for (const { move, after } of steps) {
        const total = cost + (move.includes("-") ? REARRANGE_COST : 1);
        (byCost[total] ??= []).push({ board: after, first: first ?? move });
      }
    }
  }
  return { move: null, exhausted: true };
}

/**
 * A move that helps. With no move, `exhausted` tells a dead end from a search that gave up.
 * @param {Board[]} history The boards so far, ending with the present one.
 * @param {Solution | null} solution
 * @returns {{ move: string | null, onLine: boolean, exhausted: boolean }}
 */
export function hint(history, solution) {
  const board = history[history.length - 1];
  if (isWon(board)) return { move: null, onLine: false, exhausted: true };
  const move = solution?.next(board);
  if (move) return { move, onLine: true, exhausted: false };
  return { ...searchForProgress(history), onLine: false };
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
