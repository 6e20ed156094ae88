/** Cards, moves and times in plain words, for the page and for screen readers. */

import { GAMES, rankOf, rulesOf, suitOf } from "./solitaire.js";

/** @import { Board } from "./solitaire.js" */

const RANK_NAMES = ["ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king"];
export const SUIT_NAMES = ["clubs", "diamonds", "hearts", "spades"];

/** @param {string} text */
export const capitalise = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(count: number, noun: string) => string} */
export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} card */
export const cardName = (card) => `${RANK_NAMES[rankOf(card) - 1]} of ${SUIT_NAMES[suitOf(card)]}`;

/** "Klondike, draw 3, redeals 2". @param {string} game */
export function gameTitle(game) {
  const { name: canonical, draw } = rulesOf(game);
  const [name, changes = ""] = canonical.split(":");
  const words = changes.split(",").map((change) => change.replace("=", " "));
  // Players know Klondike by its draw, and have no usual one.
  const usualDraw = name === "klondike" && draw === GAMES[name].draw ? `draw ${draw}` : "";
  return [GAMES[name].title, usualDraw, ...words].filter(Boolean).join(", ");
}

/** Whole sentences, as many to a page as fit. @type {(text: string, length: number) => string[]} */
export function inPages(text, length) {
  const [first, ...rest] = text.split(/(?<=\.)\s+/);
  const pages = [first];
  for (const sentence of rest) {
    const longer = `${pages.at(-1)} ${sentence}`;
    if (longer.length <= length) pages[pages.length - 1] = longer;
    else pages.push(sentence);
  }
  return pages;
}

/** Where a card's move ends. @param {string} move */
export const targetName = (move) =>
  ({ F: "its foundation", C: "a cell" })[move.slice(-1)] ?? `column ${move.at(-1)}`;

/** The engine's words, with "TH-3" as "10♥ to column 3". @param {string} text */
export const withSigns = (text) =>
  text.replace(/\b[A2-9TJQK][CDHS](-[1-8FC])?\b/g, (found, target) => {
    const card = found[0].replace("T", "10") + "♣♦♥♠"[suitOf(found)];
    return target ? `${card} to ${targetName(found)}` : card;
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
  if (move === "draw") return "draw from the stock";
  if (move === "redeal") return "turn the waste over";
  const [card, target] = move.split("-");
  const parent = board.columns[Number(target) - 1]?.at(-1);
  const place = parent ? `the ${cardName(parent)} in ${targetName(move)}` : targetName(move);
  return `move the ${cardName(card)} to ${place}`;
}

/**
 * What a move did, with any card that it brought into view.
 * @param {Board} before
 * @param {string} move
 * @param {Board} after
 */
export function moveReport(before, move, after) {
  if (move === "redeal") return "Turned the waste over.";
  const top = after.waste.at(-1);
  const waste = top && top !== before.waste.at(-1) ? ` The waste shows the ${cardName(top)}.` : "";
  if (move === "draw") return `Drew from the stock.${waste}`;
  const turnedIn = after.faceDown.findIndex((count, at) => count < before.faceDown[at]);
  const turned = after.columns[turnedIn]?.at(-1);
  const news = turned ? ` Turned up the ${cardName(turned)}.` : waste;
  return `${capitalise(cardName(move))} to ${targetName(move)}.${news}`;
}

/** Only all is 100%, and only none is 0%. @param {number} share */
export function percent(share) {
  const rounded = Math.round(100 * share);
  return `${share > 0 && share < 1 ? Math.min(Math.max(rounded, 1), 99) : rounded}%`;
}

/** "Certainly" needs a proof for every arrangement. @param {import("./odds.js").Odds} odds */
export function oddsText({ winnable, unknown, exact }) {
  if (exact && winnable === 1) return "certainly winnable";
  if (exact && !winnable && !unknown) return "certainly lost";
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
