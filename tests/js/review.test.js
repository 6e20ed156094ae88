/** The odds, and how a review reads them. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { loadEngine } from "../../yukon_solver/site/static/js/engine.js";
import { oddsOf } from "../../yukon_solver/site/static/js/odds.js";
import { Review } from "../../yukon_solver/site/static/js/review.js";
import { deal, legalMoves, play } from "../../yukon_solver/site/static/js/solitaire.js";
import { oddsText } from "../../yukon_solver/site/static/js/words.js";
import { position, SEED_1 } from "./positions.js";

function reviewOf(game, moves) {
  const boards = [deal(game, SEED_1)];
  for (const move of moves) boards.push(play(boards.at(-1), move));
  return new Review(boards, moves);
}

const odds = (board, winnable, moves = {}, unknown = 0) => ({
  winnable,
  unknown,
  exact: false,
  moves: { ...Object.fromEntries(legalMoves(board).map((move) => [move, 0])), ...moves },
});

/** Of TC-2, which turns up a card, beside 6H-7. `shares` are for a look at so many arrangements. */
async function setbacks(shares) {
  const review = reviewOf("yukon", ["TC-2"]);
  const ask = async (board, { arrangements }) => {
    const { played, other, after, unknown } = shares(arrangements);
    if (board !== review.boards[0]) return odds(board, after, {}, unknown);
    return odds(board, Math.max(played, other), { "TC-2": played, "6H-7": other });
  };
  await review.run(ask, () => {});
  return review.setbacks;
}

test("a mistake is judged before the card turns up, and bad luck after", async () => {
  const mistake = { kind: "mistake", number: 1, from: 0.9, to: 0.6, better: "6H-7" };
  const luck = { kind: "bad luck", number: 1, from: 0.6, to: 0 };
  assert.deepEqual(await setbacks(() => ({ played: 0.6, other: 0.9, after: 1 })), [mistake]);
  assert.deepEqual(await setbacks(() => ({ played: 0.6, other: 0.5, after: 0 })), [luck]);
  assert.deepEqual(await setbacks(() => ({ played: 0.6, other: 0.9, after: 0 })), [luck, mistake]);
});

test("neither sampling error nor what is undecided is held against a move", async () => {
  const noisy = (arrangements) => ({
    played: 0.8,
    other: arrangements < 1000 ? 0.9 : 0.81,
    after: 0.8,
  });
  assert.deepEqual(await setbacks(noisy), []);
  assert.deepEqual(
    await setbacks(() => ({ played: 0.6, other: 0.9, after: 0.6, unknown: 0.3 })),
    [],
  );
});

test("a move that only puts the choice off is not the better one", async () => {
  const board = position("yukon", [0, 0, 0, 0], ["9C 8H", "9S", "2C 7S"]);
  const review = new Review([board, play(board, "7S-1")], ["7S-1"]);
  const ask = async (asked) =>
    asked === board ? odds(board, 0.9, { "7S-1": 0.5, "8H-2": 0.9 }) : odds(asked, 0.5);
  await review.run(ask, () => {});
  assert.deepEqual(review.setbacks, []);
});

test("the stock is unseen until the redeal, and a review that was cut short goes on", async () => {
  const review = reviewOf("klondike:draw=7", [...Array(4).fill("draw"), "redeal", "draw"]);
  const seen = [];
  const askUpTo = (count) => async (board, options) => {
    if (seen.length === count) throw new Error("cancelled");
    seen.push(options.seenStock);
    return odds(board, 0);
  };
  await assert.rejects(review.run(askUpTo(3), () => {}));
  await review.run(askUpTo(Infinity), () => {});
  assert.deepEqual(seen, [...Array(5).fill(false), true, true]);
  assert.deepEqual(
    review.moves.map((_, at) => review.turnedUp(at + 1).length),
    [7, 7, 7, 3, 0, 0],
  );
});

test("only a proof for every arrangement is certain", () => {
  for (const [winnable, unknown, exact, text] of [
    [1, 0, true, "certainly winnable"],
    [0, 0, true, "certainly lost"],
    [0, 0, false, "about 0% winnable"],
    [0, 0.5, true, "0% winnable, 50% undecided"],
    [0.999, 0, true, "99% winnable"],
  ]) {
    assert.equal(oddsText({ winnable, unknown, exact }), text);
  }
});

test("the odds do not peek, and name every legal move", async () => {
  const engine = await loadEngine();
  const board = deal("klondike", SEED_1);
  const twin = {
    ...board,
    columns: board.columns.map((column) => [...column.slice(0, -1).reverse(), column.at(-1)]),
    stock: board.stock.toReversed(),
  };
  const options = { arrangements: 30, maxNodes: 2000 };
  const found = await oddsOf(engine, board, options);
  assert.ok(found.winnable > 0 && found.winnable < 1 && !found.exact);
  assert.deepEqual(Object.keys(found.moves), legalMoves(board));
  assert.deepEqual(await oddsOf(engine, twin, options), found);
});
