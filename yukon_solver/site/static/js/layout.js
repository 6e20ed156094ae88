/**
 * Where each card lies on a table of a given size, in CSS pixels.
 *
 * A column that is too long to be read runs off the bottom edge, and goes on in a lane beside it.
 *
 * @import { Corner, Grid } from "./grid.js"
 * @import { Board } from "./solitaire.js"
 *
 * @typedef {object} Place
 * @property {string} card
 * @property {string} name What a move calls it, which tells copies apart.
 * @property {string} pile
 * @property {number} depth
 * @property {number} x
 * @property {number} y
 * @property {boolean} faceUp Whether its face shows.
 * @property {boolean} reachable Whether the player may point at it.
 * @property {number} indexScale Below 1 where a crowded column shows only a thin strip of it.
 *
 * @typedef {object} Pile
 * @property {string} id See piles.js.
 * @property {number} x
 * @property {number} y
 * @property {number} width
 * @property {Place[]} places Deepest first.
 *
 * @typedef {object} Layout
 * @property {number} cardWidth
 * @property {number} cardHeight
 * @property {boolean} small Whether the cards need their plainer faces.
 * @property {boolean} narrow Whether their ranks and suits need all the room that there is.
 * @property {boolean} wide Whether the stock and the foundations lie beside the columns.
 * @property {Pile[]} piles
 *
 * @typedef {Omit<Place, "name" | "pile" | "depth">} LoosePlace
 * @typedef {{ index: number, faceUp: number, faceDown: number }} Strips
 */

import { gridFor, SIDEWAYS_FAN } from "./grid.js";
import { letterOf } from "./piles.js";
import { liftName, RANKS, rulesOf } from "./solitaire.js";

const SMALL_CARD = 72;
const NARROW_CARD = 38;
// In card widths: the strip that holds rank and suit, and how much of a covered card shows.
const SMALL_STRIPS = { index: 0.47, faceUp: 0.56, faceDown: 0.18 };
const NARROW_STRIPS = { index: 0.6, faceUp: 0.86, faceDown: 0.24 };
const LARGE_STRIPS = { index: 0.3, faceUp: 0.35, faceDown: 0.12 };
const READABLE_STRIP_PIXELS = 19;

/** @type {(card: string, at: Corner, faceUp: boolean, reachable: boolean) => LoosePlace} */
const place = (card, at, faceUp, reachable) => ({ card, ...at, faceUp, reachable, indexScale: 1 });

/** Spreads the columns of one table down its height. */
class Fan {
  /**
   * @param {Grid} grid
   * @param {Strips} strips In card widths.
   * @param {number} height
   * @param {string[]} revealed
   */
  constructor(grid, { index, faceUp, faceDown }, height, revealed) {
    const { cardWidth } = grid;
    this.grid = grid;
    this.revealed = revealed;
    this.strips = {
      index: index * cardWidth,
      faceUp: faceUp * cardWidth,
      faceDown: faceDown * cardWidth,
    };
    this.laneHeight = height - grid.top;
    /** How far down its lane a column's last card may lie. */
    this.room = Math.max(this.laneHeight - grid.cardHeight - grid.gap, 0);
  }

  /** How much shows of each card. @type {(cards: string[], hidden: number, lanes: number) => number[]} */
  steps(cards, hidden, lanes) {
    const { index, faceUp, faceDown } = this.strips;
    const backs = cards.slice(0, hidden).filter((card) => !this.revealed.includes(card)).length;
    const covered = Math.max(cards.length - backs - 1, 0);
    // Up to a strip is wasted at the foot of each lane that runs off the table.
    const room = this.room + (lanes - 1) * (this.laneHeight - faceUp);
    // Face-down cards give up their room first, since there is nothing to read on them.
    const spare = (room - covered * index) / (backs || 1);
    const down = Math.min(Math.max(spare, faceDown / 2), faceDown);
    const up = covered ? Math.min(faceUp, Math.max(room - backs * down, 0) / covered) : faceUp;
    return [down, up];
  }

  /** How many lanes each column gets: spare ones go to the most crowded. @param {Board} board */
  shareLanes({ columns, faceDown }) {
    const readable = Math.min(READABLE_STRIP_PIXELS, this.strips.index) - 0.01;
    const lanes = columns.map(() => 1);
    for (let spare = this.grid.spareLanes; spare > 0; spare--) {
      const shown = columns.map((cards, at) => this.steps(cards, faceDown[at], lanes[at])[1]);
      const thinnest = Math.min(...shown);
      if (thinnest >= readable) break;
      lanes[shown.indexOf(thinnest)]++;
    }
    return lanes;
  }

