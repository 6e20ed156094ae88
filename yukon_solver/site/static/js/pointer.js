/** Taps and drags, with a mouse, a finger or a pen. */

import { isColumn } from "./piles.js";

/**
 * @import { Hand } from "./hand.js"
 * @import { Place } from "./layout.js"
 * @import { Board } from "./solitaire.js"
 * @import { Spot, Table } from "./table.js"
 *
 * @typedef {object} Press
 * @property {PointerEvent} start
 * @property {Spot} spot
 * @property {Board} board
 * @property {number} reach The furthest that the pointer has strayed.
 */

const FOLLOW_AFTER_PIXELS = 6;
const LONGEST_SLIP_PIXELS = 15;
const DOUBLE_CLICK_MS = 500;
// The share of a dragged card that must be over a pile.
const LEAST_OVERLAP = 0.25;

/** @type {(from: MouseEvent, to: MouseEvent) => [number, number]} */
const shift = (from, to) => [to.clientX - from.clientX, to.clientY - from.clientY];

/**
 * The pile that a dragged card is mostly over. A column counts down to the table's edge.
 * @param {Table} table
 * @param {Place} card
 * @param {[number, number]} dragged
 */
function pileUnder(table, card, [dx, dy]) {
  const { cardWidth, cardHeight, piles } = table.layout;
  const [home] = table.placesFrom(card);
  const [x, y] = [home.x + dx, home.y + dy];
  let best = { id: /** @type {string | null} */ (null), share: LEAST_OVERLAP };
  for (const pile of piles) {
    const across = Math.min(x + cardWidth, pile.x + pile.width) - Math.max(x, pile.x);
    const apart = isColumn(pile.id) ? Math.max(pile.y - y, 0) : Math.abs(pile.y - y);
    const share = Math.max(across / cardWidth, 0) * Math.max(1 - apart / cardHeight, 0);
    if (share > best.share) best = { id: pile.id, share };
  }
  return best.id;
}

/** @param {Hand} hand */
export function listenToPointer(hand) {
  const { table, game } = hand;
  /** @type {Press | null} */
  let press = null;
  /** Whether the pointer's latest press began on the table, even if it was then called off. */
  let beganOnTable = false;
  /** The end of a press whose click is still to come. @type {PointerEvent | null} */
  let answered = null;
  /** The latest tap, if it played a card all by itself. @type {PointerEvent | null} */
  let loneTap = null;

  /** The card that follows the pointer, if any. @param {number} pixels */
  const carriedBeyond = (pixels) =>
    press?.spot.place?.reachable && press.reach > pixels && !game.session.isWatching
      ? press.spot.place
      : null;

  function callOff() {
    const [hadMoved, wasHeld] = [FOLLOW_AFTER_PIXELS, LONGEST_SLIP_PIXELS].map(carriedBeyond);
    press = null;
    if (wasHeld) hand.hold(null);
    if (hadMoved) table.refresh();
  }

  /** @type {(spot: Spot, event: PointerEvent) => void} */
  function tap(spot, event) {
    const isEcho =
      loneTap &&
      event.timeStamp - loneTap.timeStamp < DOUBLE_CLICK_MS &&
      Math.hypot(...shift(loneTap, event)) < FOLLOW_AFTER_PIXELS;
    loneTap = !isEcho && hand.activate(spot) ? event : null;
  }

  addEventListener("pointerdown", (start) => {
    if (!start.isPrimary) return;
    callOff();
    answered = null;
    beganOnTable = start.composedPath().includes(table.root) && start.button === 0;
    if (!beganOnTable || !game.isOpen) return;
    press = { start, spot: table.under(start), board: game.session.board, reach: 0 };
  });

  addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.start.pointerId) return;
    const dragged = shift(press.start, event);
    const wasHeld = carriedBeyond(LONGEST_SLIP_PIXELS);
    press.reach = Math.max(press.reach, Math.hypot(...dragged));
    const card = carriedBeyond(FOLLOW_AFTER_PIXELS);
    if (!card) return;
    table.drag(card, ...dragged);
    if (!carriedBeyond(LONGEST_SLIP_PIXELS)) return;
    if (!wasHeld) hand.pickUp(card);
    const pile = pileUnder(table, card, dragged);
    table.markAim(hand.moveTo(card, pile), pile);
  });

  // Left alone, a quick drag starts an unseen fling in Chromium, and the next tap only stops that.
  table.root.addEventListener(
    "touchmove",
    (event) => event.touches.length === 1 && event.cancelable && event.preventDefault(),
    { passive: false },
  );

  // Taps are taken here, since a browser sends no click for one that has slipped.
  addEventListener("pointerup", (event) => {
    if (event.isPrimary && beganOnTable) answered = event;
    if (event.pointerId !== press?.start.pointerId) return;
    const { spot, start, reach } = press;
    const card = carriedBeyond(LONGEST_SLIP_PIXELS);
    const pile = card && pileUnder(table, card, shift(start, event));
    if (pile && hand.moveTo(card, pile)) {
      press = null;
      hand.tryMove(card, pile);
      return;
    }
    callOff();
    if (reach <= LONGEST_SLIP_PIXELS) tap(spot, event);
    else if (card && pile) hand.send(card, pile);
    // A card that cannot be picked up says why.
    else if (
      !card &&
      (game.session.isWatching || (spot.place && spot.pile !== "stock" && !hand.held))
    )
      hand.activate(spot);
  });

  addEventListener("pointercancel", callOff);
  addEventListener("blur", callOff);
  game.addEventListener("release", () => press && press.reach > FOLLOW_AFTER_PIXELS && callOff());
  game.addEventListener("position", () => press?.board !== game.session.board && callOff());

  // The click of an answered press must not land on whatever has since appeared under it.
  // Any other click on the table comes from a screen reader.
  addEventListener(
    "click",
    (event) => {
      const isSpent =
        answered && event.detail && event.timeStamp - answered.timeStamp < DOUBLE_CLICK_MS;
      answered = null;
      if (isSpent) event.stopPropagation();
      else if (game.isOpen && event.composedPath().includes(table.root)) {
        hand.activate(table.hit(event));
      }
    },
    { capture: true },
  );
}
