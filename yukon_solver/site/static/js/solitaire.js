/**
 * The rules of Yukon and Whitehorse solitaire, deal codes and line replay.
 * No dependencies and no DOM: copy this file into any browser or Node project. MIT licence.
 *
 * A card is text such as "TD". A move is "7H-3" (7H with its pile to column 3), "AS-F" (to its
 * foundation), "draw" or "redeal". A board is plain data, and no function changes one.
 *
 * @typedef {object} Board
 * @property {string} game A key of GAMES.
 * @property {string[][]} columns Seven columns, deepest card first.
 * @property {number[]} faceDown How many cards of each column lie face down.
 * @property {number[]} foundations How many cards each suit has up, in the order of SUITS.
 * @property {string[]} stock The next card to be drawn comes first.
 * @property {string[]} waste The top card comes last.
 *
 * @typedef {object} Game
 * @property {string} title
 * @property {number[]} heights Cards dealt to each column; the rest are the stock.
 * @property {number[]} faceDown
 * @property {number} draw Cards turned by one draw, or 0 in a game without a stock.
 * @property {boolean} takeBack Whether a foundation's top card may return to a column.
 */

export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";

/** @type {Readonly<Record<string, Game>>} */
export const GAMES = Object.freeze({
  yukon: {
    title: "Yukon",
    heights: [1, 6, 7, 8, 9, 10, 11],
    faceDown: [0, 1, 2, 3, 4, 5, 6],
    draw: 0,
    takeBack: false,
  },
  whitehorse: {
    title: "Whitehorse",
    heights: [1, 1, 1, 1, 1, 1, 1],
    faceDown: [0, 0, 0, 0, 0, 0, 0],
    draw: 3,
    takeBack: true,
  },
});

const DECK = [...SUITS].flatMap((suit) => [...RANKS].map((rank) => rank + suit));
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
const KING = RANKS.length;

/** A game name, deal code or move that the rules refuse. The message says why. */
export class RulesError extends Error {
  name = "RulesError";
}

/** 1 for an ace up to 13 for a king. @param {string} card */
export const rankOf = (card) => RANKS.indexOf(card[0]) + 1;

/** The card's index in SUITS and in a board's foundations. @param {string} card */
export const suitOf = (card) => SUITS.indexOf(card[1]);

/** @param {string} card */
export const isRed = (card) => card[1] === "D" || card[1] === "H";

/**
 * Whether `card` may lie on `parent`; an undefined parent is an empty column.
 * @param {string} card
 * @param {string | undefined} parent
 */
export function fits(card, parent) {
  if (parent === undefined) return rankOf(card) === KING;
  return rankOf(parent) === rankOf(card) + 1 && isRed(parent) !== isRed(card);
}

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

/** @param {string[]} deck The 52 cards in dealing order. */
export function deckToCode(deck) {
  if (deck.length !== DECK.length || !DECK.every((card) => deck.includes(card))) {
    throw new RulesError("A deck has each of the 52 cards once.");
  }
  return deck.map((card) => LETTERS[DECK.indexOf(card)]).join("");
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
  if (!Object.hasOwn(GAMES, game)) {
    throw new RulesError(`The game must be ${Object.keys(GAMES).join(" or ")}.`);
  }
  const stock = codeToDeck(code);
  const columns = GAMES[game].heights.map((height) => stock.splice(0, height));
  const faceDown = [...GAMES[game].faceDown];
  return { game, columns, faceDown, foundations: [0, 0, 0, 0], stock, waste: [] };
}

/** @param {Board} board */
export const isWon = (board) => board.foundations.every((height) => height === KING);

/** The top card of each foundation that has one. @param {Board} board */
const foundationTops = (board) =>
  board.foundations.flatMap((height, suit) => (height ? [RANKS[height - 1] + SUITS[suit]] : []));

/** The cards that may be picked up. @param {Board} board */
function movableCards(board) {
  const cards = board.waste.slice(-1);
  // Whitehorse needs no test for runs: its columns start with one card, so every pile is a run.
  board.columns.forEach((column, at) => cards.push(...column.slice(board.faceDown[at])));
  return GAMES[board.game].takeBack ? cards.concat(foundationTops(board)) : cards;
}

/** Where a movable card may go. @type {(board: Board, card: string) => string[]} */
function movesOf(board, card) {
  const isNextUp = board.foundations[suitOf(card)] === rankOf(card) - 1;
  const goesUp = isNextUp && [board.waste, ...board.columns].some((pile) => pile.at(-1) === card);
  const moves = goesUp ? [`${card}-F`] : [];
  board.columns.forEach((column, at) => {
    if (fits(card, column.at(-1)) && !column.includes(card)) moves.push(`${card}-${at + 1}`);
  });
  return moves;
}

/** @param {Board} board */
function stockMoves(board) {
  if (board.stock.length) return ["draw"];
  return board.waste.length ? ["redeal"] : [];
}

/** Every move that `play` accepts on this board. @param {Board} board */
export function legalMoves(board) {
  return [...movableCards(board).flatMap((card) => movesOf(board, card)), ...stockMoves(board)];
}

/**
 * The board after a move. An illegal move throws a RulesError.
 * @param {Board} board
 * @param {string} move
 * @returns {Board}
 */
export function play(board, move) {
  const [card, target] = move.split("-");
  const legal = movableCards(board).includes(card) ? movesOf(board, card) : stockMoves(board);
  if (!legal.includes(move)) throw new RulesError(`${move} is not a legal move here.`);
  if (move === "redeal") return { ...board, stock: board.waste, waste: [] };
  if (move === "draw") {
    const count = GAMES[board.game].draw;
    const waste = [...board.waste, ...board.stock.slice(0, count)];
    return { ...board, stock: board.stock.slice(count), waste };
  }

  const columns = [...board.columns];
  const foundations = [...board.foundations];
  let { waste } = board;
  let pile = [card];
  const from = columns.findIndex((column) => column.includes(card));
  if (from >= 0) {
    pile = columns[from].slice(columns[from].indexOf(card));
    columns[from] = columns[from].slice(0, -pile.length);
  } else if (waste.at(-1) === card) {
    waste = waste.slice(0, -1);
  } else {
    foundations[suitOf(card)]--;
  }
  if (target === "F") foundations[suitOf(card)]++;
  else columns[Number(target) - 1] = [...columns[Number(target) - 1], ...pile];

  const faceDown = columns.map((column, at) =>
    Math.min(board.faceDown[at], Math.max(column.length - 1, 0)),
  );
  return { ...board, columns, faceDown, foundations, waste };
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
  const piles = { Foundations: foundationTops(board), Stock: board.stock, Waste: board.waste };
  const labelled = Object.entries(piles)
    .filter(([, cards]) => cards.length)
    .map(([label, cards]) => `${label}: ${cards.join(" ")}`);
  return [`Game: ${board.game}`, ...columns, ...labelled].join("\n");
}
