/**
 * All that the site keeps in the browser. Each entry is JSON with a version. When storage is
 * blocked or full, or holds a newer version, the entry lives in memory until the page closes.
 *
 * @import { SavedGame } from "./session.js"
 */

const VERSION = 1;
const KEPT_GAMES = 24;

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
    holds: `The last ${KEPT_GAMES} deals that you played, with your moves and the time taken.`,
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

/** Whether a game that is not among the saved ones may have been pushed out, and not cleared. */
export const mayHaveDroppedGames = () => loadGames().length >= KEPT_GAMES;

/** @param {SavedGame} latest */
export function saveGame(latest) {
  // A deal that was only looked at must not push a game in progress off the list.
  const others = loadGames().filter(
    ({ game, code, started, helped }) =>
      (started || helped) && (game !== latest.game || code !== latest.code),
  );
  const games = [latest, ...others];
  if (games.length > KEPT_GAMES) {
    const oldestWon = games.findLastIndex(({ won }) => won);
    games.splice(oldestWon > 0 ? oldestWon : KEPT_GAMES, 1);
  }
  write(ENTRIES.games, games);
}
