/**
 * The rules of Yukon, Whitehorse and their neighbours, deal codes and line replay.
 * No dependencies and no DOM: copy this one file into any browser or Node project. MIT licence.
 *
 * A game is a name and any changes to its rules, such as "klondike:draw=1,redeals=2". A card is
 * text such as "TD". A move is "7H-3" (7H with its pile to column 3), "AS-F" (to its foundation),
 * "7H-C" (to a cell), "draw" or "redeal". Where a deck repeats cards, a move names its source:
 * "4:7H-10", "W:7H-3", "C:7H-F", "F:7H-3", and "4.6:7H-3" for a deeper copy, six from the end.
 * A board is plain data, and no function changes one.
 */

/**
 * @typedef {object} Board
 * @property {string} game
 * @property {string[][]} columns Deepest card first.
 * @property {number[]} faceDown How many cards of each column lie face down.
 * @property {number[]} foundations How many cards each has, in the order of `foundationSuits`.
 * @property {string[]} stock The next card to be drawn comes first.
 * @property {string[]} waste The top card comes last.
 * @property {string[]} [cells] The cards in the cells. None if left out.
 * @property {number} [redeals] Used so far, where they are limited. 0 if left out.
 * @property {boolean} [seenStock] Whether the player knows the stock, as after a redeal.
 *
 * @typedef {object} Rules
 * @property {string} name The canonical text of these rules.
 * @property {string} title
 * @property {number} decks
 * @property {number} suits
 * @property {string} foundationSuits A letter for each suit of the starting deck, such as "HSHS".
 * @property {number[]} heights Cards dealt to each column.
 * @property {number[]} faceDown
 * @property {number} filled How many cells are dealt a card.
 * @property {number} stockSize The cards left after the columns and the cells.
 * @property {"waste" | "rows" | null} stock Where a draw puts its cards. Null without a stock.
 * @property {boolean} gaps Whether a row may be dealt while a column is empty.
 * @property {"card" | "suit"} foundation Whether cards go up one by one, or whole suits leave.
 * @property {"alternate" | "suit" | "other-suit" | "any" | "colour"} build
 * @property {"down" | "either"} direction
 * @property {"pile" | "run" | "card" | "suit-run"} lift
 * @property {"king" | "any" | "none"} empty What may enter an empty column.
 * @property {boolean} takeBack Whether a foundation's top card may return to play.
 * @property {number} draw Cards turned by one draw, or 0 in a game without a waste.
 * @property {number | null} redeals Null if they are unlimited, or without a waste.
 * @property {number} cells
 *
 * @typedef {object} Lift What a player picks up.
 * @property {string} source A column's number from 1, "W", "C" or "F".
 * @property {string[]} cards A card and those that lie on it.
 *
 * @typedef {Record<string, string>} Spelling The text of each rule that a game has.
 */

export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";
const KING = RANKS.length;

/** A game, deal code or move that the rules refuse. The message says why. */
export class RulesError extends Error {
  name = "RulesError";
}

// Games and their names

/** @type {(first: number, last: number) => string[]} */
const counts = (first, last) =>
  Array.from({ length: last - first + 1 }, (_, at) => `${first + at}`);

/**
 * Each rule, in canonical order, with its values. The two lists have none to choose from.
 * @type {Record<string, string[] | null>}
 */
const CHOICES = {
  decks: ["1", "2"],
  suits: ["4", "2", "1"],
  columns: null,
  "face-down": null,
  filled: counts(0, 8),
  stock: ["waste", "rows"],
  gaps: ["yes", "no"],
  foundation: ["card", "suit"],
  build: ["alternate", "suit", "other-suit", "any", "colour"],
  direction: ["down", "either"],
  lift: ["pile", "run", "card", "suit-run"],
  empty: ["king", "any", "none"],
  "take-back": ["yes", "no"],
  draw: counts(1, 7),
  redeals: [...counts(0, 9), "unlimited"],
  cells: counts(0, 8),
};
const RULES = Object.keys(CHOICES);
const LAYOUT_RULES = ["decks", "columns", "face-down", "filled", "stock"];
/** For a game that gains a stock, or another kind of one. @type {Spelling} */
const STOCK_DEFAULTS = { stock: "waste", gaps: "yes", draw: "1", redeals: "0" };
/** @type {Record<string, string[]>} */
const STOCK_RULES = { waste: ["stock", "draw", "redeals"], rows: ["stock", "gaps"], none: [] };
/** @type {Record<string, string>} */
const DECK_SUITS = { 4: SUITS, 2: "HSHS", 1: "SSSS" };
const [FEWEST_COLUMNS, MOST_COLUMNS] = [4, 13];