  /** @type {(cards: string[], hidden: number, corner: Corner, lanes: number) => LoosePlace[]} */
  places(cards, hidden, corner, lanes) {
    const [down, up] = this.steps(cards, hidden, lanes);
    const stepX = this.grid.cardWidth + this.grid.gap;
    let [lane, offset] = [0, 0];
    return cards.map((card, depth) => {
      const [reachable, isLast] = [depth >= hidden, depth === cards.length - 1];
      const faceUp = reachable || this.revealed.includes(card);
      const overflows = isLast ? offset > this.room : offset + up > this.laneHeight;
      if (overflows && lane < lanes - 1) [lane, offset] = [lane + 1, 0];
      const at = { x: corner.x + lane * stepX, y: corner.y + Math.round(offset) };
      offset += faceUp ? up : down;
      const indexScale = isLast ? 1 : Math.min(up / this.strips.index, 1);
      return { ...place(card, at, faceUp, reachable), indexScale };
    });
  }

  /** The cards of the latest draw lie spread. @type {(board: Board, at: Corner) => LoosePlace[]} */
  waste({ game, waste }, { x, y }) {
    const { draw } = rulesOf(game);
    const downwards = Math.min(this.strips.faceUp, (this.room + this.grid.top - y) / draw);
    return waste.map((card, depth) => {
      const fanned = Math.max(depth - Math.max(waste.length - draw, 0), 0);
      const corner = this.grid.wide
        ? { x, y: y + Math.round(fanned * downwards) }
        : { x: x + Math.round(fanned * SIDEWAYS_FAN * this.grid.cardWidth), y };
      return place(card, corner, true, depth === waste.length - 1);
    });
  }
}

/**
 * @param {Board} board
 * @param {number} width
 * @param {number} height
 * @param {(string | undefined)[]} seats The card in each cell.
 * @param {string[]} revealed Cards of the columns that show their faces even if they lie face down.
 * @returns {Layout}
 */
export function layOut(board, width, height, seats = board.cells ?? [], revealed = []) {
  const rules = rulesOf(board.game);
  const grid = gridFor(rules, width, height);
  const { cardWidth, cardHeight, gap, wide } = grid;
  const small = cardWidth < SMALL_CARD;
  const narrow = cardWidth < NARROW_CARD && !wide;
  const strips = narrow ? NARROW_STRIPS : small ? SMALL_STRIPS : LARGE_STRIPS;
  const fan = new Fan(grid, strips, height, revealed);
  const lanes = fan.shareLanes(board);
  const corners = grid.corners(lanes);
  /** @type {(id: string, corner: Corner, loose: LoosePlace[]) => Pile} */
  function pile(id, corner, loose) {
    const cards = loose.map(({ card }) => card);
    const places = loose.map((one, depth) => {
      const name = liftName(
        { source: letterOf(id), cards: id === "waste" ? [one.card] : cards.slice(depth) },
        board.game,
      );
      return { ...one, name, pile: id, depth };
    });
    return { id, ...corner, width: cardWidth, places };
  }

  const columns = corners.columns.map((corner, at) => {
    const places = fan.places(board.columns[at], board.faceDown[at], corner, lanes[at]);
    return { ...pile(String(at + 1), corner, places), width: lanes[at] * (cardWidth + gap) - gap };
  });
  const foundations = corners.foundations.map((corner, at) => {
    const ranks = [...RANKS.slice(0, board.foundations[at])];
    const places = ranks.map((rank, depth) =>
      place(rank + rules.foundationSuits[at], corner, true, depth === ranks.length - 1),
    );
    return pile(`F${at}`, corner, places);
  });
  const cells = corners.cells.map((corner, at) =>
    pile(`C${at}`, corner, seats[at] ? [place(seats[at], corner, true, true)] : []),
  );
  const stock = board.stock.map((card) => place(card, corners.stock, false, false)).reverse();
  const talon = [
    ...(rules.stock ? [pile("stock", corners.stock, stock)] : []),
    ...(rules.draw ? [pile("waste", corners.waste, fan.waste(board, corners.waste))] : []),
  ];
  const piles = [...talon, ...cells, ...foundations, ...columns];
  return { cardWidth, cardHeight, small, narrow, wide, piles };
}
