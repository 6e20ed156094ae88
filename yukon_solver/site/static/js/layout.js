/**
 * Where each pile and card lies on a table of a given size, in CSS pixels.
 *
 * @import { Board } from "./solitaire.js"
 *
 * @typedef {object} Place
 * @property {string} card
 * @property {number} x
 * @property {number} y
 * @property {boolean} faceUp
 * @property {boolean} reachable Whether the player may point at it.
 * @property {number} indexScale Below 1 where a crowded column shows only a thin strip of it.
 *
 * @typedef {object} Pile
 * @property {string} id "1" to "7", "F0" to "F3", "stock" or "waste".
 * @property {number} x
 * @property {number} y
 * @property {Place[]} places Deepest first.
 *
 * @typedef {object} Layout
 * @property {number} cardWidth
 * @property {number} cardHeight
 * @property {boolean} small Whether the cards need their plainer faces.
 * @property {boolean} wide Whether the stock and the foundations lie beside the columns.
 * @property {Pile[]} piles
 */

import { GAMES, RANKS, SUITS } from "./solitaire.js";

const ASPECT = 1.4;
const WIDEST_CARD = 128;
const SMALL_CARD = 72;
// In card widths: the strip that holds rank and suit, and how much of a covered card shows.
const SMALL_STRIPS = { index: 0.47, faceUp: 0.56, faceDown: 0.18 };
const LARGE_STRIPS = { index: 0.3, faceUp: 0.35, faceDown: 0.12 };

/**
 * A wide table has the foundations and the stock beside the columns, which leaves the columns its
 * whole height. A tall one has them above.
 * @param {number} width
 * @param {number} height
 * @param {boolean} hasStock
 */
function grid(width, height, hasStock) {
  const wide = width > height * 1.1;
  const gap = Math.round(Math.min(Math.max(Math.min(width, height) * 0.022 - 4, 3), 14));
  const aside = wide ? gap * 2 : 0;
  const across = wide ? 8 + Number(hasStock) : 7;
  const margins = (across + 1) * gap + aside * (across - 7);
  const tallest = wide ? (height - 5 * gap) / 4 : height / 4.5;
  const fitting = Math.min((width - margins) / across, tallest / ASPECT, WIDEST_CARD);
  const cardWidth = Math.max(Math.floor(fitting), 16);
  const cardHeight = Math.round(cardWidth * ASPECT);

  const left = Math.round((width - margins - across * cardWidth) / 2) + gap;
  const [stepX, stepY] = [cardWidth + gap, cardHeight + gap];
  const firstColumn = wide && hasStock ? left + stepX + aside : left;
  /** @param {number} at */
  const column = (at) => ({ x: firstColumn + at * stepX, y: wide ? gap : stepY + 3 * gap });
  /** @param {number} suit */
  const foundation = (suit) =>
    wide ? { x: column(7).x + aside, y: gap + suit * stepY } : { x: column(3 + suit).x, y: gap };
  const stock = { x: left, y: gap };
  const waste = wide ? { x: left, y: gap + stepY } : { x: left + stepX, y: gap };
  return { wide, gap, cardWidth, cardHeight, column, foundation, stock, waste };
}

/** @type {(card: string, at: { x: number, y: number }, faceUp: boolean, reachable: boolean) => Place} */
const place = (card, at, faceUp, reachable) => ({ card, ...at, faceUp, reachable, indexScale: 1 });

/**
 * @param {Board} board
 * @param {number} width
 * @param {number} height
 * @returns {Layout}
 */
export function layOut(board, width, height) {
  const { draw } = GAMES[board.game];
  const table = grid(width, height, draw > 0);
  const { cardWidth, cardHeight } = table;
  const small = cardWidth < SMALL_CARD;
  const strips = small ? SMALL_STRIPS : LARGE_STRIPS;

  const columns = board.columns.map((cards, at) => {
    const { x, y } = table.column(at);
    const hidden = board.faceDown[at];
    const covered = Math.max(cards.length - hidden - 1, 0);
    const room = Math.max(height - y - cardHeight - table.gap, 0) / cardWidth;
    // Face-down cards give up their room first, since there is nothing to read on them.
    const spare = (room - covered * strips.index) / (hidden || 1);
    const down = Math.min(Math.max(spare, strips.faceDown / 2), strips.faceDown);
    const up = Math.min(strips.faceUp, Math.max(room - hidden * down, 0) / (covered || 1));
    const places = cards.map((card, depth) => {
      const offset = Math.min(depth, hidden) * down + Math.max(depth - hidden, 0) * up;
      const faceUp = depth >= hidden;
      const indexScale = depth < cards.length - 1 ? Math.min(up / strips.index, 1) : 1;
      const corner = { x, y: y + Math.round(offset * cardWidth) };
      return { ...place(card, corner, faceUp, faceUp), indexScale };
    });
    return { id: String(at + 1), x, y, places };
  });

  const foundations = board.foundations.map((count, suit) => {
    const corner = table.foundation(suit);
    const places = [...RANKS.slice(0, count)].map((rank, depth) =>
      place(rank + SUITS[suit], corner, true, depth === count - 1),
    );
    return { id: `F${suit}`, ...corner, places };
  });

  const stock = board.stock.map((card) => place(card, table.stock, false, false)).reverse();
  const waste = board.waste.map((card, depth) => {
    const fanned = Math.max(depth - Math.max(board.waste.length - draw, 0), 0);
    const { x, y } = table.waste;
    const corner = table.wide
      ? { x, y: y + Math.round(fanned * strips.faceUp * cardWidth) }
      : { x: x + Math.round(fanned * 0.5 * cardWidth), y };
    return place(card, corner, true, depth === board.waste.length - 1);
  });
  const talon = [
    { id: "stock", ...table.stock, places: stock },
    { id: "waste", ...table.waste, places: waste },
  ];
  const piles = [...(draw ? talon : []), ...foundations, ...columns];
  return { cardWidth, cardHeight, small, wide: table.wide, piles };
}
