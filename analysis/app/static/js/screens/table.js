/** The Table: a match against the built-in players, at a human pace. */

/** @import { Advice, Move, Page, Scene, Summary, Verdict } from "../types.js" */
import { ApiError, CONFLICT, follow, get, Latest, messageOf, post } from "../lib/api.js";
import { onRecovery } from "../lib/connection.js";
import { h, problem, render, scrollBackTo } from "../lib/dom.js";
import { onKey } from "../lib/keys.js";
import { prefer, preference } from "../lib/preferences.js";
import { Deck, gameNamed } from "../parts/deck.js";
import { dealSummary, felt, scoreboard, titleBar } from "../parts/felt.js";
import { Hand } from "../parts/hand.js";
import { advicePanel, gradeSign, verdictPanel } from "../parts/options.js";
import { segments } from "../parts/setup.js";

/**
 * @typedef {object} State
 * @property {string} revision
 * @property {string} game
 * @property {string} rules
 * @property {string} level
 * @property {Scene[]} frames what has happened since the last request, move by move
 * @property {Move[]} moves
 * @property {string} cue what the person must do, such as "pick a card"
 * @property {Summary | null} summary
 * @property {boolean} can_undo
 * @property {boolean} can_review
 */

/** @type {Record<string, number>} Milliseconds for a move. Any news, such as a trick won, stays twice as long. */
const PACES = { slow: 1300, normal: 800, fast: 350 };

