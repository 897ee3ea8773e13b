/** The Companion: it follows a real game, and advises on the person's turn. */

/** @import { Advice, Entry, Locations, Move, Page, Prompt, Scene, Side, Summary } from "../types.js" */
/** @import { Cell } from "../parts/out.js" */
import { ApiError, CONFLICT, follow, get, Latest, messageOf, post } from "../lib/api.js";
import { onRecovery } from "../lib/connection.js";
import { h, problem, render, scrollBackTo } from "../lib/dom.js";
import { onKey } from "../lib/keys.js";
import { Deck, gameNamed } from "../parts/deck.js";
import { dealSummary, felt, scoreboard, titleBar } from "../parts/felt.js";
import { Hand } from "../parts/hand.js";
import { advicePanel } from "../parts/options.js";
import { cardsOut } from "../parts/out.js";
import { Question } from "../parts/questions.js";
import { Turns } from "../parts/turns.js";

/**
 * @typedef {object} State
 * @property {string} revision
 * @property {string} game
 * @property {string} rules
 * @property {Record<string, string>} aliases
 * @property {Scene | null} scene
 * @property {Side[]} sides
 * @property {Summary | null} summary
 * @property {Prompt | null} prompt
 * @property {Move[]} moves
 * @property {Cell[][]} out
 * @property {{kept: number, words: string}[]} log
 * @property {Entry[]} undone
 */

/** @param {Deck} deck */
function keyHelp(deck) {
  let cards = "Type a card, such as QH or 10S.";
  if (deck.isPictorial)
    cards = "Type a month and a kind, such as 8H, 9T, 1R or 12K. T alone takes, and ↓ is for ending.";
  if (deck.byRank)
    cards =
      "Type a rank, X for a joker, S for 3♠, or P to pass. ← → choose the seat, ↑ ↓ the size, and + adds a joker to it.";
  return h("p.note.key-help", {}, `${cards} Enter plays the advice, and Backspace undoes.`);
}

