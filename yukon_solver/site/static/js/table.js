/** Shows a board: the piles, the cards as they glide between them, and the marks on them. */

import { mayAnimate } from "./appearance.js";
import { cardFace } from "./cards.js";
import { html, keepFocus } from "./dom.js";
import { layOut } from "./layout.js";
import { expose, pileLabel, pileName, slotMark, stockAction } from "./pile-labels.js";
import { isCell, isColumn } from "./piles.js";
import { foundationFor, liftName, liftOf, parseMove } from "./solitaire.js";
import { capitalise, cardName } from "./words.js";

/**
 * @import { Layout, Pile, Place } from "./layout.js"
 * @import { Board } from "./solitaire.js"
 *
 * @typedef {{ pile: string | null, place: Place | null }} Spot What a tap or a key is about.
 * @typedef {(string | undefined)[]} Seats The card in each cell.
 */

const GLIDE = { duration: 200, easing: "cubic-bezier(0.2, 0.7, 0.3, 1)" };
const ABOVE_THE_REST = 200;

/** @param {{ x: number, y: number }} corner */
const translation = ({ x, y }) => `translate(${x}px, ${y}px)`;

export class Table {
  /** The nodes of each pile's cards, deepest first. @type {Map<string, HTMLElement[]>} */
  #cards = new Map();
  /** @type {Map<string, { group: HTMLElement, slot: HTMLElement }>} */
  #piles = new Map();
  /** @type {Board | null} */
  #board = null;
  /** The one card or slot that the Tab key stops at. @type {HTMLElement | null} */
  #tabStop = null;
  /** The animations of a win. @type {Animation[]} */
  #flights = [];
  /** @type {Seats} */
  #seats = [];
  /** The cards that deadlock, until the table has another board. @type {string[]} */
  #deadlock = [];
  /** @type {Layout} */
  layout = { cardWidth: 0, cardHeight: 0, small: false, narrow: false, wide: false, piles: [] };

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    new ResizeObserver(() => this.refresh(false)).observe(root);
    root.addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLElement) this.#setTabStop(target);
    });
  }

  /** Shows a new deal, with the cards flying out to their places. @type {(board: Board, seats: Seats) => void} */
  open(board, seats) {
    this.#cards.clear();
    this.#piles.clear();
    this.layout.piles = [];
    keepFocus(() => {
      this.root.replaceChildren();
      this.show(board, seats, false);
    });
    if (!mayAnimate()) return;
    const from = translation(this.layout.piles[0]);
    for (const { id, places } of this.layout.piles.filter((pile) => isColumn(pile.id))) {
      places.forEach((place, depth) => {
        const delay = depth * 22 + Number(id) * 12;
        this.cardNode(place).animate([{ transform: from, opacity: 0, offset: 0 }], {
          ...GLIDE,
          delay,
          fill: "backwards",
        });
      });
    }
  }

  /** Puts every card back in its place. */
  refresh(animate = true) {
    if (this.#board) this.show(this.#board, this.#seats, animate);
  }

  /** Moves every card to its place on `board`. @param {Board} board @param {Seats} seats */
  show(board, seats, animate = true) {
    const hadFocus = this.root.contains(document.activeElement);
    const focusedPile = this.#tabStop?.parentElement?.dataset.pile;
    if (board !== this.#board) this.#deadlock = [];
    this.#board = board;
    for (const flight of this.#flights.splice(0)) flight.cancel();
    this.#seats = seats;
    const before = this.layout.piles;
    const { clientWidth, clientHeight } = this.root;
    this.layout = layOut(board, clientWidth, clientHeight, seats, this.#deadlock);
    this.#followCards(before);
    this.root.style.setProperty("--card-width", `${this.layout.cardWidth}px`);
    this.root.style.setProperty("--card-height", `${this.layout.cardHeight}px`);
    this.root.classList.toggle("small", this.layout.small);
    this.root.classList.toggle("narrow", this.layout.narrow);
    this.root.classList.toggle("tall", !this.layout.wide);
    for (const pile of this.layout.piles) this.#showPile(board, pile, animate && mayAnimate());

    const deadlocked = this.#places.filter(({ card }) => this.#deadlock.includes(card));
    this.#mark("deadlocked", this.#nodesOf(deadlocked));

    const stillThere = this.#tabStop?.isConnected && this.#tabStop.hasAttribute("role");
    const stop = (stillThere && this.#tabStop) || this.topNode(focusedPile ?? "1");
    this.#setTabStop(stop);
    if (hadFocus) stop.focus({ preventScroll: true });
  }

  /**
   * Gives each place the node of the card that came there. Copies of a card look alike, so those
   * that stayed keep their nodes, and each that arrived takes the node of one that left.
   * @param {Pile[]} before
   */
  #followCards(before) {
    const left = before.flatMap(({ id, places }) => {
      const now = this.pile(id)?.places ?? [];
      const changed = places.findIndex(({ card }, depth) => card !== now[depth]?.card);
      const nodes = changed < 0 ? [] : (this.#cards.get(id)?.splice(changed) ?? []);
      return nodes.map((node, at) => ({ node, card: places[changed + at].card }));
    });
    for (const { id, places } of this.layout.piles) {
      const nodes = this.#cards.get(id) ?? [];
      for (const { card } of places.slice(nodes.length)) {
        const at = left.findIndex((one) => one.card === card);
        nodes.push(at < 0 ? html("div", { class: "card" }) : left.splice(at, 1)[0].node);
      }
      this.#cards.set(id, nodes);
    }
  }

  get #places() {
    return this.layout.piles.flatMap(({ places }) => places);
  }

  /** @param {HTMLElement} node */
  #setTabStop(node) {
    if (this.#tabStop?.hasAttribute("tabindex")) this.#tabStop.tabIndex = -1;
    this.#tabStop = node;
    node.tabIndex = 0;
  }

  /** @param {string} id */
  #pileNodes(id) {
    let nodes = this.#piles.get(id);
    if (!nodes) {
      const slot = html("div", { class: "slot" });
      nodes = { slot, group: html("div", { class: "pile", role: "group", "data-pile": id }, slot) };
      this.#piles.set(id, nodes);
      this.root.append(nodes.group);
    }
    return nodes;
  }

  /** @type {(board: Board, pile: Pile, animate: boolean) => void} */
  #showPile(board, pile, animate) {
    const { group, slot } = this.#pileNodes(pile.id);
    const label = pileLabel(board, pile);
    group.setAttribute("aria-label", label);
    slot.style.transform = translation(pile);
    slot.dataset.count = String(pile.places.length);
    slot.style.setProperty("--pile-width", `${pile.width}px`);
    const hidesDeadlock = pile.places.some(({ card }) => this.#deadlock.includes(card));
    slot.classList.toggle("holds-deadlock", hidesDeadlock && !isColumn(pile.id));
    slot.classList.toggle("lanes", pile.width > this.layout.cardWidth);
    if (!slot.hasChildNodes() || pile.id === "stock")
      slot.replaceChildren(slotMark(board, pile.id));
    if (pile.id === "stock") expose(slot, `${label}: ${stockAction(board)}`);
    else expose(slot, pile.places.length ? null : label);

    /** @type {Element} */
    let previous = slot;
    pile.places.forEach((place, depth) => {
      const node = this.cardNode(place);
      const arrived = node.parentElement !== group || node.classList.contains("dragged");
      // The order in the document is the order in which a screen reader meets the cards.
      if (previous.nextElementSibling !== node) previous.after(node);
      previous = node;
      const above = pile.places[depth + 2];
      node.classList.toggle("buried", above?.x === place.x && above.y === place.y);
      node.style.zIndex = String(depth + 1);
      this.#showFace(node, place, pileName(board, pile), animate);

      const [from, to] = [node.style.transform, translation(place)];
      node.classList.remove("dragged");
      node.style.transform = to;
      if (animate && from && from !== to) {
        const zIndex = depth + 1 + (arrived ? ABOVE_THE_REST : 0);
        node.animate({ transform: [from, to], zIndex: [zIndex, zIndex] }, GLIDE);
      }
    });
  }

  /**
   * A face-down card has no face in the document, so nothing there gives it away.
   * @type {(node: HTMLElement, place: Place, pile: string, animate: boolean) => void}
   */
  #showFace(node, { card, faceUp, reachable, indexScale }, pile, animate) {
    if (!faceUp) {
      node.replaceChildren();
      delete node.dataset.card;
    } else if (!node.dataset.card) {
      node.append(cardFace(card));
      node.dataset.card = card;
      if (animate) node.firstElementChild?.animate({ opacity: [0, 1] }, GLIDE);
    }
    node.style.setProperty("--index-scale", indexScale.toFixed(2));
    const where = pile.toLowerCase();
    expose(node, reachable ? `${capitalise(cardName(card))}, ${where}` : null);
  }

  /** @param {Place} place */
  cardNode({ pile, depth }) {
    return /** @type {HTMLElement[]} */ (this.#cards.get(pile))[depth];
  }

  /** @param {Place[]} places */
  #nodesOf(places) {
    return places.map((place) => this.cardNode(place));
  }

  /** @param {string} id */
  pile(id) {
    return this.layout.piles.find((pile) => pile.id === id);
  }

  /** A pile's top card, or its slot if it has none that is face up. @param {string} id */
  topNode(id) {
    const pile = this.pile(id) ?? this.layout.piles[0];
    const top = pile.places.at(-1);
    return top?.faceUp ? this.cardNode(top) : this.#pileNodes(pile.id).slot;
  }

  /** The places of a card and of those that lie on it. @param {Place | null} place */
  placesFrom(place) {
    return (place && this.pile(place.pile)?.places.slice(place.depth)) ?? [];
  }

  /** What a key, or a screen reader's click, is about. @type {(event: Event) => Spot} */
  hit({ target }) {
    const node = target instanceof Element ? target : null;
    const pile = node?.closest("[data-pile]")?.getAttribute("data-pile") ?? null;
    const place = this.#places.find((one) => this.cardNode(one).contains(node)) ?? null;
    return { pile, place };
  }

  /**
   * What lies under a pointer once the cards have landed: one in flight takes no click.
   * @type {(event: MouseEvent) => Spot}
   */
  under({ clientX, clientY }) {
    const { left, top } = this.root.getBoundingClientRect();
    const { cardWidth, cardHeight, piles } = this.layout;
    /** @param {{ x: number, y: number }} corner */
    const covers = ({ x, y }) => {
      const [across, down] = [clientX - left - x, clientY - top - y];
      return across >= 0 && across < cardWidth && down >= 0 && down < cardHeight;
    };
    const place = this.#places.findLast(covers) ?? null;
    return { pile: place?.pile ?? piles.find(covers)?.id ?? null, place };
  }

  /** @type {(name: string, nodes: HTMLElement[]) => void} */
  #mark(name, nodes) {
    for (const node of this.root.querySelectorAll(`.${name}`)) node.classList.remove(name);
    for (const node of nodes) node.classList.add(name);
  }

  /** Where a card's move may end: any free cell will do. @param {string} move */
  #targetNodes(move) {
    const { card = "", target = "" } = parseMove(move);
    if (target === "F" && this.#board)
      return [this.topNode(`F${foundationFor(this.#board, card)}`)];
    if (target !== "C") return [this.topNode(target)];
    return this.#seats.flatMap((taken, at) => (taken ? [] : [this.topNode(`C${at}`)]));
  }

  /**
   * Marks the card in hand and the targets of its moves, and clears any hint.
   * @param {Place | null} place
   * @param {string[]} moves
   */
  markChoice(place, moves) {
    const targets = moves.flatMap((move) => this.#targetNodes(move));
    this.root.querySelector("[aria-pressed]")?.removeAttribute("aria-pressed");
    if (place) this.cardNode(place).setAttribute("aria-pressed", "true");
    this.#mark("selected", this.#nodesOf(this.placesFrom(place)));
    this.#mark("target", targets);
    this.#mark("hinted", []);
    this.#mark("aimed", []);
  }

  /**
   * Marks where a dragged card would land if it were dropped now.
   * @param {string | null} move
   * @param {string | null} pile The one that the card is over.
   */
  markAim(move, pile) {
    if (move && pile && isCell(pile)) this.#mark("aimed", [this.topNode(pile)]);
    else this.#mark("aimed", move ? this.#targetNodes(move) : []);
  }

  /** @param {string} move */
  markHint(move) {
    const board = /** @type {Board} */ (this.#board);
    const lift = liftOf(board, move);
    const name = lift && liftName(lift, board.game);
    const place = this.#places.findLast((one) => one.reachable && one.name === name);
    this.#mark("hinted", [place ? this.cardNode(place) : this.topNode("stock")]);
    this.#mark("target", place ? this.#targetNodes(move).slice(0, 1) : []);
  }

  /** Marks these cards, and shows the faces of those in the columns. @param {string[]} cards */
  markDeadlock(cards) {
    this.#deadlock = cards;
    this.refresh();
  }

  /** @type {(held: Place, dx: number, dy: number) => void} */
  drag(held, dx, dy) {
    const places = this.placesFrom(held);
    const [first] = places;
    // Cards from a column's next lane fall in below the others.
    const step = places[1]?.x === first.x ? places[1].y - first.y : this.layout.cardWidth / 2;
    places.forEach((place, depth) => {
      const node = this.cardNode(place);
      node.classList.add("dragged");
      node.style.zIndex = String(2 * ABOVE_THE_REST + depth);
      node.style.transform = translation({ x: first.x + dx, y: first.y + depth * step + dy });
    });
  }

  /** @param {Place} place */
  shake(place) {
    if (!mayAnimate()) return;
    for (const node of this.#nodesOf(this.placesFrom(place))) {
      node.animate({ translate: ["0", "-4px", "4px", "-2px", "0"] }, 240);
    }
  }

  /** Swings the finished foundations round the table in a ring. */
  celebrate() {
    if (!mayAnimate()) return;
    const { cardWidth, cardHeight } = this.layout;
    const x = (this.root.clientWidth - cardWidth) / 2;
    const y = (this.root.clientHeight - cardHeight) / 2;
    const radius = Math.min(x, y) - cardWidth / 3;
    const places = this.#places;
    this.#flights = places.map((place, at) => {
      /** @type {(degrees: number, offset: number) => Keyframe} */
      const onRing = (degrees, offset) => ({
        transform: `${translation({ x, y })} rotate(${degrees}deg) translateY(${-radius}px)`,
        offset,
      });
      const angle = (at / places.length) * 360;
      const timing = { duration: 1500, easing: "ease-in-out" };
      return this.cardNode(place).animate([onRing(angle, 0.25), onRing(angle + 50, 0.8)], timing);
    });
  }
}
