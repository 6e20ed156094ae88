/** The player's hand: picks a card up and puts it down, whether by tap, by drag or by key. */

import { appeal } from "./hints.js";
import { announce, say, unsay } from "./messages.js";
import { cellNumber, isCell, isColumn, isFoundation, letterOf } from "./piles.js";
import { whyNoDraw, whyNoMove, whyNotThere } from "./refusals.js";
import { legalMoves, movesOf } from "./solitaire.js";
import { loadSettings } from "./storage.js";
import { capitalise, cardName, targetName } from "./words.js";

/**
 * @import { Game } from "./game.js"
 * @import { Place } from "./layout.js"
 * @import { Spot } from "./table.js"
 */

export class Hand {
  /** The card in hand. @type {Place | null} */
  held = null;
  #refusal = "";

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.table = game.table;
    game.addEventListener("release", () => this.hold(null));
  }

  /** @param {Place | null} place */
  movesOf(place) {
    return place?.reachable ? movesOf(this.game.session.board, place.name) : [];
  }

  /** @param {Place | null} place */
  hold(place) {
    this.held = place;
    this.table.markChoice(place, this.movesOf(place));
  }

  /** @param {Place} place */
  pickUp(place) {
    unsay(this.#refusal);
    this.game.pause();
    this.hold(place);
  }

  /**
   * The legal move of a card to a pile, or null. Any foundation stands for the card's own.
   * @type {(place: Place | null, pile: string | null) => string | null}
   */
  moveTo(place, pile) {
    if (!pile || (isCell(pile) && this.table.pile(pile)?.places.length)) return null;
    return this.movesOf(place).find((move) => move.endsWith(`-${letterOf(pile)}`)) ?? null;
  }

  /** Plays a card to a pile if it may go there. */
  tryMove(/** @type {Place | null} */ place, /** @type {string} */ pile) {
    const move = this.moveTo(place, pile);
    if (!place || !move) return false;
    this.game.play(move, cellNumber(pile) ?? cellNumber(place.pile));
    return true;
  }

  /** Plays a card to a pile, or says why not. @type {(place: Place, pile: string) => void} */
  send(place, pile) {
    if (this.#isOnlyWatching() || this.tryMove(place, pile)) return;
    if (pile === place.pile) return this.hold(null);
    this.#refuse(place, whyNotThere(this.game.session.board, this.#lift(place), letterOf(pile)));
  }

  /** @param {Place} place */
  #lift(place) {
    const cards = this.table.placesFrom(place).map(({ card }) => card);
    return { source: letterOf(place.pile), cards };
  }

  /** @type {(place: Place | null, why: string) => void} */
  #refuse(place, why) {
    this.hold(null);
    if (place) this.table.shake(place);
    say((this.#refusal = why));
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
  activate({ pile, place }) {
    if (!pile) this.#touchFelt();
    else if (pile === "stock") this.draw();
    else if (this.#isOnlyWatching() || this.tryMove(this.held, pile)) return false;
    else if (place && this.movesOf(place).length) return this.#choose(place);
    else if (this.held) this.send(this.held, pile);
    else if (place) this.#refuse(place.reachable ? place : null, this.#whyStuck(place));
    return false;
  }

  /** @param {Place} place */
  #whyStuck(place) {
    if (place.reachable) return whyNoMove(this.game.session.board, this.#lift(place));
    return isColumn(place.pile)
      ? "A face-down card cannot move until it is uncovered."
      : "Only the top card of that pile can be played.";
  }

  /** Puts the card back, or else takes down a message, which may lie over the cards. */
  #touchFelt() {
    if (!this.held) say("");
    this.hold(null);
  }

  /** @param {Place} place */
  #choose(place) {
    const moves = this.movesOf(place);
    const wasHeld = place.pile === this.held?.pile && place.depth === this.held.depth;
    const obvious = moves.length === 1 && !isFoundation(place.pile) && loadSettings().oneTap;
    if (wasHeld || obvious) {
      const { board } = this.game.session;
      const [likeliest] = moves.sort((a, b) => appeal(board, b) - appeal(board, a));
      this.game.play(likeliest, cellNumber(place.pile));
      return !wasHeld;
    }
    this.pickUp(place);
    const targets = moves.map(targetName).join(" or ");
    announce(`${capitalise(cardName(place.card))} picked up. It can go to ${targets}.`);
    return false;
  }

  draw() {
    if (this.#isOnlyWatching()) return;
    const { board } = this.game.session;
    const move = legalMoves(board).find((legal) => !legal.includes("-"));
    if (move) this.game.play(move);
    else if (this.table.pile("stock")) this.#refuse(null, whyNoDraw(board));
  }
}
