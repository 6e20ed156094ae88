/** Where deals come from, and what is known of one: from the site's pools, or from the engine. */

import { isCutOff, NO_CONNECTION } from "./connection.js";
import { Solution } from "./hints.js";
import { OFFERED } from "./offered.js";
import { Pool } from "./pool.js";
import { deal, shuffledCode } from "./solitaire.js";
import { background, foreground, SolverError, solverFault, USUAL_NODES } from "./solver.js";
import { loadGames, loadPast } from "./storage.js";

/**
 * @import { PoolDeal } from "./pool.js"
 *
 * @typedef {object} Check
 * @property {"checking" | "checked" | "not checked" | "winnable" | "not winnable"} label
 * @property {string} why What the label means for this deal.
 * @property {string | null} [tier]
 * @property {string | null} [id] What the pool's owner calls the deal.
 * @property {Solution} [solution]
 * @property {string} [fault] What failed on the way, if trying again may tell more.
 */

const POOL_TIMEOUT_MS = 8000;
// A hard shuffle is passed over: the next is likely to be quicker.
const SHUFFLE_NODES = 20_000;
const MOST_SHUFFLES = 3000;

/** @type {Check} */
export const CHECKING = { label: "checking", why: "Looking this deal up in the pool." };

/** @type {Map<string, Pool>} */
const pools = new Map();

/** What the site has for a game. An address may name one that it does not offer. */
export const offerOf = (/** @type {string} */ game) =>
  OFFERED.find((offer) => offer.game === game) ?? { game, pool: null, tiers: [] };

/**
 * Reads from a game's pool. After a failure its index is loaded afresh.
 * @template T
 * @param {string} game
 * @param {(pool: Pool) => Promise<T>} read
 */
export async function fromPool(game, read) {
  try {
    const folder = String(offerOf(game).pool);
    const pool = pools.get(game) ?? (await Pool.open(folder, { timeoutMs: POOL_TIMEOUT_MS }));
    pools.set(game, pool);
    return await read(pool);
  } catch (error) {
    pools.delete(game);
    throw error;
  }
}

/** The sentence for an error from `fromPool`. @type {(failure: string, error: unknown) => Promise<string>} */
export async function poolFault(failure, error) {
  // Only a fetch that reached no server throws a TypeError.
  const isLost = error instanceof TypeError && (await isCutOff());
  return isLost ? `${failure}: ${NO_CONNECTION}.` : `${failure}.`;
}

/**
 * A random deal of the tier, or of the whole pool if it has no such tier. It is one that the
 * player has had only if they have had all.
 * @param {Pool} pool
 * @param {string} tier
 */
export async function pickDeal(pool, tier) {
  const kind = pool.count(tier) ? tier : undefined;
  const count = pool.count(kind);
  const start = Math.floor(Math.random() * count);
  const saved = loadGames().filter(({ game }) => game === pool.index.game);
  const past = loadPast(pool.index.game);
  for (let step = 0; step < count; step++) {
    const picked = await pool.at((start + step) % count, kind);
    const isSaved = saved.some(({ code }) => code === picked.code);
    if (!isSaved && past(picked.code) === undefined) return { picked, isRepeat: false };
  }
  return { picked: await pool.at(start, kind), isRepeat: true };
}

/**
 * A fresh shuffle that the engine has won, and its line.
 * @param {string} game
 * @param {AbortSignal} signal
 */
export async function winnableShuffle(game, signal) {
  const options = { maxNodes: SHUFFLE_NODES };
  for (let shuffles = 0; shuffles < MOST_SHUFFLES; shuffles++) {
    const code = shuffledCode(Math.random, game);
    const { verdict, line } = await foreground.ask("solve", deal(game, code), options, signal);
    if (verdict === "winnable") return { code, line };
  }
  throw new SolverError(`The solver won none of ${MOST_SHUFFLES.toLocaleString("en")} shuffles.`);
}

/**
 * A deal is checked only if the pool has it and its line wins when replayed here.
 * @param {string} game
 * @param {string} code
 * @param {PoolDeal} [picked] Its record, if it has just come from the pool.
 * @returns {Promise<Check>}
 */
export async function checkInPool(game, code, picked) {
  /** @type {Check} */
  const unchecked = { label: "not checked", why: "This deal is not checked: it may have no win." };
  if (!offerOf(game).pool) return unchecked;
  try {
    const found = picked ?? (await fromPool(game, (pool) => pool.find(code)));
    if (!found?.line) return unchecked;
    const solution = new Solution(deal(game, code), found.line);
    const why = "This deal is checked: the solver, which sees every card, has won it.";
    return { label: "checked", why, tier: found.tier, id: found.id, solution };
  } catch (error) {
    return { ...unchecked, fault: await poolFault("The pool could not be read", error) };
  }
}

/**
 * The check of a deal that comes with a line, or null unless that wins when replayed here.
 * @type {(game: string, code: string, line: string | null) => Check | null}
 */
export function checkByLine(game, code, line) {
  const why =
    "This deal is winnable: the solver, which sees every card, has won it in your browser.";
  try {
    return line ? { label: "winnable", why, solution: new Solution(deal(game, code), line) } : null;
  } catch {
    return null;
  }
}

/**
 * What the engine adds to the check of a deal that is not in the pool.
 * @param {string} game
 * @param {string} code
 * @param {Check} check
 * @param {AbortSignal} signal
 * @returns {Promise<Check>}
 */
export async function checkByEngine(game, code, check, signal) {
  const board = deal(game, code);
  try {
    const { verdict, line } = await background.ask(
      "solve",
      board,
      { maxNodes: USUAL_NODES },
      signal,
    );
    if (verdict === "winnable") return { ...check, ...checkByLine(game, code, line) };
    if (verdict === "unwinnable") {
      const why = "This deal is not winnable: the solver has proved that no line wins.";
      return { ...check, label: "not winnable", why };
    }
    return { ...check, why: "This deal is not checked: the solver could not decide it." };
  } catch (error) {
    return { ...check, fault: [check.fault, solverFault(error)].filter(Boolean).join(" ") };
  }
}
