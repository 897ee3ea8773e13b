/** One problem after another: the person's own mistakes, or fresh ones of a game. */

/** @import { Move, Page, Scene, Verdict } from "../types.js" */
import { messageOf, post } from "../lib/api.js";
import { h, problem, render } from "../lib/dom.js";
import { onKey } from "../lib/keys.js";
import { Deck, gameNamed } from "../parts/deck.js";
import { felt, scoreboard, titleBar } from "../parts/felt.js";
import { Hand } from "../parts/hand.js";
import { verdictPanel } from "../parts/options.js";

/** @typedef {{key: string, game: string, rules: string, aliases: Record<string, string>, scene: Scene, moves: Move[], cue: string, gone: string[]}} Problem */
/** @typedef {{verdict: Verdict, is_right: boolean, earlier: string}} Answer */

/** @param {Page} page */
export async function drill({ root, signal, games, id, query }) {
  const { kind = "", rule = "", ...rules } = Object.fromEntries(query);
  const isFresh = id !== "mistakes";
  /** @type {{problem: Problem | null, waiting?: number}} */
  let state;
  /** @type {Answer | null} */
  let answer;
  /** @type {Hand} */
  let hand;
  let [tried, right, error, isBusy] = [0, 0, "", false];

  async function load() {
    state = await post(isFresh ? "drills/fresh" : "drills/mistake", { game: id, rules, kind, rule }, signal);
    const { problem: next } = state;
    answer = null;
    if (next)
      hand = new Hand(
        new Deck(gameNamed(games, next.game), next.aliases),
        next.scene.hand,
        next.moves,
        play,
        draw,
      );
  }

  /** @param {() => Promise<void>} work */
  async function busyWith(work) {
    if (isBusy) return;
    [isBusy, error] = [true, ""];
    draw();
    await work().catch((failure) => {
      error = messageOf(failure);
    });
    isBusy = false;
    draw();
  }

  /** @param {Move} move */
  function play({ move }) {
    return busyWith(async () => {
      answer = /** @type {Answer} */ (await post("drills/answer", { key: state.problem?.key, move }, signal));
      [tried, right] = [tried + 1, right + Number(answer.is_right)];
    });
  }

  function nextButton() {
    const onclick = () => busyWith(load);
    return h("button.primary", { onclick, disabled: isBusy }, isBusy ? "Dealing…" : "Next problem");
  }

  /** It stands above the hand, where a phone shows it without scrolling. @param {Answer} given */
  function result({ is_right }) {
    const words = is_right ? "✓ Right" : "✗ Not quite";
    return [h("p.result", { ".right": is_right, role: "status" }, words), nextButton()];
  }

  /** @param {Problem} shown */
  function coach({ moves, gone }) {
    const { deck } = hand;
    if (!answer) {
      return [
        h("h2", {}, isBusy ? "Checking…" : "Find the best move"),
        gone.length > 0 &&
          h(
            "p.gone",
            {},
            h("span.note", {}, "Gone"),
            gone.map((card) => deck.name(card)),
          ),
        error && nextButton(),
      ];
    }
    return verdictPanel(
      deck,
      answer.verdict,
      moves,
      answer.earlier && h("p.note", {}, "In your game it was ", deck.words(answer.earlier), "."),
      !answer.is_right && h("p.note", {}, "This one will come back."),
    );
  }

  function draw() {
    const { problem: shown, waiting } = state;
    if (!shown) {
      const back = h("a.button.primary", { href: "#/drills" }, "Back to the drills");
      return render(
        root,
        h(
          "div.empty",
          {},
          h("h1", {}, "Nothing left to mend"),
          h("p", {}, "New mistakes will wait for you here."),
          back,
        ),
      );
    }
    const { scene } = shown;
    const tally = [
      tried > 0 && `${right} of ${tried} right`,
      waiting && `${waiting - Number(answer?.is_right ?? 0)} to mend`,
    ];
    render(
      root,
      titleBar(
        hand.deck,
        [scene.deal, scene.stage, shown.rules],
        h("span.note", {}, tally.filter(Boolean).join(" · ")),
      ),
      h(
        "div.play.compact",
        { "data-problem": shown.key, "aria-busy": isBusy },
        h(
          "div.column",
          {},
          scoreboard(scene.sides, scene.taken_unit),
          felt(hand.deck, scene, answer ? undefined : hand),
          h("div.buttons.moves", {}, answer ? result(answer) : hand.prompt(shown.cue)),
          hand.view(answer?.verdict.options, !answer),
        ),
        h("div.column", {}, h("section.panel.coach", {}, problem(error), coach(shown))),
      ),
    );
  }

  await load();
  onKey(signal, (key) => {
    if (!answer) return Boolean(state.problem) && hand.press(key);
    if (key === "Enter") busyWith(load);
    return key === "Enter";
  });
  draw();
}
