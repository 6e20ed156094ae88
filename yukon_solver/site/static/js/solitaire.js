/**
 * The rules of Yukon, Whitehorse and their neighbours, deal codes and line replay.
 * No dependencies and no DOM: copy this file into any browser or Node project. MIT licence.
 *
 * A game is a name and any changes to its rules, such as "klondike:draw=1,redeals=2". A card is
 * text such as "TD". A move is "7H-3" (7H with its pile to column 3), "AS-F" (to its foundation),
 * "7H-C" (to a cell), "draw" or "redeal". A board is plain data, and no function changes one.
 *
 * @typedef {object} Board
 * @property {string} game
 * @property {string[][]} columns Deepest card first.
 * @property {number[]} faceDown How many cards of each column lie face down.
 * @property {number[]} foundations How many cards each suit has up, in the order of SUITS.
 * @property {string[]} stock The next card to be drawn comes first.
 * @property {string[]} waste The top card comes last.
 * @property {string[]} [cells] The cards in the cells. None if left out.
 * @property {number} [redeals] Used so far, where they are limited. 0 if left out.
 *
 * @typedef {object} Rules
 * @property {string} name The canonical text of these rules.
 * @property {string} title
 * @property {string} layout
 * @property {number[]} heights Cards dealt to each column; the rest are the stock.
 * @property {number[]} faceDown
 * @property {"alternate" | "suit" | "other-suit" | "any"} build
 * @property {"down" | "either"} direction
 * @property {"pile" | "run" | "card"} lift
 * @property {"king" | "any" | "none"} empty What may enter an empty column.
 * @property {boolean} takeBack Whether a foundation's top card may return to play.
 * @property {number} draw Cards turned by one draw, or 0 in a game without a stock.
 * @property {number | null} redeals Null if they are unlimited.
 * @property {number} cells
 *
 * @typedef {Rules} Game
 */

export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";

/** @type {Rules} */
const YUKON = {
  name: "yukon",
  title: "Yukon",
  layout: "yukon",
  heights: [1, 6, 7, 8, 9, 10, 11],
  faceDown: [0, 1, 2, 3, 4, 5, 6],
  build: "alternate",
  direction: "down",
  lift: "pile",
  empty: "king",
  takeBack: false,
  draw: 0,
  redeals: null,
  cells: 0,
};

/** @type {(title: string, changes: Partial<Rules>) => Rules} */
const named = (title, changes) =>
  Object.freeze({ ...YUKON, ...changes, name: title.toLowerCase(), title });

/** @type {Partial<Rules>} */
const WITH_STOCK = { lift: "run", takeBack: true, draw: 3 };

/** @type {Readonly<Record<string, Rules>>} */
export const GAMES = Object.freeze({
  yukon: named("Yukon", {}),
  russian: named("Russian", { build: "suit" }),
  alaska: named("Alaska", { build: "suit", direction: "either" }),
  whitehorse: named("Whitehorse", {
    ...WITH_STOCK,
    layout: "whitehorse",
    heights: [1, 1, 1, 1, 1, 1, 1],
    faceDown: [0, 0, 0, 0, 0, 0, 0],
  }),
  klondike: named("Klondike", {
    ...WITH_STOCK,
    layout: "klondike",
    heights: [1, 2, 3, 4, 5, 6, 7],
  }),
  freecell: named("FreeCell", {
    layout: "freecell",
    heights: [7, 7, 7, 7, 6, 6, 6, 6],
    faceDown: [0, 0, 0, 0, 0, 0, 0, 0],
    lift: "card",
    empty: "any",
    cells: 4,
  }),
});

/** @type {(...words: string[]) => [string, unknown][]} */
const choices = (...words) => words.map((word) => [word, word]);

/** @type {(first: number, last: number) => [string, unknown][]} */
const counts = (first, last) =>
  Array.from({ length: last - first + 1 }, (_, at) => [String(first + at), first + at]);

/**
 * Each rule that can change, in canonical order, with its values by their spelling.
 * @type {{ rule: string, field: keyof Rules, values: Map<string, unknown>, ofStock?: boolean }[]}
 */
const CHANGES = [
  {
    rule: "build",
    field: "build",
    values: new Map(choices("alternate", "suit", "other-suit", "any")),
  },
  { rule: "direction", field: "direction", values: new Map(choices("down", "either")) },
  { rule: "lift", field: "lift", values: new Map(choices("pile", "run", "card")) },
  { rule: "empty", field: "empty", values: new Map(choices("king", "any", "none")) },
  {
    rule: "take-back",
    field: "takeBack",
    values: new Map(Object.entries({ yes: true, no: false })),
  },
  { rule: "draw", field: "draw", values: new Map(counts(1, 7)), ofStock: true },
  {
    rule: "redeals",
    field: "redeals",
    values: new Map([...counts(0, 9), ["unlimited", null]]),
    ofStock: true,
  },
  { rule: "cells", field: "cells", values: new Map(counts(0, 8)) },
];

