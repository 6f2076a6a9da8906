// The viewer's buttons, and the keys that do the same.

import { art } from "./art.js";
import { el } from "./dom.js";

const SPEEDS = [0.5, 1, 2, 4, 8, 32];

const KEYS = [
  ["Space", "play or pause"],
  ["← →", "one step"],
  ["Shift ← →", "to the last or next mark"],
  ["Home End", "to the start or the end"],
  ["− +", "slower or faster"],
  ["V", "the next seat's view"],
];

export const iconButton = (label, icon, onclick) =>
  el("button.control", { type: "button", "aria-label": label, title: label, onclick }, art(icon));

export function showPlaying(button, playing) {
  const label = playing ? "Pause" : "Play";
  // Replacing the icon between a press and its release would lose the click.
  if (button.title === label) return;
  button.ariaLabel = button.title = label;
  button.replaceChildren(art(playing ? "pause" : "play"));
}

export class Controls {
  #viewer;
  #play;
  #speed;
  #seat;
  #listening = new AbortController();

  constructor(viewer, keysIn) {
    const { playback, reel } = viewer;
    this.#viewer = viewer;
    this.#play = iconButton("Play", "play", () => viewer.toggle());
    this.#play.classList.add("main");
    this.#speed = el(
      "select",
      { "aria-label": "Speed", onchange: () => (playback.speed = Number(this.#speed.value)) },
      SPEEDS.map((speed) => el("option", { value: speed, selected: speed === 1 }, `${speed}×`)),
    );
    this.#seat = el(
      "select",
      { "aria-label": "Point of view", onchange: () => this.#watchChosenSeat() },
      el("option", { value: "" }, "See everything"),
      reel.names.map((name, seat) => el("option", { value: seat }, `What ${name} knew`)),
    );
    this.buttons = el(
      ".transport",
      iconButton("Previous mark", "last mark", () => viewer.toMark(-1)),
      iconButton("Step back", "back", () => playback.seek(playback.index - 1)),
      this.#play,
      iconButton("Step forward", "forward", () => playback.seek(playback.index + 1)),
      iconButton("Next mark", "next mark", () => viewer.toMark(1)),
      this.#speed,
    );
    this.pointOfView = this.#seat;
    this.help = el(
      "details.keys",
      el("summary", "Keys"),
      el(
        "dl",
        KEYS.map(([keys, deed]) => [
          el(
            "dt",
            keys.split(" ").map((key) => el("kbd", key)),
          ),
          el("dd", deed),
        ]),
      ),
    );
    const { signal } = this.#listening;
    keysIn.addEventListener("keydown", (event) => this.#press(event), { signal });
  }

  close() {
    this.#listening.abort();
  }

  show() {
    showPlaying(this.#play, this.#viewer.playback.playing);
    // Touching a list that is open would close it.
    const seat = String(this.#viewer.seat ?? "");
    if (this.#seat.value !== seat) this.#seat.value = seat;
  }

  #watchChosenSeat() {
    this.#viewer.watch(this.#seat.value === "" ? null : Number(this.#seat.value));
  }

  #press(event) {
    const { target, key, shiftKey } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    // A list keeps the focus after a choice. It is left ↑ and ↓, and Space to open it.
    if (target.closest("textarea, pre, input:not([type=range])")) return;
    if (key === " " && target.closest("button, select, summary")) return;
    const { playback } = this.#viewer;
    const move = (way) =>
      shiftKey ? this.#viewer.toMark(way) : playback.seek(playback.index + way);
    const deed = {
      " ": () => this.#viewer.toggle(),
      ArrowLeft: () => move(-1),
      ArrowRight: () => move(1),
      Home: () => playback.seek(0),
      End: () => playback.seek(playback.last),
      "-": () => this.#changeSpeed(-1),
      "+": () => this.#changeSpeed(1),
      "=": () => this.#changeSpeed(1),
      v: () => this.#nextSeat(),
      V: () => this.#nextSeat(),
    }[key];
    if (!deed) return;
    event.preventDefault();
    deed();
  }

  #changeSpeed(way) {
    const { playback } = this.#viewer;
    this.#speed.value = playback.speed = SPEEDS[this.#speed.selectedIndex + way] ?? playback.speed;
  }

  #nextSeat() {
    this.#seat.selectedIndex = (this.#seat.selectedIndex + 1) % this.#seat.length;
    this.#watchChosenSeat();
  }
}
