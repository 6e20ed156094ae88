/**
 * The solver's own engine, compiled to WebAssembly, for a browser or Node 20. MIT licence.
 * To use it in another site, copy this file, engine.wasm and solitaire.js into one folder.
 *
 * Each answer has the fields that the command of the same name prints with --json. A job runs to
 * its end on the calling thread, so a page should call it in a Web Worker.
 */

/**
 * @typedef {import("./solitaire.js").Board} Board
 * @typedef {"winnable" | "unwinnable" | "unknown"} Verdict
 * @typedef {"nodes" | "memory" | null} Limit The limit that ended a search, if one did.
 * @typedef {{ game: string, seed: null, seed_text: null, dealer: null, id: null }} Origin
 *
 * @typedef {object} Result
 * @property {Verdict} verdict
 * @property {string | null} line The moves that win, replayed by the engine's checker.
 * @property {number} nodes
 * @property {number} seconds
 * @property {Limit | "effort"} limit `effort`: shortening ended as planned, with nodes left.
 * @property {boolean} [optimal] With `short`: whether no shorter line exists, by proof.
 * @property {number | null} [lower_bound] With `short`: no line is shorter than this.
 *
 * @typedef {object} Hint
 * @property {string | null} move
 * @property {string} reason
 * @property {Verdict | null} verdict Null for a hint that did not peek.
 * @property {Limit} limit
 *
 * @typedef {object} Explanation
 * @property {Verdict} verdict
 * @property {string[]} cards Those that deadlock; none unless the board is lost.
 * @property {string} text
 * @property {Limit} limit
 *
 * @typedef {object} Difficulty
 * @property {number} difficulty From 0 to 1, which only a board that is proved lost scores.
 * @property {"easy" | "medium" | "hard"} tier
 * @property {number} difficulty_version
 * @property {Verdict} verdict
 */

import { legalMoves, play, rankOf, RANKS, RulesError, rulesOf, SUITS } from "./solitaire.js";

const LIMIT_OPTIONS = { maxNodes: 3_000_000 };
// The effort that goes into showing that a guess is in vain, as in Python's hints.
const PROOF = { nodes: 5000, mostUnseen: 6, mostPositions: 2000 };
const MAX_COLUMNS = 13;
const MAX_FOUNDATIONS = 8;
const MAX_CARDS = 104;
const FACES = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit));

// The numbers and offsets below are those of wasm/engine.pyx and the files that it imports.
/** @type {Verdict[]} */
const VERDICTS = ["unknown", "winnable", "unwinnable"];
/** @type {Limit[]} */
const LIMITS = [null, "nodes", "memory"];
const COLUMNS = Array.from({ length: MAX_COLUMNS }, (_, at) => String(at + 1));
const TARGETS = [...COLUMNS, "F", "C", "draw", "redeal"];
const SOURCES = ["", ...COLUMNS, "F", "C", "W"];
const SIGHT = { faceUp: 0, everyCard: 1, faceUpAndStock: 2 };
const DIFFICULTY_VERSION = 2;
const TOP_SCORE = 1_000_000;
const INVALID_POSITION = 2;
const OUT_OF_MEMORY = 7;
const AT = {
  nodes: 0,
  moveCount: 16,
  lowerBound: 20,
  outcome: 22,
  halt: 23,
  cards: 24,
  line: 32,
  text: 36,
  textLength: 40,
};

/**
 * The options over their defaults. One that is misspelt must not be dropped: a hint would peek.
 * @template {object} T
 * @param {unknown} options
 * @param {T} defaults
 * @returns {T}
 */
function withDefaults(options = {}, defaults) {
  if (options === null || typeof options !== "object") {
    throw new TypeError(`The options must be an object, not ${options}.`);
  }
  const known = Object.keys(defaults);
  const stranger = Object.keys(options).find((name) => !known.includes(name));
  if (stranger !== undefined) {
    throw new TypeError(`${stranger} is not an option: there are ${known.join(", ") || "none"}.`);
  }
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  return { ...defaults, ...Object.fromEntries(given) };
}

/** @type {(counts: number[], length: number) => number[]} */
const padded = (counts, length) => Array.from({ length }, (_, at) => counts[at] ?? 0);

