/** Where the Drills begin: the person's own mistakes, fresh problems, and the loss per decision over time. */

/** @import { Page } from "../types.js" */
/** @import { Point } from "../parts/trend.js" */
import { follow, get, messageOf, post } from "../lib/api.js";
import { onRecovery } from "../lib/connection.js";
import { h, problem, progressBar, render } from "../lib/dom.js";
import { capitalised, Setup, segments } from "../parts/setup.js";
import { trends } from "../parts/trend.js";

/** @typedef {{waiting: number, mended: number, history: Record<string, {matches: Point[], drills: Point[]}>}} Overview */
/** @typedef {{name: string, number: number, situation: string, title: string, sentence: string, why: string}} SheetRule */

/** @param {Page} page */
export async function drills({ root, signal, games, query }) {
  /** @type {Overview} */
  let overview = await get("drills", signal);
  const setup = new Setup(games, query.get("game"), draw);
  /** @type {number | undefined} How far the search through a saved game has come. */
  let progress;
  let [kind, rule, error, isCollecting] = ["", "", "", true];
  /** @type {{setup: string, rules: SheetRule[]}} The sheet, and the game and options that it is for. */
  let sheet = { setup: "", rules: [] };

  /** Fetch the sheet again if the game or its options have changed. Bad options are refused on dealing. */
  async function fetchSheet() {
    const body = { game: setup.game.name, rules: setup.rules };
    if (sheet.setup === JSON.stringify(body)) return;
    sheet = { setup: JSON.stringify(body), rules: [] };
    const wanted = sheet;
    wanted.rules = await post("sheet", body, signal).catch(() => []);
    if (!signal.aborted) draw();
  }

  function ruleField() {
    const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) => {
      [kind, rule] = ["", target.value];
      draw();
    };
    const item = (/** @type {SheetRule} */ { name, number, situation, title }) =>
      h("option", { value: name, selected: name === rule }, `${number}. ${situation}: ${title}`);
    return h(
      "label.sheet-rule",
      {},
      h("b", {}, "Rule of the sheet"),
      h(
        "select",
        { onchange, "data-key": `${sheet.setup} ${sheet.rules.length} ${kind}` },
        h("option", { value: "" }, "Any"),
        sheet.rules.map(item),
      ),
    );
  }

  async function collect() {
    [error, isCollecting] = ["", true];
    const onLine = (/** @type {{overview?: Overview, progress?: number}} */ line) => {
      [overview, progress] = [line.overview ?? overview, line.progress];
      draw();
    };
    await follow("drills/collect", {}, signal, onLine).catch((failure) => {
      error = messageOf(failure);
    });
    isCollecting = false;
    draw();
  }

  function ownMistakes() {
    const { waiting, mended } = overview;
    const none =
      mended > 0
        ? "You have mended them all."
        : "None yet. They come from the deals that you finish at the Table or with the Companion.";
    return h(
      "section.panel.own",
      { "aria-busy": isCollecting },
      h("h2", {}, "Your mistakes"),
      h(
        "p.tally",
        {},
        h("span", {}, h("b", {}, waiting), " to mend"),
        h("span", {}, h("b", {}, mended), " mended"),
      ),
      h(
        "p.note",
        {},
        isCollecting
          ? "Looking through your games…"
          : waiting > 0
            ? "Each comes back until you get it right."
            : none,
      ),
      isCollecting && progressBar(progress, "Looking through your games"),
      problem(error),
      waiting > 0 && h("a.button.primary.large", { href: "#/drills/mistakes" }, "Mend them"),
    );
  }

  function freshProblems() {
    const { decisions } = setup.game;
    const chosen = decisions.find((one) => one.name === kind);
    const drilled = sheet.rules.find((one) => one.name === rule);
    const onsubmit = (/** @type {SubmitEvent} */ event) => {
      event.preventDefault();
      const { game, rules } = setup.chosen();
      const wanted = { ...rules, kind: chosen?.name ?? "", rule: drilled?.name ?? "" };
      location.hash = `#/drills/${game}?${new URLSearchParams(wanted)}`;
    };
    /** @type {[string, string][]} */
    const kinds = decisions.map(({ name }) => [name, capitalised(name)]);
    const choose = (/** @type {string} */ name) => {
      [kind, rule] = [name, ""];
      draw();
    };
    const about = chosen ? `Decide ${chosen.about}.` : "Decisions of every kind, as they come in a match.";
    return h(
      "form.setup.panel",
      { onsubmit },
      h("h2", {}, "Fresh problems"),
      setup.gameTiles(),
      setup.ruleFields(),
      segments("Kind of decision", [["", "Any"], ...kinds], chosen?.name ?? "", choose),
      ruleField(),
      h("p.note", {}, drilled ? `${drilled.sentence} ${drilled.why}` : about),
      h("button.primary.large", { type: "submit" }, "Deal a problem"),
    );
  }

  function history() {
    const played = games.filter(({ name }) => Object.values(overview.history[name] ?? {}).flat().length > 0);
    return h(
      "section.panel.history",
      {},
      h("h2", {}, "Loss per decision"),
      h(
        "p.note",
        {},
        "How much of the chance of winning the match you give away with each move. Lower is better.",
      ),
      played.length === 0 &&
        h("p.empty", {}, "Your progress appears here, once you have played a deal or tried a problem."),
      played.map(({ name, title }) => [
        h("h3", {}, title),
        trends({
          "In matches": overview.history[name]?.matches ?? [],
          "In drills, ten at a time": overview.history[name]?.drills ?? [],
        }),
      ]),
    );
  }

  function draw() {
    fetchSheet();
    render(
      root,
      h(
        "header.intro",
        {},
        h("h1", {}, "Drills"),
        h("p", {}, "Find the best move. Any move that is nearly as good counts as right."),
      ),
      h("div.columns", {}, h("div.stack", {}, ownMistakes(), history()), freshProblems()),
    );
  }

  onRecovery(signal, collect);
  draw();
  collect();
}
