// What the graphs under the table share: a line for each seat, a key, and a click that seeks.

import { el, pictured, svg } from "./dom.js";
import { named, toned } from "./seats.js";

// Each seat's line has its own pattern as well as its own colour.
const DASHES = ["none", "7 3", "2 3", "10 3 2 3", "4 4", "14 4", "2 3 2 7"];

/** How far along the game a moment is, from 0 to 1. */
export const share = (moments, index) => index / Math.max(1, moments.length - 1);

export const stroke = (reel, seat, d) =>
  svg("path", toned(reel, seat), { d, "stroke-dasharray": DASHES[seat % DASHES.length] });

/** `figures` has an element in the key for each of `seats`, to hold its present value. */
export function chart(reel, seats, label, seek, plot) {
  const figures = seats.map(() => el("b"));
  const seekToPointer = ({ offsetX, currentTarget }) =>
    seek(Math.round(((reel.moments.length - 1) * offsetX) / currentTarget.clientWidth));
  const element = el(
    ".score-chart",
    el(".plot", pictured(label), { onclick: seekToPointer }, plot),
    el(
      "ul.key",
      seats.map((seat, place) => el("li", sample(reel, seat), named(reel, seat), figures[place])),
    ),
  );
  return { element, figures };
}

const sample = (reel, seat) =>
  svg("svg", { viewBox: "0 0 24 4", "aria-hidden": "true" }, stroke(reel, seat, "M0 2H24"));
