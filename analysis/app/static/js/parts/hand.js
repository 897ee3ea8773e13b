/** The viewer's hand. It matches what is picked against the server's list of legal moves. */

/** @import { Move, Option } from "../types.js" */
/** @import { Deck } from "./deck.js" */
import { h } from "../lib/dom.js";
import { codesOf, LETTERS, letterOf, Typing } from "../lib/keys.js";
import { SIGNS } from "./options.js";

const ONE_ROW = 8; // more cards than this take two rows on a phone

/** Return whether some cards are all among others, counting copies. @param {string[]} some @param {string[]} all */
function within(some, all) {
  const copies = (/** @type {string[]} */ cards, /** @type {string} */ card) =>
    cards.filter((one) => one === card).length;
  return some.every((card) => copies(some, card) <= copies(all, card));
}

export class Hand {
  /** @type {number[]} The places of the cards that are picked. */
  #picked = [];
  #typing = new Typing();

  /**
   * @param {Deck} deck @param {string[][]} groups @param {Move[]} moves
   * @param {(move: Move) => unknown} play @param {() => void} redraw
   * @param {() => void} [refuse] answers a tap on a card that cannot be played. Without it, that is disabled
   */
  constructor(deck, groups, moves = [], play = () => {}, redraw = () => {}, refuse = undefined) {
    this.refuse = refuse;
    this.deck = deck;
    this.groups = groups;
    this.cards = groups.flat();
    this.moves = moves;
    this.play = play;
    this.redraw = redraw;
  }

