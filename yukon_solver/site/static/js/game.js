/**
 * The game on the table: moves, the clock and saving. It fires "change" after anything that the
 * controls show, "release" when the card in hand must be let go, "position" when the table has
 * another one, "move" after a move of the player's own, and "win".
 */

import { mayAnimate } from "./appearance.js";
import { checkByEngine, checkByLine, checkInPool, CHECKING } from "./deals.js";
import { finishingMoves } from "./hints.js";
import { announce, say } from "./messages.js";
import { OFFERED } from "./offered.js";
import { Session } from "./session.js";
import { isWon, shuffledCode } from "./solitaire.js";
import { Latest } from "./solver.js";
import { countStart, countWin } from "./statistics.js";
import { ENTRIES, loadPast, loadSettings, savedRecord, saveGame, saveTime } from "./storage.js";
import { gameTitle, moveReport, plural } from "./words.js";

/**
 * @import { Check } from "./deals.js"
 * @import { PoolDeal } from "./pool.js"
 * @import { Table } from "./table.js"
 *
 * @typedef {object} Opening
 * @property {PoolDeal} [picked] The deal's record, if it has just come from the pool.
 * @property {string} [line] A win that the engine has just found.
 * @property {string} [note]
 * @property {Record<string, () => void>} [offers] Buttons beside the note.
 */

const FINISH_STEP_MS = 90;
const SOLUTION_STEP_MS = 700;
// Two clocks that were set alike differ by no more.
const CLOCK_SLACK_SECONDS = 2;

export class Game extends EventTarget {
  /** Until `open` is called this deal is neither shown nor saved. */
  session = new Session(OFFERED[0].game, shuffledCode(Math.random, OFFERED[0].game));
  isOpen = false;
  check = CHECKING;
  /** Settles when the pool has said whether it has the deal. @type {Promise<any>} */
  lookedUp = Promise.resolve();
  #checking = new Latest();
  /** The timer of the finish or the solution, while one plays itself. @type {number | null} */
  #player = null;

