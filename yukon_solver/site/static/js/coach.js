/** The help that the engine gives: hints, the solution, and the way out of a lost position. */

import { deadlockPages } from "./deadlock.js";
import { lastWinnable } from "./hints.js";
import { say, sayAtLength, waitSaying } from "./messages.js";
import { isWon, parseLine, replay } from "./solitaire.js";
import { background, foreground, Latest, solverFault, USUAL_NODES } from "./solver.js";
import { countHelp, countHint } from "./statistics.js";
import { loadSettings } from "./storage.js";
import { capitalise, gainSentence, moveName, plural, withSigns } from "./words.js";

/**
 * @import { Game } from "./game.js"
 * @import { Board } from "./solitaire.js"
 * @import { Solver } from "./solver.js"
 *
 * @typedef {Record<string, () => void>} Offers
 */

// With a stored line to fall back on, a long search is not worth the wait.
const NODES_ON_THE_LINE = 50_000;
const LONGER_SEARCH_NODES = 20 * USUAL_NODES;
const LOST = "This position is lost: no line wins from here.";
const UNDECIDED = "The solver could not decide whether this position can be won.";

export class Coach {
  #question = new Latest();
  #warning = new Latest();
  /** @type {WeakMap<Board, string>} */
  #verdicts = new WeakMap();
  /** Hints that took turns between the engine and a stored line could go round in a circle. */
  #linesInUse = new WeakSet();
  /** Positions that the player has been told are lost. @type {WeakSet<Board>} */
  #told = new WeakSet();

  /**
   * @param {Game} game
   * @param {() => void} chooseDeal
   * @param {() => void} review
   */
  constructor(game, chooseDeal, review) {
    this.review = review;
    this.game = game;
    this.chooseDeal = chooseDeal;
    game.addEventListener("position", () => {
      this.cancel();
      this.#warning.cancel();
    });
    game.addEventListener("move", () => {
      if (loadSettings().warnOfLoss) this.#warning.start((signal) => this.#warn(signal));
    });
  }

  cancel() {
    this.#question.cancel();
  }

