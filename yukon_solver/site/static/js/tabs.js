/** The choice of game: tabs in the header, and a dialog for those that do not fit there. */

import { byId, dialogById, html } from "./dom.js";
import { OFFERED } from "./offered.js";
import { gameSummary } from "./rule-words.js";
import { gameTitle } from "./words.js";

/** How many tabs even a phone has room for. */
const FIRST_TABS = 2;

/** @type {string | null} */
let shown = null;

/** The offered games, and the one on the table if an address has brought another. */
export const gamesWith = (/** @type {string} */ current) => [
  ...new Set([...OFFERED.map(({ game }) => game), current]),
];

/** @type {(game: string, ...children: (Node | string)[]) => HTMLElement} */
function gameLink(game, ...children) {
  const link = html("a", { href: `#${game}`, "data-game": game }, ...children);
  link.addEventListener("click", (event) => {
    dialogById("games").close();
    // Following it would add a step to the history that leads nowhere.
    if (game === shown && !event.ctrlKey && !event.metaKey) event.preventDefault();
  });
  return link;
}

/** Marks the game on the table, or with `isOpen` false only lists the games. */
export function showTabs(/** @type {string} */ current, isOpen = true) {
  if (current === shown) return;
  shown = isOpen ? current : null;
  const games = gamesWith(current);
  const tabs = byId("tabs");
  for (const tab of tabs.querySelectorAll("a")) {
    if (!games.includes(String(tab.dataset.game))) tab.remove();
  }
  games.forEach((game, at) => {
    const tab = tabs.children[at] ?? tabs.appendChild(gameLink(game, gameTitle(game)));
    tab.classList.toggle("extra", at >= FIRST_TABS);
    tab.setAttribute("aria-current", String(game === shown));
  });
  tabs.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "nearest" });
  byId("more-games").hidden = games.length <= FIRST_TABS;
  byId("game-list").replaceChildren(
    ...games.map((game) =>
      gameLink(game, gameTitle(game), html("span", { class: "quiet" }, gameSummary(game))),
    ),
  );
}
