/** A game's rules in plain words, made from its record. No DOM. */

import { rulesOf } from "./solitaire.js";
import { capitalise, plural } from "./words.js";

/** @import { Rules } from "./solitaire.js" */

const NUMBERS = "no one two three four five six seven eight nine ten eleven twelve thirteen".split(
  " ",
);

export const BUILDS = {
  alternate: {
    brief: "in alternate colours",
    parent: "of the other colour",
    example: "a red 7 on a black 8",
  },
  suit: { brief: "in suit", parent: "of the same suit", example: "7♥ on 8♥" },
  "other-suit": { brief: "on any other suit", parent: "of any other suit", example: "7♥ on 8♦" },
  any: { brief: "whatever the suit", parent: "of any suit", example: "any 7 on any 8" },
  colour: { brief: "in colour", parent: "of the same colour", example: "a red 7 on a red 8" },
};

const LIFTS = {
  pile: "Any face-up card can move, however deep it lies. The cards on top of it come along, and they need not be in order.",
  run: "A run can move to another column, and so can the end of one. A run is cards that each fit the one beneath.",
  card: "Cards move one at a time.",
  "suit-run":
    "Several cards move together only if they are all of one suit, and each fits the one beneath.",
};

const EMPTY_COLUMNS = {
  king: "Only a king, with whatever moves with it, can fill an empty column.",
  any: "Any card, with whatever moves with it, can fill an empty column.",
  none: "An empty column stays empty.",
};

/** @type {(count: number, noun: string) => string} */
const spelled = (count, noun) => plural(count, noun).replace(String(count), NUMBERS[count]);

/** @param {Rules} rules */
const hidesCards = (rules) => rules.faceDown.some(Boolean);

/** @param {(string | number | boolean)[]} sentences Those that do not apply are falsy. */
const applying = (sentences) => sentences.filter(Boolean).map(String);

/** A game in a line, for choosing among several. @param {string} game */
export function gameSummary(game) {
  const { decks, stock, build, direction, lift, draw, cells } = rulesOf(game);
  const parts = applying([
    decks > 1 && "two decks",
    `build ${direction === "either" ? "up or down" : "down"} ${BUILDS[build].brief}`,
    lift === "pile" && "move any pile",
    draw && `draw ${NUMBERS[draw]}`,
    stock === "rows" && "dealt rows",
    cells && spelled(cells, "cell"),
    !hidesCards(rulesOf(game)) && "open columns",
  ]);
  return capitalise(parts.join(", "));
}

/** @param {Rules} rules */
export function goalSentence({ decks, foundation, foundationSuits }) {
  const piles = NUMBERS[foundationSuits.length];
  return foundation === "suit"
    ? `Clear the table by building ${piles} runs in the columns, each in one suit from king down to ace.`
    : `Move all ${52 * decks} cards to the ${piles} foundations, each in one suit from ace to king.`;
}

/** @param {Rules} rules */
function cellSentence({ cells, filled }) {
  const beside = `Beside them ${cells === 1 ? "is" : "are"}`;
  if (!filled) return `${beside} ${spelled(cells, "empty cell")}.`;
  return `${beside} ${spelled(cells, "cell")}, with ${spelled(filled, "card")} already in place.`;
}

/** @param {Rules} rules */
export function dealSentences(rules) {
  const { decks, suits, heights, faceDown, stockSize, cells } = rules;
  const onlySuits = { 1: ", all spades", 2: ", all hearts and spades" }[suits] ?? "";
  /** @param {number[]} counts */
  const listed = (counts) => `${counts.slice(0, -1).join(", ")} and ${counts.at(-1)}`;
  const columns = `${NUMBERS[heights.length]} columns`;
  return applying([
    (decks > 1 || onlySuits) && `The game has ${52 * decks} cards${onlySuits || ": two decks"}.`,
    new Set(heights).size === 1
      ? `Each of the ${columns} starts with ${spelled(heights[0], "card")}.`
      : `The ${columns} start with ${listed(heights)} cards.`,
    hidesCards(rules) ? `Of those, ${listed(faceDown)} lie face down.` : "They all lie face up.",
    cells && cellSentence(rules),
    stockSize
      ? `The other ${stockSize === 1 ? "card makes" : `${stockSize} make`} the stock.`
      : "There is no stock.",
  ]);
}