  /**
   * Waits for the engine while the player may cancel. A failure gives `fault` in place of fields.
   * @type {(work: Promise<any>, signal: AbortSignal) => Promise<any>}
   */
  #await(work, signal) {
    const answer = work.catch((error) => ({ fault: solverFault(error) }));
    return waitSaying(answer, signal, "Thinking…", { Cancel: () => this.cancel() });
  }

  /** The deal's known line, once the pool has answered. @param {AbortSignal} signal */
  async #storedLine(signal) {
    await this.#await(this.game.lookedUp, signal);
    return this.game.check.solution;
  }

  /** @type {(solver: Solver, board: Board, signal: AbortSignal) => Promise<string>} */
  async #verdictOf(solver, board, signal) {
    if (this.game.check.solution?.includes(board)) return "winnable";
    const verdict =
      this.#verdicts.get(board) ??
      (await solver.ask("solve", board, { maxNodes: USUAL_NODES }, signal)).verdict;
    this.#verdicts.set(board, verdict);
    return verdict;
  }

  hint(maxNodes = USUAL_NODES, noPeek = loadSettings().noPeek) {
    const { session, isOpen } = this.game;
    if (!isOpen || isWon(session.board)) return;
    this.game.release();
    if (session.isWatching) {
      if (session.nextMove) this.game.table.markHint(session.nextMove);
      return;
    }
    this.#question.start((signal) =>
      noPeek ? this.#guess(signal) : this.#provedHint(maxNodes, signal),
    );
  }

  /** @param {AbortSignal} signal */
  async #guess(signal) {
    const { board } = this.game.session;
    const options = { noPeek: true, maxNodes: USUAL_NODES };
    const asked = foreground.ask("hint", board, options, signal);
    const { move, reason, fault } = await this.#await(asked, signal);
    if (fault) say(fault, { "Try again": () => this.hint() });
    else if (move) this.#showHint(move, `A guess from the cards in view. ${gainSentence(reason)}`);
    else say(`${capitalise(reason)}.`, this.#waysOnWithoutAGuess());
  }

  #waysOnWithoutAGuess() {
    return {
      "Hint that sees every card": () => this.hint(USUAL_NODES, false),
      ...(this.game.session.moveCount > 0 && { "Undo a move": () => this.game.undo() }),
      "Another deal": this.chooseDeal,
    };
  }

  /** @type {(maxNodes: number, signal: AbortSignal) => Promise<void>} */
  async #provedHint(maxNodes, signal) {
    const { board } = this.game.session;
    const known = this.game.check.solution;
    const onLine = known?.next(board);
    if (known && onLine && this.#linesInUse.has(known)) {
      return this.#showHint(onLine, "It follows the stored line, which wins.");
    }
    const options = { maxNodes: onLine ? NODES_ON_THE_LINE : maxNodes };
    const answer = await this.#await(foreground.ask("hint", board, options, signal), signal);
    if (answer.move) {
      const promise = `${gainSentence(answer.reason)} The game stays winnable.`.trim();
      return this.#showHint(answer.move, promise);
    }
    if (answer.verdict === "unwinnable") return this.#sayLost(LOST, signal);

    const line = await this.#storedLine(signal);
    const move = line?.next(board);
    if (line && move) {
      this.#linesInUse.add(line);
      return this.#showHint(move, `It follows the stored line, which wins. ${answer.fault ?? ""}`);
    }
    this.#sayNoAnswer(answer, maxNodes, (nodes) => this.hint(nodes, false));
  }

  /** @type {(move: string, remark: string) => void} */
  #showHint(move, remark) {
    const { session, table } = this.game;
    countHint(session);
    this.game.save();
    this.game.release();
    table.markHint(move);
    say(`Hint: ${moveName(session.board, move)}. ${remark}`.trim());
  }

  /**
   * @param {{ fault?: string, verdict?: string, limit?: string }} answer
   * @param {number} maxNodes
   * @param {(maxNodes: number) => void} again
   */
  #sayNoAnswer({ fault, verdict, limit }, maxNodes, again) {
    /** @type {Record<string, () => void>} */
    const offers = {};
    if (fault) offers["Try again"] = () => again(maxNodes);
    if (limit === "nodes" && maxNodes < LONGER_SEARCH_NODES) {
      offers["Search longer"] = () => again(LONGER_SEARCH_NODES);
    }
    if (this.game.check.solution) {
      offers["Show the stored line"] = () => this.#watchStoredLine();
    }
    const noMove = "This position can be won, but the solver could not decide on a safe move.";
    say(fault ?? (verdict === "winnable" ? noMove : UNDECIDED), offers);
  }

  /** @type {(finding: string, signal: AbortSignal) => Promise<void>} */
  #sayLost(finding, signal) {
    const { session, check } = this.game;
    this.#told.add(session.board);
    if (!session.moveCount || check.label === "not winnable") return this.#sayDealIsLost(signal);
    return this.#sayWithWhy(finding, signal, {
      "Back to the last winnable position": () => this.#goBack(),
      Review: this.review,
    });
  }

  /** @param {AbortSignal} signal */
  #sayDealIsLost(signal) {
    const finding = "This deal is lost from the start: no line wins.";
    return this.#sayWithWhy(finding, signal, { "Another deal": this.chooseDeal });
  }

  /**
   * "Why?" comes first only where cards can be named. Elsewhere it can only name the losing move.
   * @type {(finding: string, signal: AbortSignal, waysOut: Offers) => Promise<void>}
   */
  async #sayWithWhy(finding, signal, waysOut) {
    const { board } = this.game.session;
    const asked = foreground.ask("explain", board, { maxNodes: USUAL_NODES }, signal);
    const { cards, text } = await this.#await(asked, signal);
    if (cards?.length) {
      say(finding, { "Why?": () => this.#showDeadlock({ cards, text }, waysOut), ...waysOut });
    } else if (waysOut.Review) {
      say(finding, { ...waysOut, "Why?": () => this.#nameLosingMove(waysOut) });
    } else say(finding, waysOut);
  }

  /** @type {(explanation: { cards: string[], text: string }, waysOut: Offers) => void} */
  #showDeadlock(explanation, waysOut) {
    const { session, table } = this.game;
    countHelp(session);
    this.game.save();
    sayAtLength(deadlockPages(explanation), (page) => table.markDeadlock(page.cards), waysOut);
  }

  /** @param {Offers} waysOut */
  #nameLosingMove(waysOut) {
    this.#question.start(async (signal) => {
      const { session } = this.game;
      const { at, isCertain, fault } = await this.#lastWinnable(signal);
      if (fault) return say(fault, { "Try again": () => this.#nameLosingMove(waysOut) });
      if (at < 0 && isCertain) return this.#sayDealIsLost(signal);
      const noCards = "No cards can be named as the cause";
      if (at < 0) return say(`${noCards}, and the solver could not tell which move lost.`, waysOut);
      countHelp(session);
      this.game.save();
      const move = `${at + 1}, ${withSigns(session.path.moves[at])}`;
      const blame = isCertain
        ? `was lost at move ${move}`
        : `could still be won before move ${move}`;
      say(`${noCards}, but the game ${blame}.`, waysOut);
    });
  }

  /** @param {AbortSignal} signal */
  #lastWinnable(signal) {
    const search = lastWinnable(this.game.session.history, (board) =>
      this.#verdictOf(foreground, board, signal),
    );
    return this.#await(search, signal);
  }

  #goBack() {
    this.#question.start(async (signal) => {
      const { session } = this.game;
      const { at, isCertain, fault } = await this.#lastWinnable(signal);
      if (fault) return say(fault, { "Try again": () => this.#goBack() });
      if (at < 0 && isCertain) return this.#sayDealIsLost(signal);
      if (at < 0) return say("The solver could not decide whether an earlier position can be won.");
      const count = session.moveCount - at;
      countHelp(session);
      this.game.undo(count);
      const next = moveName(session.board, String(session.nextMove));
      const blame = isCertain ? `The losing move was to ${next}.` : "A later one may be as well.";
      say(`${capitalise(plural(count, "move"))} back, this position is winnable. ${blame}`);
    });
  }

  /** Speaks once, at the move that loses the game or soon after. @param {AbortSignal} signal */
  async #warn(signal) {
    const { session } = this.game;
    const { history } = session;
    const [before, board] = history.slice(-2);
    if (session.isWon || this.game.check.label === "not winnable") return;
    if (history.slice(0, -1).some((earlier) => this.#told.has(earlier))) return;
    try {
      if ((await this.#verdictOf(background, board, signal)) !== "unwinnable") return;
      const wasWinnable = (await this.#verdictOf(background, before, signal)) === "winnable";
      signal.throwIfAborted();
      countHelp(session);
      this.game.save();
      await this.#sayLost(
        wasWinnable ? "That move lost the game: no line wins from here." : LOST,
        signal,
      );
    } catch (error) {
      say(`${solverFault(error)} It cannot warn you of a losing move.`);
    }
  }

  /** Lines up a short win from the present position, or from the deal once the game is won. */
  showSolution(maxNodes = USUAL_NODES) {
    const { session } = this.game;
    if (session.isWatching) return;
    this.game.release();
    this.#question.start(async (signal) => {
      const from = session.isWon ? 0 : session.moveCount;
      const board = session.history[from];
      const asked = foreground.ask("solve", board, { short: true, maxNodes }, signal);
      const answer = await this.#await(asked, signal);
      if (answer.verdict === "unwinnable") return this.#sayLost(LOST, signal);

      const found = answer.verdict === "winnable" && isWon(replay(board, answer.line));
      const stored = found ? this.game.check.solution : await this.#storedLine(signal);
      const lines = found ? [parseLine(answer.line)] : [];
      if (stored?.includes(board)) lines.push(stored.rest(board));
      const [shortest] = lines.sort((a, b) => a.length - b.length);
      if (shortest) this.#watch(from, shortest, answer.fault);
      else this.#sayNoAnswer(answer, maxNodes, (nodes) => this.showSolution(nodes));
    });
  }

  /** From the last position at which the player was on it. */
  #watchStoredLine() {
    const { solution } = this.game.check;
    if (!solution) return;
    const { history } = this.game.session;
    const from = history.findLastIndex((board) => solution.includes(board));
    this.#watch(from, solution.rest(history[from]));
  }

  /** @type {(from: number, moves: string[], remark?: string) => void} */
  #watch(from, moves, remark = "") {
    const { session } = this.game;
    const rewound = session.moveCount - from;
    countHelp(session);
    this.game.watch(from, moves);
    const start = rewound ? `, from ${plural(rewound, "move")} back` : " from here";
    say(`The solution wins in ${plural(moves.length, "move")}${start}. ${remark}`.trim());
  }
}
