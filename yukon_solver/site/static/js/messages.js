/** The line under the table, and its twin that only screen readers get. */

import { byId } from "./dom.js";

/** Shows a sentence until the next one, or the next move. @param {string} text */
export function say(text) {
  byId("message").textContent = text;
}

/** Tells a screen reader what everybody else can see on the table. @param {string} text */
export function announce(text) {
  byId("announcement").textContent = text;
}
