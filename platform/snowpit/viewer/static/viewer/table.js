// Draws one moment of a reel. The game's drawing turns a scene into the elements on the table.

import { el, prefersStillness } from "./dom.js";

const SMALLEST_SCALE = 0.4;

/** By `data-motion`: for what changes where it lies. A drop is of `--fall` cells. */
const MOTIONS = {
  appear: { scale: [1.5, 1], opacity: [0, 1], easing: "ease-out" },
  vanish: { opacity: [1, 1, 0] },
  flip: { scale: ["0 1.1", "1 1"], easing: "ease-out" },
  drop: { translate: ["0 calc(var(--fall) * var(--cell) * -1)", "0 0"], easing: "ease-in" },
};

export class Table {
  #draw;
  #home;
  #room;
  #scale = 1;

  /** `draw` comes from `drawingFor`. `home` is the seat of a person who is playing. */
  constructor(draw, home = null) {
    this.#draw = draw;
    this.#home = home;
    this.felt = el(".felt");
    this.element = el(".tabletop", { role: "group", "aria-label": "The table" }, this.felt);
    new ResizeObserver(() => requestAnimationFrame(() => this.#fit())).observe(this.element);
  }

  /** Cards and pieces take `motion` milliseconds to arrive. */
  show(reel, index, motion = 0) {
    this.felt.dataset.game = reel.game;
    this.felt.dataset.players = reel.names.length;
    this.felt.replaceChildren(...this.#draw(this.#scene(reel, index)));
    this.#fit();
    if (motion > 50 && !prefersStillness()) this.#move(motion);
  }

  /** An empty table, but for a message. */
  cover(...message) {
    this.felt.replaceChildren(el(".table-cover", message));
  }

  #scene(reel, index) {
    const { frame, events, actor, step } = reel.moments[index];
    return {
      names: reel.names,
      tones: reel.tones,
      home: this.#home,
      frame,
      before: reel.moments[index - 1]?.frame,
      actor,
      result: index === reel.moments.length - 1 ? reel.result : null,
      faults: reel.result?.faults.filter((fault) => fault.step <= (step ?? -1)) ?? [],
      event: (type) => events.find((event) => event.type === type),
      did: (seat, type) => events.find((event) => event.type === type && event.seat === seat),
    };
  }

  /**
   * Where the styles give the table a height, the drawing shrinks to it. Elsewhere the table grows
   * to the drawing. Neither goes back until the room changes, so that the picture holds still.
   */
  #fit() {
    const { element, felt } = this;
    const bounded = getComputedStyle(element).containerType === "size";
    const room = [element.clientWidth, bounded && element.clientHeight].join();
    if (room !== this.#room) {
      this.#room = room;
      felt.style.minHeight = "";
      this.#scaleTo(1);
    }
    const overflows = () => felt.offsetHeight * this.#scale > element.clientHeight + 2;
    if (!bounded) felt.style.minHeight = `${felt.offsetHeight}px`;
    else while (overflows() && this.#scale > SMALLEST_SCALE) this.#scaleTo(this.#scale - 0.02);
  }

  #scaleTo(scale) {
    this.#scale = scale;
    this.felt.style.setProperty("--table-scale", scale);
  }

  #move(duration) {
    for (const piece of this.felt.querySelectorAll("[data-motion]")) {
      piece.animate(MOTIONS[piece.dataset.motion] ?? null, duration);
    }
    for (const piece of this.felt.querySelectorAll("[data-from]")) {
      const anchor = this.felt.querySelector(`[data-anchor="${CSS.escape(piece.dataset.from)}"]`);
      const [from, to] = [anchor ?? piece, piece].map(middleOf);
      const start = `${(from.x - to.x) / this.#scale}px ${(from.y - to.y) / this.#scale}px`;
      piece.animate({ translate: [start, "0 0"] }, { duration, easing: "ease-out" });
    }
  }
}

function middleOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