const DECK = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const SUIT_SIGNS = "♣♦♥♠♧♢♡♤";
const KING = RANKS.length;

/** A game, deal code or move that the rules refuse. The message says why. */
export class RulesError extends Error {
  name = "RulesError";
}

/** @param {string[]} words */
const oneOf = (words) => `${words.slice(0, -1).join(", ")} or ${words.at(-1)}`;

/** @type {(game: Rules, text: string) => [string, unknown]} */
function parseChange(game, text) {
  const [rule, ...rest] = text.split("=").map((word) => word.trim());
  const change = CHANGES.find((known) => known.rule === rule);
  if (!change) throw new RulesError(`A rule must be ${oneOf(CHANGES.map((known) => known.rule))}.`);
  if (change.ofStock && !game.draw) {
    throw new RulesError(`${game.title} has no stock, so it has no rule ${rule}.`);
  }
  const value = change.values.get(rest.join("="));
  if (value === undefined) {
    throw new RulesError(`The rule ${rule} must be ${oneOf([...change.values.keys()])}.`);
  }
  return [change.field, value];
}

/** Named after the game of that layout which needs the fewest changes. @param {Rules} rules */
function withCanonicalName(rules) {
  /** @param {Rules} game */
  const changesFrom = (game) =>
    CHANGES.filter(({ field }) => game[field] !== rules[field]).map(
      ({ rule, field, values }) =>
        `${rule}=${[...values.keys()].find((word) => values.get(word) === rules[field])}`,
    );
  const [nearest] = Object.values(GAMES)
    .filter(({ layout }) => layout === rules.layout)
    .sort((a, b) => changesFrom(a).length - changesFrom(b).length);
  const changes = changesFrom(nearest);
  if (!changes.length) return nearest;
  const [name, title] = [`${nearest.name}:${changes}`, `${nearest.title} (${changes.join(", ")})`];
  return Object.freeze({ ...rules, name, title });
}

/** @param {string} text */
function parseRules(text) {
  const [name, ...rest] = text.toLowerCase().split(":");
  if (!Object.hasOwn(GAMES, name.trim())) {
    throw new RulesError(`The game must be ${oneOf(Object.keys(GAMES))}.`);
  }
  const game = GAMES[name.trim()];
  const texts = rest.length ? rest.join(":").split(",") : [];
  const changes = texts.map((change) => parseChange(game, change));
  const fields = Object.fromEntries(changes);
  if (changes.some(([field, value]) => fields[field] !== value)) {
    throw new RulesError("A game cannot give one rule two values.");
  }
  return withCanonicalName({ ...game, ...fields });
}

const parsed = new Map(Object.entries(GAMES));

/**
 * The record of a game's rules. Its `name` is the game's canonical text.
 * @param {string} game
 * @returns {Rules}
 */
export function rulesOf(game) {
  const rules = parsed.get(game) ?? parseRules(String(game));
  if (rules.name === game) parsed.set(game, rules);
  return rules;
}

/** 1 for an ace up to 13 for a king. @param {string} card */
export const rankOf = (card) => RANKS.indexOf(card[0]) + 1;

/** The card's index in SUITS and in a board's foundations. @param {string} card */
export const suitOf = (card) => SUITS.indexOf(card[1]);

/** @param {string} card */
export const isRed = (card) => card[1] === "D" || card[1] === "H";

/** @type {Record<Rules["build"], (card: string, parent: string) => boolean>} */
const SUITS_MATCH = {
  alternate: (card, parent) => isRed(card) !== isRed(parent),
  suit: (card, parent) => card[1] === parent[1],
  "other-suit": (card, parent) => card[1] !== parent[1],
  any: () => true,
};

/** @type {(rules: Rules, card: string, parent: string | undefined) => boolean} */
function liesOn({ build, direction, empty }, card, parent) {
  if (parent === undefined) return empty === "any" || (empty === "king" && rankOf(card) === KING);
  const step = rankOf(parent) - rankOf(card);
  return (
    (step === 1 || (step === -1 && direction === "either")) && SUITS_MATCH[build](card, parent)
  );
}

/**
 * Whether `card` may lie on `parent`; an undefined parent is an empty column.
 * @param {string} card
 * @param {string | undefined} parent
 */
