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

/** @type {Map<string, Pool>} */
const pools = new Map();

/** @param {string} game */
export async function poolOf(game) {
  const pool = pools.get(game) ?? (await Pool.open(`pools/${game}`));
  pools.set(game, pool);
  return pool;
}

/**
 * A random deal of the tier, or of the whole pool if it has no such tier. It is none of the
 * saved deals, unless the pool is too small for that: then it is the one played longest ago.
 * @param {string} game
 * @param {string} tier
 */
export async function pickDeal(game, tier) {
  const pool = await poolOf(game);
  const kind = pool.count(tier) ? tier : undefined;
  const count = pool.count(kind);
  const start = Math.floor(Math.random() * count);
  const saved = loadGames().filter((session) => session.game === game);
  /** @param {{ code: string }} found */
  const age = (found) => saved.findIndex(({ code }) => code === found.code);
  let best = await pool.at(start, kind);
  for (let step = 1; step < count && age(best) >= 0; step++) {
    const next = await pool.at((start + step) % count, kind);
    if (age(next) < 0 || age(next) > age(best)) best = next;
  }
  return best;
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