/** @param {Rules} rules */
function liftSentence({ lift, cells, empty }) {
  const room = applying([
    cells && "one more for each free cell",
    empty === "any" && "twice as many for each empty column other than its target",
  ]);
  if (lift !== "card" || !room.length) return LIFTS[lift];
  const shortcut = "To save you the steps, a run moves as a whole if there is room to do so";
  return `${LIFTS.card} ${shortcut}: one card, ${room.join(", and ")}.`;
}

/** @param {Rules} rules */
function redealSentence({ redeals }) {
  if (redeals === 0) return "You go through the stock only once.";
  const times = redeals === null ? "as often as you like" : `at most ${spelled(redeals, "time")}`;
  return `When the stock runs out, tap its place to turn the waste over, ${times.replace("one time", "once")}.`;
}

/** @param {Rules} rules */
function foundationSentence({ foundation, takeBack }) {
  if (foundation === "suit") {
    return "No single card goes to a foundation. A face-up run from king to ace in one suit leaves the end of its column at once.";
  }
  const later = takeBack
    ? "a foundation’s top card can come back into play"
    : "then it stays there";
  return `The last card of a column can go to its foundation, and ${later}.`;
}

/** @param {Rules} rules */
export function moveSentences(rules) {
  const { parent, example } = BUILDS[rules.build];
  const bothWays = rules.direction === "either";
  return applying([
    `A card goes on one ${parent} and one rank higher${bothWays ? " or lower" : ""}: ${example}.`,
    bothWays && "Aces and kings do not go on each other.",
    liftSentence(rules),
    EMPTY_COLUMNS[rules.empty],
    rules.cells &&
      `A cell holds any one card, which can leave it for a column${rules.foundation === "card" ? " or its foundation" : ""}.`,
    rules.draw &&
      `Tap the stock to draw ${spelled(rules.draw, "card")}. Only the waste’s top card can be played.`,
    rules.draw && redealSentence(rules),
    rules.stock === "rows" &&
      "Tap the stock to deal a row: one card face up on each column from the left, as far as the stock goes.",
    rules.stock === "rows" &&
      `A row ${rules.gaps ? "can be dealt even" : "cannot be dealt"} while a column is empty.`,
    foundationSentence(rules),
    hidesCards(rules) && "A face-down card turns up as soon as nothing covers it.",
  ]);
}

/** @param {Rules} rules */
export function tipSentences(rules) {
  const { stock, foundation, lift, build, empty, takeBack, draw, redeals, cells } = rules;
  return applying([
    hidesCards(rules) && "Turn up face-down cards first, above all in the deep columns.",
    lift === "pile" &&
      "Before you move a pile, look at its last card: that is your new landing place.",
    lift === "suit-run" &&
      build !== "suit" &&
      rules.suits > 1 &&
      "Build in suit where you can: a mixed run does not move.",
    stock === "rows" && "Tidy the columns before you deal a row, since it covers them all.",
    !takeBack &&
      foundation === "card" &&
      build !== "suit" &&
      "Do not rush to the foundations. A 5 that has gone up can no longer take a 4.",
    draw &&
      redeals === null &&
      "Go through the stock once before you commit yourself. It costs nothing but moves.",
    draw > 1 &&
      redeals !== 0 &&
      "Each card that you take from the waste changes which later cards come up on the next pass. Keep an easy one in reserve for when you are stuck.",
    cells && "Before you fill a cell, know how the card will leave it.",
    empty === "king" &&
      !draw &&
      "An empty column is worth having only when a king is ready to use it.",
    empty === "king" &&
      draw &&
      "Clear columns early, since every king that stays in the stock clogs it.",
    empty === "any" && "An empty column is the best room that you can have. Win one early.",
    takeBack && "Bring a card back from a foundation when it gives another somewhere to land.",
  ]);
}
