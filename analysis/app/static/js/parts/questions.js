/** The Companion's questions: for some cards, for one of some choices, or for numbers. */

/** @import { Choice, Entry, Prompt } from "../types.js" */
/** @import { Deck } from "./deck.js" */
import { h } from "../lib/dom.js";
import { Typing } from "../lib/keys.js";
import { pad, padCodes } from "./pad.js";

export class Question {
  #typing = new Typing();

  /**
   * @param {Deck} deck @param {Prompt} prompt @param {Entry | undefined} undone what was last taken back
   * @param {(entry: Entry) => unknown} enter @param {(words: string, key: string) => void} refuse
   * @param {() => void} redraw
   */
  constructor(deck, prompt, undone, enter, refuse, redraw) {
    this.refuse = refuse;
    this.deck = deck;
    this.prompt = prompt;
    this.enter = enter;
    this.redraw = redraw;
    // A hand that was taken back comes up again, to be corrected and not tapped in anew.
    const again =
      prompt.most > 1 && undone?.kind === "cards" && undone.cards?.every((key) => prompt.pool.includes(key));
    /** @type {string[]} */
    this.picked = again ? (undone.cards ?? []) : prompt.cards;
  }

  /** @param {string[]} cards @param {string} key */
  #copies(cards, key) {
    return cards.filter((card) => card === key).length;
  }

  get #isComplete() {
    return this.picked.length >= this.prompt.least && this.picked.length <= this.prompt.most;
  }

  #done() {
    if (this.#isComplete) this.enter({ kind: "cards", cards: this.picked });
  }

  /** Pick one more of a key's cards, or once there is none left, put them all back. @param {string} key */
  #press(key) {
    const { pool, most } = this.prompt;
    if (!pool.includes(key)) return this.refuse("that card has been seen elsewhere", key);
    const isFull = this.picked.length >= most || this.#copies(this.picked, key) >= this.#copies(pool, key);
    this.picked = isFull ? this.picked.filter((card) => card !== key) : [...this.picked, key];
    if (!isFull && this.picked.length === most) this.#done();
    this.redraw();
  }

  /** @param {number} place */
  #putBack(place) {
    this.picked = this.picked.toSpliced(place, 1);
    this.redraw();
  }

  /** @param {string} key */
  press(key) {
    const { form, choices, layout } = this.prompt;
    if (form !== "cards") {
      const choice = form === "choice" && choices[Number(key) - 1];
      if (choice) this.enter(choice.entry);
      return Boolean(choice);
    }
    if (key === "Enter") this.#done();
    else if (key === "Backspace" && this.picked.length > 0) this.#putBack(-1);
    else
      return this.#typing.press(
        key,
        padCodes(this.deck, layout, (card) => this.#press(card)),
      );
    return true;
  }

  #cards() {
    const { deck, picked } = this;
    const { least, most, layout, pool } = this.prompt;
    const order = layout.flat();
    const tray = picked
      .map((key, place) => ({ key, place }))
      .sort((a, b) => order.indexOf(a.key) - order.indexOf(b.key))
      .map(({ key, place }) =>
        h(
          "button.slot",
          { "aria-label": `Put back the ${deck.face(key).label}`, onclick: () => this.#putBack(place) },
          deck.card(key),
        ),
      );
    const wanted =
      least === most ? ` of ${most}` : least + 1 === most ? ` of ${least} or ${most}` : " picked";
    return [
      pad(deck, layout, {
        isOpen: (key) => pool.includes(key),
        press: (key) => this.#press(key),
        picked: (key) => this.#copies(picked, key),
      }),
      most > 1 && [
        h(
          "div.tray",
          { style: `--cards: ${Math.max(picked.length, 1)}` },
          tray,
          picked.length === 0 &&
            h(
              "span.note",
              {},
              deck.byRank
                ? "Tap a rank once for each card. Suits do not matter."
                : "The cards that you tap appear here.",
            ),
        ),
        h(
          "div.buttons.spread",
          {},
          h("span.note", { "aria-live": "polite" }, picked.length, wanted),
          h("button.primary", { disabled: !this.#isComplete, onclick: () => this.#done() }, "Done"),
        ),
      ],
    ];
  }

  #numbers() {
    const { labels, numbers, least, most } = this.prompt;
    const onsubmit = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      const given = new FormData(/** @type {HTMLFormElement} */ (event.target)).getAll("number");
      this.enter({ kind: "numbers", numbers: given.map(Number) });
    };
    const field = (/** @type {string} */ label, /** @type {number} */ place) =>
      h(
        "label",
        {},
        label,
        h("input", {
          name: "number",
          type: "number",
          required: true,
          min: least,
          max: most,
          value: numbers[place],
        }),
      );
    return h(
      "form.numbers",
      { onsubmit, "data-key": this.prompt.question },
      labels.map(field),
      h("button.primary", { type: "submit" }, "Done"),
    );
  }

  view() {
    const { form, question, choices, is_stale } = this.prompt;
    const button = (/** @type {Choice} */ choice, /** @type {number} */ place) =>
      h(
        "button",
        { "aria-pressed": choice.is_ticked || null, onclick: () => this.enter(choice.entry) },
        form === "choice" && place < 9 && h("kbd", { "aria-hidden": true }, place + 1),
        h("span", {}, this.deck.words(choice.words)),
      );
    return [
      h("h2", { "aria-live": "polite" }, this.deck.words(question)),
      is_stale && h("p.note", {}, "This is how it stood at your last entry. Bring it up to date."),
      form === "cards" && this.#cards(),
      form === "numbers" && this.#numbers(),
      choices.length > 0 && h("div.choices", {}, choices.map(button)),
    ];
  }
}
