/** The ids of the piles: "1" to "8", "F0" to "F3", "C0" to "C7", "stock" and "waste". */

/** @param {string} pile */
export const isColumn = (pile) => /^\d$/.test(pile);

/** @param {string} pile */
export const isFoundation = (pile) => pile.startsWith("F");

/** @param {string} pile */
export const isCell = (pile) => pile.startsWith("C");

/** How a move names a pile: any foundation is "F", and any cell "C". @param {string} pile */
export const targetOf = (pile) => pile[0];

/**
 * Which cell shows which card. The rules do not tell cells apart, but a card must stay put.
 * @param {(string | undefined)[]} seats As they were.
 * @param {string[]} cards Those that are in the cells now.
 * @param {number} wanted The cell that the player chose for a newcomer, or -1.
 */
export function seatInCells(seats, cards, wanted) {
  const seated = seats.map((card) => (card && cards.includes(card) ? card : undefined));
  for (const card of cards.filter((held) => !seated.includes(held))) {
    seated[wanted >= 0 && !seated[wanted] ? wanted : seated.indexOf(undefined)] = card;
  }
  return seated;
}
