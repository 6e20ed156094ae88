/**
 * The size of the cards, and where the piles lie, on a table of a given size in CSS pixels.
 *
 * @import { Rules } from "./solitaire.js"
 *
 * @typedef {{ x: number, y: number }} Corner
 *
 * @typedef {object} Grid
 * @property {boolean} wide Whether the other piles lie beside the columns, and not above them.
 * @property {number} gap
 * @property {number} cardWidth
 * @property {number} cardHeight
 * @property {number} top Where the columns begin.
 * @property {number} spareLanes How many more cards would fit across the table.
 * @property {(lanes: number[]) => Corners} corners For columns that are so many cards wide.
 *
 * @typedef {object} Corners
 * @property {Corner[]} columns
 * @property {Corner[]} foundations
 * @property {Corner[]} cells
 * @property {Corner} stock
 * @property {Corner} waste
 */

const ASPECT = 1.4;
const WIDEST_CARD = 128;
const SIDE_ROWS = 4;
// A table this low often needs second lanes, so it keeps room for some and its sides stay put.
const LOW_TABLE = 420;
const LANES_KEPT_FREE = 4;
// With this many columns there are none to spare, unless the cards shrink.
const MANY_COLUMNS = 9;
const LANES_MADE_FREE = 2;

/** In card widths: how much of a covered waste card shows on a tall table. */
export const SIDEWAYS_FAN = 0.5;

/** @type {<T>(count: number, item: (at: number) => T) => T[]} */
const times = (count, item) => Array.from({ length: count }, (_, at) => item(at));

/** @param {number[]} numbers */
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** @type {(widest: number, tallest: number) => { cardWidth: number, cardHeight: number }} */
function cardSize(widest, tallest) {
  const cardWidth = Math.max(Math.floor(Math.min(widest, tallest / ASPECT, WIDEST_CARD)), 16);
  return { cardWidth, cardHeight: Math.round(cardWidth * ASPECT) };
}

/**
 * The stock and the cells on the left and the foundations on the right, which leaves the columns
 * the table's whole height.
 * @type {(rules: Rules, width: number, height: number, gap: number) => Grid}
 */
function wideGrid({ heights, stock, cells, foundationSuits }, width, height, gap) {
  const stockLanes = stock ? 1 : 0;
  const leftLanes = stockLanes + Math.ceil(cells / SIDE_ROWS);
  const across = leftLanes + heights.length + foundationSuits.length / SIDE_ROWS;
  const aside = 2 * gap;
  const margins = (across + 1) * gap + (leftLanes ? 2 : 1) * aside;
  const madeFree = height < LOW_TABLE && heights.length >= MANY_COLUMNS ? LANES_MADE_FREE : 0;
  const size = cardSize(
    (width - margins - madeFree * gap) / (across + madeFree),
    (height - (SIDE_ROWS + 1) * gap) / SIDE_ROWS,
  );
  const [stepX, stepY] = [size.cardWidth + gap, size.cardHeight + gap];
  const spare = width - margins - across * size.cardWidth;

  /** @param {number[]} lanes */
  function corners(lanes) {
    const added = sum(lanes) - lanes.length;
    const kept = Math.max(added, height < LOW_TABLE ? LANES_KEPT_FREE : 0);
    const growth = Math.min(kept * stepX, spare);
    const left = Math.round((spare - growth) / 2) + gap;
    const first = left + leftLanes * stepX + (leftLanes ? aside : 0);
    const between = (growth - added * stepX) / (lanes.length + 1);
    const right = first + lanes.length * stepX + growth + aside;
    return {
      columns: times(lanes.length, (at) => ({
        x: Math.round(first + sum(lanes.slice(0, at)) * stepX + (at + 1) * between),
        y: gap,
      })),
      foundations: times(foundationSuits.length, (at) => ({
        x: right + Math.floor(at / SIDE_ROWS) * stepX,
        y: gap + (at % SIDE_ROWS) * stepY,
      })),
      cells: times(cells, (at) => ({
        x: left + (stockLanes + Math.floor(at / SIDE_ROWS)) * stepX,
        y: gap + (at % SIDE_ROWS) * stepY,
      })),
      stock: { x: left, y: gap },
      waste: { x: left, y: gap + stepY },
    };
  }
  const spareLanes = Math.max(Math.floor(spare / stepX), 0);
  return { wide: true, gap, ...size, top: gap, spareLanes, corners };
}

/**
 * The foundations at the top right. The stock and the cells go beside them if they fit there,
 * and otherwise each on a row of their own.
 * @type {(rules: Rules, width: number, height: number, gap: number) => Grid}
 */
function tallGrid({ heights, stock, draw, cells, foundationSuits }, width, height, usualGap) {
  const across = Math.max(heights.length, cells, foundationSuits.length);
  // A phone has no width to spare between ten columns.
  const gap = Math.min(usualGap, Math.max(Math.floor(width / across / 13), 2));
  const besideFoundations = across - foundationSuits.length;
  const stockLanes = Math.ceil(draw ? 2 + (draw - 1) * SIDEWAYS_FAN : stock ? 1 : 0);
  const stockRow = stockLanes > besideFoundations ? 1 : 0;
  const cellsFit = cells <= besideFoundations - (stockRow ? 0 : stockLanes);
  const cellRow = cellsFit ? 0 : stockRow + 1;
  const firstCell = cellsFit && !stockRow ? stockLanes : 0;
  const rows = 1 + Math.max(stockRow, cellRow);
  const margins = (across + 1) * gap;
  const size = cardSize((width - margins) / across, height / (3.5 + rows));
  const left = Math.round((width - margins - across * size.cardWidth) / 2) + gap;
  /** @type {(lane: number, row: number) => Corner} */
  const spot = (lane, row) => ({
    x: Math.round(left + lane * (size.cardWidth + gap)),
    y: gap + row * (size.cardHeight + gap),
  });
  const top = spot(0, rows).y + 2 * gap;
  const corners = () => ({
    columns: times(heights.length, (at) => ({
      x: spot(at + (across - heights.length) / 2, 0).x,
      y: top,
    })),
    foundations: times(foundationSuits.length, (at) => spot(besideFoundations + at, 0)),
    cells: times(cells, (at) => spot(firstCell + at, cellRow)),
    stock: spot(0, stockRow),
    waste: spot(1, stockRow),
  });
  return { wide: false, gap, ...size, top, spareLanes: 0, corners };
}

/** @type {(rules: Rules, width: number, height: number) => Grid} */
export function gridFor(rules, width, height) {
  const gap = Math.round(Math.min(Math.max(Math.min(width, height) * 0.022 - 4, 3), 14));
  return (width > height * 1.1 ? wideGrid : tallGrid)(rules, width, height, gap);
}
