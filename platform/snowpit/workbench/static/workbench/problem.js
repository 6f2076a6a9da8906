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

  /** `played` is the run's files, if they are known. */
  rejected({ reason, marks }, played) {
    this.#show("It could not be run", [el("pre", { tabindex: 0 }, reason)], marks);
    this.#pointTo(marks, played);
  }

  faulted({ record: { fault, log }, marks }, played) {
    const cause = marks[0]?.message;
    const lastLines = log.trimEnd().split("\n").slice(-30).join("\n");
    const parts = [
      cause ? el("p.cause", cause) : el("p", `${fault.explanation} ${fault.advice}`),
      lastLines && el("pre", { tabindex: 0 }, lastLines),
    ];
    this.#show(`Fault at step ${fault.step}: ${fault.kind}`, parts, marks);
    // The rest are its callers, which are not to blame.
    this.#pointTo(marks.slice(0, 1), played);
  }

  /** Not in a file that has been edited since: its lines have moved, and its author is typing. */
  #pointTo(marks, played) {
    const { files } = this.#editor;
    const standing = marks.filter(({ file }) => played?.[file] === files[file]);
    this.#editor.mark(standing);
    if (standing.length && JSON.stringify(played) === JSON.stringify(files)) this.#editor.goTo(marks[0]);
  }

  #show(title, parts, marks) {
    const link = (mark) => {
      const onclick = () => {
        this.#editor.goTo(mark);
        this.#editor.focus();
      };
      return el("button.jump", { onclick }, `${mark.file}, line ${mark.line}`);
    };
    const close = el("button.tool", { onclick: () => this.clear() }, "Close");
    close.addEventListener("click", () => this.#editor.focus());
    this.#holder.replaceChildren(
      el(".problem-head", el("h2", title), marks.slice(0, LINKS_SHOWN).map(link), close),
      el(".problem-body", { tabindex: 0 }, parts),
    );
  }
}
