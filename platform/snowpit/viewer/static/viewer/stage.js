// What must be in sight together: the table, its console, the ending and the moves.
// On a laptop viewer.css fits them all into the window, and the table shrinks to its share.

import { el } from "./dom.js";

export class Stage {
  #ending = el(".viewer-ending", {
    role: "group",
    "aria-label": "The result",
    "aria-live": "polite",
    tabindex: 0,
  });
  #observer = new ResizeObserver(() => requestAnimationFrame(() => this.measure()));

  constructor(table, moves, ...controls) {
    this.screen = el(".screen", table.element, this.#ending, el(".console", controls));
    this.element = el(
      ".viewer-stage",
      this.screen,
      el(".sidebar", el("h2", "Moves"), moves.element),
    );
    // Only a script can tell how much of the window the page's heading takes.
    this.#observer.observe(document.body);
  }

  close() {
    this.#observer.disconnect();
  }

  /** Call it once the stage is on the page. */
  measure() {
    const above = this.element.getBoundingClientRect().top + scrollY;
    this.element.style.setProperty("--above", `${Math.ceil(above)}px`);
  }

  /** Who won and why, or with null, nothing. */
  showEnding(ending) {
    if (!ending) return this.#ending.replaceChildren();
    const [winners, reasons] = ending;
    this.#ending.replaceChildren(el("strong", winners), " ", reasons);
  }
}
