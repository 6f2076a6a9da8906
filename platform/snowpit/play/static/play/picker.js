// Lets a person make one move by clicking the table. It only matches what they have picked against
// the server's list of choices: see arena/choices.py.

import { el } from "../viewer/dom.js";
import { gridOf, isArrow, nearest, stopAfter } from "./arrows.js";
import { moveButtons } from "./buttons.js";

export class Picker {
  #picked = [];
  #choices;
  #pieces;
  #tray;
  #screen;
  #done;
  #listening = new AbortController();

  /** Pieces are found in `screen`, and buttons go in `tray`. `done` is given the choice, once. */
  constructor(screen, tray, choices, done) {
    this.#screen = screen;
    this.#tray = tray;
    this.#done = done;
    const pieces = [...screen.querySelectorAll("[data-pick]")];
    const drawn = new Set(pieces.map((each) => each.dataset.pick));
    // A move whose pieces are not on the table, as when a game has no drawing, gets a button.
    this.#choices = choices.map((choice) =>
      choice.picks.every((pick) => drawn.has(pick)) ? choice : { ...choice, picks: [] },
    );
    const wanted = new Set(this.#choices.flatMap((choice) => choice.picks));
    this.#pieces = pieces.filter((each) => wanted.has(each.dataset.pick));
    const { signal } = this.#listening;
    for (const piece of this.#pieces) {
      if (piece.dataset.label) piece.ariaLabel = piece.dataset.label;
      piece.role = "button";
      piece.addEventListener("click", () => this.#toggle(piece), { signal });
    }
    screen.addEventListener("keydown", (event) => this.#press(event), { signal });
    screen.addEventListener("focusin", () => this.#keepOneTabStop(), { signal });
    this.#offer();
  }

  /** On a grid, the focus comes back as near as it can to the pick that was made last. */
  focus(last) {
    const stops = this.#stops();
    const was = last && this.#screen.querySelector(`[data-pick="${CSS.escape(last)}"]`);
    ((was && nearest(was, stops)) || stops[0]).focus({ preventScroll: true });
  }

  choose(choice) {
    this.#listening.abort();
    for (const piece of this.#pieces) {
      piece.removeAttribute("data-open");
      piece.removeAttribute("data-next");
    }
    this.#tray.replaceChildren();
    this.#done(choice);
  }

  #toggle(piece) {
    const picked = this.#picked;
    if (picked.includes(piece)) this.#picked = picked.filter((each) => each !== piece);
    else if (this.#fitting([...picked, piece]).length) this.#picked = [...picked, piece];
    else if (this.#fitting([piece]).length) this.#picked = [piece];

    const complete = this.#complete().find((choice) => !choice.confirm && choice.picks.length);
    if (complete) this.choose(complete);
    else this.#offer();
  }

  /** The choices that these pieces could still become. */
  #fitting(pieces) {
    const picks = pieces.map((piece) => piece.dataset.pick);
    const count = (list, pick) => list.filter((each) => each === pick).length;
    return this.#choices.filter((choice) =>
      picks.every((pick, place) =>
        choice.confirm
          ? count(picks, pick) <= count(choice.picks, pick)
          : choice.picks[place] === pick,
      ),
    );
  }

  #complete() {
    return this.#fitting(this.#picked).filter(
      (choice) => choice.picks.length === this.#picked.length,
    );
  }

  /** No button is urged while a click on the table could still make another move, or it has a rival. */
  #urged() {
    if (this.#picked.length === 0 || this.#complete().length > 1) return false;
    return this.#fitting(this.#picked).every((choice) => choice.confirm);
  }

  #offer() {
    for (const piece of this.#pieces) {
      const picked = this.#picked.includes(piece);
      const ahead = picked ? [] : this.#fitting([...this.#picked, piece]);
      const next = ahead.length > 0;
      const open = picked || next || this.#fitting([piece]).length > 0;
      piece.ariaPressed = picked;
      piece.tabIndex = open ? 0 : -1;
      piece.toggleAttribute("data-open", open);
      piece.toggleAttribute("data-next", next);
      const last = ahead.find((choice) => choice.picks.length === this.#picked.length + 1);
      piece.ariaDescription = piece.dataset.price = last?.price ?? "";
    }
    const any = this.#picked.length > 0;
    const urged = this.#urged();
    const choose = (choice) => this.choose(choice);
    this.#tray.replaceChildren(...moveButtons(this.#complete(), urged ? ".primary" : "", choose));
    if (any)
      this.#tray.append(
        el("button.button.undo", { type: "button", onclick: () => this.#clear() }, "Cancel"),
      );
    this.#keepOneTabStop();
  }

  /** Tab passes a grid in one press, however many of its cells are open. */
  #keepOneTabStop() {
    const cells = this.#pieces.filter((each) => gridOf(each) && "open" in each.dataset);
    const kept = cells.includes(document.activeElement) ? document.activeElement : cells[0];
    for (const cell of cells) cell.tabIndex = cell === kept ? 0 : -1;
  }

  #clear() {
    const [first] = this.#picked;
    this.#picked = [];
    this.#offer();
    first?.focus({ preventScroll: true });
  }

  #stops() {
    const open = [...this.#screen.querySelectorAll("[data-open]")];
    // Once a piece on a grid is picked, the arrows go only where it can.
    const onward = open.filter((each) => "next" in each.dataset || this.#picked.includes(each));
    const pieces = this.#picked.some(gridOf) ? onward : open;
    return [...pieces, ...this.#tray.querySelectorAll("button")];
  }

  /** Space picks a piece. Enter does too, and on a picked piece it presses the urged button. */
  #press(event) {
    const { key, target } = event;
    const stops = this.#stops();
    if (!stops.includes(target) || event.ctrlKey || event.metaKey || event.altKey) return;
    const [ready] = this.#picked.includes(target) && this.#urged() ? this.#complete() : [];
    if (isArrow(key)) stopAfter(target, key, stops).focus();
    else if (key === "Escape") this.#clear();
    else if (key === "Enter" && ready) this.choose(ready);
    else if ([" ", "Enter"].includes(key) && this.#pieces.includes(target)) this.#toggle(target);
    else return;
    event.preventDefault();
  }
}
