// The draft's side of a move: its time, its note, what it printed and the message that it was sent.

import { el } from "../viewer/dom.js";
import { duration } from "../viewer/moves.js";

/** One for all games, so that it stays as it was left. */
const enlarge = el("button.tool.enlarge", { "aria-pressed": "false" }, "Enlarge");
enlarge.addEventListener("click", () => (enlarge.ariaPressed = enlarge.ariaPressed === "false"));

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
        enlarge,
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
    this.#title.textContent = turn < 0 ? "Your bot" : `Your move, step ${at}`;
    const message = sent[at] && JSON.parse(sent[at]);
    const withStart = message?.id === 1 ? ", with its start" : "";
    const wholeLog = el("details", el("summary", "The whole game's log"), el("pre", record.log));
    const parts =
      turn < 0
        ? el("p.muted", "It has not been asked for a move yet.")
        : [
            el("p.muted", `${duration(record.cpu_us[turn])} of CPU${withStart}. It had ${record.time_ms[turn]} ms.`),
            part("Note", record.notes[at]),
            part("It printed", record.prints[at]),
            record.fault?.step === at && part("It answered", record.fault.answered),
            part("It was sent", message && laidOut(message)),
          ];
    this.#body.replaceChildren(el("div", parts, record.log ? wholeLog : null));
  }
}

const part = (title, text) => (text ? [el("h3", title), el("pre", text)] : null);

const oneLine = (value) => JSON.stringify(value, null, 1).replace(/,\n */g, ", ").replace(/\n */g, "");

/** A line for each field of the message and of its view. The two that a bot reads come first. */
function laidOut({ view, legal, ...rest }) {
  const lines = (fields, kind) =>
    Object.entries(fields).map(([name, value]) => el(`span.${kind}`, el("b", name), `: ${oneLine(value)}`));
  if (view?.constructor !== Object) return lines({ view, legal, ...rest }, "outer");
  return [el("span.outer", el("b", "view")), lines(view, "inner"), lines({ legal, ...rest }, "outer")];
}
