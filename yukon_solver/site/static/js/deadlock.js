/** The engine's account of a deadlock as short pages, each with the cards it speaks of. No DOM. */

import { isRed, RANKS, SUITS } from "./solitaire.js";
import { rankName, withSigns } from "./words.js";

/** @typedef {{ text: string, cards: string[] }} Page */

const PAGE_LENGTH = 150;
const CARD = /\b[A2-9TJQK][CDHS]\b/g;

/** By name, or as "a red 9". @param {string} text */
function cardsIn(text) {
  const pairs = [...text.matchAll(/\ba (red|black) (\w+)/g)].flatMap(([, colour, word]) =>
    [...RANKS]
      .filter((_, at) => rankName(at + 1) === word)
      .flatMap((rank) => [...SUITS].map((suit) => rank + suit))
      .filter((card) => isRed(card) === (colour === "red")),
  );
  return [...new Set([...(text.match(CARD) ?? []), ...pairs])];
}

/** @param {string} text */
const inPlainWords = (text) =>
  withSigns(text)
    .replaceAll("cannot go up", "cannot go to its foundation")
    .replaceAll("gone up", "gone to a foundation");

/** @param {{ text: string, cards: string[] }} explanation @returns {Page[]} */
export function deadlockPages({ text, cards }) {
  if (!cards.length) return [{ text, cards }];
  // The opening only lists the cards, and the closing names none. "It" stays with its card.
  const [opening, ...rest] = text.split(/(?<=\.)\s+(?!It )/);
  const told = rest.filter((sentence) => cardsIn(sentence).length);
  const lead = cards.length > 1 ? `${cards.length} cards are in each other’s way.` : opening;
  if (!told.length) return [{ text: inPlainWords(lead), cards }];
  const pages = [`${lead} ${told[0]}`];
  for (const sentence of told.slice(1)) {
    const longer = `${pages.at(-1)} ${sentence}`;
    if (inPlainWords(longer).length <= PAGE_LENGTH) pages[pages.length - 1] = longer;
    else pages.push(sentence);
  }
  return pages.map((page) => ({ text: inPlainWords(page), cards: cardsIn(page) }));
}