export const fits = (card, parent, game = YUKON.name) => liesOn(rulesOf(game), card, parent);

/** The 52 cards of a deal code, in dealing order. @param {string} code */
export function codeToDeck(code) {
  if (!/^[A-Za-z]*$/.test(code)) {
    throw new RulesError("A deal code has only the letters A to Z and a to z.");
  }
  if (code.length !== DECK.length) {
    throw new RulesError(`A deal code has 52 letters, and this one has ${code.length}.`);
  }
  const deck = [...code].map((letter) => DECK[LETTERS.indexOf(letter)]);
  const doubled = deck.find((card, at) => deck.indexOf(card) !== at);
  if (doubled) throw new RulesError(`This deal code has the card ${doubled} twice.`);
  return deck;
}

/** "10h" and "T♥" are "TH". @param {string} card */
const usualSpelling = (card) =>
  String(card)
    .toUpperCase()
    .replace(/\s|\p{Variation_Selector}/gu, "")
    .replace(/^10/, "T")
    .replace(/\W$/u, (sign) => SUITS[SUIT_SIGNS.indexOf(sign) % SUITS.length] ?? sign);

/** @param {string[]} deck The 52 cards in dealing order. */
export function deckToCode(deck) {
  const places = deck.map((card) => DECK.indexOf(usualSpelling(card)));
  if (places.includes(-1)) {
    throw new RulesError(`${deck[places.indexOf(-1)]} is not a card: write it as AS, TD or 10D.`);
  }
  if (places.length !== DECK.length || new Set(places).size !== DECK.length) {
    throw new RulesError("A deck has each of the 52 cards once.");
  }
  return places.map((place) => LETTERS[place]).join("");
}

/** The code of a fresh shuffle. @param {() => number} random Gives numbers in [0, 1). */
export function shuffledCode(random = Math.random) {
  const deck = [...DECK];
  for (let i = deck.length - 1; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    [deck[i], deck[j]] = [deck[j], deck[i]];
  }
  return deckToCode(deck);
}

/**
 * The opening board of a deal.
 * @param {string} game
 * @param {string} code
 * @returns {Board}
 */
export function deal(game, code) {
  const { name, heights, faceDown } = rulesOf(game);
  const stock = codeToDeck(code);
  const columns = heights.map((height) => stock.splice(0, height));
  const rest = { foundations: [0, 0, 0, 0], stock, waste: [], cells: [], redeals: 0 };
  return { game: name, columns, faceDown: [...faceDown], ...rest };
}

/** @param {Board} board */
export const isWon = (board) => board.foundations.every((height) => height === KING);

/** The top card of each foundation that has one. @param {Board} board */
const foundationTops = (board) =>
  board.foundations.flatMap((height, suit) => (height ? [RANKS[height - 1] + SUITS[suit]] : []));

/** What moves with a card, itself first, or null if it cannot be picked up. */
function pileOf(/** @type {Board} */ board, /** @type {string} */ card) {
  const rules = rulesOf(board.game);
  const from = board.columns.findIndex((column) => column.includes(card));
  if (from < 0)
    return board.waste.at(-1) === card || sideCards(board).includes(card) ? [card] : null;
  const depth = board.columns[from].indexOf(card);
  const pile = board.columns[from].slice(depth);
  const holdsTogether =
    rules.lift === "pile" || pile.every((rider, at) => !at || liesOn(rules, rider, pile[at - 1]));
  return depth >= board.faceDown[from] && holdsTogether ? pile : null;
}

/** The cards that may be picked up from the cells and the foundations. @param {Board} board */
const sideCards = (board) => [
  ...(board.cells ?? []),
  ...(rulesOf(board.game).takeBack ? foundationTops(board) : []),
];

/** @param {Board} board */
const freeCells = (board) => rulesOf(board.game).cells - (board.cells?.length ?? 0);

/**
 * The most cards that one move can carry to a column.
 * @param {Board} board
 * @param {number} target The column's index, from 0.
 */
export function longestLift(board, target) {
  const { lift, empty } = rulesOf(board.game);
  if (lift !== "card") return Infinity;
  const spare = board.columns.filter((column, at) => !column.length && at !== target);
  return (freeCells(board) + 1) * 2 ** (empty === "any" ? spare.length : 0);
}

