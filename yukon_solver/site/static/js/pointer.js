/** Taps and drags, with a mouse, a finger or a pen. */

import { isColumn, isFoundation, targetPile } from "./table.js";

/** @import { Hand } from "./hand.js" */

const DRAG_AFTER_PIXELS = 10;

/**
 * The legal move whose target the dragged card covers most. A column counts down to the table's
 * edge, and any foundation counts for the card's own.
 * @param {Hand} hand
 * @param {string} card
 * @param {number} dx
 * @param {number} dy
 */
function aimedMove(hand, card, dx, dy) {
  const { cardWidth, cardHeight, piles } = hand.table.layout;
  const [home] = hand.table.placesFrom(card);
  const [x, y] = [home.x + dx, home.y + dy];
  // A card that has barely left its place is being put back.
  if (Math.hypot(dx, dy) < cardWidth / 3) return null;
  let best = { move: /** @type {string | null} */ (null), area: 0 };
  for (const move of hand.movesOf(card)) {
    const target = targetPile(move);
    const accepting = piles.filter(({ id }) =>
      isFoundation(target) ? isFoundation(id) : id === target,
    );
    for (const pile of accepting) {
      const apart = isColumn(pile.id) ? Math.max(pile.y - y, 0) : Math.abs(pile.y - y);
      const area = Math.max(cardWidth - Math.abs(pile.x - x), 0) * Math.max(cardHeight - apart, 0);
      if (area > best.area) best = { move, area };
    }
  }
  return best.move;
}

/** @param {Hand} hand */
export function listenToPointer(hand) {
  const { table, game } = hand;
  /** @type {{ card: string, pointerId: number, x: number, y: number } | null} */
  let press = null;
  let dragging = false;
  let clickEndsDrag = false;

  /** @param {PointerEvent} event */
  const aim = (event) =>
    press && aimedMove(hand, press.card, event.clientX - press.x, event.clientY - press.y);

  /** @param {string | null} move */
  function endPress(move) {
    const dropped = dragging;
    press = null;
    dragging = false;
    if (!dropped) return;
    if (move) return game.play(move);
    hand.hold(null);
    table.show(game.session.board);
  }

  table.root.addEventListener("pointerdown", (event) => {
    if (!event.isPrimary || event.button !== 0) return;
    clickEndsDrag = false;
    endPress(null);
    const { card } = table.hit(event);
    if (card) press = { card, pointerId: event.pointerId, x: event.clientX, y: event.clientY };
  });

  addEventListener("pointermove", (event) => {
    if (event.pointerId !== press?.pointerId) return;
    const [dx, dy] = [event.clientX - press.x, event.clientY - press.y];
    if (!dragging) {
      if (Math.hypot(dx, dy) < DRAG_AFTER_PIXELS) return;
      dragging = true;
      game.pause();
      hand.hold(press.card);
    }
    table.drag(press.card, dx, dy);
    table.markAim(aim(event));
  });

  // Left alone, a quick drag starts an unseen fling in Chromium, and the next tap only stops that.
  table.root.addEventListener("touchmove", (event) => dragging && event.preventDefault(), {
    passive: false,
  });

  addEventListener("pointerup", (event) => {
    if (event.pointerId !== press?.pointerId) return;
    clickEndsDrag = dragging;
    setTimeout(() => (clickEndsDrag = false));
    endPress(aim(event));
  });

  addEventListener("pointercancel", () => endPress(null));
  addEventListener("blur", () => endPress(null));
  game.addEventListener("release", () => endPress(null));

  table.root.addEventListener("click", (event) => {
    if (clickEndsDrag || !table.layout.piles.length) return;
    const spot = table.hit(event);
    // The felt below a column is a large, easy target for the card in hand.
    const { left, top } = table.root.getBoundingClientRect();
    const [x, y] = [event.clientX - left, event.clientY - top];
    const column = table.layout.piles.find(
      (pile) =>
        isColumn(pile.id) && y > pile.y && x >= pile.x && x < pile.x + table.layout.cardWidth,
    );
    if (!spot.pile && column && hand.tryMove(hand.card, column.id)) return;
    hand.activate(spot);
  });
}
