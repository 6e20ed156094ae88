/**
 * How many of the ways in which a board's unseen cards could lie can be won. No DOM.
 *
 * @import { Board } from "./solitaire.js"
 *
 * @typedef {object} Odds Shares of the arrangements.
 * @property {number} winnable
 * @property {number} unknown
 * @property {boolean} exact Whether every arrangement was tried.
 * @property {Record<string, number>} moves What stays winnable after each move.
 *
 * @typedef {object} OddsOptions
 * @property {number} arrangements The most to try.
 * @property {number} maxNodes For each. When there are few, each gets more.
 * @property {boolean} [seenStock]
 * @property {string[]} [moves] Those to judge. Every legal move if left out.
 *
 * @typedef {{ verdict: string, line: string | null }} Answer
 * @typedef {{ solve(board: Board, options: { maxNodes?: number }): Promise<Answer> }} Engine
 */

import { legalMoves, play } from "./solitaire.js";

const MOST_TIMES_THE_NODES = 40;

/** @type {(cards: string[]) => string[][]} */
const everyOrder = (cards) =>
  cards.length
    ? cards.flatMap((card, at) => everyOrder(cards.toSpliced(at, 1)).map((rest) => [card, ...rest]))
    : [[]];

/**
 * Always the same for the same cards, so that a move which turns nothing up adds no noise.
 * @type {(cards: string[], count: number) => string[][]}
 */
function sampledOrders(cards, count) {
  const modulus = 2 ** 31 - 1;
  let state = 1;
  const below = (/** @type {number} */ bound) => (state = (state * 48271) % modulus) % bound;
  return Array.from({ length: count }, () => {
    const left = [...cards];
    return cards.map(() => left.splice(below(left.length), 1)[0]);
  });
}

/** @type {(engine: Engine, board: Board, options: OddsOptions) => Promise<Odds>} */
export async function oddsOf(engine, board, options) {
  const { arrangements, seenStock, moves = legalMoves(board) } = options;
  const faceDown = board.columns.flatMap((column, at) => column.slice(0, board.faceDown[at]));
  // Sorted, so that how they really lie has no say.
  const unseen = [...faceDown, ...(seenStock ? [] : board.stock)].sort();
  const exact = unseen.reduce((ways, _, at) => ways * (at + 1), 1) <= arrangements;
  const orders = exact ? everyOrder(unseen) : sampledOrders(unseen, arrangements);
  const maxNodes =
    options.maxNodes * Math.min(Math.floor(arrangements / orders.length), MOST_TIMES_THE_NODES);

  let [won, undecided] = [0, 0];
  const wins = moves.map(() => 0);
  for (const order of orders) {
    const columns = board.columns.map((column, at) => [
      ...order.splice(0, board.faceDown[at]),
      ...column.slice(board.faceDown[at]),
    ]);
    const arranged = { ...board, columns, stock: seenStock ? board.stock : order };
    const { verdict, line } = await engine.solve(arranged, { maxNodes });
    if (verdict === "unknown") undecided++;
    if (verdict !== "winnable") continue;
    won++;
    for (const [at, move] of moves.entries()) {
      const after = line?.startsWith(move)
        ? verdict
        : (await engine.solve(play(arranged, move), { maxNodes })).verdict;
      if (after === "winnable") wins[at]++;
    }
  }
  return {
    winnable: won / orders.length,
    unknown: undecided / orders.length,
    exact,
    moves: Object.fromEntries(moves.map((move, at) => [move, wins[at] / orders.length])),
  };
}
