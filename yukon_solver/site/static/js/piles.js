/** The ids of the piles: "1" to "13", "F0" to "F7", "C0" to "C7", "stock" and "waste". */

/** @param {string} pile */
export const isColumn = (pile) => /^\d+$/.test(pile);

/** @param {string} pile */
export const isFoundation = (pile) => pile.startsWith("F");

/** @param {string} pile */
export const isCell = (pile) => pile.startsWith("C");

/** How a move names a pile: any foundation is "F", and any cell "C". @param {string} pile */
export const letterOf = (pile) => (isColumn(pile) ? pile : pile[0].toUpperCase());

/** From 0. Undefined for another pile, and for "C", which is any cell. @param {string} pile */
export const cellNumber = (pile) => (/^C\d/.test(pile) ? Number(pile[1]) : undefined);

/**
 * Which cell shows which card. The rules do not tell cells apart, but a card must stay put.
 * @param {(string | undefined)[]} seats As they were.
 * @param {string[]} cards Those that are in the cells now.
 * @param {number} [chosen] The cell that the player filled, or took one of two copies from.
 */
export function seatInCells(seats, cards, chosen = -1) {
  const standing = [...cards];
  const hasLeft = seats.filter(Boolean).length > cards.length;
  const seated = seats.map((card, at) => {
    if (!card || !standing.includes(card) || (hasLeft && at === chosen)) return undefined;
    return standing.splice(standing.indexOf(card), 1)[0];
  });
  for (const card of standing) {
    seated[chosen in seated && !seated[chosen] ? chosen : seated.indexOf(undefined)] = card;
  }
  return seated;
}