/** @param {Page} page */
export async function companion({ root, signal, games, id }) {
  const path = `companions/${id}`;
  const thinking = new Latest(signal);
  /** @type {State} */
  let state = await get(path, signal);
  /** @type {Deck} */
  let deck;
  /** @type {Hand} */
  let hand;
  /** @type {Question | Turns | null} */
  let asking;
  /** @type {Advice | null} */
  let advice;
  /** @type {Locations} */
  let locations = {};
  let error = "";
  /** Why the card that was last tapped could not be entered. */
  let refusal = "";
  /** @type {string[] | null} While an entry is on its way, the keys that are typed meanwhile. */
  let typedAhead = null;

  /** @param {State} fresh */
  function show(fresh) {
    const { prompt, scene, moves, undone } = fresh;
    [state, advice, refusal] = [fresh, null, ""];
    if (fresh.out.length === 0) locations = {};
    deck = new Deck(gameNamed(games, fresh.game), fresh.aliases);
    hand = new Hand(deck, scene?.hand ?? [], moves, play, redraw, () => refuse("you cannot play that now"));
    if (prompt?.form === "move") asking = new Turns(deck, prompt, enter, refuse, redraw);
    else asking = prompt && new Question(deck, prompt, undone[0], enter, refuse, redraw);
    draw();
    if (asking instanceof Turns) think();
  }

  function redraw() {
    refusal = "";
    draw();
  }

  /** Say why a card cannot be entered, and if it is known to lie elsewhere, where. @param {string} words @param {string} [key] */
  function refuse(words, key) {
    const isSeen = key && state.out.length > 0 && !state.out.flat().some((cell) => cell.key === key);
    const isHeld = hand.cards.some((card) => (state.aliases[card] ?? card) === key);
    const place = isHeld ? "that card is in your hand" : "that card has been played";
    refusal = isSeen && !deck.byRank ? place : words;
    draw();
    root.querySelector(".way-on")?.scrollIntoView({ block: "nearest" });
  }

  async function think() {
    /** @type {Locations} */
    let found = {};
    try {
      await follow(`${path}/advice`, { revision: state.revision }, thinking.next(), (line) => {
        advice = line.advice ?? advice;
        if (line.locations) [locations, found] = [line.locations, line.locations];
        draw();
      });
      if (!typedAhead) locations = found;
    } catch (failure) {
      error = messageOf(failure) || error;
    }
    draw();
  }

  /** @param {string} action @param {object} body */
  async function send(action, body) {
    if (typedAhead) return;
    [typedAhead, error] = [[], ""];
    thinking.cancel();
    try {
      show(await post(`${path}/${action}`, { revision: state.revision, ...body }, signal));
      scrollBackTo(root.querySelector(isPersonsTurn() ? ".yours" : ".asking"));
    } catch (failure) {
      [typedAhead, error] = [[], messageOf(failure)];
      if (failure instanceof ApiError && failure.status === CONFLICT) await reload();
      else if (asking instanceof Turns && !signal.aborted) think();
      draw();
    }
    const keys = typedAhead;
    typedAhead = null;
    keys.forEach(press);
  }

  /** Catch up with the saved game. If that has not changed, whatever is half entered stays. */
  async function reload() {
    const before = state;
    const fresh = await get(path, signal).catch(messageOf);
    if (state.revision !== before.revision) return; // an entry has overtaken this answer
    if (fresh.revision && fresh.revision !== state.revision) show(fresh);
    else if (asking instanceof Turns) think();
    draw();
  }

  const undo = () => state.log.length > 0 && send("rewind", { kept: state.log.at(-1)?.kept });

  /** @param {Entry} entry */
  function enter(entry) {
    return send("enter", { entry });
  }

  /** @param {Move} move */
  function play({ move }) {
    const offer = state.prompt?.turns[0]?.offers.find((one) => one.move === move);
    return offer && enter(offer.entry);
  }

  const isPersonsTurn = () => asking instanceof Turns && asking.isPersons;

  /** @param {string} key */
  function press(key) {
    if (typedAhead && key !== "Tab") return typedAhead.push(key) > 0;
    if (asking?.press(key) || (isPersonsTurn() && hand.press(key))) return true;
    const best = state.moves.find((move) => move.move === advice?.options[0]?.move);
    if (key === "Enter" && best) play(best);
    else if (key === "Backspace") undo();
    else return false;
    return true;
  }

  /** What to do when the real game has a move that the entries rule out. */
  function wayOn() {
    const isStuck = asking instanceof Turns && asking.turn.offers.length === 0;
    if (!refusal && !isStuck) return null;
    const join = state.prompt?.actions.find(({ entry }) => entry.word === "join");
    const findEntry = () => /** @type {HTMLElement | null} */ (root.querySelector(".log button"))?.focus();
    return h(
      "div.way-on.problem",
      { role: "alert" },
      h(
        "p",
        {},
        refusal && h("button.quiet", { "aria-label": "Close", onclick: redraw }, "✕"),
        h("b", {}, `By your entries, ${refusal || "no play is possible"}.`),
      ),
      h("p", {}, "If it did happen, an earlier entry is wrong", join && ", or someone broke a rule", "."),
      h(
        "div.buttons",
        {},
        h("button", { onclick: findEntry }, "Change an entry"),
        join && h("button", { onclick: () => enter(join.entry) }, join.words),
      ),
    );
  }

  /** After going back, offer the entries that came later. */
  function restoring() {
    const { length } = state.undone;
    const onclick = async () => {
      await send("redo", { count: length });
      if (state.undone.length > 0)
        error ||= "The next entry that you took back no longer fits. Enter it anew.";
      draw();
    };
    return length > 1 && h("button", { onclick }, `Restore the ${length} later entries`);
  }

  function actionPanel() {
    const again = !asking && h("a.button.primary.large", { href: "#/companion" }, "Start another match");
    const turn = isPersonsTurn() && [
      h("h2.hidden", {}, "Your turn"),
      advicePanel(deck, advice, state.moves, play),
    ];
    return h(
      "section.act.panel",
      { "aria-label": "What happens next" },
      h("div.asking", {}, again || turn || asking?.view()),
      problem(error),
      wayOn(),
      restoring(),
    );
  }

  function sideActions() {
    return h(
      "div.side-actions",
      {},
      state.prompt?.actions.map(({ words, entry }) =>
        h("button.quiet", { onclick: () => enter(entry) }, words),
      ),
      asking && keyHelp(deck),
    );
  }

  function logPanel() {
    const line = (/** @type {State["log"][number]} */ { kept, words }) =>
      h(
        "li",
        {},
        h("span", {}, deck.words(words)),
        h("button.quiet", { onclick: () => send("rewind", { kept }) }, "Change"),
      );
    return (
      state.log.length > 0 &&
      h(
        "section.log.panel",
        {},
        h("h2", {}, "Entries"),
        h("ol", { reversed: true }, state.log.map(line).reverse()),
      )
    );
  }

  function draw() {
    const { scene, summary, out, rules } = state;
    const options = isPersonsTurn() ? advice?.options : [];
    render(
      root,
      titleBar(
        deck,
        [scene?.deal, scene?.stage, rules],
        h("button", { onclick: undo, disabled: state.log.length === 0 }, "↶ Undo"),
        h(
          "button",
          {
            onclick: () => send("redo", { count: 1 }),
            disabled: state.undone.length === 0,
            "aria-label": "Redo",
          },
          "↷",
        ),
      ),
      h(
        "div.companion.compact",
        { "data-revision": state.revision, ".undealt": !scene, ".to-play": isPersonsTurn() },
        h(
          "div.column",
          {},
          h(
            "div.board",
            {},
            summary ? dealSummary(deck, summary) : scoreboard(scene?.sides ?? state.sides, scene?.taken_unit),
            scene && !summary && felt(deck, scene, hand),
          ),
          h(
            "div.yours",
            {},
            hand.cards.length > 0 && hand.view(options, isPersonsTurn()),
            isPersonsTurn() && h("div.buttons", {}, hand.buttons(options)),
          ),
          h("div.rest", {}, scene && out.length > 0 && cardsOut(deck, out, scene.seats, locations)),
        ),
        h("div.column", {}, actionPanel(), sideActions(), logPanel()),
      ),
    );
  }

  onKey(signal, press);
  onRecovery(signal, () => {
    error = "";
    reload();
  });
  show(state);
}
