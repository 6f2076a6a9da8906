// Which moment is showing, and the clock that moves it on.

const BEAT = 800;

/** How long a moment deserves, at ordinary speed. */
export function dwell(moment) {
  if (moment.mark) return 1.7 * BEAT;
  const idle = moment.events.length > 0 && moment.events.every(isIdle);
  return idle ? 0.5 * BEAT : BEAT;
}

const isIdle = ({ type, square }) => type === "pass" || (type === "field" && !square);

export class Playback {
  index = 0;
  speed = 1;
  playing = false;
  #timer;
  #changed;

  /** `changed` is given the milliseconds that motion may take, which is 0 after a jump. */
  constructor(moments, changed) {
    this.moments = moments;
    this.#changed = changed;
  }

  get last() {
    return this.moments.length - 1;
  }

  play() {
    this.playing = true;
    this.#go(this.index === this.last ? 0 : this.index);
  }

  pause() {
    this.seek(this.index);
  }

  seek(index) {
    this.playing = false;
    this.#go(Math.max(0, Math.min(this.last, index)));
  }

  #go(index) {
    clearTimeout(this.#timer);
    const motion = index === this.index + 1 ? 300 / Math.max(1, this.speed) : 0;
    this.index = index;
    this.playing &&= index < this.last;
    if (this.playing) {
      this.#timer = setTimeout(() => this.#go(index + 1), dwell(this.moments[index]) / this.speed);
    }
    this.#changed(motion);
  }
}
