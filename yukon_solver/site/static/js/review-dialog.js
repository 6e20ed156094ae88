/** The review of a game: the curve of its odds, its setbacks, and the way to the board at each. */

import { askToTakeOver } from "./dialogs.js";
import { button, byId, dialogById, html, onClick, svg } from "./dom.js";
import { say } from "./messages.js";
import { oddsAfter, positionText, rowsOf, summaryText } from "./review-words.js";
import { parseLine } from "./solitaire.js";
import { foreground, Latest, solverFault } from "./solver.js";
import { countHelp } from "./statistics.js";

/**
 * @import { Review } from "./engine.js"
 * @import { Game } from "./game.js"
 * @import { Row } from "./review-words.js"
 *
 * @typedef {object} Advice What was said of the board that is being watched.
 * @property {number} count Of the player's moves that lead to it.
 * @property {string} text
 * @property {string[]} better The moves to make there.
 * @property {object | null} ownPath The session's, which is a new object for each watching.
 */

const slider = () => /** @type {HTMLInputElement} */ (byId("review-move"));
const progressBar = () => /** @type {HTMLProgressElement} */ (byId("review-progress"));

/** @type {(review: Review | null, rows: Row[], length: number, count: number) => Element[]} */
function curve(review, rows, length, count) {
  /** @param {number} at */
  const x = (at) => `${(100 * at) / length}%`;
  /** @param {number} at */
  const y = (at) => `${100 * (1 - (oddsAfter(review, at)?.winnable ?? 0))}%`;
  /** @type {(at: number, name: string) => Element} */
  const upright = (at, name) =>
    svg("line", { class: name, x1: x(at), y1: 0, x2: x(at), y2: "100%" });
  const steps = (review?.moves ?? []).map((_, at) =>
    svg("line", { x1: x(at), y1: y(at), x2: x(at + 1), y2: y(at + 1) }),
  );
  const marks = rows.flatMap(({ kind, number }) => {
    if (kind !== "losing move") {
      return svg("circle", { "data-kind": kind, cx: x(number), cy: y(number), r: 5 });
    }
    const side = 2 * number > length ? "end" : "start";
    const label = svg("text", { x: x(number), y: -5, "text-anchor": side });
    label.textContent = "losing move";
    return [upright(number, "losing-move"), label];
  });
  return [upright(count, "cursor"), ...steps, ...marks];
}

