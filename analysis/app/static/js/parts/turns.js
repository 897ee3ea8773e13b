/** Entering another seat's move in the Companion. Choosing a later seat says that those before it passed. */

/** @import { Entry, Offer, Prompt, Turn } from "../types.js" */
/** @import { Deck } from "./deck.js" */
import { counted, h } from "../lib/dom.js";
import { letterOf, Typing } from "../lib/keys.js";
import { pad, padCodes } from "./pad.js";

const PERSON = 0;

export class Turns {
  #typing = new Typing();
  #variant = "";
  #wild = 0;

  /**
   * @param {Deck} deck @param {Prompt} prompt @param {(entry: Entry) => unknown} enter
   * @param {(words: string, key?: string) => void} refuse @param {() => void} redraw
   */
  constructor(deck, { turns, layout }, enter, refuse, redraw) {
    this.refuse = refuse;
    this.deck = deck;
    this.turns = turns;
    this.layout = layout;
    this.enter = enter;
    this.redraw = redraw;
    // Where the person can only pass, the next thing to enter is another seat's play.
    const [first, second] = turns;
    this.mustPass = first?.seat === PERSON && first.offers.length === 1 && second !== undefined;
    this.turn = /** @type {Turn} */ (this.mustPass ? second : first);
  }

  get isPersons() {
    return this.turn.seat === PERSON;
  }

  get #variants() {
    return [...new Set(this.turn.offers.map((offer) => offer.variant).filter(Boolean))];
  }

  get #chosenVariant() {
    return this.#variants.includes(this.#variant) ? this.#variant : this.#variants[0];
  }

  get #inVariant() {
    return this.turn.offers.filter((offer) => offer.variant === this.#chosenVariant);
  }

  /** How many jokers may stand in for cards of the set. */
  get #wilds() {
    return [...new Set(this.#inVariant.map((offer) => offer.wild))].sort();
  }

  get #chosenWild() {
    return this.#wilds.includes(this.#wild) ? this.#wild : (this.#wilds[0] ?? 0);
  }

  /** @param {string} key */
  #offer(key) {
    return this.#inVariant.find((offer) => offer.key === key && offer.wild === this.#chosenWild);
  }

  /** @param {string} key */
  #press(key) {
    const offer = this.#offer(key);
    if (offer) return this.enter(offer.entry);
    return this.refuse(`${this.turn.name} cannot play that now`, key);
  }

  /** @param {Turn | undefined} turn */
  #choose(turn) {
    if (turn?.seat === PERSON && turn.reach) this.enter(turn.reach);
    else if (turn) this.turn = turn;
    this.redraw();
  }

  /** @param {string | undefined} variant @param {number} wild */
  #vary(variant, wild = 0) {
    [this.#variant, this.#wild] = [variant ?? this.#variant, wild];
    this.redraw();
  }

  /** @param {string} key */
  press(key) {
    const { turns, turn } = this;
    const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[key];
    const mine = turns.find((one) => one.seat === PERSON && one.reach);
    if (this.isPersons) return false;
    if (key === "Enter" && mine) this.#choose(mine);
    else if (key === "+")
      this.#vary(
        undefined,
        this.#wilds.find((wild) => wild > this.#chosenWild),
      );
    else if (step && ["ArrowLeft", "ArrowRight"].includes(key))
      this.#choose(turns[turns.indexOf(turn) + step]);
    else if (step) this.#vary(this.#variants[this.#variants.indexOf(this.#chosenVariant ?? "") + step]);
    else {
      /** @type {[string, () => unknown][]} */
      const words = turn.offers
        .filter((offer) => !offer.key)
        .map((offer) => [letterOf(offer.move), () => this.enter(offer.entry)]);
      const cards =
        this.#variants.length > 0 ? padCodes(this.deck, this.layout, (card) => this.#press(card)) : [];
      return this.#typing.press(key, [...words, ...cards]);
    }
    return true;
  }

  /** Draw a button for each seat that may be the next to act. */
  seats() {
    const button = (/** @type {Turn} */ turn) => {
      const isPassedTo = turn.seat === PERSON && turn.reach;
      const detail = isPassedTo ? "my turn" : turn.is_lead ? "leads" : turn.reach ? "" : "next";
      return h(
        "button",
        { "aria-pressed": turn === this.turn, onclick: () => this.#choose(turn) },
        h("span", {}, turn.name),
        detail && h("small", {}, detail),
      );
    };
    return (
      this.turns.length > 1 &&
      h("div.turns", { role: "group", "aria-label": "Who acts next" }, this.turns.map(button))
    );
  }

  view() {
    const { deck, turn } = this;
    const variants = this.#variants;
    const variant = (/** @type {string} */ name) =>
      h(
        "button.chip",
        { "aria-pressed": name === this.#chosenVariant, onclick: () => this.#vary(name) },
        name,
      );
    const jokers = (/** @type {number} */ wild) => {
      const isOn = wild === this.#chosenWild;
      const says = { "aria-pressed": isOn, "aria-label": `With ${counted(wild, "joker")}` };
      return h(
        "button.chip",
        { ...says, onclick: () => this.#vary(undefined, isOn ? 0 : wild) },
        wild > 1 ? "+2 JK" : "+JK",
      );
    };
    const word = (/** @type {Offer} */ offer) =>
      h(
        "button",
        { "data-move": offer.move, onclick: () => this.enter(offer.entry) },
        h("span", {}, deck.words(offer.words)),
      );
    const verb = variants.length === 0 ? "say" : deck.isPictorial ? "do" : turn.is_lead ? "lead" : "play";
    return [
      h(
        "h2",
        { "aria-live": "polite" },
        this.mustPass && h("em", {}, "You must pass. "),
        `What did ${turn.name} ${verb}?`,
      ),
      this.seats(),
      h(
        variants.length > 0 ? "div.variants" : "div.choices",
        {},
        (variants.length > 1 || deck.byRank) && variants.map(variant),
        this.#wilds.filter(Boolean).map(jokers),
        turn.offers.filter((offer) => !offer.key).map(word),
      ),
      variants.length > 0 &&
        pad(deck, this.layout, {
          isOpen: (key) => Boolean(this.#offer(key)),
          press: (key) => this.#press(key),
        }),
    ];
  }
}
