/** Games as records: their names, and the rules that Yukon and Whitehorse do not have. */

import assert from "node:assert/strict";
import { test } from "node:test";
import * as rules from "../../yukon_solver/site/static/js/solitaire.js";
import { position, SEED_1 } from "./positions.js";

test("a game is written canonically", () => {
  for (const [text, name] of [
    ["Yukon", "yukon"],
    ["yukon:build=suit", "russian"],
    ["yukon:direction=either,build=suit", "alaska"],
    ["russian:build=any", "yukon:build=any"],
    ["alaska:build=alternate", "yukon:direction=either"],
    ["klondike: redeals=2, draw=1", "klondike:draw=1,redeals=2"],
    ["whitehorse:draw=3,redeals=unlimited", "whitehorse"],
    ["freecell:cells=0,take-back=yes", "freecell:take-back=yes,cells=0"],
  ]) {
    assert.equal(rules.deal(text, SEED_1).game, name);
  }
});

test("an unknown rule or value gets the choices", () => {
  for (const [text, message] of [
    ["yukon:colour=red", /build, direction, lift/],
    ["klondike:draw=8", /1, 2, 3, 4, 5, 6 or 7/],
    ["yukon:draw=1", /no stock/],
    ["yukon:cells=1,cells=2", /two values/],
  ]) {
    assert.throws(() => rules.rulesOf(text), { name: "RulesError", message });
  }
});

test("a run is as long as the free cells and the other empty columns allow", () => {
  const columns = ["9S 8H 7S 6H", "TH", "KC", "KD", "KH", "KS", "QC"];
  const board = position("freecell", [0, 0, 0, 0], columns, { cells: ["2C", "2D", "2H"] });
  assert.deepEqual(rules.movesOf(board, "9S"), ["9S-2"]);
  assert.deepEqual(rules.movesOf(board, "7S"), ["7S-8"]);
  const full = rules.play(board, "QC-C");
  assert.deepEqual(full.cells, ["2C", "2D", "2H", "QC"]);
  assert.deepEqual(rules.movesOf(full, "QC"), ["QC-4", "QC-5", "QC-7", "QC-8"]);
  assert.deepEqual(rules.movesOf(full, "6H"), ["6H-7", "6H-8"]);
});

test("redeals run out", () => {
  const board = position("klondike:redeals=1", [0, 0, 0, 0], [], { waste: ["5C"] });
  const last = rules.replay(board, "redeal draw");
  assert.deepEqual([last.redeals, rules.legalMoves(last)], [1, []]);
  assert.match(rules.boardText(last), /^Redeals: 1$/m);
});

test("the stock is seen from the first redeal on", () => {
  const drawn = rules.replay(rules.deal("klondike", SEED_1), Array(8).fill("draw"));
  const later = rules.replay(drawn, "redeal draw");
  assert.deepEqual([drawn.seenStock, later.seenStock], [undefined, true]);
  assert.match(rules.boardText(later), /^Seen: stock$/m);
});

test("a board without cells or redeals still plays, and keeps its shape", () => {
  const { cells, redeals, ...board } = rules.deal("whitehorse", SEED_1);
  assert.deepEqual([cells, redeals], [[], 0]);
  for (const move of rules.legalMoves(board)) {
    assert.deepEqual(Object.keys(rules.play(board, move)), Object.keys(board));
  }
});

test("a code may hold any game's deck, but deals only that game", () => {
  const codes = ["spider", "spider:suits=2", "yukon:suits=1"].map((game) =>
    rules.seededCode(1, game),
  );
  assert.deepEqual(codes.map(rules.codeToDeck).map(rules.deckToCode), codes);
  assert.throws(() => rules.deal("spider", codes[1]), /more often than the deck/);
  assert.throws(() => rules.deal("spider", SEED_1), /has 104 letters/);
  assert.throws(() => rules.play(rules.deal("spider", codes[0]), "7H-3"), /name its source/);
});

test("a seed is a whole number that arrives exactly", () => {
  assert.deepEqual(
    [1, 1n, "1"].map((seed) => rules.seededCode(seed)),
    Array(3).fill(SEED_1),
  );
  for (const seed of [-1, 1.5, 2 ** 53, 2n ** 64n, "", "0x10", null]) {
    assert.throws(() => rules.seededCode(seed), { name: "RulesError" });
  }
});

test("a deck may spell its cards in the usual ways", () => {
  const deck = rules.codeToDeck(SEED_1);
  for (const respell of [
    (card) => card.replace("T", "10"),
    (card) => card.toLowerCase(),
    (card) => `${card[0]} ${"♣♦♥♠"[rules.suitOf(card)]}\ufe0f`,
  ]) {
    assert.equal(rules.deckToCode(deck.map(respell)), SEED_1);
  }
  assert.throws(() => rules.deckToCode(deck.with(3, "1X")), /1X is not a card/);
});
