/** Cards, moves and times in plain words, for the page and for screen readers. */

import { GAMES, parseMove, rankOf, rulesOf, suitOf } from "./solitaire.js";

/** @import { Board } from "./solitaire.js" */

const RANK_NAMES = ["ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king"];
export const SUIT_NAMES = ["clubs", "diamonds", "hearts", "spades"];

/** @param {string} text */
export const capitalise = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(count: number, noun: string) => string} */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} rank */
export const rankName = (rank) => RANK_NAMES[rank - 1];

/** @param {string} card */
export const cardName = (card) => `${rankName(rankOf(card))} of ${SUIT_NAMES[suitOf(card)]}`;

/** "Klondike, draw 3, redeals 2". @param {string} game */
export function gameTitle(game) {
  const { name: canonical, draw, suits } = rulesOf(game);
  const [name, changes = ""] = canonical.split(":");
  const words = changes.split(",").map((change) => change.replace("=", " "));
  // Players know Klondike by its draw and Spider by its suits, and have no usual one.
  const usualDraw = name === "klondike" && draw === GAMES[name].draw ? `draw ${draw}` : "";
  const suitCount = name === "spider" || suits !== GAMES[name].suits ? plural(suits, "suit") : "";
  const others = words.filter((word) => !word.startsWith("suits"));
  return [GAMES[name].title, usualDraw, suitCount, ...others].filter(Boolean).join(", ");
}

/** Where a card's move ends. @param {string} move */
export function targetName(move) {
  const { target = "" } = parseMove(move);
  return { F: "its foundation", C: "a cell" }[target] ?? `column ${target}`;
}

/** Which of its copies moves, or "" where cards do not repeat. @param {string} move */
function sourceName(move) {
  const { source } = parseMove(move);
  if (!source) return "";
  return ` from ${{ W: "the waste", F: "its foundation", C: "its cell" }[source] ?? `column ${source}`}`;
}

/** The engine's words, with "TH-3" as "10♥ to column 3". @param {string} text */
export const withSigns = (text) =>
  text.replace(/\b(?:[\d.WCF]+:)?([A2-9TJQK][CDHS])(-(?:\d+|[FC]))?\b/g, (found, card, target) => {
    const signed = card[0].replace("T", "10") + "♣♦♥♠"[suitOf(card)];
    return target ? `${signed}${sourceName(found)} to ${targetName(found)}` : signed;
  });

/**
 * What a hint is good for, as a sentence. It is empty if the engine's reason only names the move.
 * @param {string} reason
 */
export function gainSentence(reason) {
  const gain = reason.replace(/^puts \w\w on its foundation( and |$)/, "");
  return gain && `It ${withSigns(gain)}.`;
}

/**
 * A move as an instruction, without a full stop.
 * @param {Board} board The board before the move.
 * @param {string} move
 */
export function moveName(board, move) {
  if (move === "draw") return rulesOf(board.game).draw ? "draw from the stock" : "deal a row";
  if (move === "redeal") return "turn the waste over";
  const { card = "", target } = parseMove(move);
  const parent = board.columns[Number(target) - 1]?.at(-1);
  const place = parent ? `the ${cardName(parent)} in ${targetName(move)}` : targetName(move);
  return `move the ${cardName(card)}${sourceName(move)} to ${place}`;
}

/**
 * What a move did, with any card that it brought into view.
 * @param {Board} before
 * @param {string} move
 * @param {Board} after
 */
export function moveReport(before, move, after) {
  if (move === "redeal") return "Turned the waste over.";
  const { card } = parseMove(move);
  const { draw, foundation } = rulesOf(before.game);
  const row = before.stock.slice(0, before.columns.length).map(cardName).join(", ");
  const drew = draw ? "Drew from the stock." : `Dealt a row: ${row}.`;
  const top = after.waste.length !== before.waste.length && after.waste.at(-1);
  const turned = after.columns.flatMap((column, at) =>
    column.slice(after.faceDown[at], before.faceDown[at]),
  );
  return [
    card ? `${capitalise(cardName(card))} to ${targetName(move)}.` : drew,
    foundation === "suit" &&
      `${after.foundations}` !== `${before.foundations}` &&
      "A suit is complete.",
    ...turned.map((one) => `Turned up the ${cardName(one)}.`),
    top && `The waste shows the ${cardName(top)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** Only all is 100%, and only none is 0%. @param {number} share */
export function percent(share) {
  const rounded = Math.round(100 * share);
  return `${share > 0 && share < 1 ? Math.min(Math.max(rounded, 1), 99) : rounded}%`;
}

/** "Certainly" needs a proof for every arrangement. @param {import("./engine.js").Share} share */
export function oddsText({ winnable, unknown, exact, verdict }) {
  if (verdict === "winnable") return "certainly winnable";
  if (verdict === "unwinnable") return "certainly lost";
  const undecided = unknown >= 0.005 ? `, ${percent(unknown)} undecided` : "";
  return `${exact ? "" : "about "}${percent(winnable)} winnable${undecided}`;
}

/** "4:05", or "1:04:05" from an hour on. @param {number} seconds */
export function clockText(seconds) {
  const whole = Math.floor(seconds);
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  /** @param {number} part */
  const padded = (part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${padded(minutes)}` : minutes}:${padded(whole % 60)}`;
}
