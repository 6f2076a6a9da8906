// Draws one moment of a reel. The game's drawing turns a scene into the elements on the table.

import { el, prefersStillness } from "./dom.js";

export class Table {
  #draw;
  #home;
  #tallest = { width: 0, height: 0 };

  /** `draw` comes from `drawingFor`. `home` is the seat of a person who is playing. */
  constructor(draw, home = null) {
    this.#draw = draw;
    this.#home = home;
    this.felt = el(".felt");
    this.element = el(".tabletop", { role: "group", "aria-label": "The table" }, this.felt);
    addEventListener("resize", () => this.#keepHeight());
  }

  /** Cards and pieces take `motion` milliseconds to arrive. */
  show(reel, index, motion = 0) {
    this.felt.dataset.game = reel.game;
    this.felt.dataset.players = reel.names.length;
    this.felt.replaceChildren(...this.#draw(this.#scene(reel, index)));
    this.#keepHeight();
    if (motion > 50 && !prefersStillness()) this.#slideIn(motion);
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

  /** The table may grow but never shrinks, so that the controls below it hold still. */
  #keepHeight() {
    const width = this.element.clientWidth;
    if (width !== this.#tallest.width) this.felt.style.minHeight = "";
    this.#tallest = { width, height: this.felt.offsetHeight };
    this.felt.style.minHeight = `${this.#tallest.height}px`;
  }

  #slideIn(duration) {
    for (const piece of this.felt.querySelectorAll("[data-from]")) {
      const anchor = this.felt.querySelector(`[data-anchor="${CSS.escape(piece.dataset.from)}"]`);
      const [from, to] = [anchor ?? piece, piece].map(middleOf);
      const start = `${from.x - to.x}px ${from.y - to.y}px`;
      piece.animate({ translate: [start, "0 0"] }, { duration, easing: "ease-out" });
    }
  }
}

function middleOf(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
}
