/** Advice and verdicts: the best move, its reason, and what the other options cost. */

/** @import { Advice, Move, Option, Verdict } from "../types.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Deck } from "./deck.js" */
import { h, percent, progressBar } from "../lib/dom.js";

/** @type {Record<string, string>} A sign for each grade, so that none is told by its colour alone. */
export const SIGNS = {
  best: "★",
  good: "✓",
  unsure: "~",
  worse: "",
  inaccuracy: "?!",
  mistake: "?",
  blunder: "??",
};
/** @type {Record<string, string>} */
const GRADES = {
  best: "The best move",
  good: "Nearly as good as the best",
  unsure: "Perhaps worse than the best, but not clearly",
  inaccuracy: "An inaccuracy",
  mistake: "A mistake",
  blunder: "A blunder",
};
const MAX_NEAR = 4;

/** @param {Move[]} moves @param {string} text */
function moveNamed(moves, text) {
  return moves.find((move) => move.move === text) ?? { move: text, choice: text, cards: [], words: text };
}

/** @param {string} text */
function sentence(text) {
  return text && !/[.!]$/.test(text) ? `${text}.` : text;
}

/** @param {string} grade */
export function gradeSign(grade) {
  return h(`span.sign.${grade}`, { role: "img", "aria-label": grade }, SIGNS[grade]);
}

/** @param {Deck} deck @param {Option[]} options @param {Move[]} moves @param {string} unit @param {string} [played] */
function optionList(deck, options, moves, unit, played) {
  const row = (/** @type {Option} */ option) =>
    h(
      "li",
      {},
      h("span", {}, deck.words(moveNamed(moves, option.move).words)),
      h(`span.badge.${option.grade}`, {}, `${SIGNS[option.grade]} ${option.cost}`),
      h("small", {}, option.move === played && h("b", {}, "played"), deck.words(option.reason ?? "")),
    );
  return h(
    "details.options",
    {},
    h("summary", {}, "Every option"),
    h("ul", {}, options.map(row)),
    h("p.note", {}, unit),
  );
}

/**
 * The best move, shown large. A click on it, or on one that is nearly as good, makes that move.
 * @param {Deck} deck @param {Advice | null} advice @param {Move[]} moves @param {(move: Move) => unknown} play
 */
export function advicePanel(deck, advice, moves, play) {
  const [first, ...others] = advice?.options ?? [];
  if (!advice || !first) return h("div.advice", {}, h("p.thinking", {}, "Thinking…"));
  const best = moveNamed(moves, first.move);
  const near = others.filter((option) => option.grade === "good").slice(0, MAX_NEAR);
  const alternative = (/** @type {Option} */ option) => {
    const move = moveNamed(moves, option.move);
    return h(
      "button.chip",
      { onclick: () => play(move) },
      h("span", {}, deck.words(move.words)),
      h("small", {}, option.cost),
    );
  };
  return h(
    "div.advice",
    { "data-progress": advice.progress },
    h(
      "button.best-move",
      { onclick: () => play(best) },
      best.cards.length > 0 && h("span", { "aria-hidden": true }, deck.fan(best.cards)),
      h(
        "span.action",
        {},
        h("strong", { "aria-live": "polite" }, deck.words(advice.action)),
        h(
          "small",
          {},
          "Tap to play",
          advice.chance !== null && ` · ${percent(advice.chance)} to win the match`,
        ),
      ),
    ),
    progressBar(advice.progress, "Refining the advice"),
    h("p.reason", {}, deck.words(advice.reason)),
    others.length > 0 &&
      h(
        "div.near",
        {},
        h("span.note", {}, near.length > 0 ? "Nearly as good" : "Next best"),
        (near.length > 0 ? near : others.slice(0, 2)).map(alternative),
      ),
    advice.rule && h("p.note.rule", {}, deck.words(advice.rule)),
    others.length > 0 && optionList(deck, advice.options, moves, advice.unit),
  );
}

/** @param {Deck} deck @param {Verdict} verdict @param {Move[]} moves @param {Child[]} more */
export function verdictPanel(deck, verdict, moves, ...more) {
  const { options, played } = verdict;
  const words = (/** @type {string} */ text) => h("b", {}, deck.words(moveNamed(moves, text).words));
  const { cost, grade } = options.find((option) => option.move === played) ?? { ...verdict, cost: "" };
  return h(
    "div.verdict",
    { "aria-live": "polite" },
    h("h2", {}, gradeSign(grade), GRADES[grade]),
    h(
      "p",
      {},
      "Played: ",
      words(played),
      grade !== "best" && [` (${cost}). Best: `, words(options[0]?.move ?? "")],
      ".",
    ),
    verdict.reason && h("p.reason", {}, deck.words(sentence(verdict.reason))),
    verdict.rule && h("p.note.rule", {}, deck.words(verdict.rule)),
    more,
    optionList(deck, options, moves, verdict.unit, played),
  );
}
