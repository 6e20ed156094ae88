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
 *
 * @typedef {object} Share The arrangements of the unseen cards that can be won, from 0 to 1.
 * @property {number} arrangements How many were judged.
 * @property {boolean} exact Whether that was all of them.
 * @property {number} winnable
 * @property {number} unknown
 * @property {[number, number]} interval
 * @property {Verdict} verdict `unknown` unless one is proved for every arrangement.
 *
 * @typedef {object} MoveOdds
 * @property {number} unseen
 * @property {Record<string, number>} moves What stays winnable after each legal move.
 * @property {Record<string, Share>} after
 * @property {string | null} hint The move that the no-peek hint would play.
 * @property {{ player: string, games: number, exact: boolean, won: number,
 *   interval: [number, number] } | null} no_peek
 * @property {Limit} limit
 *
 * @typedef {{ number: number, move: string, turned_up: string[] }} Turn
 * @typedef {Turn & { kind: "mistake" | "bad luck", before: number, after: number, cost: number,
 *   better: string | null, board: string }} Setback
 *
 * @typedef {object} Review
 * @property {Share} start
 * @property {(Turn & { chosen: Share, after: Share })[]} moves
 * @property {Setback[]} setbacks The costliest first.
 * @property {boolean} won
 * @property {number | null} first_lost The fewest moves after which every arrangement is lost.
 * @property {number | null} losing_move The number of the move that lost it as the cards lay.
 * @property {number | null} lost_from The fewest moves after which it is proved lost as they lay.
 * @property {Limit} limit
 */

/**
 * @template T
 * @typedef {object} StudyOptions
 * @property {number} [samples] The most arrangements: 1,100, or fewer where solves are dear.
 * @property {number} [sampleSeed]
 * @property {number} [maxNodes] For each solve.
 * @property {(done: number, soFar: () => T | null) => void} [onProgress] `done` runs from 0 to 1.
 *   It must not start other odds or another review on this engine.
 */

import {
  boardText,
  liftName,
  liftOf,
  parseLine,
  parseMove,
  play,
  rankOf,
  RANKS,
  replay,
  RulesError,
  rulesOf,
  SUITS,
} from "./solitaire.js";

const LIMIT_OPTIONS = { maxNodes: 3_000_000 };
const STUDY_OPTIONS = { samples: undefined, sampleSeed: 0, maxNodes: undefined, onProgress() {} };
const MOST_SAMPLES = 1_000_000;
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
const BY_DEFAULT = -1;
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

/** A legal move, in its written form. @type {(board: Board, move: string) => number} */
function encodeMove(board, move) {
  const lift = liftOf(board, move);
  if (!lift) return TARGETS.indexOf(move);
  const written = `${liftName(lift, board.game)}-${parseMove(move).target}`;
  const { target, card, source = "", count = 0 } = parseMove(written);
  const bytes = [TARGETS.indexOf(String(target)), FACES.indexOf(String(card))];
  return bytes[0] | (bytes[1] << 8) | (SOURCES.indexOf(source) << 16) | (count << 24);
}

/** Its text, with ?? for what its player cannot see, unless that can be only one card. @param {Board} board */
function textAsSeen(board) {
  const stock = board.seenStock ? [] : board.stock;
  const faceDown = board.columns.flatMap((column, at) => column.slice(0, board.faceDown[at]));
  if (new Set([...faceDown, ...stock]).size < 2) {
    const { heights, faceDown: dealt } = rulesOf(board.game);
    const passesForDeal = `${board.columns.map(({ length }) => length)}` === `${heights}`;
    const needsNote = passesForDeal && dealt.some(Boolean) && !faceDown.length;
    return boardText(board) + (needsNote ? "\nFace-down: none" : "");
  }
  const hidden = stock.length ? { ...board, stock: stock.map(() => "??") } : board;
  return boardText(hidden).replace(/<\w\w>/g, "??");
}