// `make js-games` writes this from the package's table: a name, each of RULES, and a title.
const NAMED_GAMES = `
yukon 1 4 1.6.7.8.9.10.11 0.1.2.3.4.5.6 0 - - card alternate down pile king no - - 0 Yukon
russian 1 4 1.6.7.8.9.10.11 0.1.2.3.4.5.6 0 - - card suit down pile king no - - 0 Russian
alaska 1 4 1.6.7.8.9.10.11 0.1.2.3.4.5.6 0 - - card suit either pile king no - - 0 Alaska
whitehorse 1 4 7x1 none 0 waste - card alternate down run king yes 3 unlimited 0 Whitehorse
klondike 1 4 1.2.3.4.5.6.7 covered 0 waste - card alternate down run king yes 3 unlimited 0 Klondike
freecell 1 4 4x7.4x6 none 0 - - card alternate down card any no - - 4 FreeCell
australian 1 4 7x4 none 0 waste - card suit down pile king no 1 0 0 Australian
scorpion 1 4 7x7 4x3.3x0 0 rows yes suit suit down pile king no - - 0 Scorpion
wasp 1 4 7x7 4x3.3x0 0 rows yes suit suit down pile any no - - 0 Wasp
double-yukon 2 4 6.7.8.9.10.11.12.13.14.14 0.1.2.3.4.5.6.7.8.8 0 - - card alternate down pile king no - - 0 Double Yukon
whitehead 1 4 1.2.3.4.5.6.7 none 0 waste - card colour down suit-run any yes 1 0 0 Whitehead
westcliff 1 4 10x3 covered 0 waste - card alternate down run any no 1 0 0 Westcliff
easthaven 1 4 7x3 covered 0 rows yes card alternate down run any yes - - 0 Easthaven
eight-off 1 4 8x6 none 4 - - card suit down card king no - - 8 Eight Off
seahaven 1 4 10x5 none 2 - - card suit down card king no - - 4 Seahaven
forty-thieves 2 4 10x4 none 0 waste - card suit down card any no 1 0 0 Forty Thieves
spider 2 4 4x6.6x5 covered 0 rows no suit any down suit-run any no - - 0 Spider
spiderette 1 4 1.2.3.4.5.6.7 covered 0 rows no suit any down suit-run any no - - 0 Spiderette
simple-simon 1 4 3x8.7.6.5.4.3.2.1 none 0 - - suit any down suit-run any no - - 0 Simple Simon
`;

/** @param {string[]} words */
const oneOf = (words) => `${words.slice(0, -1).join(", ")} or ${words.at(-1)}`;

/** @param {number[]} numbers */
const total = (numbers) => numbers.reduce((sum, number) => sum + number, 0);

/** "3x6.5" is 6, 6, 6 and 5. @type {(rule: string, text: string) => number[]} */
function parseList(rule, text) {
  const parts = text.split(".", MOST_COLUMNS + 1);
  const groups = parts.map((part) => /^(?:([1-9]\d?)x)?(\d{1,3})$/.exec(part));
  return groups.flatMap((group) => {
    if (!group) throw new RulesError(`The rule ${rule} must be a list such as 1.2.3 or 4x6.5.`);
    return Array(Number(group[1] ?? 1)).fill(Number(group[2]));
  });
}

