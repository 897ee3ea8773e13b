/** The loss per decision over time, as bars. Lower is better. */

import { counted, h, percent } from "../lib/dom.js";

/** @typedef {{time: number, decisions: number, loss: number}} Point */

const MAX_BARS = 12;
const DAY = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric" });

/** Merge a long history into a few bars, so that its start stays in view. @param {Point[]} points */
function merged(points) {
  const size = Math.ceil(points.length / MAX_BARS) || 1;
  return Array.from({ length: Math.ceil(points.length / size) }, (_, place) => {
    const part = points.slice(place * size, (place + 1) * size);
    const decisions = part.reduce((sum, point) => sum + point.decisions, 0);
    const loss = part.reduce((sum, point) => sum + point.loss * point.decisions, 0) / decisions;
    return { time: part.at(-1)?.time ?? 0, decisions, loss };
  });
}

/** @param {string} title @param {Point[]} bars @param {number} most */
function trend(title, bars, most) {
  const day = (/** @type {Point | undefined} */ bar) => bar && DAY.format(1000 * bar.time);
  const item = (/** @type {Point} */ bar, /** @type {number} */ place) =>
    h(
      "li",
      { title: `${day(bar)}, ${counted(bar.decisions, "decision")}` },
      h("b", {}, percent(bar.loss, 1)),
      h("span.bar", { style: `--share: ${bar.loss / most}` }),
      h("small", {}, day(bar) === day(bars[place - 1]) ? "" : day(bar)),
    );
  return h("figure.trend", {}, h("figcaption", {}, title), h("ol", {}, bars.map(item)));
}

/** Draw some histories side by side, to one scale. @param {Record<string, Point[]>} histories by title */
export function trends(histories) {
  const all = Object.entries(histories).map(([title, points]) => ({ title, bars: merged(points) }));
  const most = Math.max(0.01, ...all.flatMap(({ bars }) => bars.map((bar) => bar.loss)));
  return h(
    "div.trends",
    {},
    all.map(({ title, bars }) => bars.length > 0 && trend(title, bars, most)),
  );
}
