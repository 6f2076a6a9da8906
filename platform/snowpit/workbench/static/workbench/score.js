// A run of many deals: its score beside the previous one's, and its worst games.

import { counted, el } from "../viewer/dom.js";
import { placed } from "./game.js";

const percent = (share) => `${Math.round(100 * share)}%`;
const signed = (share) => `${share < 0 ? "−" : "+"}${Math.abs(Math.round(100 * share))}`;

/** `open` is called with a game's index, and `afresh` to run on new deals. */
export function showScore({ score, games, worst }, { open, afresh }) {
  const against = [...new Set(score.against)].join(" and ");
  document.getElementById("score").replaceChildren(
    el(
      ".scored",
      el("h2", `${percent(score.now.mean)} against ${against}`),
      el("p.conclusion", standing(score.now), " ", score.gain && change(score)),
      el(
        ".intervals",
        bar("This run", score.now),
        score.previous && bar("Previous", score.previous),
        el("span"),
        el(".scale", { "aria-hidden": "true" }, ["0%", "50%", "100%"].map((at) => el("span", at))),
      ),
      el(
        "p.muted.small",
        `The share of its opponents that it finished ahead of, in ${games} games on ${score.deals} ` +
          "deals, with 95% intervals. The next run plays these deals again, so that luck cancels.",
        score.repeats > 0 && ` ${score.repeats} of the games repeated an earlier one, and are no evidence.`,
      ),
      el("p", el("button.button.small", { onclick: afresh }, "Run on new deals")),
      el("h3", "Its worst games"),
      el("ul.worst", worst.map((game) => worstGame(game, open))),
    ),
  );
}

function standing({ low, high }) {
  if (low > 0.5) return "It is ahead.";
  return high < 0.5 ? "It is behind." : "It is too close to say who is ahead.";
}

function change({ gain: { mean, low, high }, same_deals }) {
  const [tone, words] =
    low > 0 ? [".good", "Better than"] : high < 0 ? [".bad", "Worse than"] : ["", "No clear change from"];
  const deals = same_deals ? "the same" : "other";
  return [
    el(`strong${tone}`, `${words} the previous run`),
    `: ${signed(mean)}% (${signed(low)}% to ${signed(high)}%), on ${deals} deals.`,
  ];
}

const bar = (label, { mean, low, high }) => [
  el("span", label),
  el(".interval", { "--low": low, "--mean": mean, "--high": high }),
  el("span", el("b", percent(mean)), el("small.muted", ` ${percent(low)} to ${percent(high)}`)),
];

function worstGame({ index, deal, seat, rank, points, lead }, open) {
  const gap = lead < 0 ? `, ${-lead} behind` : "";
  return el(
    "li",
    el("button.jump", { onclick: () => open(index) }, `Deal ${deal}, seat ${seat}`),
    el("span.muted", `${placed(rank)} with ${counted(points, "point")}${gap}`),
  );
}
