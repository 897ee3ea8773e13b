/** The Review: a match move by move, with what each of one seat's decisions cost. */

/** @import { Move, Page, Scene, Summary, Verdict } from "../types.js" */
/** @import { Findings } from "../parts/findings.js" */
import { follow, get, messageOf, post } from "../lib/api.js";
import { onRecovery } from "../lib/connection.js";
import { h, percent, problem, progressBar, render } from "../lib/dom.js";
import { onKey } from "../lib/keys.js";
import { preference } from "../lib/preferences.js";
import { Deck, gameNamed } from "../parts/deck.js";
import { dealSummary, felt, scoreboard, titleBar } from "../parts/felt.js";
import { luckPanel, mistakesPanel } from "../parts/findings.js";
import { chanceGraph, isWrong } from "../parts/graph.js";
import { Hand } from "../parts/hand.js";
import { verdictPanel } from "../parts/options.js";

/** @typedef {{scene: Scene, hands: Record<string, string[]>, next: string | null, moves: Move[]}} Step */
/** @typedef {{steps: Step[], summary: Summary | null}} Deal */
/** @typedef {{game: string, rules: string, seat: number, seats: {name: string, player: string}[], lengths: number[], is_in_play: boolean}} Outline */

/** @param {Page} page */
export async function review({ root, signal, games, id, query }) {
  const path = `reviews/${id}`;
  /** @type {Outline} */
  const outline = await get(path, signal);
  const deck = new Deck(gameNamed(games, outline.game));
  const seat = Number.parseInt(query.get("seat") ?? "", 10) || (query.has("seat") ? 0 : outline.seat);
  /** Where each deal starts. A deal has a position before each move, and one after the last. */
  const starts = [0];
  for (const length of outline.lengths) starts.push((starts.at(-1) ?? 0) + length + 1);
  const last = (starts.at(-1) ?? 1) - 1;
  /** @type {Map<number, Promise<Deal>>} */
  const deals = new Map();
  /** @type {{number: number, step: number, deal: Deal}} */
  let shown;
  /** @type {Findings | null} */
  let findings = null;
  let [at, progress, error, isOpen] = [0, 0, "", false];

  const placeOf = (/** @type {Verdict} */ verdict) => (starts[verdict.deal] ?? 0) + verdict.step;

  /** @param {number} wanted */
  async function show(wanted) {
    const place = Math.min(Math.max(wanted, 0), last);
    const number = starts.findLastIndex((start) => start <= place);
    at = place;
    const loading = deals.get(number) ?? get(`${path}/seats/${seat}/deals/${number}`, signal);
    deals.set(number, loading);
    const deal = await loading;
    if (at !== place) return;
    shown = { number, step: place - (starts[number] ?? 0), deal };
    draw();
  }

  /** @param {unknown} failure */
  function fail(failure) {
    error = messageOf(failure);
    deals.clear();
    draw();
  }

  /** @param {number} place */
  function go(place) {
    show(place).catch(fail);
    history.replaceState(null, "", `#/review/${id}?seat=${seat}&at=${at}`);
  }

  /** Go to the seat's next or last decision that passes a test. @param {number} way @param {(verdict: Verdict) => boolean} test */
  function jump(way, test = () => true) {
    const found = (findings?.verdicts ?? [])
      .filter((one) => test(one) && way * (placeOf(one) - at) > 0)
      .at(way > 0 ? 0 : -1);
    if (found) go(placeOf(found));
  }

  function judge() {
    error = "";
    const onLine = (/** @type {{progress?: number, review?: Findings}} */ line) => {
      [progress, findings] = [line.progress ?? progress, line.review ?? null];
      // A first look starts at the worst mistake.
      const [worst] = findings?.verdicts.filter(isWrong).sort((a, b) => b.loss - a.loss) ?? [];
      if (worst && at === 0 && !query.has("at")) go(placeOf(worst));
      draw();
    };
    follow(`${path}/seats/${seat}/verdicts`, {}, signal, onLine).catch(fail);
  }

  async function playOn() {
    const body = { seat, deal: shown.number, step: shown.step, level: preference("level", "medium") };
    await post(`${path}/play`, body, signal).then((table) => location.assign(`#/table/${table.id}`), fail);
  }

  function turnHands() {
    isOpen = !isOpen;
    draw();
  }

  function seatMenu() {
    const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
      location.assign(`#/review/${id}?seat=${target.value}&at=${at}`);
    const item = (/** @type {Outline["seats"][number]} */ { name, player }, /** @type {number} */ place) =>
      h("option", { value: place, selected: place === seat }, player ? `${name} (${player})` : name);
    return h("select", { "aria-label": "Whose moves to review", onchange }, outline.seats.map(item));
  }

  function controls() {
    const button = (
      /** @type {string} */ sign,
      /** @type {string} */ label,
      /** @type {() => unknown} */ onclick,
    ) => h("button", { "aria-label": label, title: label, onclick }, sign);
    return h(
      "div.stepper",
      {},
      button("«", "Previous decision", () => jump(-1)),
      button("‹", "Previous move", () => go(at - 1)),
      button("›", "Next move", () => go(at + 1)),
      button("»", "Next decision", () => jump(1)),
    );
  }

  /** @param {Step} step */
  function hiddenHands({ scene, hands }) {
    const others = scene.seats.filter((one) => one.seat !== seat);
    return h(
      "div.open-hands",
      {},
      isOpen && others.map((one) => h("div", {}, h("b", {}, one.name), deck.fan(hands[one.seat] ?? []))),
    );
  }

  function graphPanel() {
    if (!findings)
      return h(
        "section.panel.chances",
        {},
        h("h2", {}, "Judging every decision…"),
        progressBar(progress, "Judging"),
      );
    const now = findings.verdicts.findLast((verdict) => placeOf(verdict) <= at);
    const chance = at === last ? (findings.share ?? now?.chance) : now?.chance;
    return h(
      "section.panel.chances",
      {},
      h("h2", {}, "Chance of winning", chance !== undefined && h("span", {}, percent(chance))),
      chanceGraph({ ...findings, starts, at, go }),
    );
  }

  function draw() {
    const { deal, number } = shown;
    const step = /** @type {Step} */ (deal.steps[shown.step]);
    const { scene, moves, next } = step;
    const verdict = findings?.verdicts.find((one) => one.deal === number && one.step === shown.step);
    const hand = new Hand(deck, scene.hand, moves);
    render(
      root,
      titleBar(
        deck,
        [scene.deal, scene.stage, outline.rules],
        seatMenu(),
        outline.is_in_play && h("a.button", { href: `#/table/${id}` }, "Resume"),
      ),
      h(
        "div.play.review.compact",
        { "data-at": at },
        h(
          "div.column",
          {},
          h(
            "div.board",
            {},
            scoreboard(scene.sides, scene.taken_unit),
            felt(deck, scene),
            hiddenHands(step),
            hand.view(verdict?.options, false),
          ),
          controls(),
          h(
            "div.controls",
            {},
            h("button", { "aria-pressed": isOpen, onclick: turnHands }, "Show all hands"),
            h(
              "button",
              { onclick: playOn, disabled: !next && Boolean(deal.summary?.is_final) },
              "Play on from here",
            ),
          ),
          h(
            "p.note.key-help",
            {},
            "← → step through the moves, ↑ ↓ through the decisions, and M goes to the next mistake. H turns the hands up.",
          ),
        ),
        h(
          "div.column",
          {},
          graphPanel(),
          h(
            "section.panel.coach",
            {},
            problem(error),
            verdict && verdictPanel(deck, verdict, moves),
            !verdict &&
              next &&
              h("p", { "aria-live": "polite" }, h("span.note", {}, "Next move"), " ", deck.words(next)),
            !next && (deal.summary ? dealSummary(deck, deal.summary) : h("p", {}, "The record stops here.")),
          ),
          findings && [
            mistakesPanel(deck, findings, verdict, (one) => go(placeOf(one))),
            luckPanel(findings),
          ],
        ),
      ),
    );
  }

  /** @type {Record<string, () => unknown>} */
  const keys = {
    ArrowLeft: () => go(at - 1),
    ArrowRight: () => go(at + 1),
    ArrowUp: () => jump(-1),
    ArrowDown: () => jump(1),
    Home: () => go(0),
    End: () => go(last),
    M: () => jump(1, isWrong),
    H: turnHands,
  };
  await show(Number.parseInt(query.get("at") ?? "", 10) || 0);
  onKey(signal, (key) => {
    keys[key]?.();
    return key in keys;
  });
  onRecovery(signal, judge);
  judge();
}