  /** @param {Table} table */
  constructor(table) {
    super();
    this.table = table;
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.#putAway();
      else this.#comeBack();
    });
    addEventListener("pagehide", () => this.#putAway());
    // A page in the back/forward cache hears nothing of what happens to storage meanwhile.
    addEventListener("pageshow", () => this.#comeBack());
    addEventListener("storage", ({ key }) => {
      if (key === null || key === ENTRIES.games.key) this.#followStorage();
    });
    addEventListener("online", () => this.check.fault && this.checkAgain());
  }

  /**
   * Puts a deal on the table, as the player left it if it was saved.
   * @param {string} game
   * @param {string} code
   * @param {Opening} [opening]
   */
  open(game, code, opening = {}) {
    this.#putAway();
    this.isOpen = true;
    this.check = CHECKING;
    const session = Session.restore(savedRecord({ game, code })) ?? new Session(game, code);
    session.helped ||= loadPast(game)(code) === true;
    session.line ??= opening.line ?? null;
    this.#begin(session);
    say(opening.note ?? "", opening.offers);
    this.#check(opening);
  }

  /** Asks the pool about the deal, and then the engine if need be. @param {Opening} opening */
  #check({ picked, note }) {
    const { game, code, board, line } = this.session;
    /** @param {Check} check */
    const show = (check) => {
      this.check = check;
      announce(`${gameTitle(game)}. ${check.why}`);
      // Once play has begun, the line under the table has better things to say.
      const isUntouched = this.session.board === board && !note;
      if (isUntouched && (check.fault || check.label === "not winnable")) this.explainCheck();
      this.#fire("change");
    };
    this.#checking.start(async (signal) => {
      const own = checkByLine(game, code, line);
      this.lookedUp = own ? Promise.resolve() : checkInPool(game, code, picked);
      const check = own ?? (await this.lookedUp);
      signal.throwIfAborted();
      show(check);
      if (!check.solution) show(await checkByEngine(game, code, check, signal));
    });
  }

  checkAgain() {
    say("");
    this.#check({});
  }

  explainCheck() {
    const { why, fault, id } = this.check;
    if (fault) say(`${fault} ${why}`, { "Try again": () => this.checkAgain() });
    else say(id ? `${why} Its id is ${id}` : why);
  }

  /** @param {Session} session */
  #begin(session) {
    this.release();
    this.session = session;
    this.table.open(session.board, session.seats);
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
    const { moveCount, isFinished, isWatching } = this.session;
    this.session.setClock(moveCount > 0 && !isFinished && !isWatching && !document.hidden);
  }

  #putAway() {
    this.pause();
    // A clock that stands has saved its time, and another tab may have added to that.
    if (this.session.isClockRunning) saveTime(this.session, this.session.seconds);
    this.session.setClock(false);
  }

  #comeBack() {
    this.#followStorage();
    this.#runClock();
  }

  /** Takes over what another page has done with this deal, so as not to save over it. */
  #followStorage() {
    const { game, code } = this.session;
    const record = savedRecord(this.session);
    if (!this.isOpen || (!record && loadPast(game)(code) !== undefined)) return;
    const theirs = record ? Session.restore(record) : new Session(game, code);
    /** @param {Session} session */
    const state = (session) => JSON.stringify({ ...session.toJSON(), seconds: 0 });
    if (!theirs) return;
    // A clock that runs here knows of time that was not yet saved when the other page read it.
    const isLive = this.session.isClockRunning && theirs.started && !theirs.isFinished;
    const lead = isLive ? Math.max(this.session.seconds - theirs.seconds, 0) : 0;
    this.session.seconds = theirs.seconds += lead;
    if (lead > CLOCK_SLACK_SECONDS) saveTime(theirs, theirs.seconds);
    if (state(theirs) === state(this.session)) return;
    this.pause();
    this.session = theirs;
    say(record ? "" : "The saved games were cleared, so this deal starts afresh.");
    this.#show();
  }

  #show() {
    this.#fire("release");
    this.#fire("position");
    this.#runClock();
    this.table.show(this.session.board, this.session.seats);
    this.#fire("change");
  }

  #update() {
    saveGame(this.session.toJSON());
    this.#show();
  }

  /** Records a change to the session that leaves the cards where they are. */
  save() {
    saveGame(this.session.toJSON());
    this.#fire("change");
  }

  /** @param {string} move @param {number} [cell] */
  #advance(move, cell) {
    const { session } = this;
    const before = session.board;
    if (!session.isWatching) countStart(session);
    session.play(move, cell);
    if (session.isWon) {
      this.pause();
      session.setClock(false);
      countWin(session);
    }
    say(session.isWatching && isWon(session.board) ? "That is the end of the solution." : "");
    announce(moveReport(before, move, session.board));
    this.#update();
    if (session.isWon) this.#fire("win");
  }

  /** A move of the player's own. @param {string} move @param {number} [cell] The one that they chose. */
  play(move, cell) {
    this.pause();
    this.#advance(move, cell);
    this.#fire("move");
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
    if (!this.session.nextMove) return;
    this.#advance(this.session.nextMove);
    if (!this.session.isWatching) this.#fire("move");
  }

  /** Back to the deal. Before a win this is undoing every move; after one it is a new game. */
  startAgain() {
    this.stopWatching();
    if (!this.session.won) return this.undo(Infinity);
    say("");
    this.#begin(this.session.again());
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
    return !this.session.isWatching && Boolean(finishingMoves(this.session.board)?.length);
  }

  finish() {
    const moves = finishingMoves(this.session.board);
    if (!moves?.length) return;
    if (mayAnimate()) this.#playItself(() => moves.shift(), FINISH_STEP_MS);
    else moves.forEach((move) => this.#advance(move));
  }

  /**
   * Sets the player's moves aside, and lines up others to be watched.
   * @param {number} from How many of the player's moves come first.
   * @param {string[]} moves
   */
  watch(from, moves) {
    this.pause();
    this.session.watch(from, moves);
    this.#update();
  }

  playSolution() {
    if (this.isPlayingItself) return this.pause();
    this.redo();
    if (this.session.nextMove) this.#playItself(() => this.session.nextMove, SOLUTION_STEP_MS);
  }

  /** Goes back to the player's own moves, or with `takeOver` keeps the position on the table. */
  stopWatching(takeOver = false) {
    if (!this.session.isWatching) return;
    this.pause();
    this.session.stopWatching(takeOver);
    if (this.session.moveCount) countStart(this.session);
    say("");
    this.#update();
  }
}
