/** The player's hand: picks a card up and puts it down, whether by tap, by drag or by key. */

import { appeal } from "./hints.js";
import { announce, say } from "./messages.js";
import { legalMoves } from "./solitaire.js";
import { loadSettings } from "./storage.js";
import { isFoundation } from "./table.js";
import { capitalise, cardName, targetName } from "./words.js";

/** @import { Game } from "./game.js" */

export class Hand {
  /** @type {string | null} */
  card = null;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.table = game.table;
    game.addEventListener("release", () => this.hold(null));
  }

  /** @param {string | null} card */
  movesOf(card) {
    return legalMoves(this.game.session.board).filter((move) => move.startsWith(`${card}-`));
  }

  /** @param {string | null} card */
  hold(card) {
    this.card = card;
    this.table.markChoice(card, this.movesOf(card));
  }

  /** Plays `card` to a pile if it may go there; any foundation stands for its own. */
  tryMove(/** @type {string | null} */ card, /** @type {string} */ pile) {
    const move = `${card}-${isFoundation(pile) ? "F" : pile}`;
    const legal = this.movesOf(card).includes(move);
    if (legal) this.game.play(move);
    return legal;
  }

  /** @type {(card: string, why: string) => void} */
  refuse(card, why) {
    this.hold(null);
    this.table.shake(card);
    say(`The ${cardName(card)} ${why}.`);
  }

  /** A tap, a click or Enter. @param {{ pile: string | null, card: string | null }} spot */
  activate({ pile, card }) {
    if (pile === "stock") return this.draw();
    if (pile && this.tryMove(this.card, pile)) return;
    const moves = this.movesOf(card);
    if (!card || !moves.length) {
      if (this.card && pile) this.refuse(this.card, "cannot go there");
      else if (card) this.refuse(card, "has no move");
      else this.hold(null);
      return;
    }

    const obvious = moves.length === 1 && !isFoundation(pile ?? "") && loadSettings().oneTap;
    if (card === this.card || obvious) {
      const { board } = this.game.session;
      this.game.play(moves.sort((a, b) => appeal(board, b) - appeal(board, a))[0]);
    } else {
      this.game.pause();
      this.hold(card);
      const targets = moves.map(targetName).join(" or ");
      announce(`${capitalise(cardName(card))} picked up. It can go to ${targets}.`);
    }
  }

  draw() {
    const move = legalMoves(this.game.session.board).find((legal) => !legal.includes("-"));
    if (move) this.game.play(move);
  }
}
