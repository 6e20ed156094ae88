/**
 * The game on the table: moves, help, the clock and saving. It fires "change" after anything that
 * the controls show, "release" when the card in hand must be let go, and "win".
 */

import { mayAnimate } from "./appearance.js";
import { checkDeal, CHECKING } from "./deals.js";
import { finishingMoves, hint } from "./hints.js";
import { announce, say } from "./messages.js";
import { Session } from "./session.js";
import { GAMES, shuffledCode } from "./solitaire.js";
import { countHelp, countHint, countStart, countWin } from "./statistics.js";
import { ENTRIES, loadGames, loadSettings, saveGame } from "./storage.js";
import { moveName, moveReport, plural } from "./words.js";

/**
 * @import { PoolDeal } from "./pool.js"
 * @import { Table } from "./table.js"
 */

const FINISH_STEP_MS = 90;
const SOLUTION_STEP_MS = 700;

/** @type {(game: string, code: string) => Session | null} */
const savedSession = (game, code) =>
  Session.restore(loadGames().find((saved) => saved.game === game && saved.code === code));

export class Game extends EventTarget {
  /** Until `open` is called this deal is neither shown nor saved. */
  session = new Session(Object.keys(GAMES)[0], shuffledCode());
  check = CHECKING;
  #checked = Promise.resolve();
  /** The timer of the finish or the solution, while one plays itself. @type {number | null} */
  #player = null;