/** @type {(name: string, value: number, least: number, most?: number) => number} */
function wholeNumber(name, value, least, most = Number.MAX_SAFE_INTEGER) {
  if (Number.isInteger(value) && value >= least && value <= most) return value;
  const range = most < Number.MAX_SAFE_INTEGER ? `${least} to ${most}` : least;
  throw new RangeError(`${name} is a whole number from ${range}, not ${value}.`);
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
      noPeek &&
      move &&
      verdict === "unknown" &&
      this.#run("ys_certain_loss", board, 0, Number(seenStock)).verdict === "unwinnable";
    const reason = isInVain ? `${text}, but the game is lost however the unseen cards lie` : text;
    return { ...originOf(board), move, reason, verdict: noPeek ? null : verdict, limit };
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

  /**
   * The share of the ways in which the cards that a player cannot see can lie that can be won.
   * @param {Board} board
   * @param {StudyOptions<never> & { games?: number }} [options] `games` are for the no-peek hints.
   * @returns {Promise<Origin & Share & MoveOdds>}
   */
  async odds(board, options) {
    const given = withDefaults(options, { ...STUDY_OPTIONS, games: undefined });
    const odds = this.#study(board, null, given, (answer) => answer);
    return { ...originOf(board), ...odds };
  }

  /**
   * The odds after each move of a game, its mistakes and bad luck, and the move that lost it.
   * @param {Board} board Where the game began.
   * @param {string | string[]} played
   * @param {StudyOptions<Review>} [options]
   * @returns {Promise<Origin & Review>}
   */
  async review(board, played, options) {
    const given = withDefaults(options, STUDY_OPTIONS);
    const moves = typeof played === "string" ? parseLine(played) : played;
    if (!Array.isArray(moves)) {
      throw new TypeError(`The moves played are a string or an array, not ${played}.`);
    }
    this.#pose(board);
    replay(board, moves); // These two say what is wrong, if anything is.
    const boards = [{ ...board, game: rulesOf(board.game).name }];
    for (const move of moves) boards.push(play(boards[boards.length - 1], move));
    /** @type {(review: Review) => Review} */
    const withBoards = (review) => ({
      ...review,
      setbacks: review.setbacks.map((one) => ({
        ...one,
        board: textAsSeen(boards[one.number - 1]),
      })),
    });
    const line = moves.map((move, at) => encodeMove(boards[at], move));
    return { ...originOf(board), ...this.#study(board, line, given, withBoards) };
  }

  /**
   * @param {Board} board
   * @param {number[] | null} line The moves of a review, or null for odds.
   * @param {StudyOptions<any> & { games?: number }} options
   * @param {(answer: any) => any} complete
   */
  #study(board, line, { samples, sampleSeed = 0, maxNodes, games, onProgress }, complete) {
    /** @type {(name: string, value: number | undefined, least: number, most?: number) => number} */
    const amount = (name, value, least, most) =>
      value === undefined ? BY_DEFAULT : wholeNumber(name, value, least, most);
    const door = this.#door;
    const length = line?.length ?? 0;
    const address = door.ys_played(length);
    if (!address) throw errorOf(OUT_OF_MEMORY);
    new Uint32Array(door.memory.buffer, address, length).set(line ?? []);
    this.#pose(board);
    this.#call(
      "ys_open_study",
      amount("maxNodes", maxNodes, 0),
      ...[line !== null, Boolean(board.seenStock), length].map(Number),
      amount("samples", samples, 1, MOST_SAMPLES),
      amount("sampleSeed", sampleSeed, 0, 2 ** 32 - 1),
      amount("games", games, 0, MOST_SAMPLES),
    );
    const soFar = () => {
      this.#call("ys_write_study");
      const answer = JSON.parse(decodeAnswer(door.memory, door.ys_answer()).text);
      return answer && complete(answer);
    };
    for (this.#call("ys_plan_study"); door.ys_batch_size(); this.#call("ys_plan_study")) {
      for (let chunk = 0; chunk < door.ys_batch_size(); chunk += door.ys_chunk_size()) {
        this.#call("ys_run_study", chunk);
        onProgress?.(door.ys_study_progress(chunk), soFar);
      }
    }
    return soFar();
  }

  /** @param {string} job @param {Board} board @param {number} maxNodes @param {number[]} options */
  #run(job, board, maxNodes, ...options) {
    wholeNumber("maxNodes", maxNodes, 0);
    this.#pose(board);
    this.#call(job, maxNodes, ...options);
    return decodeAnswer(this.#door.memory, this.#door.ys_answer());
  }

  /** @param {Board} board */
  #pose(board) {
    const question = [...encodeRules(rulesOf(board?.game)), ...encodeBoard(board)];
    new Uint8Array(this.#door.memory.buffer).set(question, this.#door.ys_question());
  }

  /** @param {string} job @param {number[]} options */
  #call(job, ...options) {
    const fault = this.#door[job](...options);
    if (fault) throw errorOf(fault);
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
