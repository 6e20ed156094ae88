/** The modules without a DOM, where no Python is needed to judge them. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { deadlockPages } from "../../yukon_solver/site/static/js/deadlock.js";
import { loadEngine } from "../../yukon_solver/site/static/js/engine.js";
import { finishingMoves, lastWinnable, Solution } from "../../yukon_solver/site/static/js/hints.js";
import { layOut } from "../../yukon_solver/site/static/js/layout.js";
import { seatInCells } from "../../yukon_solver/site/static/js/piles.js";
import { Pool } from "../../yukon_solver/site/static/js/pool.js";
import { whyNoMove, whyNotThere } from "../../yukon_solver/site/static/js/refusals.js";
import { Session } from "../../yukon_solver/site/static/js/session.js";
import * as rules from "../../yukon_solver/site/static/js/solitaire.js";
import { clockText, gainSentence, gameTitle } from "../../yukon_solver/site/static/js/words.js";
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

test("an option that is not known is refused", async () => {
  const [engine, board] = [await loadEngine(), rules.deal("yukon", SEED_1)];
  for (const [call, message] of [
    [() => engine.hint(board, { no_peek: true }), /no_peek is not an option.*noPeek/],
    [() => engine.hint(board, true), /must be an object/],
    [() => engine.solve(board, { noPeek: true }), /noPeek is not/],
    [() => engine.explain(board, { short: true }), /short is not/],
    [() => loadEngine({ url: "elsewhere" }), /url is not/],
    [() => Pool.open("pool", { timeout: 1 }), /timeout is not/],
    [async () => new Pool("pool", {}, { timeout: 1 }), /timeout is not/],
  ]) {
    await assert.rejects(call, { name: "TypeError", message });
  }
});

test("a guess knows the stock that its board has seen", async () => {
  const engine = await loadEngine();
  const guess = async (board, options) =>
    (await engine.hint(board, { noPeek: true, ...options })).reason;
  const round = [...Array(8).fill("draw"), "redeal"];
  let changed = 0;
  for (let seed = 1; seed <= 5; seed++) {
    const dealt = rules.deal("klondike", rules.seededCode(seed));
    const seen = await guess(rules.replay(dealt, round));
    assert.equal(seen, await guess(dealt, { seenStock: true }));
    changed += seen !== (await guess(dealt));
  }
  assert.ok(changed);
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
  const crowded = [
    "freecell:cells=8",
    "klondike:draw=7,cells=8",
    "yukon:cells=1",
    "freecell:decks=2,columns=13x4,draw=7,filled=8,cells=8",
    "yukon:decks=2,columns=4x5,face-down=none,stock=rows",
  ];
  for (const game of [...Object.keys(rules.GAMES), ...crowded]) {
    for (const layout of onEveryScreen(rules.deal(game, rules.seededCode(1, game)))) {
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

test("each page of a deadlock has just the cards that it speaks of", () => {
  const text =
    "7C, 7S and 8S deadlock: even if every other card could be laid anywhere, some stay. " +
    "8S needs a red 9, but both lie under it. It cannot go up before AS, which lies under 7S. " +
    "7C cannot go up before 3C, which lies under 8S. No order of promotions breaks the deadlock.";
  const pages = deadlockPages({ text, cards: ["7C", "7S", "8S"] });
  assert.deepEqual(
    pages.map(({ cards }) => cards.join(" ")),
    ["8S AS 7S 9D 9H", "7C 3C 8S"],
  );
  assert.match(pages[0].text, /^3 cards are in each other’s way. 8♠ needs a red 9/);
  assert.equal(pages[1].text, "7♣ cannot go to its foundation before 3♣, which lies under 8♠.");
});

test("every refusal names its rule", () => {
  const columns = ["9S 8H 7S", "TH", "TC", "2D 5C", "", "KD"];
  const full = { cells: ["2C", "3C", "4C", "6C"] };
  for (const [game, rest, move, rule] of [
    ["yukon", {}, "9S-3", /of the other colour/],
    ["russian", {}, "9S-2", /of the same suit/],
    ["yukon:build=colour", {}, "9S-2", /of the same colour/],
    ["yukon", {}, "7S-2", /only on an 8, one rank higher\./],
    ["alaska", {}, "7S-2", /an 8 or a 6/],
    ["yukon", {}, "KD-2", /above a king/],
    ["yukon", {}, "7S-5", /only a king/],
    ["yukon:empty=none", {}, "KD-5", /stays empty/],
    ["yukon", {}, "7S-F", /needs the ace of spades/],
    ["yukon", {}, "8H-F", /only the last card/],
    ["yukon:foundation=suit", {}, "7S-F", /whole suit/],
    ["klondike", {}, "2D-1", /not a run\./],
    ["yukon:lift=suit-run", {}, "9S-2", /not a run of one suit/],
    ["freecell:empty=king", full, "9S-2", /room to move only 1 card, and this run has 3/],
    ["freecell", full, "7S-C", /no free cell/],
    ["freecell", {}, "8H-C", /only one card/],
  ]) {
    const board = position(
      game,
      [0, 0, 0, 0],
      columns.map((cards) => cards || undefined),
      rest,
    );
    assert.throws(() => rules.play(board, move));
    assert.match(whyNotThere(board, rules.liftOf(board, move), move.slice(3)), rule);
  }
  const board = position("russian", [0, 0, 0, 0], ["7S"]);
  assert.match(whyNoMove(board, rules.liftOf(board, "7S")), /needs an 8 of the same suit/);
});

test("the line is followed in other columns when its moves name their source", () => {
  const start = position("yukon:suits=1", [13, 13, 12, 11], ["QS KS", "KS"]);
  const solution = new Solution(start, "1:KS-3 1:QS-F 3:KS-F 2:KS-F");
  assert.deepEqual(solution.rest(rules.play(start, "1:KS-6")), ["1:QS-F", "6:KS-F", "2:KS-F"]);
});

test("of two copies in the cells, the one that was picked up leaves", () => {
  assert.deepEqual(seatInCells(["7S", "2S", "7S"], ["2S", "7S"], 0), [undefined, "2S", "7S"]);
  assert.deepEqual(seatInCells(["7S", "2S", "7S"], ["2S", "7S"], 2), ["7S", "2S", undefined]);
});

test("a hint's reason does not repeat its move", () => {
  const promotes = "puts AC on its foundation";
  assert.deepEqual([promotes, `${promotes} and empties column 2`, "frees TD"].map(gainSentence), [
    "",
    "It empties column 2.",
    "It frees 10♦.",
  ]);
});
