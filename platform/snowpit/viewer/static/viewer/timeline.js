// The scrubber with its marks, and under it the scores over time, on the same scale.

import { chart, share, stroke } from "./chart.js";
import { el, svg } from "./dom.js";
import { costliness } from "./review.js";

export class Timeline {
  #reel;
  #seek;
  #marks = el(".marks");
  #slider;
  #scores;

  constructor(reel, seek) {
    const last = reel.moments.length - 1;
    this.#reel = reel;
    this.#seek = seek;
    this.#slider = el("input", {
      type: "range",
      max: last,
      "aria-label": "Step",
      oninput: () => seek(this.#slider.valueAsNumber),
    });
    this.scrubber = el(".scrubber", this.#marks, this.#slider);
    const scores = chart(reel, [...reel.names.keys()], "The scores over time", seek, plot(reel));
    this.chart = scores.element;
    this.#scores = scores.figures;
  }

  /** Marks quote the moves, so each view has its own. With null there are none. */
  mark(reel) {
    this.#marks.replaceChildren(...(reel ? marks(reel, this.#seek).filter(Boolean) : []));
  }

  show(index) {
    const { moments } = this.#reel;
    this.#slider.value = index;
    this.#slider.setAttribute("aria-valuetext", stepName(moments, index));
    for (const part of [this.scrubber, this.chart])
      part.style.setProperty("--now", share(moments, index));
    moments[index].scores.forEach((score, seat) => (this.#scores[seat].textContent = score));
  }
}

export function stepName(moments, index) {
  const { step } = moments[index];
  return step === null ? "Start" : `Step ${step} of ${moments.at(-1).step}`;
}

export const faultAt = (reel, { step }) => reel.result.faults.find((fault) => fault.step === step);

export const isMarked = (reel, moment) =>
  Boolean(moment.mark || faultAt(reel, moment) || costliness(reel, moment));

function marks(reel, seek) {
  return reel.moments.map((moment, index) => {
    if (!isMarked(reel, moment)) return null;
    const [fault, costly] = [faultAt(reel, moment), costliness(reel, moment)];
    const title = fault ? `${reel.names[fault.seat]}: ${fault.kind}` : moment.lines.join(" ");
    const attributes = {
      "data-mark": fault ? "fault" : costly ? "costly" : moment.mark,
      "--at": share(reel.moments, index),
    };
    return el(
      "span",
      attributes,
      { title, "aria-hidden": "true", onclick: () => seek(index) },
      fault ? "!" : costly > 0 && `#${costly}`,
    );
  });
}

function plot(reel) {
  const all = reel.moments.flatMap((moment) => moment.scores);
  const low = all.reduce((least, score) => Math.min(least, score), 0);
  const high = all.reduce((most, score) => Math.max(most, score), low + 1);
  const line = (seat) => {
    // A small offset for each seat keeps equal scores from hiding one another.
    const y = (scores) =>
      95 - (90 * (scores[seat] - low)) / (high - low) + 1.2 * (seat - reel.names.length / 2);
    const turns = reel.moments.map(({ scores }, index) => {
      if (index === 0) return `M0 ${y(scores)}`;
      return scores === reel.moments[index - 1].scores
        ? ""
        : `H${100 * share(reel.moments, index)}V${y(scores)}`;
    });
    return stroke(reel, seat, `${turns.join("")}H100`);
  };
  return [
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      reel.names.map((_, seat) => line(seat)),
    ),
    el("span.high", high),
    el("span.low", low),
  ];
}
