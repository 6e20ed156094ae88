/**
 * All that the site keeps in the browser. Each entry is JSON with a version. When storage is
 * blocked or full, or holds a newer version, the entry lives in memory until the page closes.
 *
 * @import { SavedGame } from "./session.js"
 */

import { crc32 } from "./pool.js";

const VERSION = 1;
const KEPT_DEALS = 24;

export const ENTRIES = {
  settings: {
    key: "yukon-solver.settings",
    holds: "Your choices in Settings, and the kind of deal that you last picked.",
  },
  statistics: {
    key: "yukon-solver.statistics",
    holds: "For each game: deals played and won, hints taken, best time and fewest moves.",
  },
  games: {
    key: "yukon-solver.games",
    holds: `For each game, up to ${KEPT_DEALS} deals with your moves, the time taken and the date.`,
  },
  past: {
    key: "yukon-solver.past",
    holds:
      "A checksum of each earlier deal, so that it is not dealt again, and whether you had help.",
  },
};

const DEFAULT_SETTINGS = {
  theme: "system",
  tier: "easy",
  fourColours: false,
  oneTap: false,
  autoFinish: true,
  animate: true,
  showClock: true,
  shortcuts: true,
  noPeek: false,
  warnOfLoss: false,
};

const NO_STATISTICS = {
  played: 0,
  wonAlone: 0,
  wonWithHelp: 0,
  playedWithHelp: 0,
  hints: 0,
  // These two count wins without help, and mean nothing until there is one.
  bestSeconds: 0,
  fewestMoves: 0,
};

/**
 * @typedef {typeof DEFAULT_SETTINGS} Settings
 * @typedef {typeof NO_STATISTICS} Statistics
 */

/** Entries that could not be written. @type {Map<string, any>} */
const unsaved = new Map();

/** Whether everything written so far will survive a reload. */
export const isSaving = () => unsaved.size === 0;

/** An entry's stored text, or null if it is missing or storage is blocked. @param {string} key */
export function storedText(key) {
  try {
    return localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** @param {string} key */
function storedValue(key) {
  try {
    return JSON.parse(storedText(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {{ key: string }} entry */
function read({ key }) {
  if (unsaved.has(key)) return unsaved.get(key);
  const stored = storedValue(key);
  return stored?.version === VERSION ? stored.data : null;
}

/**
 * @param {{ key: string }} entry
 * @param {unknown} data
 */
function write({ key }, data) {
  unsaved.set(key, data);
  if (storedValue(key)?.version > VERSION) return;
  try {
    localStorage.setItem(key, JSON.stringify({ version: VERSION, data }));
    unsaved.delete(key);
  } catch {
    // Blocked or full: the copy in memory serves until a later write succeeds.
  }
}

/** @param {string} key */
export function clear(key) {
  unsaved.delete(key);
  if (storedText(key) !== null) localStorage.removeItem(key);
}

/**
 * The defaults, overlaid with each stored field that is sound.
 * @template {object} T
 * @param {T} defaults
 * @param {any} stored
 * @returns {T}
 */
function withDefaults(defaults, stored) {
  const fields = Object.entries(defaults).map(([name, fallback]) => {
    const value = stored?.[name];
    const sound = typeof value === "number" ? Number.isFinite(value) && value >= 0 : true;
    return [name, sound && typeof value === typeof fallback ? value : fallback];
  });
  return Object.fromEntries(fields);
}

export const loadSettings = () => withDefaults(DEFAULT_SETTINGS, read(ENTRIES.settings));

/** @param {Partial<Settings>} changes */
export const saveSettings = (changes) => write(ENTRIES.settings, { ...loadSettings(), ...changes });

/** @param {string} game */
export const loadStatistics = (game) =>
  withDefaults(NO_STATISTICS, read(ENTRIES.statistics)?.[game]);

/** The names of the games that have statistics, not yet checked against the rules. */
export const gamesWithStatistics = () => Object.keys(read(ENTRIES.statistics) ?? {});

/**
 * Reads afresh before it writes, so that two tabs both count.
 * @param {string} game
 * @param {(statistics: Statistics) => void} change
 */
export function updateStatistics(game, change) {
  const statistics = loadStatistics(game);
  change(statistics);
  write(ENTRIES.statistics, { ...read(ENTRIES.statistics), [game]: statistics });
}

/** The saved games, latest first, not yet checked against the rules. @returns {any[]} */
export function loadGames() {
  const games = read(ENTRIES.games);
  return Array.isArray(games) ? games.filter((saved) => typeof saved?.code === "string") : [];
}

/** @typedef {{ game: string, code: string }} Deal */

/** @type {(one: Deal, other: Deal) => boolean} */
const isSameDeal = (one, other) => one.game === other.game && one.code === other.code;

/** @param {Deal} deal */
export const savedRecord = (deal) => loadGames().find((saved) => isSameDeal(saved, deal));

/** @param {string} code */
const checksumOf = (code) => crc32(code).toString(36);

/**
 * Tells of a deal that has left the saved games whether it had help, and gives undefined for others.
 * @type {(game: string) => (code: string) => boolean | undefined}
 */
export function loadPast(game) {
  const marks = new Map(Object.entries(read(ENTRIES.past)?.[game] ?? {}));
  return (code) => (marks.has(checksumOf(code)) ? Boolean(marks.get(checksumOf(code))) : undefined);
}

/** @type {(deal: Deal, mark: number | undefined) => void} */
function markPast({ game, code }, mark) {
  const past = read(ENTRIES.past);
  write(ENTRIES.past, { ...past, [game]: { ...past?.[game], [checksumOf(code)]: mark } });
}

/** Keeps these games, and of the others only that they were had. @param {any[]} kept */
function keepGames(kept) {
  for (const saved of loadGames().filter((one) => !kept.some((other) => isSameDeal(one, other)))) {
    markPast(saved, saved.helped || saved.helpedAfterWin ? 1 : 0);
  }
  write(ENTRIES.games, kept);
}

/** @param {Deal} deal */
export const removeGame = (deal) => keepGames(loadGames().filter((one) => !isSameDeal(one, deal)));

/** Makes it its game's current deal. It never displaces another game's. @param {SavedGame} latest */
export function saveGame(latest) {
  const saved = loadGames();
  const isBack = !saved.some((one) => isSameDeal(one, latest));
  // A deal that was only looked at must not push a game in progress off the list.
  const earlier = saved.filter(
    (one) => one.game === latest.game && one.code !== latest.code && one.started,
  );
  if (earlier.length >= KEPT_DEALS) {
    // The oldest that is won, or else the oldest.
    earlier.splice(
      earlier.findLastIndex(({ won }) => won),
      1,
    );
  }
  const others = saved.filter((one) => one.game !== latest.game || earlier.includes(one));
  keepGames([{ ...latest, date: Date.now() }, ...others]);
  if (isBack && loadPast(latest.game)(latest.code) !== undefined) markPast(latest, undefined);
}

/** Changes nothing else, since another tab may have gone on. @type {(deal: Deal, seconds: number) => void} */
export function saveTime(deal, seconds) {
  if (!savedRecord(deal)) return;
  write(
    ENTRIES.games,
    loadGames().map((one) => (isSameDeal(one, deal) ? { ...one, seconds } : one)),
  );
}
