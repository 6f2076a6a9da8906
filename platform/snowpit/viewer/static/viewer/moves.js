// The moves in plain words, with what a bot's owner alone may see beside them.

import { el } from "./dom.js";
import { verdicts } from "./review.js";
import { badge } from "./seats.js";

export class MoveList {
  #rows = el("ol");
  #current;
  #records;

  /** `records` holds private records by seat. `chosen` is called with a moment that is clicked. */
  constructor({ records = {}, chosen } = {}) {
    this.#records = records;
    this.element = el(
      ".move-list",
      { tabindex: 0, role: "group", "aria-label": "Moves" },
      this.#rows,
    );
    new ResizeObserver(() => this.#keepInSight()).observe(this.element);
    if (!chosen) return;
    this.element.dataset.seekable = "";
    this.#rows.addEventListener("click", ({ target }) => {
      const row = target.closest("li");
      // Someone who is selecting a note to copy does not mean to jump.
      if (row && getSelection().isCollapsed) chosen([...this.#rows.children].indexOf(row));
    });
  }

  fill(reel) {
    this.#rows.replaceChildren(...reel.moments.map((each) => this.#row(reel, each)));
  }

  clear() {
    this.#rows.replaceChildren();
  }

  add(reel, index) {
    this.#rows.append(this.#row(reel, reel.moments[index]));
  }

  /** Scrolls the list alone, never the page. */
  highlight(index) {
    this.#current?.removeAttribute("aria-current");
    this.#current = this.#rows.children[index];
    this.#current.setAttribute("aria-current", "step");
    this.#keepInSight();
  }

  #keepInSight() {
    if (!this.#current) return;
    const { offsetTop, offsetHeight } = this.#current;
    const { scrollTop, clientHeight } = this.element;
    if (offsetTop < scrollTop || offsetTop + offsetHeight > scrollTop + 0.85 * clientHeight) {
      this.element.scrollTop = offsetTop - 0.3 * Math.max(0, clientHeight - offsetHeight);
    }
  }

  #row(reel, moment) {
    return el(
      "li",
      { "data-mark": moment.mark },
      el("span.step-number", moment.step),
      moment.by === null ? el("span") : badge(reel, moment.by),
      el(".words", describe(reel, moment, this.#records)),
    );
  }
}

/** One moment's sentences, any fault, what a review says of it, and its bot's time and note. */
export function describe(reel, moment, records = {}) {
  const fault = reel.result?.faults.find((each) => each.step === moment.step);
  const record = [null, moment.by].includes(reel.seat) ? records[moment.by] : null;
  const turn = record?.steps.indexOf(moment.step) ?? -1;
  const note = record?.notes[moment.step];
  return [
    fault &&
      el(
        "strong.faulted",
        `${reel.names[fault.seat]} faults (${fault.kind}). A stand-in takes the seat.`,
      ),
    moment.lines.map((line, index) =>
      el("span.line", line, " ", index === 0 && moment.forced && el("small", "only move")),
    ),
    verdicts(reel, moment),
    turn >= 0 &&
      el(
        "small.timing",
        `CPU ${duration(record.cpu_us[turn])}, wall ${duration(record.wall_us[turn])}`,
      ),
    note !== undefined && el("samp.bot-note", note),
  ];
}

export function duration(microseconds) {
  const milliseconds = microseconds / 1000;
  return `${milliseconds.toFixed(milliseconds < 1 ? 2 : milliseconds < 100 ? 1 : 0)} ms`;
}
