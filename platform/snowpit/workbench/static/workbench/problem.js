// What went wrong with a run, under the code that caused it.

import { el } from "../viewer/dom.js";

const LINKS_SHOWN = 4;

export class Problem {
  #holder = document.getElementById("problem");
  #editor;

  constructor(editor) {
    this.#editor = editor;
  }

  clear() {
    this.#holder.replaceChildren();
    this.#editor.mark([]);
  }

  /** The site would not start it, or could not be reached. */
  refused({ message }) {
    this.#show("It was not run", [el("p", message)], []);
  }

  rejected({ reason, marks }) {
    this.#show("It could not be run", [el("pre", { tabindex: 0 }, reason)], marks);
  }

  faulted({ record: { fault, log }, marks }) {
    const cause = marks[0]?.message;
    const lastLines = log.trimEnd().split("\n").slice(-30).join("\n");
    const parts = [
      cause ? el("p.cause", cause) : el("p", `${fault.explanation} ${fault.advice}`),
      lastLines && el("pre", { tabindex: 0 }, lastLines),
    ];
    this.#show(`Fault at step ${fault.step}: ${fault.kind}`, parts, marks, marks.slice(0, 1));
  }

  /** Each of `marks` gets a link, and those that are `wrong` turn red: a caller is not to blame. */
  #show(title, parts, marks, wrong = marks) {
    const link = (mark) => {
      const onclick = () => {
        this.#editor.goTo(mark);
        this.#editor.focus();
      };
      return el("button.jump", { onclick }, `${mark.file}, line ${mark.line}`);
    };
    const close = el("button.tool", { onclick: () => this.clear() }, "Close");
    this.#holder.replaceChildren(
      el(".problem-head", el("h2", title), marks.slice(0, LINKS_SHOWN).map(link), close),
      el(".problem-body", { tabindex: 0 }, parts),
    );
    this.#editor.mark(wrong);
    if (marks.length) this.#editor.goTo(marks[0]);
  }
}