/** @param {import("./solitaire.js").Rules} rules */
const encodeRules = (rules) => [
  rules.heights.length,
  ...padded(rules.heights, MAX_COLUMNS),
  ...padded(rules.faceDown, MAX_COLUMNS),
  ["alternate", "suit", "other-suit", "any", "colour"].indexOf(rules.build),
  ["down", "either"].indexOf(rules.direction),
  ["pile", "run", "card", "suit-run"].indexOf(rules.lift),
  ["king", "any", "none"].indexOf(rules.empty),
  Number(rules.takeBack),
  rules.draw,
  rules.redeals ?? 255,
  rules.cells,
  rules.decks,
  rules.suits,
  rules.filled,
  Number(rules.stock === "rows"),
  Number(!rules.gaps),
  Number(rules.foundation === "suit"),
];

/** The engine checks the rest: each card once, and all that the rules ask. @param {Board} board */
function encodeBoard({ game, columns, faceDown, foundations, stock, waste, cells = [], redeals }) {
  const { title, heights, foundationSuits } = rulesOf(game);
  if (![columns, faceDown, foundations, stock, waste, cells].every(Array.isArray)) {
    throw new RulesError(
      "A board has arrays named columns, faceDown, foundations, stock and waste.",
    );
  }
  if (columns.length !== heights.length || faceDown.length !== heights.length) {
    throw new RulesError(`A board of ${title} has ${heights.length} columns.`);
  }
  if (foundations.length !== foundationSuits.length) {
    throw new RulesError(`A board of ${title} has ${foundationSuits.length} foundations.`);
  }
  const cards = [...columns.flat(), ...stock, ...waste, ...cells];
  const stranger = cards.findIndex((card) => !FACES.includes(card));
  if (stranger >= 0)
    throw new RulesError(`${cards[stranger]} is not a card: write it as AS or TD.`);
  const counts = [
    ...padded(
      columns.map((column) => column.length),
      MAX_COLUMNS,
    ),
    ...padded(faceDown, MAX_COLUMNS),
    ...padded(foundations, MAX_FOUNDATIONS),
    ...[stock.length, waste.length, cells.length, redeals ?? 0],
  ];
  if (![cards.length, ...counts].every((n) => Number.isInteger(n) && n >= 0 && n <= MAX_CARDS)) {
    throw new RulesError(`A board's counts are whole numbers from 0 to ${MAX_CARDS}.`);
  }
  return [
    ...counts,
    ...padded(
      cards.map((card) => FACES.indexOf(card)),
      MAX_CARDS,
    ),
  ];
}

/** @type {(one: string, other: string) => number} */
const byRank = (one, other) => rankOf(one) - rankOf(other);

/** @param {number} move */
function decodeMove(move) {
  const [target, card, source, count] = [0, 8, 16, 24].map((shift) => (move >>> shift) & 255);
  if (["draw", "redeal"].includes(TARGETS[target])) return TARGETS[target];
  const origin = source ? `${SOURCES[source]}${count ? `.${count}` : ""}:` : "";
  return `${origin}${FACES[card]}-${TARGETS[target]}`;
}

/** @param {WebAssembly.Memory} memory @param {number} address */
function decodeAnswer({ buffer }, address) {
  const view = new DataView(buffer, address);
  const word = (/** @type {number} */ offset) => view.getUint32(offset, true);
  const cards = view.getBigUint64(AT.cards, true);
  return {
    verdict: VERDICTS[view.getUint8(AT.outcome)],
    limit: LIMITS[view.getUint8(AT.halt)],
    nodes: Number(view.getBigUint64(AT.nodes, true)),
    lowerBound: view.getUint16(AT.lowerBound, true),
    moves: Array.from(new Uint32Array(buffer, word(AT.line), word(AT.moveCount)), decodeMove),
    cards: cards ? FACES.filter((_, card) => (cards >> BigInt(card)) & 1n).sort(byRank) : [],
    text: new TextDecoder().decode(new Uint8Array(buffer, word(AT.text), word(AT.textLength))),
  };
}

