/** The engine's odds and reviews, and what the page says of them. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { loadEngine } from "../../yukon_solver/site/static/js/engine.js";
import { rowsOf, summaryText } from "../../yukon_solver/site/static/js/review-words.js";
import { deal, legalMoves, RulesError } from "../../yukon_solver/site/static/js/solitaire.js";
import { oddsText } from "../../yukon_solver/site/static/js/words.js";
import { SEED_1 } from "./positions.js";

const engine = await loadEngine();
const LOST_DEAL = deal("yukon", "bRoYLflFJvqZuVgrkaDmQEcHUpnyxSCGiPdhITsXzOtwMAjBeNWK");
const LOST_LINE = "AS-1 2H-5 JC-2 9C-7 TD-2 AD-F 4C-7 AH-F KH-1";

test("only a proof for every arrangement is certain", () => {
  for (const [winnable, unknown, exact, verdict, text] of [
    [1, 0, true, "winnable", "certainly winnable"],
    [0, 0, false, "unwinnable", "certainly lost"],
    [0, 0, false, "unknown", "about 0% winnable"],
    [0, 0.5, true, "unknown", "0% winnable, 50% undecided"],
    [0.999, 0, true, "unknown", "99% winnable"],
  ]) {
    assert.equal(oddsText({ winnable, unknown, exact, verdict }), text);
  }
});

test("the odds do not peek, and name every legal move", async () => {
  const board = deal("klondike", SEED_1);
  const twin = {
    ...board,
    columns: board.columns.map((column) => [...column.slice(0, -1).reverse(), column.at(-1)]),
    stock: board.stock.toReversed(),
  };
  const found = await engine.odds(board, { samples: 30 });
  assert.ok(found.winnable > 0 && found.winnable < 1 && !found.exact);
  assert.deepEqual(Object.keys(found.moves).sort(), legalMoves(board).sort());
  assert.deepEqual(await engine.odds(twin, { samples: 30 }), found);
});

test("a review reports its progress and its curve so far", async () => {
  const [parts, curves] = [[], []];
  const onProgress = (done, soFar) => {
    parts.push(done);
    curves.push(soFar()?.moves ?? []);
  };
  const review = await engine.review(LOST_DEAL, LOST_LINE, { samples: 100, onProgress });
  assert.deepEqual(
    parts,
    parts.toSorted((a, b) => a - b),
  );
  assert.ok(parts[0] < 0.1 && parts.at(-1) > 0.9);
  assert.ok(new Set(curves.map(({ length }) => length)).size > 2);
  for (const moves of curves) assert.deepEqual(moves, review.moves.slice(0, moves.length));
  assert.deepEqual(await engine.review(LOST_DEAL, LOST_LINE.split(" "), { samples: 100 }), review);
});

test("the losing move comes first, and later setbacks say that it was already lost", async () => {
  const [first, second] = rowsOf(await engine.review(LOST_DEAL, LOST_LINE, { samples: 200 }));
  assert.equal(first.title, "Move 7: the losing move");
  assert.match(second.title, /^Move 9: .*, already lost$/);
});

test("a curve that falls is never said to have cost nothing", () => {
  const [start, after] = [1, 0].map((winnable) => ({ winnable, unknown: 0 }));
  const review = { start, moves: [{ after }], setbacks: [], lost_from: null, losing_move: null };
  assert.equal(summaryText(review, 1, false), "No other move was found that was clearly better.");
});

test("bad input is refused, and the engine goes on", async () => {
  await assert.rejects(engine.review(LOST_DEAL, "AS-1 AS-1"), /Move 2 of the line/);
  await assert.rejects(engine.review(LOST_DEAL), TypeError);
  await assert.rejects(engine.odds({ ...LOST_DEAL, stock: ["AS"] }), RulesError);
  await assert.rejects(engine.odds(LOST_DEAL, { samples: 0 }), RangeError);
  await assert.rejects(engine.odds(LOST_DEAL, { sample: 9 }), TypeError);
  assert.equal((await engine.review(LOST_DEAL, "", { samples: 5 })).moves.length, 0);
});
