/** Decides which deal is on the table, and keeps the address in step with it. */

import { addressFault, addressOf, readAddress } from "./address.js";
import { NO_CONNECTION } from "./connection.js";
import { fromPool, offerOf, pickDeal, poolFault, winnableShuffle } from "./deals.js";
import { byId, dialogById, onClick } from "./dom.js";
import { say, waitSaying } from "./messages.js";
import { OFFERED } from "./offered.js";
import { Session } from "./session.js";
import { shuffledCode } from "./solitaire.js";
import { Latest, solverFault } from "./solver.js";
import { loadGames, loadSettings } from "./storage.js";

/**
 * @import { Game, Opening } from "./game.js"
 *
 * @typedef {Opening & { code: string }} Choice
 */

const SHOWN_ADDRESS_LENGTH = 120;
const POOL_FAULT = "The pool could not be loaded";

/** In place of a tier: fresh shuffles that the engine has won. */
export const WINNABLE_ONLY = "winnable";

/** The game that was played last, or one of its deals. @param {string} [name] */
function latestSession(name) {
  for (const saved of loadGames()) {
    const session = (!name || saved.game === name) && Session.restore(saved);
    if (session) return session;
  }
  return null;
}

export class Dealer {
  /** A slow answer must not replace a later choice. */
  #request = new Latest();
  #addressIsBroken = false;
  /** The game on the table, or the one whose first deal is on its way. */
  name = OFFERED[0].game;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    addEventListener("hashchange", () => this.followAddress());
    onClick("broken-new", () => this.newDeal(latestSession()?.game ?? this.name, true));
    dialogById("broken").addEventListener("close", () => {
      // It also closes when the address changes, and then the new address decides.
      if (this.#addressIsBroken && !dialogById("broken").open) this.#resume(undefined);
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
    this.#request.cancel();
    this.#addressIsBroken = true;
    const cut = location.hash.length > SHOWN_ADDRESS_LENGTH ? "…" : "";
    byId("broken-address").textContent = location.hash.slice(0, SHOWN_ADDRESS_LENGTH) + cut;
    byId("broken-fault").textContent = fault;
    dialogById("broken").showModal();
  }

  /** The latest deal if it is unfinished, or else a new one. @param {string | undefined} name */
  #resume(name) {
    const latest = latestSession(name);
    if (latest && !latest.isWon) return this.open(latest.game, latest.code, { replace: true });
    this.newDeal(name ?? latest?.game ?? OFFERED[0].game, true);
  }

  /**
   * @param {string} game
   * @param {string} code
   * @param {Opening & { replace?: boolean }} [options]
   */
  open(game, code, options = {}) {
    this.#request.cancel();
    this.#addressIsBroken = false;
    this.name = game;
    const address = addressOf({ game, code });
    if (options.replace || address === location.href) history.replaceState(null, "", address);
    else history.pushState(null, "", address);
    this.game.open(game, code, options);
  }

  /**
   * Opens the deal that `choose` finds, or says its excuse and offers to try again.
   * @param {string} game
   * @param {(signal: AbortSignal) => Promise<Choice | string>} choose
   * @param {boolean} replace Whether the address names no deal, so that one must be opened.
   */
  #openChoice(game, choose, replace) {
    this.#addressIsBroken = false;
    if (!this.game.isOpen) this.name = game;
    this.#request.start(async (signal) => {
      /** @type {Record<string, () => void>} */
      const waiting = replace ? {} : { Cancel: () => this.#request.cancel() };
      const choice = await waitSaying(choose(signal), signal, "Finding a deal…", waiting);
      if (typeof choice !== "string") return this.open(game, choice.code, { ...choice, replace });
      const offers = { "Try again": () => this.#openChoice(game, choose, false) };
      if (!replace && this.game.isOpen) return say(choice, offers);
      const note = `${choice} This is a random shuffle instead.`;
      this.open(game, shuffledCode(Math.random, game), { replace: true, note, offers });
    });
  }

  /** A deal of the kind that the player last picked. @param {string} game */
  newDeal(game, replace = false) {
    const { tier } = loadSettings();
    /** @param {AbortSignal} signal */
    const shuffle = (signal) => winnableShuffle(game, signal).catch(solverFault);

    /** @type {(signal: AbortSignal) => Promise<Choice | string>} */
    const pick = async (signal) => {
      const found = await fromPool(game, (pool) => pickDeal(pool, tier)).catch((error) =>
        poolFault(POOL_FAULT, error),
      );
      if (typeof found === "string") {
        // A copy of the site has the engine, but not the whole of a large pool.
        const own = found.includes(NO_CONNECTION) ? await shuffle(signal) : "";
        return typeof own === "string" ? found : { ...own, note: `${found} This deal is fresh.` };
      }
      const fresh = found.isRepeat ? await shuffle(signal) : "";
      if (typeof fresh === "string") return { code: found.picked.code, picked: found.picked };
      return { ...fresh, note: "You have had all such deals of the pool, so this one is fresh." };
    };
    this.#openChoice(game, offerOf(game).pool && tier !== WINNABLE_ONLY ? pick : shuffle, replace);
  }

  /** @param {string} game */
  dealOfTheDay(game) {
    const today = new Date();
    const note = `Deal of the day for ${today.toLocaleDateString("en", { dateStyle: "long" })}.`;
    const choose = () =>
      fromPool(game, (pool) => pool.ofTheDay(today)).then(
        (picked) => ({ code: picked.code, picked, note }),
        (error) => poolFault(POOL_FAULT, error),
      );
    this.#openChoice(game, choose, false);
  }
}
