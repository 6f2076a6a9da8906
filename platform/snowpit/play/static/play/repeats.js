// A click or a key changes what is on offer, so the same one again may land on a move that the
// player has not seen. Such a repeat is dropped, until the offer has been still for a moment.

const TIME_TO_SEE = 500;
const SAME_SPOT = 8;

export class RepeatGuard {
  #last = {};
  #changed = 0;

  /** It guards the buttons and the pieces in `holder`. */
  constructor(holder) {
    const watch = (type, repeats) =>
      holder.addEventListener(type, (event) => this.#judge(event, repeats), { capture: true });
    watch(
      "click",
      ({ detail, x, y }, last) =>
        detail > 1 || (this.#fresh && Math.hypot(x - last.x, y - last.y) < SAME_SPOT),
    );
    watch(
      "keydown",
      ({ key, repeat }, last) =>
        ["Enter", " "].includes(key) && (repeat || (this.#fresh && key === last.key)),
    );
  }

  /** Call it when something new is offered, which may be long after the last press. */
  offered() {
    this.#changed = performance.now();
  }

  get #fresh() {
    return performance.now() - this.#changed < TIME_TO_SEE;
  }

  #judge(event, repeats) {
    // A key on a button sends a click too, and has been judged already.
    if (event.type === "click" && event.detail === 0) return;
    if (repeats(event, this.#last) && event.target.closest("button, [data-pick]")) {
      event.preventDefault();
      event.stopPropagation();
    }
    this.#last = event;
    this.offered();
  }
}