/** @param {Page} page */
export async function table({ root, signal, games, id }) {
  const path = `tables/${id}`;
  const [hinting, pacing] = [new Latest(signal), new Latest(signal)];
  /** @type {State} */
  let state = await get(path, signal);
  const deck = new Deck(gameNamed(games, state.game));
  /** @type {Scene} */
  let scene;
  /** @type {Hand} */
  let hand;
  /** @type {Advice | null | undefined} It is null while the first answer is awaited. */
  let advice;
  /** @type {{move: Move, verdict: Verdict, isTold: boolean} | null} */
  let blunder = null;
  let [error, isBusy, isWatching, isChecking] = ["", false, false, false];

  /** Show what has happened, one move at a time. @param {State} fresh */
  async function show(fresh) {
    const paced = pacing.next();
    [state, advice, blunder] = [fresh, undefined, null];
    for (const [place, frame] of fresh.frames.entries()) {
      const isLast = place === fresh.frames.length - 1;
      // The last trick of a deal is seen before the score covers it.
      [scene, isWatching] = [frame, !isLast || Boolean(fresh.summary)];
      hand = new Hand(deck, frame.hand, isLast ? fresh.moves : [], (move) => play(move), draw);
      draw();
      if (!isWatching) return;
      const pause = (PACES[preference("pace", "normal")] ?? 0) * (frame.news ? 2 : 1);
      await new Promise((wake) => setTimeout(wake, pause));
      if (paced.aborted) return;
    }
    isWatching = false;
    draw();
  }

  function skip() {
    show({ ...state, frames: state.frames.slice(-1) });
    isWatching = false;
    draw();
  }

  /** @param {string} action @param {{move?: string, tutor?: boolean}} body @returns {Promise<{blunder?: Verdict}>} */
  async function send(action, body = {}) {
    if (isBusy) return {};
    [isBusy, isChecking, error] = [true, Boolean(body.tutor), ""];
    hinting.cancel();
    draw();
    try {
      const answer = await post(`${path}/${action}`, { revision: state.revision, ...body }, signal);
      if (answer.blunder) return answer;
      show(answer);
      scrollBackTo(root.querySelector(".hand"));
      return answer;
    } catch (failure) {
      error = messageOf(failure);
      if (failure instanceof ApiError && failure.status === CONFLICT) await reload();
      return {};
    } finally {
      [isBusy, isChecking] = [false, false];
      draw();
    }
  }

  /** Catch up with the saved game. If that has not changed, the picked cards and the hint stay. */
  async function reload() {
    const before = state;
    const fresh = await get(path, signal).catch(messageOf);
    if (state.revision !== before.revision) return; // a move has overtaken this answer
    if (fresh.revision && fresh.revision !== state.revision) show(fresh);
    else draw();
  }

  /** @param {Move} move @param {boolean} tutor */
  async function play(move, tutor = preference("tutor", false)) {
    const answer = await send("move", { move: move.move, tutor });
    if (!answer.blunder) return;
    [blunder, advice] = [{ move, verdict: answer.blunder, isTold: false }, undefined];
    hand = new Hand(deck, scene.hand, state.moves, (other) => play(other), draw);
    drawCoach();
  }

  /** Redraw, and bring the advice or the tutor into view, as on a phone they lie below the hand. */
  function drawCoach() {
    draw();
    root.querySelector(".coach")?.scrollIntoView({ block: "nearest", behavior: "smooth" });
  }

  async function hint() {
    if (hand.moves.length === 0) return;
    [advice, blunder] = [null, null];
    drawCoach();
    try {
      await follow(`${path}/hint`, { revision: state.revision }, hinting.next(), (line) => {
        advice = line.advice;
        draw();
      });
    } catch (failure) {
      error = messageOf(failure) || error;
      draw();
    }
  }

  /** @param {NonNullable<typeof blunder>} stopped */
  function tutorPanel(stopped) {
    const anyway = h("button.quiet", { onclick: () => play(stopped.move, false) }, "Play it anyway");
    if (stopped.isTold) return verdictPanel(deck, stopped.verdict, state.moves, h("div.buttons", {}, anyway));
    const tell = () => {
      stopped.isTold = true;
      draw();
    };
    return h(
      "div.verdict",
      { role: "alert" },
      h("h2", {}, gradeSign("blunder"), "Wait: that is a blunder"),
      h(
        "p",
        {},
        "The tutor has taken back ",
        h("b", {}, deck.words(stopped.move.words)),
        ". Try another move.",
      ),
      h("div.buttons", {}, h("button", { onclick: tell }, "Show me why"), anyway),
    );
  }

  function ending() {
    const { summary } = state;
    if (!summary || isWatching) return null;
    const review = h("a.button", { href: `#/review/${id}`, ".primary": summary.is_final }, "Review");
    const next = summary.is_final
      ? h("a.button", { href: `#/table?game=${state.game}` }, "New match")
      : h("button.primary", { onclick: () => send("deal") }, "Next deal");
    return dealSummary(deck, summary, next, review);
  }

  /** @param {string} name @param {unknown} value */
  function set(name, value) {
    prefer(name, value);
    draw();
  }

  function settings() {
    const onchange = (/** @type {{target: HTMLInputElement}} */ { target }) => set("tutor", target.checked);
    return h(
      "section.settings.panel",
      {},
      h(
        "label",
        {},
        h("input", { type: "checkbox", checked: preference("tutor", false), onchange }),
        h("span", {}, h("b", {}, "Tutor"), h("small", {}, "Stops you at a blunder, and lets you try again.")),
      ),
      segments(
        "Pace",
        [
          ["slow", "Slow"],
          ["normal", "Normal"],
          ["fast", "Fast"],
        ],
        preference("pace", "normal"),
        (pace) => set("pace", pace),
      ),
      h(
        "div.links",
        {},
        state.can_review && h("a", { href: `#/review/${id}` }, "Review the finished deals"),
        h("a", { href: `#/rules/${state.game}` }, "Rules"),
      ),
      h(
        "p.note.key-help",
        {},
        "Type a card, or use ← → and Enter. ? is a hint, Backspace undoes, and Space skips ahead.",
      ),
    );
  }

  function draw() {
    const options = advice?.options ?? (blunder?.isTold ? blunder.verdict.options : []);
    const coaching = blunder
      ? tutorPanel(blunder)
      : advice !== undefined && advicePanel(deck, advice, state.moves, (move) => play(move, false));
    render(
      root,
      titleBar(
        deck,
        [scene.deal, scene.stage, state.level, state.rules],
        h("button", { onclick: hint, disabled: hand.moves.length === 0 }, "Hint"),
        h("button", { onclick: () => send("undo"), disabled: !state.can_undo }, "↶ Undo"),
      ),
      h(
        "div.play",
        { "data-revision": state.revision, "aria-busy": isBusy || isWatching },
        h(
          "div.column",
          {},
          scoreboard((!isWatching && state.summary?.sides) || scene.sides, scene.taken_unit),
          felt(deck, scene, hand, ending()),
          h(
            "div.buttons.moves",
            {},
            isWatching && h("button.quiet", { onclick: skip }, "Skip ahead"),
            isChecking ? h("span.cue", {}, "The tutor is checking…") : hand.prompt(state.cue, options),
          ),
          problem(error),
          hand.view(options),
        ),
        h("div.column", {}, h("section.panel.coach", {}, coaching), settings()),
      ),
    );
  }

  onKey(signal, (key) => {
    if (key === "?") hint();
    else if (key === "Backspace" && state.can_undo) send("undo");
    else if (key === " " && isWatching) skip();
    else if (key === "Enter" && state.summary && !state.summary.is_final && !isWatching) send("deal");
    else return hand.press(key);
    return true;
  });
  onRecovery(signal, () => {
    error = "";
    reload();
  });
  show(state);
}
