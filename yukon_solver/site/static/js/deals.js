/** The site's pools: picking a deal from one, and finding out whether a deal is in it. */

import { Solution } from "./hints.js";
import { Pool } from "./pool.js";
import { deal } from "./solitaire.js";
import { loadGames } from "./storage.js";

/**
 * @typedef {object} Check
 * @property {"checking" | "checked" | "not checked"} label
 * @property {string | null} tier
 * @property {Solution | null} solution
 * @property {string} why What the label means for this deal.
 */

/** @type {(label: Check["label"], why: string) => Check} */
const withoutLine = (label, why) => ({ label, why, tier: null, solution: null });

export const CHECKING = withoutLine("checking", "Looking this deal up in the pool.");

const PICKS = 4;

/** @type {Map<string, Pool>} */
const pools = new Map();

/** @param {string} game */
export async function poolOf(game) {
  const pool = pools.get(game) ?? (await Pool.open(`pools/${game}`));
  pools.set(game, pool);
  return pool;
}

/**
 * A random deal of the tier, or of the whole pool if it has no such tier.
 * @param {string} game
 * @param {string} tier
 */
export async function pickDeal(game, tier) {
  const pool = await poolOf(game);
  const recent = new Set(loadGames().map(({ code }) => code));
  for (let pick = 1; ; pick++) {
    const found = await pool.random(pool.count(tier) ? tier : undefined);
    if (!recent.has(found.code) || pick === PICKS) return found;
  }
}

/**
 * A deal is checked only if the pool has it and its line wins when replayed here.
 * @param {string} game
 * @param {string} code
 * @param {import("./pool.js").PoolDeal} [picked] Its record, if it has just come from the pool.
 * @returns {Promise<Check>}
 */
export async function checkDeal(game, code, picked) {
  try {
    const found = picked ?? (await (await poolOf(game)).find(code));
    if (!found?.line) {
      return withoutLine("not checked", "This deal is not checked: it may have no win.");
    }
    const solution = new Solution(deal(game, code), found.line);
    const why = "This deal is checked: the solver, which sees every card, has won it.";
    return { label: "checked", tier: found.tier, solution, why };
  } catch {
    pools.delete(game);
    return withoutLine("not checked", "This deal is not checked: the pool could not be read.");
  }
}
