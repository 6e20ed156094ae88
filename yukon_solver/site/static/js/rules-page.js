/** The rules page, at "rules-yukon.html" or "rules.html?game=klondike:draw=1". */

import { withoutPunctuation } from "./address.js";
import "./appearance.js";
import { byId, html } from "./dom.js";
import { OFFERED } from "./offered.js";
import { keepOffline } from "./offline.js";
import { showPageLinks } from "./page-links.js";
import { dealSentences, goalSentence, moveSentences, tipSentences } from "./rule-words.js";
import { RulesError, rulesOf } from "./solitaire.js";
import { gameTitle } from "./words.js";

/** @param {string} game */
function showRules(game) {
  const rules = rulesOf(game);
  const title = gameTitle(rules.name);
  /** @type {(id: string, sentences: string[]) => void} */
  const list = (id, sentences) =>
    byId(id).replaceChildren(...sentences.map((sentence) => html("li", {}, sentence)));
  document.title = byId("title").textContent = `How to play ${title}`;
  byId("goal").textContent = goalSentence(rules);
  byId("deal").textContent = dealSentences(rules).join(" ");
  list("moves", moveSentences(rules));
  list("tips", tipSentences(rules));
  byId("play").textContent = `Play ${title}`;
  byId("play").setAttribute("href", `./#${rules.name}`);
  showPageLinks(rules.name);
}

keepOffline(false);
try {
  // Some hosts drop the ".html".
  const inFileName = /rules-([\w-]+)(\.html)?$/.exec(location.pathname)?.[1];
  const inQuery = new URLSearchParams(location.search).get("game");
  showRules(withoutPunctuation(inQuery ?? inFileName ?? OFFERED[0].game));
} catch (error) {
  if (!(error instanceof RulesError)) throw error;
  byId("title").textContent = "This address is not a game";
  byId("rules").replaceChildren(html("p", {}, error.message));
  showPageLinks();
}
