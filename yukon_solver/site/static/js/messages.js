/** The line under the table, and its twin that only screen readers get. */

import { button, byId, keepFocus } from "./dom.js";

// Most answers come sooner, and a message for those would only flicker.
const SLOW_MS = 300;

/**
 * Shows a sentence until the next one, or the next move.
 * @param {string} text
 * @param {Record<string, () => void>} offers Buttons to show beside it, by their labels.
 */
export function say(text, offers = {}) {
  const buttons = Object.entries(offers).map(([label, action]) => button(label, action));
  const hadFocus = byId("offers").contains(document.activeElement);
  keepFocus(() => {
    byId("message").textContent = text;
    byId("offers").replaceChildren(...buttons);
    if (hadFocus) buttons[0]?.focus({ preventScroll: true });
  });
}

/**
 * Says a long text a page at a time, so that it does not cover the cards that it is about.
 * @template {{ text: string }} Page
 * @param {Page[]} pages
 * @param {(page: Page) => void} onPage
 * @param {Record<string, () => void>} offers For its last page.
 */
export function sayAtLength(pages, onPage, offers, at = 0) {
  const next = (at + 1) % pages.length;
  const turn = () => sayAtLength(pages, onPage, offers, next);
  onPage(pages[at]);
  if (next) say(pages[at].text, { [`More (${next} of ${pages.length})`]: turn });
  else say(pages[at].text, at ? { Again: turn, ...offers } : offers);
}

/** Takes a sentence down, unless another has replaced it. @param {string} text */
export function unsay(text) {
  if (byId("message").textContent === text) say("");
}

/**
 * Waits for work, and says `text` meanwhile if it is slow.
 * @template T
 * @param {Promise<T>} work
 * @param {AbortSignal} signal Cancels the work.
 * @param {string} text
 * @param {Record<string, () => void>} [offers]
 */
export async function waitSaying(work, signal, text, offers) {
  const timer = setTimeout(() => say(text, offers), SLOW_MS);
  const stop = () => {
    clearTimeout(timer);
    signal.removeEventListener("abort", stop);
    unsay(text);
  };
  signal.addEventListener("abort", stop);
  const result = await work.finally(() => signal.aborted || stop());
  signal.throwIfAborted();
  return result;
}

/** Tells a screen reader what everybody else can see on the table. @param {string} text */
export function announce(text) {
  byId("announcement").textContent = text;
}