/** @param {number[]} numbers */
const listText = (numbers) =>
  numbers
    .join(".")
    .replace(/\b(\d+)(?:\.\1\b){2,}/g, (run, number) => `${run.split(".").length}x${number}`);

/** @type {(text: string, heights: number[]) => number[]} */
function parseFaceDown(text, heights) {
  if (text === "none") return heights.map(() => 0);
  if (text === "covered") return heights.map((height) => height - 1);
  return parseList("face-down", text);
}

/** @type {(faceDown: number[], heights: number[]) => string} */
const faceDownText = (faceDown, heights) =>
  ["none", "covered"].find((word) => `${parseFaceDown(word, heights)}` === `${faceDown}`) ??
  listText(faceDown);

/** The record of a spelling, but for its name. @param {Spelling} spelling */
function recordOf(spelling) {
  const [decks, suits, filled] = [spelling.decks, spelling.suits, spelling.filled].map(Number);
  const heights = parseList("columns", spelling.columns);
  const { stock = null, foundation, build, direction, lift, empty, redeals } = spelling;
  return /** @type {Omit<Rules, "name" | "title">} */ ({
    ...{ decks, suits, foundationSuits: DECK_SUITS[suits].repeat(decks), heights, filled },
    faceDown: parseFaceDown(spelling["face-down"], heights),
    stockSize: decks * SUITS.length * KING - total(heights) - filled,
    ...{ stock, gaps: spelling.gaps !== "no", foundation, build, direction, lift, empty },
    takeBack: spelling["take-back"] === "yes",
    draw: Number(spelling.draw ?? 0),
    redeals: redeals === undefined || redeals === "unlimited" ? null : Number(redeals),
    cells: Number(spelling.cells),
  });
}

const NAMED = NAMED_GAMES.trim()
  .split("\n")
  .map((row) => {
    const [name, ...words] = row.split(" ");
    const entries = RULES.map((rule, at) => [rule, words[at]]).filter(([, word]) => word !== "-");
    /** @type {Spelling} */
    const spelling = Object.fromEntries(entries);
    return { name, title: words.slice(RULES.length).join(" "), spelling };
  });

/** @type {Readonly<Record<string, Rules>>} */
export const GAMES = Object.freeze(
  Object.fromEntries(
    NAMED.map(({ name, title, spelling }) => [
      name,
      Object.freeze({ name, title, ...recordOf(spelling) }),
    ]),
  ),
);

/** @param {string[]} texts Each is a rule, "=" and a value. */
function parseChanges(texts) {
  /** @type {Spelling} */
  const changes = {};
  for (const text of texts) {
    const [rule, ...rest] = text.split("=").map((word) => word.trim());
    if (!RULES.includes(rule)) throw new RulesError(`A rule must be ${oneOf(RULES)}.`);
    const [value, choices] = [rest.join("="), CHOICES[rule]];
    if (choices && !choices.includes(value)) {
      throw new RulesError(`The rule ${rule} must be ${oneOf(choices)}.`);
    }
    if ((changes[rule] ??= value) !== value) {
      throw new RulesError("A game cannot give one rule two values.");
    }
  }
  return changes;
}

/** The face-down cards that a game keeps with these columns. A list does not carry over. */
function keptFaceDown(/** @type {Spelling} */ game, /** @type {number[]} */ heights) {
  const text = game["face-down"];
  if (/\d/.test(text) && game.columns !== listText(heights)) return undefined;
  return faceDownText(parseFaceDown(text, heights), heights);
}

/** Why no such game can be dealt or played. @param {ReturnType<typeof recordOf>} rules */
function impossibility({ heights, faceDown, stockSize, filled, cells, foundation, takeBack }) {
  if (heights.length < FEWEST_COLUMNS || heights.length > MOST_COLUMNS || heights.includes(0)) {
    return `The rule columns must deal cards to each of ${FEWEST_COLUMNS} to ${MOST_COLUMNS}.`;
  }
  if (stockSize < 0) return "The rules columns and filled deal more cards than the deck has.";
  if (faceDown.length !== heights.length) return "The rule face-down needs a number a column.";
  if (faceDown.some((count, at) => count >= heights[at])) {
    return "The rule face-down must leave each column's end card face up.";
  }
  if (filled > cells) return "The rule filled cannot be more than the cells.";
  return foundation === "suit" && takeBack ? "A suit that leaves allows no take-back." : null;
}

