/** The links at the top of the rules and privacy pages. */

import { rulesAddress } from "./address.js";
import { byId, html } from "./dom.js";
import { OFFERED } from "./offered.js";
import { gameTitle } from "./words.js";

/** @param {string} [current] The game whose rules this page gives. */
export function showPageLinks(current) {
  const links = OFFERED.map(({ game }) => {
    const link = html("a", { href: rulesAddress(game) }, gameTitle(game));
    if (game === current) link.setAttribute("aria-current", "page");
    return link;
  });
  if (current) byId("to-play").setAttribute("href", `./#${current}`);
  byId("to-play").after(...links);
}