/** Every legal move of one card. @type {(board: Board, card: string) => string[]} */
export function movesOf(board, card) {
  const pile = pileOf(board, card);
  if (!pile) return [];
  const rules = rulesOf(board.game);
  const isNextUp = board.foundations[suitOf(card)] === rankOf(card) - 1;
  const moves = pile.length === 1 && isNextUp ? [`${card}-F`] : [];
  board.columns.forEach((column, at) => {
    if (!liesOn(rules, card, column.at(-1)) || column.includes(card)) return;
    if (pile.length <= longestLift(board, at)) moves.push(`${card}-${at + 1}`);
  });
  const fitsCell = pile.length === 1 && freeCells(board) > 0 && !board.cells?.includes(card);
  return fitsCell ? [...moves, `${card}-C`] : moves;
}

/** @param {Board} board */
function stockMoves(board) {
  if (board.stock.length) return ["draw"];
  const mayRedeal = (board.redeals ?? 0) < (rulesOf(board.game).redeals ?? Infinity);
  return board.waste.length && mayRedeal ? ["redeal"] : [];
}

/** Every move that `play` accepts on this board. @param {Board} board */
export function legalMoves(board) {
  const inColumns = board.columns.flatMap((column, at) => column.slice(board.faceDown[at]));
  const cards = [...board.waste.slice(-1), ...inColumns, ...sideCards(board)];
  return [...cards.flatMap((card) => movesOf(board, card)), ...stockMoves(board)];
}

/** @type {(board: Board, move: string) => Board} */
function turnStock(board, move) {
  const { draw, redeals } = rulesOf(board.game);
  const { stock, waste } = board;
  if (move === "draw") {
    return { ...board, stock: stock.slice(draw), waste: [...waste, ...stock.slice(0, draw)] };
  }
  const used = redeals === null ? {} : { redeals: (board.redeals ?? 0) + 1 };
  return { ...board, stock: waste, waste: [], ...used };
}

/**
 * The board after a move. An illegal move throws a RulesError.
 * @param {Board} board
 * @param {string} move
 * @returns {Board}
 */
export function play(board, move) {
  const [card, target] = move.split("-");
  const legal = target ? movesOf(board, card) : stockMoves(board);
  if (!legal.includes(move)) throw new RulesError(`${move} is not a legal move here.`);
  if (!target) return turnStock(board, move);

  const columns = [...board.columns];
  const foundations = [...board.foundations];
  let { waste, cells } = board;
  let pile = [card];
  const from = columns.findIndex((column) => column.includes(card));
  if (from >= 0) {
    pile = columns[from].slice(columns[from].indexOf(card));
    columns[from] = columns[from].slice(0, -pile.length);
  } else if (waste.at(-1) === card) {
    waste = waste.slice(0, -1);
  } else if (cells?.includes(card)) {
    cells = cells.filter((held) => held !== card);
  } else {
    foundations[suitOf(card)]--;
  }
  if (target === "F") foundations[suitOf(card)]++;
  else if (target === "C") cells = [...(cells ?? []), card];
  else columns[Number(target) - 1] = [...columns[Number(target) - 1], ...pile];

  const faceDown = columns.map((column, at) =>
    Math.min(board.faceDown[at], Math.max(column.length - 1, 0)),
  );
  return { ...board, columns, faceDown, foundations, waste, ...(cells && { cells }) };
}

/** The moves of a line, which is moves separated by spaces. @param {string} line */
export const parseLine = (line) => line.split(/\s+/).filter(Boolean);

/**
 * The board after every move of a line. The RulesError for an illegal move gives its number.
 * @param {Board} board
 * @param {string | string[]} line
 */
export function replay(board, line) {
  const moves = typeof line === "string" ? parseLine(line) : line;
  return moves.reduce((before, move, at) => {
    try {
      return play(before, move);
    } catch (cause) {
      if (!(cause instanceof RulesError)) throw cause;
      throw new RulesError(`Move ${at + 1} of the line, ${move}, is not legal.`, { cause });
    }
  }, board);
}

/** The board as `yukon-solver solve` reads it, face-down cards included. @param {Board} board */
export function boardText(board) {
  const columns = board.columns.map(
    (column, at) =>
      column.map((card, depth) => (depth < board.faceDown[at] ? `<${card}>` : card)).join(" ") ||
      "-",
  );
  const piles = {
    Foundations: foundationTops(board),
    Cells: board.cells ?? [],
    Stock: board.stock,
    Waste: board.waste,
    Redeals: board.redeals ? [board.redeals] : [],
  };
  const labelled = Object.entries(piles)
    .filter(([, cards]) => cards.length)
    .map(([label, cards]) => `${label}: ${cards.join(" ")}`);
  return [`Game: ${board.game}`, ...columns, ...labelled].join("\n");
}
