/** The modules without a DOM, where no Python is needed to judge them. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { finishingMoves, lastWinnable, Solution } from "../../yukon_solver/site/static/js/hints.js";
import { layOut } from "../../yukon_solver/site/static/js/layout.js";
import { Session } from "../../yukon_solver/site/static/js/session.js";
import * as rules from "../../yukon_solver/site/static/js/solitaire.js";
import {
  clockText,
  gainSentence,
  gameTitle,
  inPages,
} from "../../yukon_solver/site/static/js/words.js";
import { position, SEED_1 } from "./positions.js";

test("a code survives the trip through a deck, and a shuffle is a code", () => {
  assert.equal(rules.deckToCode(rules.codeToDeck(SEED_1)), SEED_1);
  assert.deepEqual(rules.codeToDeck(SEED_1).slice(0, 3), ["7D", "9C", "4D"]);
  assert.equal(new Set(rules.shuffledCode()).size, 52);
});

test("bad input throws a RulesError that names the cause", () => {
  const board = rules.deal("yukon", SEED_1);
  for (const [call, message] of [
    [() => rules.codeToDeck(SEED_1.slice(1)), /has 51/],
    [() => rules.codeToDeck(`I${SEED_1.slice(1)}`), /9C twice/],
    [() => rules.codeToDeck("<b>"), /only the letters/],
    [() => rules.deckToCode(Array(52).fill("AS")), /each of the 52/],
    [() => rules.deal("constructor", SEED_1), /yukon, russian/],
    [() => rules.play(board, "draw"), /draw is not a legal move/],
    [() => rules.play(board, "AD-F"), /AD-F is not a legal move/],
    [() => rules.replay(board, "TC-2 TC-2"), /Move 2 of the line/],
  ]) {
    assert.throws(call, { name: "RulesError", message });
  }
});

test("a move leaves the old board as it was", () => {
  const board = rules.deal("whitehorse", SEED_1);
  const before = structuredClone(board);
  for (const move of rules.legalMoves(board)) rules.play(board, move);
  assert.deepEqual(board, before);
});

test("the line is followed when a king went to another empty column", () => {
  const start = position("yukon", [12, 13, 11, 13], ["QH KC", "KH"]);
  const solution = new Solution(start, "KC-3 QH-3 QH-F KC-F KH-F");
  assert.equal(solution.next(rules.play(start, "KC-6")), "QH-6");
  assert.throws(() => new Solution(start, "KC-3"), /does not win/);
});

test("a loop in the stored line is cut out", () => {
  const start = position("yukon", [12, 13, 11, 12], ["KC QH", "KS", "KH"]);
  const solution = new Solution(start, "QH-2 QH-1 QH-F KC-F KS-F KH-F");
  assert.deepEqual(solution.rest(start), ["QH-F", "KC-F", "KS-F", "KH-F"]);
});

test("the last winnable position is found, and is certain only next to a proved loss", async () => {
  const verdictOf = async (letter) => ({ w: "winnable", l: "unwinnable" })[letter] ?? "unknown";
  for (const [history, at, isCertain] of [
    ["wl", 0, true],
    ["wwwwwlll", 4, true],
    ["w??wlll", 3, true],
    ["ww??ll", 1, false],
    ["lll", -1, true],
    ["??l", -1, false],
  ]) {
    assert.deepEqual(await lastWinnable([...history], verdictOf), { at, isCertain }, history);
  }
});

test("the finish waits until foundation moves alone win", () => {
  assert.equal(finishingMoves(position("yukon", [11, 13, 13, 13], ["QC KC"])), null);
  assert.deepEqual(finishingMoves(position("yukon", [11, 13, 13, 13], ["KC QC"])), [
    "QC-F",
    "KC-F",
  ]);
});

test("undo has no limit, and another move drops what was undone", () => {
  const session = new Session("whitehorse", SEED_1);
  for (let turn = 0; turn < 2000; turn++) session.play(rules.legalMoves(session.board).at(-1));
  const restored = Session.restore(JSON.parse(JSON.stringify(session)));
  restored.undo(2000);
  assert.deepEqual(restored.board, rules.deal("whitehorse", SEED_1));
  restored.play("draw");
  assert.equal(restored.redoCount, 1999);
  restored.play(rules.legalMoves(restored.board)[0]);
  assert.equal(restored.redoCount, 0);
});

const SCREENS = ["320x420", "390x700", "500x200", "600x260", "768x880", "1920x900"];
const onEveryScreen = (board) =>
  SCREENS.map((size) => size.split("x").map(Number)).map(([width, height]) => ({
    ...layOut(board, width, height),
    width,
    height,
  }));

test("even a column of all 52 cards shows a strip of each on every screen", () => {
  const column = rules.codeToDeck(SEED_1).join(" ");
  for (const game of ["yukon", "whitehorse"]) {
    const board = position(game, [0, 0, 0, 0], [column], { faceDown: [6, 0, 0, 0, 0, 0, 0] });
    for (const { piles, cardWidth, cardHeight, width, height } of onEveryScreen(board)) {
      const { places } = piles.find(({ id }) => id === "1");
      assert.equal(new Set(places.map(({ x, y }) => `${x} ${y}`)).size, 52);
      for (const { x, y } of places) {
        assert.ok(x >= 0 && y >= 0 && x + cardWidth <= width && y < height, `${width}x${height}`);
      }
      assert.ok(places.at(-1).y + cardHeight <= height);
    }
  }
});

test("the piles of any game lie apart and on the table", () => {
  const crowded = ["freecell:cells=8", "klondike:draw=7,cells=8", "yukon:cells=1"];
  for (const game of [...Object.keys(rules.GAMES), ...crowded]) {
    for (const layout of onEveryScreen(rules.deal(game, SEED_1))) {
      const { piles, cardWidth, cardHeight, width, height } = layout;
      const where = `${game} at ${width}x${height}`;
      for (const pile of piles) {
        const { x, y } = pile;
        assert.ok(x >= 0 && y >= 0 && x + pile.width <= width && y + cardHeight <= height, where);
        const touching = piles.filter(
          (other) => Math.abs(other.x - x) < cardWidth && Math.abs(other.y - y) < cardHeight,
        );
        assert.deepEqual(touching, [pile], where);
      }
    }
  }
});

test("the clock shows hours only when there are some", () => {
  assert.deepEqual([0, 65.9, 3845].map(clockText), ["0:00", "1:05", "1:04:05"]);
});

test("a title gives the changes, and Klondike's always its draw", () => {
  assert.deepEqual(["klondike", "klondike:draw=1", "whitehorse:redeals=2"].map(gameTitle), [
    "Klondike, draw 3",
    "Klondike, draw 1",
    "Whitehorse, redeals 2",
  ]);
});

test("a long text is cut only between sentences", () => {
  assert.deepEqual(inPages("One. Two.\nThree and four. Five.", 9), [
    "One. Two.",
    "Three and four.",
    "Five.",
  ]);
});

test("a hint's reason does not repeat its move", () => {
  const promotes = "puts AC on its foundation";
  assert.deepEqual([promotes, `${promotes} and empties column 2`, "frees TD"].map(gainSentence), [
    "",
    "It empties column 2.",
    "It frees 10♦.",
  ]);
});
