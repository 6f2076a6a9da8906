// The whole viewer: a table, its controls, the timeline and the moves, all following one playback.

import { Controls } from "./controls.js";
import { el } from "./dom.js";
import { describe, MoveList } from "./moves.js";
import { Playback } from "./playback.js";
import { Table } from "./table.js";
import { faultAt, stepName, Timeline } from "./timeline.js";

export class Viewer {
  seat = null;
  #reelFor;
  #records;
  #table;
  #caption = el(".now-showing", { role: "status" });
  #link = el("a.step-link", {
    title: "Copy a link to this step",
    onclick: (event) => this.#copyLink(event),
  });
  #moves;
  #timeline;
  #controls;

  /** `reel` hides nothing; `reelFor` gives the others. `element` sends a `moment` event. */
  constructor(reel, draw, reelFor, records) {
    this.#table = new Table(draw);
    this.reel = reel;
    this.#reelFor = reelFor;
    this.#records = records;
    this.playback = new Playback(reel.moments, (motion) => this.#show(motion));
    const seek = (index) => this.playback.seek(index);
    this.#moves = new MoveList({ records, chosen: seek });
    this.#moves.fill(reel);
    this.#timeline = new Timeline(reel, seek);
    const controls = (this.#controls = new Controls(this));
    this.element = el(
      ".viewer",
      el(
        ".screen",
        this.#table.element,
        el(
          ".console",
          this.#caption,
          this.#timeline.scrubber,
          el(".control-row", controls.buttons, this.#link, controls.pointOfView),
        ),
      ),
      el(".sidebar", el("h2", "Moves"), this.#moves.element),
      el(".under", el("h2", "Score over time"), this.#timeline.chart),
      controls.help,
    );
  }

  /** Show only what `seat` knew, or with null, everything. */
  async watch(seat) {
    this.seat = seat;
    try {
      const reel = await this.#reelFor(seat);
      if (this.seat !== seat) return;
      this.reel = reel;
      this.#moves.fill(reel);
      this.#show(0);
    } catch (error) {
      this.seat = this.reel.seat;
      this.playback.pause();
      this.#caption.replaceChildren(`That view could not be loaded: ${error.message}. Try again.`);
    }
  }

  /** Play or pause. To play, it first brings the whole table into sight. */
  toggle() {
    if (this.playback.playing) return this.playback.pause();
    this.element.querySelector(".screen").scrollIntoView({ block: "nearest" });
    this.playback.play();
  }

  toMark(way) {
    const { moments } = this.reel;
    let index = this.playback.index + way;
    while (moments[index] && !moments[index].mark && !faultAt(this.reel, moments[index]))
      index += way;
    this.playback.seek(index);
  }

  /** What follows `#` in a link to the step and the view that are showing. */
  get fragment() {
    const { step } = this.reel.moments[this.playback.index];
    return fragmentOf({ step, seat: this.reel.seat });
  }

  #show(motion) {
    const { reel } = this;
    const { index, playing } = this.playback;
    this.#table.show(reel, index, motion);
    // A screen reader cannot keep up with a game that is playing.
    this.#caption.ariaLive = playing ? "off" : "polite";
    this.#caption.replaceChildren(el(".words", describe(reel, reel.moments[index], this.#records)));
    this.#link.textContent = stepName(reel.moments, index);
    this.#link.href = this.fragment;
    this.#moves.highlight(index);
    this.#timeline.show(index);
    this.#controls.show();
    this.element.dispatchEvent(new Event("moment"));
  }

  async #copyLink(event) {
    event.preventDefault();
    this.playback.pause();
    try {
      await navigator.clipboard.writeText(this.#link.href);
      this.#link.textContent = "Link copied";
    } catch {
      this.#link.textContent = "The link is in the address bar";
    }
  }
}

export const fragmentOf = (values) =>
  `#${new URLSearchParams(Object.entries(values).filter(([, value]) => value !== null))}`;
