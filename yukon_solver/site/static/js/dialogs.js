/** The dialogs: new deal, settings, statistics, taking over, and copying text. */

import { applyAppearance } from "./appearance.js";
import { WINNABLE_ONLY } from "./dealer.js";
import { offerOf } from "./deals.js";
import { button, byId, dialogById, html, svg } from "./dom.js";
import { say } from "./messages.js";
import { Session } from "./session.js";
import { rulesOf } from "./solitaire.js";
import {
  gamesWithStatistics,
  loadGames,
  loadSettings,
  loadStatistics,
  removeGame,
  saveSettings,
} from "./storage.js";
import { gamesWith } from "./tabs.js";
import { capitalise, clockText, gameTitle, plural } from "./words.js";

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

/** A button in a dialog closes it before it acts, unless it `stays`. So does a click outside it. */
export function listenToDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    const cross = svg(
      "svg",
      { class: "icon", "aria-hidden": "true" },
      svg("use", { href: "#icon-close" }),
    );
    dialog.firstElementChild?.append(
      html("button", { class: "close", "aria-label": "Close" }, cross),
    );
    /** @param {Event} event */
    const close = ({ target }) => {
      if (
        target === dialog ||
        (target instanceof Element && target.closest("button:not(.stays)"))
      ) {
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
  byId("statistics-game").addEventListener("change", ({ target }) =>
    showStatisticsOf(/** @type {HTMLSelectElement} */ (target).value),
  );
}

/** @type {(dealer: Dealer, session: Session, date: unknown) => HTMLElement} */
function unfinishedRow(dealer, session, date) {
  const moves = plural((session.ownPath ?? session.path).cursor, "move");
  const day =
    typeof date === "number" && new Date(date).toLocaleDateString("en", { dateStyle: "medium" });
  const label = [moves, clockText(session.seconds), day].filter(Boolean).join(", ");
  const remove = () => {
    removeGame(session);
    showUnfinished(dealer);
    (byId("unfinished").querySelector("button") ?? byId("shuffle")).focus();
  };
  return html(
    "div",
    { class: "row" },
    button(label, () => dealer.open(session.game, session.code)),
    button("Remove", remove, { class: "stays", "aria-label": `Remove the game of ${label}` }),
  );
}

/** @param {Dealer} dealer */
function showUnfinished(dealer) {
  const rows = loadGames()
    .filter(({ game, code }) => game === dealer.name && code !== dealer.game.session.code)
    .flatMap((saved) => {
      const session = Session.restore(saved);
      return session?.started && !session.isFinished
        ? [unfinishedRow(dealer, session, saved.date)]
        : [];
    });
  byId("unfinished").replaceChildren(...rows);
  byId("unfinished-section").hidden = !rows.length;
}

/** @param {Dealer} dealer */
export function showNewDeal(dealer) {
  const { game, pool, tiers: offeredTiers } = offerOf(dealer.name);
  // An ungraded pool has no tiers, and then "any" is its only choice.
  const tiers = TIERS.filter((tier) => offeredTiers.includes(tier));
  const kinds = pool ? [...tiers, "any"] : [];
  const usual = pool ? "any" : WINNABLE_ONLY;
  const last = [...kinds, WINNABLE_ONLY].find((kind) => kind === loadSettings().tier) ?? usual;
  /** @type {(tier: string, label: string) => HTMLElement} */
  const choice = (tier, label) => {
    const pick = () => {
      saveSettings({ tier });
      dealer.newDeal(game);
    };
    return button(label, pick, tier === last ? { class: "primary", autofocus: "" } : {});
  };
  const choices = kinds.map((kind) =>
    choice(kind, tiers.length ? capitalise(kind) : "Any deal from the pool"),
  );
  byId("new-title").textContent = `New deal of ${gameTitle(game)}`;
  byId("pool-section").hidden = !pool;
  byId("shuffles").replaceChildren(choice(WINNABLE_ONLY, "Winnable only"), byId("shuffle"));
  byId("tiers").replaceChildren(...choices);
  showUnfinished(dealer);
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

/** @param {string} game */
function showStatisticsOf(game) {
  const statistics = loadStatistics(game);
  const rows = Object.entries(STATISTICS_ROWS).map(([label, value]) =>
    html("tr", {}, html("th", { scope: "row" }, label), html("td", {}, String(value(statistics)))),
  );
  byId("statistics-table").replaceChildren(html("tbody", {}, ...rows));
}

/** @param {string} name */
function isGame(name) {
  try {
    return rulesOf(name).name === name;
  } catch {
    return false;
  }
}

/** @param {string} current */
export function showStatistics(current) {
  const games = new Set([...gamesWith(current), ...gamesWithStatistics().filter(isGame)]);
  byId("statistics-game").replaceChildren(
    ...[...games].map((game) => new Option(gameTitle(game), game, false, game === current)),
  );
  showStatisticsOf(current);
  dialogById("statistics").showModal();
}

/**
 * @param {number} count How many of the player's moves it would drop.
 * @param {boolean} isLost
 */
export function askToTakeOver(count, isLost) {
  const lost = "This position is already lost: no line wins from here.";
  const cost = `That drops ${plural(count, "move")} of your own, and undo cannot bring them back.`;
  byId("take-over-cost").textContent = [isLost && lost, count && cost].filter(Boolean).join(" ");
  byId("confirm-take-over").textContent = count ? "Drop my moves" : "Play on anyway";
  dialogById("take-over").showModal();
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
