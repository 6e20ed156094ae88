/** One deal in play: its moves, undo and redo, its clock, and whether it had help. No DOM. */

import { seatInCells } from "./piles.js";
import { deal, isWon, play, rulesOf } from "./solitaire.js";

/**
 * @typedef {object} Path
 * @property {string[]} moves Those past the cursor were undone and can be redone.
 * @property {number} cursor
 * @property {Record<number, number>} [cells] The cell that the player chose, by a move's index.
 *
 * @typedef {object} SavedGame
 * @property {string} game
 * @property {string} code
 * @property {Path} path
 * @property {Path | null} ownPath The player's moves, set aside while the solution is shown.
 * @property {number} seconds
 * @property {boolean} started Counted in the statistics as played.
 * @property {boolean} helped
 * @property {boolean} helpedAfterWin That leaves the win as it was, but marks the next try.
 * @property {boolean} won Counted in the statistics as won.
 * @property {string | null} line A win from the deal, if it was dealt for having one.
 */

export class Session {
  /** @type {string[]} */
  #moves = [];
  #cursor = 0;
  /** @type {Record<number, number>} */
  #cells = {};
  #boards;
  #bankedMs = 0;
  /** @type {number | null} */
  #runningSince = null;
  /** @type {Path | null} */
  ownPath = null;
  started = false;
  helped = false;
  helpedAfterWin = false;
  won = false;
  /** @type {string | null} */
  line = null;

  /**
   * Throws a RulesError for an unknown game or a broken code.
   * @param {string} game
   * @param {string} code
   */
  constructor(game, code) {
    this.#boards = [deal(game, code)];
    this.game = this.#boards[0].game;
    this.code = code;
  }

  /** The session that `toJSON` saved, or null if the record is damaged. @param {any} saved */
  static restore(saved) {
    try {
      const session = new Session(saved.game, saved.code);
      if (saved.ownPath) {
        session.path = saved.ownPath;
        session.ownPath = session.path;
      }
      session.path = saved.path;
      session.seconds = Number.isFinite(saved.seconds) ? Math.max(saved.seconds, 0) : 0;
      session.started = saved.started === true;
      session.helped = saved.helped === true;
      session.helpedAfterWin = saved.helpedAfterWin === true;
      session.won = saved.won === true;
      session.line = typeof saved.line === "string" ? saved.line : null;
      return session;
    } catch {
      return null;
    }
  }

  /** @returns {SavedGame} */
  toJSON() {
    const { game, code, path, ownPath, seconds, started, helped, helpedAfterWin, won, line } = this;
    return { game, code, path, ownPath, seconds, started, helped, helpedAfterWin, won, line };
  }

  /** A new game of the same deal. What the player has been shown is not forgotten. */
  again() {
    const session = new Session(this.game, this.code);
    session.helped = this.helped || this.helpedAfterWin;
    session.line = this.line;
    return session;
  }

  /** @returns {Path} */
  get path() {
    return { moves: [...this.#moves], cursor: this.#cursor, cells: { ...this.#cells } };
  }

  set path({ moves, cursor, cells }) {
    const boards = this.#boards.slice(0, 1);
    for (const move of moves) boards.push(play(boards[boards.length - 1], move));
    if (!Number.isInteger(cursor) || !boards[cursor]) throw new RangeError("No such move.");
    this.#boards = boards;
    this.#moves = [...moves];
    this.#cursor = cursor;
    this.#cells = { ...cells };
  }

  get board() {
    return this.#boards[this.#cursor];
  }

  /** The boards from the deal to the present one. */
  get history() {
    return this.#boards.slice(0, this.#cursor + 1);
  }

  /** The card in each cell. It follows from the moves, so undo and a reload leave it as it was. */
  get seats() {
    /** @type {(string | undefined)[]} */
    const empty = Array(rulesOf(this.game).cells).fill(undefined);
    return this.history.reduce(
      (seats, board, at) => seatInCells(seats, board.cells ?? [], this.#cells[at - 1]),
      empty,
    );
  }

  /** The choices of a cell in the first moves. @param {number} count */
  #cellsBefore(count) {
    return Object.fromEntries(Object.entries(this.#cells).filter(([at]) => Number(at) < count));
  }

  get moveCount() {
    return this.#cursor;
  }

  get redoCount() {
    return this.#moves.length - this.#cursor;
  }

  /** The move that redo would play. @returns {string | undefined} */
  get nextMove() {
    return this.#moves[this.#cursor];
  }

  /** Whether the player's own moves have won. The end of a solution is no win. */
  get isWon() {
    return !this.isWatching && isWon(this.board);
  }

  /** Whether its moves, undone ones too, have won. A game may count as won without that. */
  get isFinished() {
    return this.won && (this.isWatching || isWon(this.#boards[this.#moves.length]));
  }

  get isWatching() {
    return this.ownPath !== null;
  }

  /**
   * Sets the player's moves aside, and lines up others after the first `from` of them.
   * @param {number} from
   * @param {string[]} moves
   */
  watch(from, moves) {
    const own = this.path;
    this.path = {
      moves: [...own.moves.slice(0, from), ...moves],
      cursor: from,
      cells: this.#cellsBefore(from),
    };
    this.ownPath = own;
  }

  /** How many of the player's moves, undone ones too, are not on the way to the board shown. */
  get movesLostByTakingOver() {
    const own = this.ownPath?.moves ?? [];
    const shown = this.#moves.slice(0, this.#cursor);
    // Moves that only go on from the board shown stay, for redo.
    const parting = shown.findIndex((move, at) => move !== own[at]);
    return parting < 0 ? 0 : own.length - parting;
  }

  /** Brings the player's moves back, or with `takeOver` keeps the board shown. */
  stopWatching(takeOver = false) {
    const own = this.ownPath ?? this.path;
    const shown = this.#moves.slice(0, this.#cursor);
    const followed = shown.every((move, at) => move === own.moves[at]);
    const kept = followed ? own.moves : shown;
    const cells = { ...(followed && own.cells), ...this.#cells };
    this.path = takeOver ? { moves: kept, cursor: this.#cursor, cells } : own;
    this.ownPath = null;
  }

  /** @param {string} move @param {number} [cell] The one that the card goes to or leaves. */
  play(move, cell) {
    // Playing the move that was undone keeps the rest of the redo list.
    if (move !== this.nextMove) {
      this.#boards = [...this.history, play(this.board, move)];
      this.#moves = [...this.#moves.slice(0, this.#cursor), move];
      this.#cells = this.#cellsBefore(this.#cursor);
    }
    if (cell !== undefined) this.#cells[this.#cursor] = cell;
    this.#cursor++;
  }

  undo(count = 1) {
    this.#cursor = Math.max(this.#cursor - count, 0);
  }

  get seconds() {
    const runningMs = this.#runningSince === null ? 0 : performance.now() - this.#runningSince;
    return Math.round(this.#bankedMs + runningMs) / 1000;
  }

  set seconds(seconds) {
    this.#bankedMs = seconds * 1000;
    if (this.isClockRunning) this.#runningSince = performance.now();
  }

  get isClockRunning() {
    return this.#runningSince !== null;
  }

  /** @param {boolean} running */
  setClock(running) {
    this.#bankedMs = this.seconds * 1000;
    this.#runningSince = running ? performance.now() : null;
  }
}