export class ReviewDialog {
  #work = new Latest();
  #subject = "";
  /** @type {string[]} */
  #moves = [];
  /** As far as it has got. The latest is kept, so that coming back to it costs nothing. */
  #review = /** @type {Review | null} */ (null);
  /** From 0 to 1, and null once the review is whole. @type {number | null} */
  #done = 0;
  /** @type {Advice | null} */
  #advice = null;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    const dialog = dialogById("review");
    dialog.addEventListener("close", () => dialog.open || this.#work.cancel());
    // Another tab may change the game that is under review.
    game.addEventListener("position", () => dialog.close());
    slider().addEventListener("input", () => this.#showCurve());
    slider().addEventListener("keydown", (event) => {
      if (event.key !== "Enter") return;
      event.preventDefault();
      this.#showPosition(slider().valueAsNumber);
    });
    byId("curve").addEventListener("pointerdown", (event) => this.#pointAt(event));
    byId("curve").addEventListener("pointermove", (event) => this.#pointAt(event));
    byId("curve").addEventListener("pointerup", () => slider().focus());
    onClick("review-show", () => this.#showPosition(slider().valueAsNumber));
    onClick("review-again", () => this.open());
  }

  open() {
    this.game.stopWatching();
    this.game.release();
    const { game, code, moveCount, path } = this.game.session;
    const moves = path.moves.slice(0, moveCount);
    const subject = [game, code, ...moves].join(" ");
    if (subject !== this.#subject) {
      [this.#subject, this.#moves, this.#review, this.#done] = [subject, moves, null, 0];
      slider().max = String(moveCount);
      slider().value = "0";
    }
    byId("review-again").hidden = true;
    this.#show();
    dialogById("review").showModal();
    if (this.#done !== null) this.#work.start((signal) => this.#run(signal));
  }

  /** @param {AbortSignal} signal */
  async #run(signal) {
    /** @type {(progress: { done: number | null, soFar: Review | null }) => void} */
    const show = ({ done, soFar }) => {
      [this.#done, this.#review] = [done, soFar];
      this.#show();
    };
    try {
      const [board] = this.game.session.history;
      const whole = await foreground.ask("review", board, { played: this.#moves }, signal, show);
      show({ done: null, soFar: whole });
    } catch (error) {
      byId("review-summary").textContent = solverFault(error);
      byId("review-summary").ariaBusy = "false";
      byId("review-again").hidden = false;
      progressBar().hidden = true;
    }
  }

  get #rows() {
    return this.#review && this.#done === null ? rowsOf(this.#review) : [];
  }

  #show() {
    if (this.#review) {
      countHelp(this.game.session);
      this.game.save();
    }
    /** @param {Row} row */
    const buttonFor = (row) => {
      const node = button(row.title, () => this.#showRow(row), { "data-kind": row.kind });
      node.append(html("span", { class: "quiet" }, row.text));
      return node;
    };
    const isBusy = this.#done !== null;
    byId("review-summary").textContent = summaryText(this.#review, this.#moves.length, isBusy);
    byId("review-summary").ariaBusy = String(isBusy);
    progressBar().hidden = !isBusy;
    progressBar().value = this.#done ?? 1;
    const rows = this.#rows;
    const isLoss = (/** @type {Row} */ { kind }) => kind === "losing move";
    byId("review-loss").replaceChildren(...rows.filter(isLoss).map(buttonFor));
    byId("setbacks").replaceChildren(...rows.filter((row) => !isLoss(row)).map(buttonFor));
    this.#showCurve();
  }

  #showCurve() {
    const count = slider().valueAsNumber;
    byId("curve").replaceChildren(...curve(this.#review, this.#rows, this.#moves.length, count));
    const text = positionText(this.#review, this.#moves, count);
    slider().ariaValueText = byId("review-position").textContent = text;
  }

  /** A press or a drag on the curve moves the slider. @param {PointerEvent} event */
  #pointAt({ buttons, clientX, pointerId, type }) {
    if (buttons !== 1) return;
    // The curve is drawn anew, so the element that was pressed does not last.
    if (type === "pointerdown") byId("curve").setPointerCapture(pointerId);
    const { left, width } = byId("curve").getBoundingClientRect();
    slider().value = String(Math.round(((clientX - left) / width) * this.#moves.length));
    this.#showCurve();
  }

  /**
   * With the better moves lined up, or else the player's own later ones.
   * @param {number} count
   * @param {string[]} better
   */
  #showPosition(count, text = positionText(this.#review, this.#moves, count), better = []) {
    this.game.watch(count, better.length ? better : this.#moves.slice(count));
    this.#advice = { count, text, better, ownPath: this.game.session.ownPath };
    say(text, { "Back to the review": () => this.open() });
  }

  /** The board before the move, with the better one marked if there is one. @param {Row} row */
  #showRow({ number, title, text, better }) {
    const line = parseLine(better ?? "");
    slider().value = String(number);
    this.#showPosition(number - 1, `${title}. ${text}`, line);
    this.game.table.markHint(line[0] ?? this.#moves[number - 1]);
  }

  /** The advice, if it is the review that put the board on the table. */
  get #adviceShown() {
    return this.#advice?.ownPath === this.game.session.ownPath ? this.#advice : null;
  }

  /** Whether the board that is being watched comes after the game was lost. */
  get #isAlreadyLost() {
    const { moveCount, path } = this.game.session;
    const lostFrom = this.#adviceShown && this.#review?.lost_from;
    if (typeof lostFrom !== "number" || moveCount < lostFrom) return false;
    return this.#moves.slice(0, lostFrom).every((move, at) => move === path.moves[at]);
  }

  /** Asks first if that drops moves, or is in vain. */
  offerToTakeOver() {
    this.game.pause();
    const [count, isLost] = [this.game.session.movesLostByTakingOver, this.#isAlreadyLost];
    if (count || isLost) askToTakeOver(count, isLost);
    else this.takeOver();
  }

  /** The player goes on from the board shown, and still has what the review said of it. */
  takeOver() {
    const [advice, { moveCount }] = [this.#adviceShown, this.game.session];
    this.game.stopWatching(true);
    const next = advice?.better[moveCount - advice.count];
    if (advice && (next || moveCount === advice.count)) say(advice.text);
    if (next) this.game.table.markHint(next);
  }
}
