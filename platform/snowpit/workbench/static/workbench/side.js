// The pane beside the code: its tabs, and the divider that sets its width.

import { recall, remember } from "./memory.js";

/** Sends `show` to a panel when it comes into sight. */
export class Side {
  #tabs = [...document.querySelectorAll("#side-tabs [role=tab]")];
  /** Some browsers lose the reader's place in a panel that is hidden. */
  #scrolled = new Map();

  constructor() {
    for (const tab of this.#tabs) {
      tab.addEventListener("click", () => this.show(panelOf(tab).id));
      tab.addEventListener("keydown", ({ key }) => this.#step(tab, { ArrowLeft: -1, ArrowRight: 1 }[key]));
    }
    makeDivider(document.getElementById("divider"));
  }

  show(id) {
    for (const tab of this.#tabs) {
      const panel = panelOf(tab);
      const chosen = panel.id === id;
      tab.ariaSelected = String(chosen);
      tab.tabIndex = chosen ? 0 : -1;
      tab.hidden &&= !chosen;
      if (!panel.hidden) this.#scrolled.set(panel, panel.scrollTop);
      panel.hidden = !chosen;
      if (!chosen) continue;
      panel.scrollTop = this.#scrolled.get(panel) ?? 0;
      panel.dispatchEvent(new Event("show"));
    }
  }

  #step(from, way) {
    if (!way) return;
    const tabs = this.#tabs.filter((tab) => !tab.hidden);
    const next = tabs.at((tabs.indexOf(from) + way) % tabs.length);
    next.focus();
    next.click();
  }
}

const panelOf = (tab) => document.getElementById(tab.getAttribute("aria-controls"));

function makeDivider(divider) {
  const bench = divider.parentElement;
  function place(percent) {
    const width = Math.round(Math.max(divider.ariaValueMin, Math.min(divider.ariaValueMax, percent)));
    divider.ariaValueNow = width;
    bench.style.setProperty("--code-width", `${width}%`);
    remember("code-width", width);
  }
  divider.addEventListener("pointerdown", ({ pointerId }) => divider.setPointerCapture(pointerId));
  divider.addEventListener("pointermove", ({ pointerId, clientX }) => {
    const { left, width } = bench.getBoundingClientRect();
    if (divider.hasPointerCapture(pointerId)) place((100 * (clientX - left)) / width);
  });
  divider.addEventListener("keydown", ({ key }) => {
    const way = { ArrowLeft: -2, ArrowRight: 2 }[key];
    if (way) place(Number(divider.ariaValueNow) + way);
  });
  place(recall("code-width") ?? divider.ariaValueNow);
}
