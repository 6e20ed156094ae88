/**
 * A deal's address ends in "#yukon/<deal code>". It spells out the cards and names no pool or
 * seed, so it stays good whichever pool the site is built from. "#yukon" names only a game.
 */

import { deal, GAMES, RulesError } from "./solitaire.js";

/** @param {{ game: string, code: string }} session */
export function addressOf({ game, code }) {
  const url = new URL(location.href);
  url.search = "";
  url.hash = `${game}/${code}`;
  return url.href;
}

/**
 * What the page's address asks for. A broken one throws a RulesError that says what is wrong.
 * @returns {{ game?: string, code?: string }}
 */
export function readAddress() {
  const text = location.hash.slice(1).replace(/%2F/i, "/").replace(/\/$/, "");
  if (!text) return {};
  if (Object.hasOwn(GAMES, text)) return { game: text };
  const [game, ...rest] = text.split("/");
  const code = rest.join("/");
  deal(game, code);
  return { game, code };
}

/** The sentence for an error from `readAddress`. @param {unknown} error */
export function addressFault(error) {
  if (!(error instanceof RulesError)) throw error;
  return `${error.message} It may have been cut short or changed when it was copied.`;
}
