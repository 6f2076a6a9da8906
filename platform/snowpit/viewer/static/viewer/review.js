// A game's review, as arena/review finds it: the costliest moves, and luck beside mistakes.

import { el } from "./dom.js";
import { costlyBadge, percent, prospectsChart } from "./prospects.js";
import { named } from "./seats.js";

const MARKED = 3;

/** What a view may show of a review. A seat's better move names its cards, so it is its own. */
export function reviewFor(reel, review) {
  if (!review) return null;
  const seats = reel.seat === null ? reel.names.map((_, seat) => seat) : [reel.seat];
  const own = (findings) => findings.filter(({ seat }) => seats.includes(seat));
  const moves = own(review.moves);
  const mistakes = moves.filter(({ loss }) => loss > 0).sort((a, b) => b.loss - a.loss);
  const byStep = (findings) => new Map(findings.map((each) => [each.step, each]));
  return {
    seats,
    moves,
    marked: mistakes.slice(0, MARKED),
    mistakes: byStep(mistakes),
    swings: byStep(own(review.swings)),
    accounts: review.accounts,
  };
}

/** 1 for the costliest move, and so on; 0 for a moment that is not marked. */
export const costliness = (reel, { step }) =>
  1 + (reel.review?.marked.findIndex((move) => move.step === step) ?? -1);

/** What the review says beside one move. */
export function verdicts(reel, { step }) {
  const [mistake, swing] = [reel.review?.mistakes.get(step), reel.review?.swings.get(step)];
  const title = costliness(reel, { step }) ? "Costly move" : "Mistake";
  return [
    mistake &&
      el(
        "span.verdict",
        el("b", `${title}, ${signed(-mistake.loss)}.`),
        " Better: ",
        el("code", mistake.best),
        " ",
      ),
    swing &&
      el(
        "span.verdict",
        `${swing.luck > 0 ? "Good" : "Bad"} luck before this move, ${signed(swing.luck)}. `,
      ),
  ];
}

export class ReviewPanel {
  element = el("section.under.review", { id: "review", hidden: true, "aria-label": "Review" });
  #seek;
  #open;
  #chart;

  /** Both are called with a moment's index. `open` is for one that the reader wants to study. */
  constructor(seek, open) {
    this.#seek = seek;
    this.#open = open;
  }

  /** With null, or a reel that has no review, nothing. */
  fill(reel) {
    this.element.hidden = !reel?.review;
    this.#chart = reel?.review && prospectsChart(reel, this.#seek);
    if (!this.#chart) return this.element.replaceChildren();
    const { marked } = reel.review;
    this.element.replaceChildren(
      el("h2", "Review: prospects over time"),
      this.#chart.element,
      el(
        "p",
        "Prospects are the share of its opponents that a seat can expect to finish ahead of. " +
          "The master judged each move from what that seat knew. A red drop is a mistake; " +
          "the rest is luck, and the others' play.",
      ),
      el("h3", "Costliest moves"),
      marked.length
        ? el(
            "ol.costly-moves",
            marked.map((move) => this.#costlyMove(reel, move)),
          )
        : el("p", "No move was clearly a mistake."),
      el("h3", "Luck and mistakes, from an even 50%"),
      accounts(reel),
    );
  }

  show(index) {
    this.#chart?.show(index);
    for (const button of this.element.querySelectorAll("[data-index]"))
      button.ariaCurrent = Number(button.dataset.index) === index ? "step" : null;
  }

  #costlyMove(reel, move) {
    const index = reel.moments.findIndex(({ step }) => step === move.step);
    const fall = `${percent(move.prospects + move.loss)} to ${percent(move.prospects)}`;
    const button = el(
      "button",
      { type: "button", "data-index": index, onclick: () => this.#open(index) },
      el("span", costlyBadge(costliness(reel, move)), named(reel, move.seat)),
      el("span", `Step ${move.step}: `, el("code", move.played)),
      el("span", "Better: ", el("code", move.best)),
      el("span", `Prospects fell from ${fall}.`),
    );
    return el("li", button);
  }
}

function accounts(reel) {
  const columns = [
    ["Luck", ({ luck }) => signed(luck)],
    ["Its mistakes", ({ mistakes }) => signed(-mistakes)],
    ["Others' mistakes", ({ gifts }) => signed(gifts)],
    reel.result.faults.length > 0 && ["Faults", ({ faults }) => signed(faults)],
    ["Result", ({ result }) => percent(result)],
  ].filter(Boolean);
  const headings = ["Bot", ...columns.map(([heading]) => heading)];
  const row = (seat) =>
    el(
      "tr",
      el("th", { scope: "row" }, named(reel, seat)),
      columns.map(([, cell]) => el("td", cell(reel.review.accounts[seat]))),
    );
  return el(
    ".accounts",
    { tabindex: 0, role: "group", "aria-label": "Luck and mistakes" },
    el(
      "table",
      el("thead", el("tr", headings.map((heading) => el("th", { scope: "col" }, heading)))),
      el("tbody", reel.review.seats.map(row)),
    ),
  );
}

function signed(share) {
  const size = percent(Math.abs(share));
  return size === "0%" ? size : `${share < 0 ? "−" : "+"}${size}`;
}