  /** @param {number[]} places */
  #names(places) {
    return this.cards.filter((_, place) => places.includes(place));
  }

  /** The moves that are made of just the picked cards. */
  get ready() {
    const cards = this.#names(this.#picked);
    return this.moves.filter(
      (move) => cards.length > 0 && move.cards.length === cards.length && within(cards, move.cards),
    );
  }

  /** Return the places of a card's likeliest set: all of its rank that can go, or else with jokers. @param {number} place */
  #setOf(place) {
    const card = this.cards[place] ?? "";
    const group = this.groups.find((one) => one.includes(card)) ?? [];
    const strays = (/** @type {Move} */ move) => move.cards.filter((one) => !group.includes(one)).length;
    const [set] = this.moves
      .filter((move) => move.cards.includes(card) && move.move === move.cards.join(" "))
      .sort((a, b) => strays(a) - strays(b) || b.cards.length - a.cards.length);
    const places = [place];
    for (const other of this.cards.keys()) {
      if (other !== place && within(this.#names([...places, other]), set?.cards ?? [])) places.push(other);
    }
    return places;
  }

  /** @param {number} place */
  #tap(place) {
    const card = this.cards[place] ?? "";
    const [only, ...others] = this.moves.filter((move) => move.cards.includes(card));
    if (!only) return this.refuse?.();
    if (others.length === 0 && this.moves.every((move) => move.cards.length < 2)) return void this.play(only);
    const more = [...this.#picked, place];
    const joins = more.length > 1 && this.moves.some((move) => within(this.#names(more), move.cards));
    if (this.#picked.includes(place)) this.#picked = this.#picked.filter((one) => one !== place);
    else this.#picked = joins ? more : this.#setOf(place);
    this.redraw();
  }

  /** Return the ways to type the card at a place. @param {number} place */
  #codes(place) {
    const card = this.cards[place] ?? "";
    if (!this.deck.byRank) return codesOf(card, false);
    // A three has its rank's code, and also its own if its suit matters.
    const rank = card === "JK" ? card : card.slice(0, -1);
    return [...codesOf(rank, true), ...(card in LETTERS ? codesOf(card, true) : [])];
  }

  /** Use a key: a card's name picks it, Enter plays what is picked, and the arrows go along. @param {string} key */
  press(key) {
    const [ready] = this.ready;
    if (key === "Enter" && ready) {
      this.play(ready);
      return true;
    }
    if (key === "ArrowLeft" || key === "ArrowRight") {
      const buttons = [...document.querySelectorAll('.hand [aria-disabled="false"]')];
      const at = buttons.findIndex((button) => button.matches(":focus"));
      /** @type {HTMLElement | undefined} */ (
        buttons.at(key === "ArrowLeft" ? Math.max(at, 0) - 1 : (at + 1) % buttons.length)
      )?.focus();
      return buttons.length > 0;
    }
    /** @type {[string, () => unknown][]} */
    const actions = this.moves
      .filter((move) => !move.cards.length)
      .map((move) => [letterOf(move.move), () => this.play(move)]);
    // Typing a rank again takes its last card out of the set.
    const playable = [...this.cards.keys()].filter((place) => this.#isPlayable(place));
    for (const place of [...this.#picked.toReversed(), ...playable]) {
      for (const code of this.#codes(place)) actions.push([code, () => this.#tap(place)]);
    }
    // The other cards are known too, or 11H would be taken for 1H.
    for (const card of this.deck.byRank ? [] : Object.keys(this.deck.game.faces)) {
      for (const code of codesOf(card, false)) actions.push([code, () => this.refuse?.()]);
    }
    return this.#typing.press(key, actions);
  }

  /** @param {number} place */
  #isPlayable(place) {
    return this.moves.some((move) => move.cards.includes(this.cards[place] ?? ""));
  }

  /** Return the best option that uses some cards. @param {string[]} cards @param {Option[]} options */
  #optionWith(cards, options) {
    const uses = (/** @type {Option} */ option, /** @type {boolean} */ exactly) =>
      this.moves.some(
        (move) => (exactly ? move.move : move.choice) === option.move && within(cards, move.cards),
      );
    // Equal cards show the same value, except that only those of the best move itself have its star.
    const alike = options.find((option) => uses(option, false));
    return alike?.grade === "best" ? (options.find((option) => uses(option, true)) ?? alike) : alike;
  }

  /** Draw the cards, with each option's value on its card. @param {Option[]} options @param {boolean} isLive */
  view(options = [], isLive = true) {
    const hasCardMoves = this.moves.some((move) => move.cards.length > 0);
    const slots = this.cards.map((card, place) => {
      const option = this.#optionWith([card], options);
      const isPlayable = this.#isPlayable(place);
      const props = {
        ".barred": hasCardMoves && !isPlayable,
        ".advised": option?.grade === "best",
        "data-card": card,
      };
      const press = {
        disabled: !isPlayable && !this.refuse,
        "aria-disabled": !isPlayable,
        "aria-pressed": this.#picked.includes(place),
        onclick: () => this.#tap(place),
      };
      return h(
        isLive ? "button.slot" : "span.slot",
        isLive ? { ...props, ...press } : props,
        this.deck.card(card),
        option &&
          h(`span.badge.${option.grade}`, {}, option.grade === "best" && `${SIGNS.best} `, option.cost),
      );
    });
    const half = slots.length > ONE_ROW ? Math.ceil(slots.length / 2) : slots.length;
    return h(
      "div.hand",
      {
        role: "group",
        "aria-label": "The hand",
        ".by-rank": Object.keys(this.deck.aliases).length > 0,
        style: `--cards: ${slots.length}; --in-row: ${half}`,
      },
      [slots.slice(0, half), slots.slice(half)].map((row) => row.length > 0 && h("div.row", {}, row)),
    );
  }

  /** Say what to do until cards are picked, beside the buttons. @param {string} cue @param {Option[]} options */
  prompt(cue, options = []) {
    const isDue = cue !== "" && this.moves.length > 0 && this.ready.length === 0;
    return [isDue && h("span.cue", { role: "status" }, `Your turn: ${cue}`), this.buttons(options)];
  }

  /** Draw a button for each move without cards, and for the picked cards. @param {Option[]} options */
  buttons(options = []) {
    const button = (/** @type {Move} */ move) => {
      const option = options.find((one) => one.move === move.choice);
      const isBare = move.words === move.cards.join(" ");
      return h(
        "button",
        { ".primary": move.cards.length > 0, "data-move": move.move, onclick: () => this.play(move) },
        h("span", {}, isBare && "Play ", this.deck.words(move.words)),
        option && h(`span.badge.${option.grade}`, {}, option.cost),
      );
    };
    return [...this.moves.filter((move) => move.cards.length === 0), ...this.ready].map(button);
  }
}
