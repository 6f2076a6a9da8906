// The whole viewer: a table, its controls, the timeline and the moves, all following one playback.

import { Controls } from "./controls.js";
import { el } from "./dom.js";
import { describe, MoveList } from "./moves.js";
import { Playback } from "./playback.js";
import { reviewFor, ReviewPanel } from "./review.js";
import { Stage } from "./stage.js";
import { Table } from "./table.js";
import { isMarked, stepName, Timeline } from "./timeline.js";

export class Viewer {
  /** The view that is wanted. Until `reel` is that view, nothing of `reel` is shown. */
  seat;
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
  #review = null;
  #reviewPanel;

  /**
   * `reel` is the first view; `reelFor` gives the others. `element` sends a `moment` event.
   * Its keys work while the focus is within `keysIn`.
   */
  constructor(reel, draw, reelFor, records, keysIn = document) {
    this.#table = new Table(draw);
    this.reel = reel;
    this.seat = reel.seat;
    this.#reelFor = reelFor;
    this.#records = records;
    this.playback = new Playback(reel.moments, (motion) => this.#show(motion));
    const seek = (index) => this.playback.seek(index);
    this.#moves = new MoveList({ records, chosen: seek });
    this.#moves.fill(reel);
    this.#timeline = new Timeline(reel, seek);
    this.#reviewPanel = new ReviewPanel(seek, (index) => {
      seek(index);
      this.stage.screen.scrollIntoView({ block: "nearest" });
    });
    const controls = (this.#controls = new Controls(this, keysIn));
    this.stage = new Stage(
      this.#table,
      this.#moves,
      this.#caption,
      this.#timeline.scrubber,
      el(".control-row", controls.buttons, this.#link, controls.pointOfView),
    );
    this.element = el(
      ".viewer",
      this.stage.element,
      this.#reviewPanel.element,
      el(".under", el("h2", "Score over time"), this.#timeline.chart),
      controls.help,
    );
  }

  /** For a page that goes on to show another. */
  close() {
    this.playback.pause();
    this.#controls.close();
    this.stage.close();
  }

  /** Show only what `seat` knew, or with null, everything. */
  async watch(seat) {
    this.seat = seat;
    if (seat !== this.reel.seat) this.#cover(el("p", "Loading that view…"));
    try {
      const reel = await this.#reelFor(seat);
      if (this.seat !== seat) return;
      this.reel = { ...reel, review: reviewFor(reel, this.#review) };
      this.#moves.fill(this.reel);
      this.#timeline.mark(this.reel);
      this.#reviewPanel.fill(this.reel);
      this.#show(0);
    } catch (error) {
      if (this.seat !== seat) return;
      this.playback.pause();
      this.#cover(notLoaded("That view", error, () => this.watch(seat)));
    }
  }

  /** A review may come at any time, or with null, not at all. */
  addReview(review) {
    this.#review = review;
    return this.watch(this.seat);
  }

  #cover(message) {
    this.#table.cover(message);
    this.#caption.replaceChildren();
    this.#moves.clear();
    this.stage.showEnding(null);
    this.#timeline.mark(null);
    this.#reviewPanel.fill(null);
    this.#show(0);
  }

  /** Play or pause. To play, it first brings the whole table into sight. */
  toggle() {
    if (this.playback.playing) return this.playback.pause();
    this.stage.screen.scrollIntoView({ block: "nearest" });
    this.playback.play();
  }

  toMark(way) {
    const { moments } = this.reel;
    let index = this.playback.index + way;
    while (moments[index] && !isMarked(this.reel, moments[index])) index += way;
    this.playback.seek(index);
  }

  /** What follows `#` in a link to the step and the view that are showing. */
  get fragment() {
    const { step } = this.reel.moments[this.playback.index];
    return fragmentOf({ step, seat: this.seat });
  }

  #show(motion) {
    const { index } = this.playback;
    if (this.reel.seat === this.seat) this.#showPlay(motion);
    this.#link.textContent = stepName(this.reel.moments, index);
    this.#link.href = this.fragment;
    this.#timeline.show(index);
    this.#reviewPanel.show(index);
    this.#controls.show();
    this.element.dispatchEvent(new Event("moment"));
  }

  #showPlay(motion) {
    const { reel } = this;
    const { index, last, playing } = this.playback;
    // A screen reader cannot keep up with a game that is playing.
    this.#caption.ariaLive = playing ? "off" : "polite";
    this.#caption.replaceChildren(el(".words", describe(reel, reel.moments[index], this.#records)));
    this.stage.showEnding(index === last ? reel.ending : null);
    this.#table.show(reel, index, motion);
    this.#moves.highlight(index);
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

export const notLoaded = (what, error, retry) =>
  el(
    "p.not-loaded",
    { role: "alert" },
    `${what} could not be loaded: ${error.message}. `,
    el("button", { type: "button", onclick: retry }, "Try again"),
  );

export const fragmentOf = (values) =>
  `#${new URLSearchParams(Object.entries(values).filter(([, value]) => value !== null))}`;
