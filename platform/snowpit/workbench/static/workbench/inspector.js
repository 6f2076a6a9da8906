// The draft's side of a move: its time, its note, what it printed and the message that it was sent.

import { el } from "../viewer/dom.js";
import { duration } from "../viewer/moves.js";

export class Inspector {
  #game;
  #title = el("h2");
  #body = el(".inspected", { tabindex: 0, role: "group", "aria-label": "Your bot's move" });
  #step = -1;
  #turn;

  constructor(game, seek) {
    this.#game = game;
    const { steps } = game.record;
    const button = (label, sign, find) => {
      const onclick = () => seek(find() ?? this.#step);
      return el("button.tool", { "aria-label": label, title: label, onclick }, sign);
    };
    this.element = el(
      ".inspector",
      el(
        ".inspector-head",
        this.#title,
        button("Your previous move", "‹", () => steps.findLast((step) => step < this.#step)),
        button("Your next move", "›", () => steps.find((step) => step > this.#step)),
      ),
      this.#body,
    );
  }

  /** Its latest move, up to this step. */
  show(step) {
    const { record, sent } = this.#game;
    const turn = record.steps.findLastIndex((each) => each <= step);
    this.#step = step;
    if (turn === this.#turn) return;
    this.#turn = turn;
    const at = record.steps[turn];
    this.#title.textContent = turn < 0 ? "Your bot" : `Your move at step ${at}`;
    const wholeLog = el("details", el("summary", "The whole game's log"), el("pre", record.log));
    const parts =
      turn < 0
        ? el("p.muted", "It has not been asked for a move yet.")
        : [
            el("p.muted", `${duration(record.cpu_us[turn])} of CPU, with ${record.time_ms[turn]} ms left`),
            part("Note", record.notes[at]),
            part("It printed", record.prints[at]),
            record.fault?.step === at && part("It answered", record.fault.answered),
            part("It was sent", sent[at] && laidOut(JSON.parse(sent[at]))),
          ];
    this.#body.replaceChildren(el("div", parts, record.log ? wholeLog : null));
  }
}

const part = (title, text) => (text ? [el("h3", title), el("pre", text)] : null);

/** JSON with a line for each list or object in the message and its view. Plain fields share one. */
function laidOut(value, indent = "") {
  if (value?.constructor !== Object || indent.length > 2) {
    return JSON.stringify(value, null, 1).replace(/,\n */g, ", ").replace(/\n */g, "");
  }
  const isPlain = Object.values(value).map((inner) => inner === null || typeof inner !== "object");
  const fields = Object.entries(value).map(([key, inner], at) => {
    const gap = at === 0 ? "" : isPlain[at] && isPlain[at - 1] ? " " : `\n${indent} `;
    return `${gap}"${key}": ${laidOut(inner, `${indent}  `)}`;
  });
  return `{${fields.join(",")}}`;
}
