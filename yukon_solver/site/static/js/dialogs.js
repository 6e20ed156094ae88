/** The dialogs: new deal, settings, statistics, the win, and copying text. */

import { applyAppearance } from "./appearance.js";
import { poolOf } from "./deals.js";
import { button, byId, dialogById, html } from "./dom.js";
import { say } from "./messages.js";
import { Session } from "./session.js";
import { GAMES } from "./solitaire.js";
import { loadGames, loadSettings, loadStatistics, saveSettings } from "./storage.js";
import { capitalise, clockText, plural } from "./words.js";

/**
 * @import { Dealer } from "./dealer.js"
 * @import { Statistics } from "./storage.js"
 */

const TIERS = ["easy", "medium", "hard"];

/** @type {Record<string, (statistics: Statistics) => string | number>} */
const STATISTICS_ROWS = {
  Played: ({ played }) => played,
  "Won without help": ({ wonAlone }) => wonAlone,
  "Won with help": ({ wonWithHelp }) => wonWithHelp,
  "Played with help": ({ playedWithHelp }) => playedWithHelp,
  Hints: ({ hints }) => hints,
  "Best time": ({ wonAlone, bestSeconds }) => (wonAlone ? clockText(bestSeconds) : "–"),
  "Fewest moves": ({ wonAlone, fewestMoves }) => (wonAlone ? fewestMoves : "–"),
};

/** Every button in a dialog closes it before it acts, and so does a click outside it. */
export function listenToDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    /** @param {Event} event */
    const close = ({ target }) => {
      if (target === dialog || (target instanceof Element && target.closest("button"))) {
        dialog.close();
      }
    };
    dialog.addEventListener("click", close, { capture: true });
  }
  byId("settings").addEventListener("change", ({ target }) => {
    const { name, type, checked, value } = /** @type {HTMLInputElement} */ (target);
    saveSettings({ [name]: type === "checkbox" ? checked : value });
    applyAppearance();
  });
}

/** @param {Dealer} dealer */
function unfinishedButtons(dealer) {
  const { game, code } = dealer.game.session;
  return loadGames()
    .filter((saved) => saved.game === game && saved.code !== code)
    .flatMap((saved) => Session.restore(saved) ?? [])
    .filter((session) => session.started && !session.won)
    .map((session) => {
      const label = `${plural(session.moveCount, "move")}, ${clockText(session.seconds)}`;
      return button(label, () => dealer.open(game, session.code));
    });
}

/** @param {Dealer} dealer */
export async function showNewDeal(dealer) {
  const { game } = dealer.game.session;
  const pool = await poolOf(game).catch(() => null);
  // An ungraded pool has no tiers, and then "any" is the only choice.
  const tiers = TIERS.filter((tier) => pool?.count(tier));
  const lastTier = tiers.find((tier) => tier === loadSettings().tier) ?? "any";
  const choices = [...tiers, "any"].map((tier) => {
    const pick = () => {
      saveSettings({ tier });
      dealer.newDeal(game);
    };
    const label = tiers.length ? capitalise(tier) : "Any deal from the pool";
    return button(label, pick, tier === lastTier ? { class: "primary", autofocus: "" } : {});
  });
  const unfinished = unfinishedButtons(dealer);
  byId("new-title").textContent = `New ${GAMES[game].title} deal`;
  byId("tiers").replaceChildren(...choices);
  byId("unfinished").replaceChildren(...unfinished);
  byId("unfinished-section").hidden = !unfinished.length;
  dialogById("new-deal").showModal();
}

export function showSettings() {
  const form = /** @type {HTMLFormElement} */ (byId("settings-form"));
  for (const [name, value] of Object.entries(loadSettings())) {
    const field = form.elements.namedItem(name);
    if (field instanceof HTMLInputElement) field.checked = value === true;
    else if (field instanceof HTMLSelectElement) field.value = String(value);
  }
  dialogById("settings").showModal();
}

export function showStatistics() {
  const titles = Object.values(GAMES).map(({ title }) => html("th", { scope: "col" }, title));
  const statistics = Object.keys(GAMES).map(loadStatistics);
  const rows = Object.entries(STATISTICS_ROWS).map(([label, value]) => {
    const cells = statistics.map((ofGame) => html("td", {}, String(value(ofGame))));
    return html("tr", {}, html("th", { scope: "row" }, label), ...cells);
  });
  byId("statistics-table").replaceChildren(
    html("thead", {}, html("tr", {}, html("td"), ...titles)),
    html("tbody", {}, ...rows),
  );
  dialogById("statistics").showModal();
}

/** @param {Session} session */
export function showWin({ moveCount, seconds, helped }) {
  const how = helped ? "with help" : "without help";
  byId("win-summary").textContent =
    `${plural(moveCount, "move")} in ${clockText(seconds)}, ${how}.`;
  dialogById("win").showModal();
}

/**
 * Copies text, or offers it for copying by hand where the browser refuses, as it does over HTTP.
 * @param {string} text
 * @param {string} confirmation
 */
export async function copy(text, confirmation) {
  try {
    await navigator.clipboard.writeText(text);
    say(confirmation);
  } catch {
    const field = /** @type {HTMLTextAreaElement} */ (byId("copy-text"));
    field.value = text;
    dialogById("copy-by-hand").showModal();
    field.select();
  }
}
