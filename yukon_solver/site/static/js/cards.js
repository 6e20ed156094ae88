/** Draws the cards as vectors, so that they stay crisp at any size. A card is 100 by 140 units. */

import { html, svg } from "./dom.js";
import { rankOf, suitOf } from "./solitaire.js";
import { SUIT_NAMES } from "./words.js";

/** Outlines in a square of 100 units, in the order of SUITS. */
const SUIT_PATHS = [
  "M50 2a22 22 0 0 1 18 35 22.5 22.5 0 1 1-14 33c1 13 5 21 13 28H33c8-7 12-15 13-28a22.5 22.5 0 1 1-14-33A22 22 0 0 1 50 2z",
  "M50 0q17 27 41 50Q67 73 50 100 33 73 9 50 33 27 50 0z",
  "M50 97C38 76 3 56 3 30 3 15 14 5 27 5c11 0 20 7 23 18C53 12 62 5 73 5c13 0 24 10 24 25 0 26-35 46-47 67z",
  "M50 0c12 20 44 37 44 60 0 13-9 21-20 21-9 0-16-4-20-12 1 14 5 22 13 29H33c8-7 12-15 13-29-4 8-11 12-20 12C15 81 6 73 6 60 6 37 38 20 50 0z",
];

/** For the cards from 2 to 10: the heights of the pairs of pips, then those of the middle ones. */
const PIP_ROWS = [
  [[], [50, 116]],
  [[], [50, 83, 116]],
  [[50, 116], []],
  [[50, 116], [83]],
  [[50, 83, 116], []],
  [[50, 83, 116], [66.5]],
  [
    [50, 83, 116],
    [66.5, 99.5],
  ],
  [[47, 71, 95, 119], [83]],
  [
    [47, 71, 95, 119],
    [59, 107],
  ],
];

/** The jack, queen and king: what lies behind the face, and what is worn on the head. */
const COURTS = [
  {
    hair: "M35 66h30l3 24q-5 4-10 1H42q-5 3-10-1z",
    hat: "M30 66q-2-13 19-14 20-1 21 11l-5 6H35zM58 55q2-14 19-13-3 13-19 13z",
  },
  {
    hair: "M36 64h28q5 9 5 20t6 20H25q6-9 6-20t5-20z",
    hat: "M36 67l-3-14q7 2 10 7 2-9 7-14 5 5 7 14 3-5 10-7l-3 14q-14-4-28 0z",
  },
  {
    hair: "M35 66h30l3 22H32z",
    hat: "M34 68l-4-22 11 9 9-13 9 13 11-9-4 22z",
    beard: "M37 81q5 6 13 3 8 3 13-3 0 16-13 23-13-7-13-23z",
  },
];

/** A suit's sign, `size` wide and centred on x and y. @type {(...numbers: number[]) => Element} */
const pip = (suit, x, y, size) =>
  svg("path", {
    class: "pip",
    d: SUIT_PATHS[suit],
    transform: `translate(${x - size / 2} ${y - size / 2}) scale(${size / 100})`,
  });

/** @type {(rank: number, suit: number) => Element[]} */
function figure(rank, suit) {
  const { hair, hat, beard } = COURTS[rank - 11];
  return [
    svg("rect", { class: "panel", x: 9, y: 36, width: 82, height: 96, rx: 5 }),
    svg("path", { class: "hair", d: hair }),
    svg("path", { class: "robe", d: "M17 132q0-30 25-36h16q25 6 25 36z" }),
    svg("path", { class: "gold", d: "M34 99l8-4h16l8 4q-16 15-32 0z" }),
    svg("path", { class: "skin", d: "M37 64h26v15q0 10-8 14v5q-5 4-10 0v-5q-8-4-8-14z" }),
    svg("path", { class: "hair", d: beard ?? "M0 0" }),
    svg("path", { class: "features", d: "M44.5 75v1.5m11-1.5v1.5M46.5 86.5q3.5 2.5 7 0" }),
    svg("path", { class: "gold", d: hat }),
    svg("g", { class: "emblem" }, pip(suit, 50, 119.5, 16)),
  ];
}

/** @type {(rank: number, suit: number) => Element[]} */
function pips(rank, suit) {
  if (rank === 1) return [pip(suit, 50, 80, 54)];
  const [pairs, middles] = PIP_ROWS[rank - 2];
  const size = rank > 8 ? 20 : 23;
  return [
    ...pairs.flatMap((y) => [pip(suit, 26, y, size), pip(suit, 74, y, size)]),
    ...middles.map((y) => pip(suit, 50, y, size)),
  ];
}

/** @param {number} suit */
export const suitIcon = (suit) =>
  svg(
    "svg",
    { class: "suit", viewBox: "0 0 100 100", "aria-hidden": "true" },
    pip(suit, 50, 50, 100),
  );

/**
 * The face of a card. The style sheet shows the "plain" art on small cards and "rich" on large.
 * @param {string} card
 */
export function cardFace(card) {
  const [rank, suit] = [rankOf(card), suitOf(card)];
  const rich = rank > 10 ? figure(rank, suit) : pips(rank, suit);
  const art = svg(
    "svg",
    { class: "art", viewBox: "0 0 100 140" },
    svg("g", { class: rank > 10 ? "court" : "rich" }, ...rich),
    rank > 10 ? "" : svg("g", { class: "plain" }, pip(suit, 50, 94, 64)),
  );
  const index = html("span", { class: "rank" }, card[0] === "T" ? "10" : card[0]);
  const attributes = { class: `face ${SUIT_NAMES[suit]}`, "aria-hidden": "true" };
  return html("span", attributes, art, index, suitIcon(suit));
}