/** @type {(game: Spelling, changes: Spelling) => Spelling} */
function changed(game, changes) {
  const heights = parseList("columns", changes.columns ?? game.columns);
  const faceDown = changes["face-down"] ?? keptFaceDown(game, heights);
  if (faceDown === undefined) throw new RulesError("Other columns need a rule face-down too.");
  /** @type {Spelling} */
  const spelling = { ...STOCK_DEFAULTS, ...game, ...changes, "face-down": faceDown };
  const record = recordOf(spelling);
  const fault = impossibility(record);
  if (fault) throw new RulesError(fault);

  const kind = record.stockSize ? spelling.stock : "none";
  for (const rule of Object.keys(STOCK_DEFAULTS).filter((of) => !STOCK_RULES[kind].includes(of))) {
    const lacks = { none: "no stock", rows: "no waste", waste: "no dealt rows" }[kind];
    if (rule in changes) throw new RulesError(`This game has ${lacks}, so it has no rule ${rule}.`);
    delete spelling[rule];
  }
  const lists = { columns: listText(heights), "face-down": faceDownText(record.faceDown, heights) };
  return { ...spelling, ...lists };
}

/** Named after a game of the same layout, or else the nearest. @param {Spelling} spelling */
function withCanonicalName(spelling) {
  const record = recordOf(spelling);
  const [nearest] = NAMED.map(({ name, title, spelling: own }) => {
    /** @type {Partial<Spelling>} */
    const kept = { ...STOCK_DEFAULTS, ...own, "face-down": keptFaceDown(own, record.heights) };
    const changes = RULES.filter((rule) => rule in spelling && spelling[rule] !== kept[rule]);
    const isAlien = Number(LAYOUT_RULES.some((rule) => own[rule] !== spelling[rule]));
    return { name, title, isAlien, changes: changes.map((rule) => `${rule}=${spelling[rule]}`) };
  }).sort((a, b) => a.isAlien - b.isAlien || a.changes.length - b.changes.length);
  const { name, title, changes } = nearest;
  if (!changes.length) return GAMES[name];
  const names = { name: `${name}:${changes}`, title: `${title} (${changes.join(", ")})` };
  return Object.freeze({ ...names, ...record });
}

