/**
 * What the page says of a review. No DOM.
 *
 * @import { Review, Setback } from "./engine.js"
 *
 * @typedef {object} Row
 * @property {Setback["kind"] | "losing move"} kind
 * @property {number} number Of the move, from 1.
 * @property {string} title
 * @property {string} text
 * @property {string | null} better
 */

import { capitalise, oddsText, percent, withSigns } from "./words.js";

const MOST_SETBACKS = 5;
const POOR_ODDS = 0.25;
const GREAT_FALL = 0.25;

/** Undefined until the review gets that far. @param {Review | null} review @param {number} count */
export const oddsAfter = (review, count) =>
  count ? review?.moves[count - 1]?.after : review?.start;

/** As the cards lay. @type {(review: Review | null, count: number) => boolean} */
const isLostAfter = (review, count) => count >= (review?.lost_from ?? Infinity);

/** @param {Setback} setback */
function causeOf({ move, turned_up: cards, before, after, better }) {
  if (!better) {
    const fall = `${percent(before)} fell to ${percent(after)}`;
    return withSigns(`${move} turned up ${cards.join(" ")}, and ${fall}`);
  }
  const other = better.replaceAll(" ", ", then ");
  return withSigns(
    `${move} left ${percent(after)}, and ${other} would have left ${percent(before)}`,
  );
}

/** The losing move, and then the costliest setbacks. @type {(review: Review) => Row[]} */
export function rowsOf(review) {
  /** @type {Row[]} */
  const rows = review.setbacks.slice(0, MOST_SETBACKS).map((setback) => {
    const { kind, number, better } = setback;
    const title = `Move ${number}: ${kind}${isLostAfter(review, number - 1) ? ", already lost" : ""}`;
    return { kind, number, title, text: `${capitalise(causeOf(setback))}.`, better };
  });
  const number = review.losing_move;
  if (!number) return rows;
  const isMistake = review.setbacks.some((one) => one.number === number && one.better);
  const loss = `As the cards lay, ${withSigns(review.moves[number - 1].move)} lost the game.`;
  const text = isMistake ? loss : `${loss} By what you could see, it was no clear mistake.`;
  const title = `Move ${number}: the losing move`;
  return [{ kind: "losing move", number, title, text, better: null }, ...rows];
}

/** @type {(review: Review | null, length: number, isBusy: boolean) => string} */
export function summaryText(review, length, isBusy) {
  if (!review || isBusy) {
    const position = Math.min(review ? review.moves.length + 2 : 1, length + 1);
    return `Looking at position ${position} of ${length + 1}…`;
  }
  const { start, setbacks, moves, lost_from: lostFrom, losing_move: losingMove } = review;
  const when = lostFrom ? `by move ${lostFrom}` : "from the start";
  const loss = lostFrom === null || losingMove ? "" : `As the cards lay, it was lost ${when}. `;
  if (setbacks.length) return `${loss}What cost you most:`;
  const end = moves.at(-1)?.after ?? start;
  if (start.winnable + start.unknown < POOR_ODDS) return `${loss}The odds were poor from the deal.`;
  if (start.winnable - end.winnable >= GREAT_FALL || end.unknown >= GREAT_FALL) {
    return `${loss}No other move was found that was clearly better.`;
  }
  return `${loss}No move of yours, and no card that turned up, cost you much of the odds.`;
}

/** @type {(review: Review | null, moves: string[], count: number) => string} */
export function positionText(review, moves, count) {
  const where = count ? `After move ${count}, ${withSigns(moves[count - 1])}` : "At the deal";
  const odds = oddsAfter(review, count);
  if (!odds) return `${where}: not yet known.`;
  const isNews = isLostAfter(review, count) && odds.verdict !== "unwinnable";
  return `${where}: ${oddsText(odds)}${isNews ? ", but already lost as the cards lay" : ""}.`;
}
