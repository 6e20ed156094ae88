/**
 * A game's odds as the player could know them, and what lowered them: a move, or the cards that it
 * turned up. No DOM.
 *
 * @import { Odds, OddsOptions } from "./odds.js"
 * @import { Board } from "./solitaire.js"
 *
 * @typedef {object} Setback
 * @property {"mistake" | "bad luck"} kind
 * @property {number} number Of the move, from 1.
 * @property {number} from The odds with the better move, or before the cards were turned up.
 * @property {number} to
 * @property {string} [better]
 */

import { appeal, canBeUndone } from "./hints.js";

// A quick look at every position draws the curve, and a closer one settles each suspected setback.
const QUICK_LOOK = 200;
const CLOSE_LOOK = 1000;
const LEAST_SUSPICION = 0.04;
const MOST_SUSPECTS = 8;
const MOST_SETBACKS = 5;
const NODES_AN_ARRANGEMENT = 5000;
// Both lie well beyond the sampling error of a close look.
const LEAST_DROP = { mistake: 0.05, "bad luck": 0.1 };

/** @param {Setback} setback */
const dropOf = ({ from, to }) => from - to;

export class Review {
  /** Those of the deal and of the position after each move, as far as known. @type {Odds[]} */
  odds = [];
  /** The costliest first. Null until the review is done. @type {Setback[] | null} */
  setbacks = null;
  /** The moves that wait for a close look, by number. @type {number[] | null} */
  #suspects = null;
  /** @type {Setback[]} */
  #found = [];

  /**
   * @param {Board[]} boards From the deal on.
   * @param {string[]} moves Those between the boards.
   */
  constructor(boards, moves) {
    this.boards = boards;
    this.moves = moves;
  }

  /** The cards that a move showed for the first time. @param {number} number */
  turnedUp(number) {
    const [before, after] = [this.boards[number - 1], this.boards[number]];
    const drawn = after.seenStock ? [] : after.waste.slice(before.waste.length);
    const turned = before.columns.flatMap((column, at) =>
      column.slice(after.faceDown[at], before.faceDown[at]),
    );
    return [...drawn, ...turned];
  }

  /** No less than any setback of a move, from a look at that move alone. @param {number} number */
  #suspicion(number) {
    const [before, after] = [this.odds[number - 1], this.odds[number]];
    const kept = before.moves[this.moves[number - 1]];
    return Math.max(before.winnable - kept, kept - after.winnable);
  }

  /** @type {(number: number) => Setback[]} */
  #setbacksAt(number) {
    const [before, after] = [this.odds[number - 1], this.odds[number]];
    const board = this.boards[number - 1];
    const played = this.moves[number - 1];
    const kept = before.moves[played];
    // A move that can be undone keeps the odds only because it puts the choice off.
    const [better] = Object.keys(before.moves)
      .filter((move) => move === played || !canBeUndone(board, move))
      .sort((a, b) => before.moves[b] - before.moves[a] || appeal(board, b) - appeal(board, a));
    /** @type {Setback[]} */
    const drops = [{ kind: "mistake", number, from: before.moves[better], to: kept, better }];
    if (this.turnedUp(number).length) {
      drops.push({ kind: "bad luck", number, from: kept, to: after.winnable });
    }
    // What the solver left undecided may be winnable, so it is held against no move.
    const doubt = Math.max(before.unknown, after.unknown);
    return drops.filter((drop) => dropOf(drop) - doubt >= LEAST_DROP[drop.kind]);
  }

  /**
   * Works the review out. A run that was cut short is carried on by the next.
   * @param {(board: Board, options: OddsOptions) => Promise<Odds>} ask
   * @param {() => void} onProgress
   */
  async run(ask, onProgress) {
    /** @type {(count: number, arrangements: number, moves?: string[]) => Promise<void>} */
    const look = async (count, arrangements, moves) => {
      const seenStock = Boolean(this.boards[count].seenStock);
      const options = { seenStock, arrangements, moves, maxNodes: NODES_AN_ARRANGEMENT };
      this.odds[count] = await ask(this.boards[count], options);
      onProgress();
    };
    for (let count = this.odds.length; count < this.boards.length; count++) {
      await look(count, QUICK_LOOK, this.moves.slice(count, count + 1));
    }

    const suspects = (this.#suspects ??= this.moves
      .map((_, at) => at + 1)
      .filter((number) => this.#suspicion(number) >= LEAST_SUSPICION)
      .sort((a, b) => this.#suspicion(b) - this.#suspicion(a))
      .slice(0, MOST_SUSPECTS));
    while (suspects.length) {
      const [number] = suspects;
      await look(number - 1, CLOSE_LOOK);
      await look(number, CLOSE_LOOK, []);
      this.#found.push(...this.#setbacksAt(number));
      suspects.shift();
    }
    this.setbacks = this.#found.sort((a, b) => dropOf(b) - dropOf(a)).slice(0, MOST_SETBACKS);
  }
}
