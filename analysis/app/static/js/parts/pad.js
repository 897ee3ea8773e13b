/** The Companion's pad of cards. Every key keeps its place, and those that are not possible are greyed. */

/** @import { Deck } from "./deck.js" */
import { h } from "../lib/dom.js";
import { codesOf } from "../lib/keys.js";

/**
 * @typedef {object} Keys
 * @property {(key: string) => boolean} isOpen
 * @property {(key: string) => unknown} press
 * @property {(key: string) => number} [picked] how many of its cards are picked
 */

/** @param {Deck} deck @param {string[][]} layout @param {Keys} keys */
export function pad(deck, layout, { isOpen, press, picked }) {
  const button = (/** @type {string} */ key) => {
    const count = picked?.(key) ?? 0;
    const { text, colour, label } = deck.face(key);
    const [, rank, suit] = /^(.+?)([♣♦♥♠]?)$/.exec(text) ?? [];
    return h(
      `button.key.${colour}`,
      {
        // It can still be tapped, since whoever taps it needs to be told the way on.
        "aria-disabled": !isOpen(key),
        "aria-label": count > 1 ? `${label}, ${count} picked` : label,
        "aria-pressed": picked && count > 0,
        "data-card": key,
        onclick: () => press(key),
      },
      deck.isPictorial ? deck.card(key) : [h("b", {}, rank), suit && h("i", {}, suit)],
      count > 0 && h("span.count", {}, count > 1 || deck.byRank ? count : "✓"),
    );
  };
  const kind = deck.isPictorial ? "months" : deck.byRank ? "ranks" : "suits";
  return h(
    `div.pad.${kind}`,
    { role: "group", "aria-label": "Cards" },
    layout.map((row) => h("div.row", {}, row.map(button))),
  );
}

/** Return the ways to type each key. @param {Deck} deck @param {string[][]} layout @param {(key: string) => unknown} press */
export function padCodes(deck, layout, press) {
  return layout
    .flat()
    .flatMap((key) =>
      codesOf(key, deck.byRank).map(
        (code) => /** @type {[string, () => unknown]} */ ([code, () => press(key)]),
      ),
    );
}
