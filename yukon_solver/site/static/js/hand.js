/** The player's hand: picks a card up and puts it down, whether by tap, by drag or by key. */

import { appeal } from "./hints.js";
import { announce, say, unsay } from "./messages.js";
import { isCell, isColumn, isFoundation, targetOf } from "./piles.js";
import { fits, legalMoves, longestLift, movesOf } from "./solitaire.js";
import { loadSettings } from "./storage.js";
import { capitalise, cardName, plural, targetName } from "./words.js";

/**
 * @import { Game } from "./game.js"
 *
 * @typedef {{ pile: string | null, card: string | null }} Spot
 */

export class Hand {
  /** @type {string | null} */
  card = null;
  #refusal = "";

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.table = game.table;
    game.addEventListener("release", () => this.hold(null));
  }

  /** @param {string | null} card */
  movesOf(card) {
    return card ? movesOf(this.game.session.board, card) : [];
  }

  /** @param {string | null} card */
  hold(card) {
    this.card = card;
    this.table.markChoice(card, this.movesOf(card));
  }

  /** @param {string} card */
  pickUp(card) {
    unsay(this.#refusal);
    this.game.pause();
    this.hold(card);
  }

  /**
   * The legal move of a card to a pile, or null. Any foundation stands for the card's own.
   * @type {(card: string | null, pile: string | null) => string | null}
   */
  moveTo(card, pile) {
    if (!pile || this.#isTakenCell(pile)) return null;
    return this.movesOf(card).find((move) => move === `${card}-${targetOf(pile)}`) ?? null;
  }

  /** @param {string} pile */
  #isTakenCell(pile) {
    return isCell(pile) && Boolean(this.table.pile(pile)?.places.length);
  }

  /** Plays a card to a pile if it may go there. */
  tryMove(/** @type {string | null} */ card, /** @type {string} */ pile) {
    const move = this.moveTo(card, pile);
    if (!move) return false;
    this.table.chosenPile = pile;
    this.game.play(move);
    return true;
  }

  /** Plays a card to a pile, or says why not. @type {(card: string, pile: string) => void} */
  send(card, pile) {
    if (this.#isOnlyWatching() || this.tryMove(card, pile)) return;
    const { board } = this.game.session;
    const at = Number(pile) - 1;
    const isTooLong =
      isColumn(pile) &&
      fits(card, board.columns[at].at(-1), board.game) &&
      this.table.placesFrom(card).length > longestLift(board, at);
    const room = () => `there is room to move only ${plural(longestLift(board, at), "card")}`;
    this.#refuse(card, isTooLong ? `cannot go there: ${room()}` : "cannot go there");
  }

  /** @type {(card: string, why: string) => void} */
  #refuse(card, why) {
    this.hold(null);
    this.table.shake(card);
    this.#refusal = `The ${cardName(card)} ${why}.`;
    say(this.#refusal);
  }

  /** While a solution or a review is shown the cards are not the player's, and this says so. */
  #isOnlyWatching() {
    if (!this.game.session.isWatching) return false;
    this.game.pause();
    say("You are watching. Choose “My game” or “Take over” to play.");
    return true;
  }

  /**
   * A tap, a click or Enter.
   * @param {Spot} spot
   * @returns {boolean} Whether this one tap both chose a card and played it.
   */
  activate({ pile, card }) {
    if (!pile) this.#touchFelt();
    else if (pile === "stock") this.draw();
    else if (this.#isOnlyWatching() || this.tryMove(this.card, pile)) return false;
    else if (card && this.movesOf(card).length) return this.#choose(card, pile);
    else if (this.card) this.send(this.card, pile);
    else if (card) this.#refuse(card, "has no move");
    return false;
  }

  /** Puts the card back, or else takes down a message, which may lie over the cards. */
  #touchFelt() {
    if (!this.card) say("");
    this.hold(null);
  }

  /** @type {(card: string, pile: string) => boolean} */
  #choose(card, pile) {
    const moves = this.movesOf(card);
    const wasHeld = card === this.card;
    const obvious = moves.length === 1 && !isFoundation(pile) && loadSettings().oneTap;
    if (wasHeld || obvious) {
      const { board } = this.game.session;
      this.game.play(moves.sort((a, b) => appeal(board, b) - appeal(board, a))[0]);
      return !wasHeld;
    }
    this.pickUp(card);
    const targets = moves.map(targetName).join(" or ");
    announce(`${capitalise(cardName(card))} picked up. It can go to ${targets}.`);
    return false;
  }

  draw() {
    if (this.#isOnlyWatching()) return;
    const { board } = this.game.session;
    const move = legalMoves(board).find((legal) => !legal.includes("-"));
    if (move) return this.game.play(move);
    if (!board.waste.length) return;
    this.#refusal = "No redeals are left.";
    say(this.#refusal);
  }
}
