/** Play by keyboard. The table is one Tab stop, and the arrow keys move about within it. */

import { announce } from "./messages.js";
import { isColumn } from "./piles.js";
import { loadSettings } from "./storage.js";

/**
 * @import { Coach } from "./coach.js"
 * @import { Hand } from "./hand.js"
 * @import { Place } from "./layout.js"
 */

/**
 * The key's name in lower case. On a layout without Latin letters, or without digits on its top
 * row, a key stands for what is in its place on a US keyboard.
 * @param {KeyboardEvent} event
 */
function keyName({ key, code }) {
  const isForeign = /^\P{ASCII}+$/u.test(key) || code.startsWith("Digit");
  return ((isForeign && /^(?:Key|Digit)(.)$/.exec(code)?.[1]) || key).toLowerCase();
}

/**
 * Left and right go from pile to pile; up and down go along a column.
 * @param {Hand} hand
 * @param {KeyboardEvent} event
 */
function moveFocus({ table }, event) {
  const { pile, place } = table.hit(event);
  const { piles } = table.layout;
  const at = piles.findIndex(({ id }) => id === pile);
  if (at < 0) return table.topNode("1").focus();
  const step = event.key === "ArrowLeft" || event.key === "ArrowUp" ? -1 : 1;
  const sideways = event.key === "ArrowLeft" || event.key === "ArrowRight";
  if (sideways || !isColumn(piles[at].id)) {
    return table.topNode(piles[(at + step + piles.length) % piles.length].id).focus();
  }
  const next = place && piles[at].places[place.depth + step];
  if (next?.reachable) table.cardNode(next).focus();
}

/**
 * What a key does just now, if anything.
 * @param {Hand} hand
 * @param {Coach} coach
 * @param {KeyboardEvent} event
 * @param {() => void} chooseDeal
 * @returns {(() => unknown) | undefined}
 */
function actionFor(hand, coach, event, chooseDeal) {
  const { game, table } = hand;
  const key = keyName(event);
  const spot = table.hit(event);
  const [undo, redo] = [() => game.undo(), () => game.redo()];
  if (event.altKey) return undefined;
  if (event.ctrlKey || event.metaKey) return { z: event.shiftKey ? redo : undo, y: redo }[key];
  if (key.startsWith("arrow")) return () => moveFocus(hand, event);
  /** For what must not happen again and again while a key is held. @param {() => unknown} act */
  const once = (act) => () => event.repeat || act();
  if (key === "enter" || key === " ")
    return spot.pile ? once(() => hand.activate(spot)) : undefined;
  if (key === "escape") {
    return () => {
      if (hand.held) announce("Card put back.");
      game.release();
      coach.cancel();
    };
  }
  if (!loadSettings().shortcuts) return undefined;

  /** @type {(place: Place | null, pile: string) => void} */
  const send = (place, pile) => void (place?.reachable && hand.send(place, pile));
  const column = key === "0" ? "10" : key;
  if (isColumn(column) && table.pile(column)) {
    return () => (hand.held ? send(hand.held, column) : table.topNode(column).focus());
  }
  return {
    f: once(() => send(hand.held ?? spot.place, "F")),
    c: once(() => table.pile("C0") && send(hand.held ?? spot.place, "C")),
    d: () => hand.draw(),
    w: () => table.pile("waste") && table.topNode("waste").focus(),
    u: undo,
    r: redo,
    h: once(() => coach.hint()),
    n: chooseDeal,
  }[key];
}

/**
 * @param {Hand} hand
 * @param {Coach} coach
 * @param {() => void} chooseDeal
 */
export function listenToKeyboard(hand, coach, chooseDeal) {
  addEventListener("keydown", (event) => {
    if (!event.key || !hand.table.layout.piles.length) return;
    const action =
      !document.querySelector("dialog[open]") && actionFor(hand, coach, event, chooseDeal);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
