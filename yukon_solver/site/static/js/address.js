/**
 * A deal's address ends in "#yukon/<deal code>". It spells out the rules and the cards and names
 * no pool or seed, so it stays good however the site is built. "#yukon" names only a game.
 */

import { deal, GAMES, RulesError, rulesOf } from "./solitaire.js";

/** @param {{ game: string, code: string }} session */
export function addressOf({ game, code }) {
  const url = new URL(location.href);
  url.search = "";
  url.hash = `${game}/${code}`;
  return url.href;
}

/** @param {string} game */
export const rulesAddress = (game) =>
  Object.hasOwn(GAMES, game) ? `rules-${game}.html` : `rules.html?game=${game}`;

/** A link in a sentence often takes the next mark or bracket with it. @param {string} text */
export const withoutPunctuation = (text) => text.replace(/(?<=[a-z\d])[\p{P}\s>]+$/iu, "");

/**
 * What the page's address asks for. A broken one throws a RulesError that says what is wrong.
 * @returns {{ game?: string, code?: string }}
 */
export function readAddress() {
  // Mail and chat programs escape punctuation.
  const text = withoutPunctuation(
    location.hash
      .slice(1)
      .replace(
        /(?:%[0-9A-F]{2})+/gi,
        (escaped) => new URLSearchParams(`text=${escaped}`).get("text") ?? "",
      ),
  );
  if (!text) return {};
  const [name, ...rest] = text.split("/");
  const game = rulesOf(name).name;
  if (!rest.length) return { game };
  const code = rest.join("/");
  deal(game, code);
  return { game, code };
}

/** The sentence for an error from `readAddress`. @param {unknown} error */
export function addressFault(error) {
  if (!(error instanceof RulesError)) throw error;
  return `${error.message} It may have been cut short or changed when it was copied.`;
}