  /** @param {Table} table */
  constructor(table) {
    super();
    this.table = table;
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.#putAway();
      else this.#runClock();
    });
    addEventListener("pagehide", () => this.#putAway());
    addEventListener("storage", ({ key }) => key === ENTRIES.games.key && this.#followOtherTab());
  }

  /**
   * Puts a deal on the table, as the player left it if it was saved.
   * @param {string} game
   * @param {string} code
   * @param {{ picked?: PoolDeal, note?: string }} [options]
   */
  open(game, code, { picked, note = "" } = {}) {
    this.#putAway();
    const session = savedSession(game, code) ?? new Session(game, code);
    this.check = CHECKING;
    this.#begin(session);
    say(note);
    this.#checked = checkDeal(game, code, picked).then((check) => {
      if (this.session.game !== game || this.session.code !== code) return;
      this.check = check;
      if (!check.solution) say(note || check.why);
      announce(`${GAMES[game].title}. ${check.why}`);
      this.#fire("change");
    });
  }

  /** @param {Session} session */
  #begin(session) {
    this.release();
    this.session = session;
    this.table.open(session.board);
    this.#update();
  }

  /** @param {string} name */
  #fire(name) {
    this.dispatchEvent(new Event(name));
  }

  release() {
    this.pause();
    this.#fire("release");
  }

  #runClock() {
    this.session.setClock(this.session.started && !this.session.isWon && !document.hidden);
  }

  #putAway() {
    this.pause();
    this.session.setClock(false);
    // Only the time has changed since the last save; a game that was cleared stays cleared.
    const { game, code } = this.session;
    if (this.session.started && savedSession(game, code)) saveGame(this.session.toJSON());
  }

  /** Takes over the moves that another tab has made in this deal, so as not to save over them. */
  #followOtherTab() {
    const theirs = savedSession(this.session.game, this.session.code);
    /** @param {Session} session */
    const state = (session) => JSON.stringify({ ...session.toJSON(), seconds: 0 });
    if (!theirs || state(theirs) === state(this.session)) return;
    this.release();
    this.session = theirs;
    this.table.show(theirs.board);
    this.#runClock();
    this.#fire("change");
  }

  #update() {
    this.#fire("release");
    this.#runClock();
    this.table.show(this.session.board);
    saveGame(this.session.toJSON());
    this.#fire("change");
  }

  /** @param {string} move */
  #advance(move) {
    const { session } = this;
    const before = session.board;
    countStart(session);
    session.play(move);
    if (session.isWon) {
      this.pause();
      countWin(session);
    }
    say("");
    announce(moveReport(before, move, session.board));
    this.#update();
    if (session.isWon) this.#fire("win");
  }

  /** A move of the player's own. @param {string} move */
  play(move) {
    this.pause();
    this.#dropSolution();
    this.#advance(move);
    if (loadSettings().autoFinish) this.finish();
  }

  undo(count = 1) {
    if (!this.session.moveCount) return;
    this.pause();
    this.session.undo(count);
    say("");
    announce(`Undone. ${plural(this.session.moveCount, "move")} made.`);
    this.#update();
  }

  redo() {
    this.pause();
    if (this.session.nextMove) this.#advance(this.session.nextMove);
  }

  /** Back to the deal. Before a win this is undoing every move; after one it is a new game. */
  startAgain() {
    this.closeSolution();
    if (!this.session.won) return this.undo(Infinity);
    const again = new Session(this.session.game, this.session.code);
    again.helped = this.session.helped;
    say("");
    this.#begin(again);
  }

  get isPlayingItself() {
    return this.#player !== null;
  }

  /** @type {(nextMove: () => string | undefined, stepMs: number) => void} */
  #playItself(nextMove, stepMs) {
    this.release();
    this.#player = setInterval(() => {
      const move = nextMove();
      if (move) this.#advance(move);
      else this.pause();
    }, stepMs);
    this.#fire("change");
  }

  pause() {
    if (this.#player === null) return;
    clearInterval(this.#player);
    this.#player = null;
    this.#fire("change");
  }

  get canFinish() {
    return !this.session.ownPath && Boolean(finishingMoves(this.session.board)?.length);
  }

  finish() {
    const moves = finishingMoves(this.session.board);
    if (!moves?.length) return;
    if (mayAnimate()) this.#playItself(() => moves.shift(), FINISH_STEP_MS);
    else moves.forEach((move) => this.#advance(move));
  }

  /** Waits for the pool's answer, and says whether the same deal is still on the table. */
  async #stillOpenOnceChecked() {
    const { session } = this;
    await this.#checked;
    return session === this.session;
  }

  async hint() {
    if (!(await this.#stillOpenOnceChecked()) || this.session.isWon) return;
    this.release();
    const { move, onLine, exhausted } = hint(this.session.history, this.check.solution);
    countHint(this.session);
    this.#update();
    if (move) {
      this.table.markHint(move);
      const promise = onLine ? "It leads to a win." : "It looks useful, but may not win.";
      say(`Hint: ${moveName(this.session.board, move)}. ${promise}`);
    } else {
      const finding = exhausted ? "No useful move is left" : "No useful move was found";
      say(`${finding}. Undo some moves, or try a new deal.`);
    }
  }

  /** Sets the player's moves aside and lines the solution up, from where the player left it. */
  async openSolution() {
    if (!(await this.#stillOpenOnceChecked()) || this.session.ownPath) return;
    const { session } = this;
    const { solution, why } = this.check;
    if (!solution) return say(`No solution is stored. ${why}`);
    this.pause();
    const own = session.path;
    const { history } = session;
    const cursor = session.isWon ? 0 : history.findLastIndex((board) => solution.includes(board));
    const moves = [...own.moves.slice(0, cursor), ...solution.rest(history[cursor])];
    session.ownPath = own;
    session.path = { moves, cursor };
    countHelp(session);
    this.#update();
    const rewound = own.cursor - cursor;
    const left = `The solution wins in ${plural(session.redoCount, "move")}`;
    say(rewound ? `${left}, from ${plural(rewound, "move")} back.` : `${left} from here.`);
  }

  playSolution() {
    if (this.isPlayingItself) return this.pause();
    this.redo();
    if (this.session.nextMove) this.#playItself(() => this.session.nextMove, SOLUTION_STEP_MS);
  }

  /** Forgets the rest of the solution, and the moves that were set aside for it. */
  #dropSolution() {
    const { session } = this;
    if (!session.ownPath) return;
    const { moves, cursor } = session.path;
    session.ownPath = null;
    session.path = { moves: moves.slice(0, cursor), cursor };
  }

  /** Goes back to the player's own moves, or with `playOn` keeps the position on the table. */
  closeSolution(playOn = false) {
    const { ownPath } = this.session;
    if (!ownPath) return;
    this.pause();
    this.#dropSolution();
    if (!playOn) this.session.path = ownPath;
    say("");
    this.#update();
  }
}