/** @param {number} fault */
function errorOf(fault) {
  if (fault === INVALID_POSITION) {
    return new RulesError(
      "This board cannot arise: it needs each card once, laid out by the rules.",
    );
  }
  return new Error(
    fault === OUT_OF_MEMORY ? "The engine ran out of memory." : `Engine fault ${fault}.`,
  );
}

/** @type {(board: Board) => Origin} */
const originOf = (board) => ({
  game: rulesOf(board.game).name,
  seed: null,
  seed_text: null,
  dealer: null,
  id: null,
});

/** @type {(cards: string[]) => string[][]} */
const everyOrder = (cards) =>
  cards.length
    ? cards.flatMap((card, at) => everyOrder(cards.toSpliced(at, 1)).map((rest) => [card, ...rest]))
    : [[]];

/**
 * Whether no line brings an unseen card into play, as every win has to.
 * @type {(start: Board, seenStock: boolean) => boolean}
 */
function isStuck(start, seenStock) {
  const keyOf = (/** @type {Board} */ { columns, stock, waste, cells = [], redeals = 0 }) =>
    [...columns, stock, waste, cells, redeals].join("|");
  const reached = new Map([[keyOf(start), start]]);
  for (const board of reached.values()) {
    const hasDrawn = !seenStock && board.stock.length < start.stock.length;
    const hasTurnedUp = board.faceDown.some((count, at) => count < start.faceDown[at]);
    if (reached.size > PROOF.mostPositions || hasDrawn || hasTurnedUp) return false;
    for (const after of legalMoves(board).map((move) => play(board, move))) {
      reached.set(keyOf(after), after);
    }
  }
  return true;
}

class Engine {
  #door;
  /** @type {Map<string, Int32Array>} */
  #cutOffs = new Map();

  /** @param {Record<string, any>} door The module's exports. */
  constructor(door) {
    this.#door = door;
    door._initialize();
  }

  /**
   * Whether a player who knows where every card lies can win.
   * @param {Board} board
   * @param {{ maxNodes?: number, short?: boolean }} [options] `short` spends more on a short line.
   * @returns {Promise<Origin & Result>}
   */
  async solve(board, options) {
    const { maxNodes, short } = withDefaults(options, { ...LIMIT_OPTIONS, short: false });
    const started = performance.now();
    const answer = this.#run("ys_solve", board, maxNodes, short ? 1 : 0);
    const { verdict, limit, nodes, moves, lowerBound } = answer;
    const isWon = verdict === "winnable";
    const line = isWon ? moves.join(" ") : null;
    const seconds = Math.round((performance.now() - started) * 1000) / 1e6;
    const proof = short && {
      optimal: isWon && lowerBound === moves.length,
      lower_bound: isWon ? lowerBound : null,
    };
    const isPlanned = isWon && limit === "nodes" && nodes < maxNodes;
    const cause = isPlanned ? "effort" : limit;
    return { ...originOf(board), verdict, line, nodes, seconds, limit: cause, ...proof };
  }

  /**
   * A move that keeps the game winnable. Playing one hint after another never loops.
   * @param {Board} board
   * @param {{ maxNodes?: number, noPeek?: boolean, seenStock?: boolean }} [options] `noPeek` uses
   *   only what is in sight, and the order of the stock if `seenStock`, which is the board's own
   *   unless given.
   * @returns {Promise<Origin & Hint>}
   */
  async hint(board, options) {
    const defaults = { ...LIMIT_OPTIONS, noPeek: false, seenStock: Boolean(board?.seenStock) };
    const { maxNodes, noPeek, seenStock } = withDefaults(options, defaults);
    const sight = !noPeek ? SIGHT.everyCard : seenStock ? SIGHT.faceUpAndStock : SIGHT.faceUp;
    const { verdict, limit, moves, text } = this.#run("ys_hint", board, maxNodes, sight);
    const move = moves[0] ?? null;
    const isInVain =
      noPeek && move && verdict === "unknown" && this.#isLostUnseen(board, seenStock);
    const reason = isInVain ? `${text}, but the game is lost however the unseen cards lie` : text;
    return { ...originOf(board), move, reason, verdict: noPeek ? null : verdict, limit };
  }

