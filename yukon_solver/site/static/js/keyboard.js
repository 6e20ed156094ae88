/** Play by keyboard. The table is one Tab stop, and the arrow keys move about within it. */

import { announce } from "./messages.js";
import { loadSettings } from "./storage.js";
import { isColumn } from "./table.js";

/** @import { Hand } from "./hand.js" */

/**
 * Left and right go from pile to pile; up and down go along a column.
 * @param {Hand} hand
 * @param {KeyboardEvent} event
 */
function moveFocus({ table }, event) {
  const { pile, card } = table.hit(event);
  const { piles } = table.layout;
  const at = piles.findIndex(({ id }) => id === pile);
  if (at < 0) return table.topNode("1").focus();
  const step = event.key === "ArrowLeft" || event.key === "ArrowUp" ? -1 : 1;
  const sideways = event.key === "ArrowLeft" || event.key === "ArrowRight";
  if (sideways || !isColumn(piles[at].id)) {
    return table.topNode(piles[(at + step + piles.length) % piles.length].id).focus();
  }
  const { places } = piles[at];
  const next = places[places.findIndex((place) => place.card === card) + step];
  if (next?.reachable) table.cardNode(next.card).focus();
}

/**
 * What a key does just now, if anything.
 * @param {Hand} hand
 * @param {KeyboardEvent} event
 * @param {() => void} chooseDeal
 * @returns {(() => unknown) | undefined}
 */
function actionFor(hand, event, chooseDeal) {
  const { game, table } = hand;
  const key = event.key.toLowerCase();
  const spot = table.hit(event);
  const [undo, redo] = [() => game.undo(), () => game.redo()];
  if (event.altKey) return undefined;
  if (event.ctrlKey || event.metaKey) return { z: event.shiftKey ? redo : undo, y: redo }[key];
  if (key.startsWith("arrow")) return () => moveFocus(hand, event);
  if (key === "enter" || key === " ") return spot.pile ? () => hand.activate(spot) : undefined;
  if (key === "escape") {
    return () => {
      if (hand.card) announce("Card put back.");
      game.release();
    };
  }
  if (!loadSettings().shortcuts) return undefined;

  /** @type {(card: string | null, pile: string) => void} */
  const send = (card, pile) => {
    if (card && !hand.tryMove(card, pile)) hand.refuse(card, "cannot go there");
  };
  if (/^[1-7]$/.test(key)) {
    return () => (hand.card ? send(hand.card, key) : table.topNode(key).focus());
  }
  return {
    f: () => send(hand.card ?? spot.card, "F"),
    d: () => hand.draw(),
    w: () => table.pile("waste") && table.topNode("waste").focus(),
    u: undo,
    r: redo,
    h: () => event.repeat || game.hint(),
    n: chooseDeal,
  }[key];
}

/**
 * @param {Hand} hand
 * @param {() => void} chooseDeal
 */
export function listenToKeyboard(hand, chooseDeal) {
  addEventListener("keydown", (event) => {
    if (!event.key || !hand.table.layout.piles.length) return;
    const action = !document.querySelector("dialog[open]") && actionFor(hand, event, chooseDeal);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
