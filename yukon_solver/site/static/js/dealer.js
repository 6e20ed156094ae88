/** Decides which deal is on the table, and keeps the address in step with it. */

import { addressFault, addressOf, readAddress } from "./address.js";
import { pickDeal, poolOf } from "./deals.js";
import { byId, dialogById } from "./dom.js";
import { say } from "./messages.js";
import { Session } from "./session.js";
import { GAMES, shuffledCode } from "./solitaire.js";
import { loadGames, loadSettings } from "./storage.js";

/**
 * @import { Game } from "./game.js"
 * @import { PoolDeal } from "./pool.js"
 */

const SHOWN_ADDRESS_LENGTH = 120;

export class Dealer {
  /** Counts the requests for a deal, so that a slow answer cannot replace a later choice. */
  #requests = 0;
  #brokenRequest = -1;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    addEventListener("hashchange", () => this.followAddress());
    dialogById("broken").addEventListener("close", () => {
      // It also closes when the address changes, and then the new address decides.
      const dismissed = this.#brokenRequest === this.#requests && !dialogById("broken").open;
      if (dismissed) this.#resume(undefined);
    });
  }

  followAddress() {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    let wanted;
    try {
      wanted = readAddress();
    } catch (error) {
      return this.#reportBroken(addressFault(error));
    }
    if (wanted.game && wanted.code) this.open(wanted.game, wanted.code, { replace: true });
    else this.#resume(wanted.game);
  }

  /** @param {string} fault */
  #reportBroken(fault) {
    this.#brokenRequest = ++this.#requests;
    const cut = location.hash.length > SHOWN_ADDRESS_LENGTH ? "…" : "";
    byId("broken-address").textContent = location.hash.slice(0, SHOWN_ADDRESS_LENGTH) + cut;
    byId("broken-fault").textContent = fault;
    dialogById("broken").showModal();
  }

  /** The latest deal if it is unfinished, or else a new one. @param {string | undefined} name */
  #resume(name) {
    const sessions = loadGames().filter((saved) => !name || saved.game === name);
    const latest = sessions.map(Session.restore).find(Boolean);
    if (latest && !latest.isWon) return this.open(latest.game, latest.code, { replace: true });
    this.newDeal(name ?? latest?.game ?? Object.keys(GAMES)[0], true);
  }

  /**
   * @param {string} game
   * @param {string} code
   * @param {{ replace?: boolean, picked?: PoolDeal, note?: string }} [options]
   */
  open(game, code, options = {}) {
    this.#requests++;
    const address = addressOf({ game, code });
    if (options.replace || address === location.href) history.replaceState(null, "", address);
    else history.pushState(null, "", address);
    this.game.open(game, code, options);
  }

  /**
   * @param {string} game
   * @param {Promise<PoolDeal>} pick
   * @param {{ replace?: boolean, note?: string }} options
   */
  async #openFromPool(game, pick, options) {
    const request = ++this.#requests;
    const picked = await pick.catch(() => null);
    if (request !== this.#requests) return;
    if (picked) return this.open(game, picked.code, { ...options, picked });
    if (!options.replace) return say("The pool could not be loaded. A random shuffle still works.");
    const note = "The pool could not be loaded, so this is a random shuffle: not checked.";
    this.open(game, shuffledCode(), { replace: true, note });
  }

  /** A deal of the difficulty that the player last picked. @param {string} game */
  newDeal(game, replace = false) {
    this.#openFromPool(game, pickDeal(game, loadSettings().tier), { replace });
  }

  /** @param {string} game */
  dealOfTheDay(game) {
    const today = new Date();
    const note = `Deal of the day for ${today.toLocaleDateString("en", { dateStyle: "long" })}.`;
    const pick = poolOf(game).then((pool) => pool.ofTheDay(today));
    this.#openFromPool(game, pick, { note });
  }
}