  /**
   * Whether it is proved lost in every arrangement of its hidden cards.
   * @param {Board} board
   * @param {boolean} seenStock
   */
  #isLostUnseen(board, seenStock) {
    const solve = (/** @type {Board} */ one) => this.#run("ys_solve", one, PROOF.nodes, 0).verdict;
    // The true arrangement is one of them, so this saves time and changes no answer.
    if (solve(board) === "winnable") return false;
    const faceDown = board.columns.flatMap((column, at) => column.slice(0, board.faceDown[at]));
    const unseen = seenStock ? faceDown : [...faceDown, ...board.stock];
    if (unseen.length > PROOF.mostUnseen) return isStuck(board, seenStock);
    return everyOrder(unseen).every((order) => {
      const columns = board.columns.map((column, at) => [
        ...order.splice(0, board.faceDown[at]),
        ...column.slice(board.faceDown[at]),
      ]);
      return solve({ ...board, columns, stock: seenStock ? board.stock : order }) === "unwinnable";
    });
  }

  /**
   * Why a board is lost. The answer may name face-down cards.
   * @param {Board} board
   * @param {{ maxNodes?: number }} [options]
   * @returns {Promise<Origin & Explanation>}
   */
  async explain(board, options) {
    const { maxNodes } = withDefaults(options, LIMIT_OPTIONS);
    const { verdict, limit, cards, text } = this.#run("ys_explain", board, maxNodes);
    return { ...originOf(board), verdict, cards, text, limit };
  }

  /**
   * How hard a board is for a simulated player who neither peeks nor undoes. The first call for a
   * house rule may take a second or two, to find its tiers.
   * @param {Board} board
   * @param {{ maxNodes?: number }} [options] The limit is on the search for the verdict.
   * @returns {Promise<Origin & Difficulty>}
   */
  async difficulty(board, options) {
    const { maxNodes } = withDefaults(options, LIMIT_OPTIONS);
    const grade = () => new Int32Array(this.#door.memory.buffer, this.#door.ys_grade(), 3).slice();
    const { verdict } = this.#run("ys_score", board, maxNodes);
    const [score] = grade();
    const origin = originOf(board);
    let cutOffs = this.#cutOffs.get(origin.game);
    if (!cutOffs) {
      this.#run("ys_cut_offs", board, 0);
      cutOffs = grade().slice(1);
      this.#cutOffs.set(origin.game, cutOffs);
    }
    const tier = score < cutOffs[0] ? "easy" : score < cutOffs[1] ? "medium" : "hard";
    const difficulty = score / TOP_SCORE;
    return { ...origin, difficulty, tier, difficulty_version: DIFFICULTY_VERSION, verdict };
  }

  /** @param {string} job @param {Board} board @param {number} maxNodes @param {number[]} options */
  #run(job, board, maxNodes, ...options) {
    if (!Number.isSafeInteger(maxNodes) || maxNodes < 0) {
      throw new RangeError(`maxNodes is a whole number from 0, not ${maxNodes}.`);
    }
    const door = this.#door;
    const question = [...encodeRules(rulesOf(board?.game)), ...encodeBoard(board)];
    new Uint8Array(door.memory.buffer).set(question, door.ys_question());
    const fault = door[job](maxNodes, ...options);
    if (fault) throw errorOf(fault);
    return decodeAnswer(door.memory, door.ys_answer());
  }
}

/** @param {URL} url @returns {Promise<BufferSource>} */
async function readModule(url) {
  if (url.protocol === "file:" && "process" in globalThis) {
    const files = "node:fs/promises"; // Not a literal, so that a bundler leaves it alone.
    return (await import(/* @vite-ignore */ /* webpackIgnore: true */ files)).readFile(url);
  }
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return response.arrayBuffer();
}

/**
 * Loads engine.wasm from beside this file. If it cannot, the Error says why.
 * @param {Record<string, never>} [options] There are none.
 */
export async function loadEngine(options) {
  withDefaults(options, {});
  try {
    const bytes = await readModule(new URL("engine.wasm", import.meta.url));
    return new Engine((await WebAssembly.instantiate(bytes)).instance.exports);
  } catch (cause) {
    const reason = cause instanceof Error ? cause.message : cause;
    throw new Error(`engine.wasm could not be loaded: ${reason}`, { cause });
  }
}