/** @param {string} text */
function parseRules(text) {
  const [name, ...rest] = text.toLowerCase().split(":");
  const game = NAMED.find((named) => named.name === name.trim());
  if (!game) throw new RulesError(`The game must be ${oneOf(Object.keys(GAMES))}.`);
  const changes = parseChanges(rest.length ? rest.join(":").split(",") : []);
  return withCanonicalName(changed(game.spelling, changes));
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

// Cards and deals

const FACES = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const SUIT_SIGNS = "♣♦♥♠♧♢♡♤";

/** 1 for an ace up to 13 for a king. @param {string} card */
export const rankOf = (card) => RANKS.indexOf(card[0]) + 1;

/** The card's index in SUITS. @param {string} card */
export const suitOf = (card) => SUITS.indexOf(card[1]);

/** @param {string} card */
export const isRed = (card) => card[1] === "D" || card[1] === "H";

/** @param {string} suits A letter for each suit of the deck. */
const startingDeck = (suits) => [...suits].flatMap((suit) => [...RANKS].map((rank) => rank + suit));

/** @param {Rules} rules */
const repeatsCards = (rules) => rules.foundationSuits !== SUITS;

/** The suits of the deck that these cards come nearest to. @param {string[]} cards */
const nearestDeck = (cards) =>
  (DECK_SUITS[new Set(cards.map(suitOf)).size] ?? SUITS).repeat(
    cards.length > 1.5 * FACES.length ? 2 : 1,
  );

/** A card that the deck has fewer of. @type {(cards: string[], suits: string) => unknown} */
function surplusCard(cards, suits) {
  const left = startingDeck(suits);
  return cards.find((card) => !left.includes(card) || !left.splice(left.indexOf(card), 1));
}

/** @type {(code: string, suitsOf: (cards: string[]) => string) => string[]} */
function readCode(code, suitsOf) {
  if (!/^[A-Za-z]*$/.test(code)) {
    throw new RulesError("A deal code has only the letters A to Z and a to z.");
  }
  const deck = [...code].map((letter) => FACES[LETTERS.indexOf(letter)]);
  const suits = suitsOf(deck);
  const size = suits.length * KING;
  if (code.length !== size) {
    throw new RulesError(`A deal code has ${size} letters, and this one has ${code.length}.`);
  }
  const surplus = surplusCard(deck, suits);
  const often = suits === SUITS ? "twice" : "more often than the deck has it";
  if (surplus) throw new RulesError(`This deal code has the card ${surplus} ${often}.`);
  return deck;
}

/** The cards of a deal code, in dealing order. @param {string} code */
export const codeToDeck = (code) => readCode(code, nearestDeck);

/** "10h" and "T♥" are "TH". @param {string} card */
const usualSpelling = (card) =>
  String(card)
    .toUpperCase()
    .replace(/\s|\p{Variation_Selector}/gu, "")
    .replace(/^10/, "T")
    .replace(/\W$/u, (sign) => SUITS[SUIT_SIGNS.indexOf(sign) % SUITS.length] ?? sign);

/** @param {string[]} deck A game's cards in dealing order. */
export function deckToCode(deck) {
  const cards = deck.map(usualSpelling);
  const stranger = cards.findIndex((card) => !FACES.includes(card));
  if (stranger >= 0) {
    throw new RulesError(`${deck[stranger]} is not a card: write it as AS, TD or 10D.`);
  }
  const suits = nearestDeck(cards);
  if (cards.length !== suits.length * KING || surplusCard(cards, suits)) {
    throw new RulesError(
      "A deck has each of the 52 cards once, or whole suits as a game repeats them.",
    );
  }
  return cards.map((card) => LETTERS[FACES.indexOf(card)]).join("");
}

/** @type {(game: string, below: (bound: number) => number) => string} */
function shuffle(game, below) {
  const deck = startingDeck(rulesOf(game).foundationSuits);
  for (let last = deck.length - 1; last > 0; last--) {
    const other = below(last + 1);
    [deck[last], deck[other]] = [deck[other], deck[last]];
  }
  return deckToCode(deck);
}

/** The code of a fresh shuffle. @param {() => number} random Gives numbers in [0, 1). */
export const shuffledCode = (random = Math.random, game = "yukon") =>
  shuffle(game, (bound) => Math.floor(random() * bound));

/**
 * The code of the deal that the default dealer gives a seed.
 * @param {number | bigint | string} seed From 2^53 on, a BigInt or decimal text.
 */
export function seededCode(seed, game = "yukon") {
  const isExact = typeof seed !== "number" || Number.isSafeInteger(seed);
  if (!isExact || !/^\d{1,20}$/.test(String(seed)) || BigInt(seed) >> 64n) {
    throw new RulesError("A seed is a whole number below 2^64, and from 2^53 a BigInt or text.");
  }
  let state = BigInt(seed);
  // SplitMix64.
  return shuffle(game, (bound) => {
    let mixed = (state = BigInt.asUintN(64, state + 0x9e3779b97f4a7c15n));
    mixed = BigInt.asUintN(64, (mixed ^ (mixed >> 30n)) * 0xbf58476d1ce4e5b9n);
    mixed = BigInt.asUintN(64, (mixed ^ (mixed >> 27n)) * 0x94d049bb133111ebn);
    return Number((mixed ^ (mixed >> 31n)) % BigInt(bound));
  });
}

/**
 * The opening board of a deal.
 * @param {string} game
 * @param {string} code
 * @returns {Board}
 */
export function deal(game, code) {
  const { name, heights, faceDown, filled, foundationSuits } = rulesOf(game);
  const stock = readCode(code, () => foundationSuits);
  const columns = heights.map((height) => stock.splice(0, height));
  const cells = stock.splice(0, filled);
  const foundations = [...foundationSuits].map(() => 0);
  const rest = { foundations, stock, waste: [], cells, redeals: 0 };
  return settled({ game: name, columns, faceDown, ...rest });
}

// Moves

/** @type {Record<Rules["build"], (card: string, parent: string) => boolean>} */
const SUITS_MATCH = {
  alternate: (card, parent) => isRed(card) !== isRed(parent),
  suit: (card, parent) => card[1] === parent[1],
  "other-suit": (card, parent) => card[1] !== parent[1],
  any: () => true,
  colour: (card, parent) => isRed(card) === isRed(parent),
};

/** The ranks that may lie on a card. @type {(rules: Rules, parent?: string) => string} */
function ranksOn({ direction, empty }, parent) {
  if (parent === undefined) return { any: RANKS, king: "K", none: "" }[empty];
  const at = RANKS.indexOf(parent[0]);
  return RANKS.charAt(at - 1) + (direction === "either" ? RANKS.charAt(at + 1) : "");
}

/** @type {(rules: Rules, card: string, parent: string | undefined) => boolean} */
const liesOn = (rules, card, parent) =>
  ranksOn(rules, parent).includes(card[0]) && (!parent || SUITS_MATCH[rules.build](card, parent));

/**
 * Whether `card` may lie on `parent`; an undefined parent is an empty column.
 * @param {string} card
 * @param {string | undefined} parent
 */
export const fits = (card, parent, game = "yukon") => liesOn(rulesOf(game), card, parent);

/** Whether cards that lie on one another may move as one. @param {string[]} cards */
export function holdTogether(cards, game = "yukon") {
  const rules = rulesOf(game);
  if (rules.lift === "pile") return true;
  if (rules.lift === "suit-run" && cards.some((card) => card[1] !== cards[0][1])) return false;
  return cards.every((card, at) => !at || liesOn(rules, card, cards[at - 1]));
}

/** @param {Board} board */
export const isWon = (board) => board.foundations.every((height) => height === KING);

/** Each foundation's top card, or "" for none. @param {Board} board */
function foundationTops({ game, foundations }) {
  const suits = rulesOf(game).foundationSuits;
  return foundations.map((height, at) => (height ? RANKS[height - 1] + suits[at] : ""));
}

/** The first foundation that a card fits, or -1. @type {(board: Board, card: string) => number} */
export function foundationFor({ game, foundations }, card) {
  const suits = rulesOf(game).foundationSuits;
  const below = rankOf(card) - 1;
  let at = foundations.indexOf(below);
  while (at >= 0 && suits[at] !== card[1]) at = foundations.indexOf(below, at + 1);
  return at;
}

const MOVE = /^(?:([1-9]\d?|[WCF])(?:\.([1-9]\d*))?:)?([A2-9TJQK][CDHS])(?:-([1-9]\d?|[FC]))?$/;

/**
 * The parts of a card's move, which may lack its target. "draw" and "redeal" have none.
 * @param {string} move
 * @returns {{ source?: string, count?: number, card?: string, target?: string }}
 */
export function parseMove(move) {
  const [, source, count, card, target] = MOVE.exec(move) ?? [];
  return { source, count: count ? Number(count) : undefined, card, target };
}

/** How a move names what it picks up: "7H", "4:7H" or "4.6:7H". @param {Lift} lift */
export function liftName({ source, cards }, game = "yukon") {
  if (!repeatsCards(rulesOf(game))) return cards[0];
  return `${source}${cards.includes(cards[0], 1) ? `.${cards.length}` : ""}:${cards[0]}`;
}

/**
 * From every card within reach that is wanted.
 * @type {(board: Board, isWanted: (card: string, isAlone: boolean) => boolean) => Lift[]}
 */
function liftsOf(board, isWanted) {
  /** @type {Lift[]} */
  const lifts = [];
  /** @type {(source: string, pile: string[], from: number) => void} */
  const add = (source, pile, from) => {
    for (let depth = from; depth < pile.length; depth++) {
      if (!isWanted(pile[depth], depth === pile.length - 1)) continue;
      lifts.push({ source, cards: pile.slice(depth) });
    }
  };
  add("W", board.waste.slice(-1), 0);
  board.columns.forEach((column, at) => add(String(at + 1), column, board.faceDown[at]));
  board.cells?.forEach((card, at, cells) => at === cells.indexOf(card) && add("C", [card], 0));
  if (rulesOf(board.game).takeBack) {
    for (const card of new Set(foundationTops(board))) if (card) add("F", [card], 0);
  }
  return lifts;
}

/** Those that a name may mean, the deepest of a column first. */
function liftsNamed(/** @type {Board} */ board, /** @type {string} */ name) {
  const { source, count, card } = parseMove(name);
  if (!card) return [];
  const lifts = liftsOf(board, (other) => other === card).filter(
    (lift) => !source || lift.source === source,
  );
  if (count) return lifts.filter((lift) => Number(source) && lift.cards.length === count);
  return source ? lifts.slice(-1) : lifts;
}

/**
 * What a move would pick up, or null if it names nothing that is within reach.
 * @type {(board: Board, move: string) => Lift | null}
 */
export function liftOf(board, move) {
  if (repeatsCards(rulesOf(board.game)) && !parseMove(move).source) return null;
  return liftsNamed(board, move)[0] ?? null;
}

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

/** The ranks that each column would take. @param {Board} board */
function wantedRanks({ game, columns }) {
  const rules = rulesOf(game);
  return columns.map((column) => ranksOn(rules, column[column.length - 1]));
}

/** @type {(board: Board, lift: Lift, wanted?: string[]) => string[]} */
function targetsOf(board, { source, cards }, wanted = wantedRanks(board)) {
  const rules = rulesOf(board.game);
  const card = cards[0];
  const isAlone = cards.length === 1;
  const mayGoUp = isAlone && source !== "F" && rules.foundation === "card";
  const targets = mayGoUp && foundationFor(board, card) >= 0 ? ["F"] : [];
  for (let at = 0; at < wanted.length; at++) {
    if (!wanted[at].includes(card[0]) || Number(source) === at + 1) continue;
    if (liesOn(rules, card, board.columns[at].at(-1)) && cards.length <= longestLift(board, at)) {
      targets.push(String(at + 1));
    }
  }
  if (isAlone && source !== "C" && freeCells(board) > 0) targets.push("C");
  return isAlone || (targets.length && holdTogether(cards, board.game)) ? targets : [];
}

/** @type {(board: Board, lifts: Lift[], wanted?: string[]) => string[]} */
function movesOfLifts(board, lifts, wanted = wantedRanks(board)) {
  const moves = [];
  for (const lift of lifts) {
    for (const target of targetsOf(board, lift, wanted)) {
      moves.push(`${liftName(lift, board.game)}-${target}`);
    }
  }
  return moves;
}

/**
 * Every legal move of one card: of each copy for "7H", and of one for "4:7H".
 * @type {(board: Board, card: string) => string[]}
 */
export const movesOf = (board, card) => movesOfLifts(board, liftsNamed(board, card));

/** @param {Board} board */
function stockMoves(board) {
  const { gaps, redeals } = rulesOf(board.game);
  if (board.stock.length) return gaps || board.columns.every((c) => c.length) ? ["draw"] : [];
  return board.waste.length && (board.redeals ?? 0) < (redeals ?? Infinity) ? ["redeal"] : [];
}

/** Every move that `play` accepts on this board, as it is written. @param {Board} board */
export function legalMoves(board) {
  const wanted = wantedRanks(board);
  const anywhere = wanted.join("");
  // A card with others on it can go only to a column.
  const lifts = liftsOf(board, (card, isAlone) => isAlone || anywhere.includes(card[0]));
  return movesOfLifts(board, lifts, wanted).concat(stockMoves(board));
}

/** @param {string[]} cards */
const isWholeSuit = (cards) =>
  cards.length === KING &&
  cards.every((card, at) => card[1] === cards[0][1] && rankOf(card) === KING - at);

/** What follows of itself: whole suits leave, and end cards turn up. @param {Board} board */
function settled(board) {
  const suitsLeave = rulesOf(board.game).foundation === "suit";
  const after = { ...board, foundations: [...board.foundations] };
  after.columns = board.columns.map((column, at) => {
    while (suitsLeave && isWholeSuit(column.slice(board.faceDown[at]).slice(-KING))) {
      after.foundations[foundationFor(after, column[column.length - 1])] = KING;
      column = column.slice(0, -KING);
    }
    return column;
  });
  after.faceDown = after.columns.map((column, at) =>
    Math.min(board.faceDown[at], Math.max(column.length - 1, 0)),
  );
  return after;
}

/** @type {(board: Board, move: string) => Board} */
function turnStock(board, move) {
  const { stock: kind, draw, redeals } = rulesOf(board.game);
  const { stock, waste } = board;
  if (move === "redeal") {
    const used = redeals === null ? {} : { redeals: (board.redeals ?? 0) + 1 };
    // The whole stock has been in view by now.
    return { ...board, stock: waste, waste: [], ...used, seenStock: true };
  }
  if (kind !== "rows") {
    return { ...board, stock: stock.slice(draw), waste: [...waste, ...stock.slice(0, draw)] };
  }
  const columns = board.columns.map((column, at) => [...column, ...stock.slice(at, at + 1)]);
  return settled({ ...board, columns, stock: stock.slice(columns.length) });
}

/** @type {(board: Board, lift: Lift, target: string) => Board} */
function carry(board, { source, cards }, target) {
  const [card] = cards;
  const columns = [...board.columns];
  const foundations = [...board.foundations];
  let { waste, cells } = board;
  if (source === "W") waste = waste.slice(0, -1);
  else if (source === "C") cells = cells?.filter((_, at, all) => at !== all.indexOf(card));
  else if (source === "F") foundations[foundationTops(board).lastIndexOf(card)]--;
  else columns[Number(source) - 1] = columns[Number(source) - 1].slice(0, -cards.length);

  if (target === "F") foundations[foundationFor(board, card)]++;
  else if (target === "C") cells = [...(cells ?? []), card];
  else columns[Number(target) - 1] = [...columns[Number(target) - 1], ...cards];
  return settled({ ...board, columns, foundations, waste, ...(cells && { cells }) });
}

/**
 * The board after a move. An illegal move throws a RulesError.
 * @param {Board} board
 * @param {string} move
 * @returns {Board}
 */
export function play(board, move) {
  const { source, target } = parseMove(move);
  if (!target && stockMoves(board).includes(move)) return turnStock(board, move);
  const lift = liftOf(board, move);
  if (lift && target && targetsOf(board, lift).includes(target)) return carry(board, lift, target);
  const lacksSource = target && !source && repeatsCards(rulesOf(board.game));
  const cause = lacksSource ? `: this game repeats cards, so name its source, as in 4:${move}` : "";
  throw new RulesError(`${move} is not a legal move here${cause}.`);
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
    Foundations: foundationTops(board).filter(Boolean),
    Stock: board.stock,
    Waste: board.waste,
    Cells: board.cells ?? [],
    Redeals: board.redeals ? [board.redeals] : [],
    Seen: board.seenStock ? ["stock"] : [],
  };
  const labelled = Object.entries(piles)
    .filter(([, cards]) => cards.length)
    .map(([label, cards]) => `${label}: ${cards.join(" ")}`);
  return [`Game: ${board.game}`, ...columns, ...labelled].join("\n");
}
