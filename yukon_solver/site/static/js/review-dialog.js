/** The review of a game: the curve of its odds, its setbacks, and the way to the board at each. */

import { button, byId, dialogById, html, onClick, svg } from "./dom.js";
import { say } from "./messages.js";
import { Review } from "./review.js";
import { foreground, Latest, solverFault } from "./solver.js";
import { countHelp } from "./statistics.js";
import { capitalise, oddsText, percent, withSigns } from "./words.js";

/**
 * @import { Game } from "./game.js"
 * @import { Setback } from "./review.js"
 */

const POOR_ODDS = 0.25;

const slider = () => /** @type {HTMLInputElement} */ (byId("review-move"));

/** @type {(review: Review, setback: Setback) => string} */
function setbackText(review, { kind, number, from, to, better }) {
  const played = review.moves[number - 1];
  const cause =
    kind === "mistake"
      ? `${played} left ${percent(to)}, and ${better} would have left ${percent(from)}`
      : `${played} turned up ${review.turnedUp(number).join(" ")}, and ${percent(from)} fell to ${percent(to)}`;
  return `${capitalise(withSigns(cause))}.`;
}

/** @param {Review} review */
function summary({ odds, boards, setbacks }) {
  if (!setbacks) {
    if (odds.length === boards.length) return "Taking a closer look…";
    return `Looking at position ${odds.length + 1} of ${boards.length}…`;
  }
  if (setbacks.length) return "What cost you most:";
  if (odds[0].winnable + odds[0].unknown < POOR_ODDS) return "The odds were poor from the deal.";
  return "No move of yours, and no card that turned up, cost you much.";
}

/** @type {(review: Review, count: number) => Element[]} */
function curve({ odds, moves, setbacks }, count) {
  /** @param {number} at */
  const x = (at) => `${(100 * at) / moves.length}%`;
  /** @param {number} at */
  const y = (at) => `${100 * (1 - odds[at].winnable)}%`;
  const steps = odds
    .slice(1)
    .map((_, at) => svg("line", { x1: x(at), y1: y(at), x2: x(at + 1), y2: y(at + 1) }));
  const dots = (setbacks ?? []).map(({ kind, number }) =>
    svg("circle", { "data-kind": kind, cx: x(number), cy: y(number), r: 5 }),
  );
  const cursor = svg("line", { class: "cursor", x1: x(count), y1: 0, x2: x(count), y2: "100%" });
  return [cursor, ...steps, ...dots];
}

export class ReviewDialog {
  #work = new Latest();
  /** The latest review is kept, so that coming back to it costs nothing. */
  #review = new Review([], []);
  #subject = "";

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    const dialog = dialogById("review");
    dialog.addEventListener("close", () => dialog.open || this.#work.cancel());
    // Another tab may change the game that is under review.
    game.addEventListener("position", () => dialog.close());
    slider().addEventListener("input", () => this.#showCurve());
    onClick("review-show", () => this.#showPosition(slider().valueAsNumber));
    onClick("review-again", () => this.open());
  }

  open() {
    this.game.stopWatching();
    this.game.release();
    const { game, code, history, moveCount, path } = this.game.session;
    const moves = path.moves.slice(0, moveCount);
    const subject = [game, code, ...moves].join(" ");
    if (subject !== this.#subject) {
      [this.#subject, this.#review] = [subject, new Review(history, moves)];
      slider().max = String(moveCount);
      slider().value = "0";
    }
    byId("review-again").hidden = true;
    this.#show();
    dialogById("review").showModal();
    this.#work.start((signal) => this.#run(signal));
  }

  /** @param {AbortSignal} signal */
  async #run(signal) {
    try {
      await this.#review.run(
        (board, options) => foreground.ask("odds", board, options, signal),
        () => this.#show(),
      );
      this.#show();
    } catch (error) {
      byId("review-summary").textContent = solverFault(error);
      byId("review-again").hidden = false;
    }
  }

  #show() {
    const review = this.#review;
    if (review.odds.length) {
      countHelp(this.game.session);
      this.game.save();
    }
    const rows = (review.setbacks ?? []).map((setback) => {
      const { kind, number } = setback;
      const row = button(`Move ${number}: ${kind}`, () => this.#showSetback(setback), {
        "data-kind": kind,
      });
      row.append(html("span", { class: "quiet" }, setbackText(review, setback)));
      return row;
    });
    byId("review-summary").textContent = summary(review);
    byId("review-summary").ariaBusy = String(!review.setbacks);
    byId("setbacks").replaceChildren(...rows);
    this.#showCurve();
  }

  /** @param {number} count Of moves made. */
  #positionText(count) {
    const { odds, moves } = this.#review;
    const where = count ? `After move ${count}, ${withSigns(moves[count - 1])}` : "At the deal";
    return `${where}: ${odds[count] ? oddsText(odds[count]) : "not yet known"}.`;
  }

  #showCurve() {
    const count = slider().valueAsNumber;
    byId("curve").replaceChildren(...curve(this.#review, count));
    slider().ariaValueText = byId("review-position").textContent = this.#positionText(count);
  }

  /** With the player's own later moves lined up. @param {number} count */
  #showPosition(count, text = this.#positionText(count), next = this.#review.moves.slice(count)) {
    this.game.watch(count, next);
    say(text, { "Back to the review": () => this.open() });
  }

  /** The board before the move, with the better one marked if there is one. @param {Setback} setback */
  #showSetback(setback) {
    const { number, better } = setback;
    slider().value = String(number);
    const text = `Move ${number}: ${setbackText(this.#review, setback)}`;
    this.#showPosition(number - 1, text, better ? [better] : undefined);
    this.game.table.markHint(better ?? this.#review.moves[number - 1]);
  }
}
