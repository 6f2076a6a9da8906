// The players' places round the table.

import { art } from "./art.js";
import { el, pictured } from "./dom.js";

const PLACES = ["1st", "2nd", "3rd"];

export const ordinal = (rank) => PLACES[rank - 1] ?? `${rank}th`;

/** The attribute that gives an element a seat's colour. */
export const toned = (cast, seat) => ({ "data-tone": (cast.tones?.[seat] ?? seat) % 7 });

/** A seat's number on its colour. */
export const badge = (cast, seat) =>
  el("span.seat-badge", toned(cast, seat), pictured(`seat ${seat}`), seat);

/** The badge tells namesakes apart, so the name need not. A long one breaks after `house:`. */
export function named(cast, seat) {
  const pieces = cast.names[seat].replace(` (seat ${seat})`, "").split(/(?<=[:_/])/);
  const name = pieces.map((piece, index) => [index > 0 && el("wbr"), piece]);
  return el("span.seat-name", badge(cast, seat), el("bdi", name));
}

/** For what has just been played: it slides in from that seat. */
export const playedBy = (seat) => ({ "data-from": `seat ${seat}` });

/** One player's place. `call` is what they have just said or done, in a word or two. */
export function place(scene, seat, { score, call, out }, ...contents) {
  const rank = scene.result?.ranks[seat];
  const fault = scene.faults.find((each) => each.seat === seat);
  const acting = scene.actor === seat;
  return el(
    ".place",
    toned(scene, seat),
    { role: "group", "aria-label": scene.names[seat], "data-anchor": `seat ${seat}` },
    { "data-acting": acting, "data-out": !!out, "data-home": seat === scene.home },
    { "data-winner": rank === 1 },
    el(
      ".nameplate",
      named(scene, seat),
      score !== undefined && el("b.score", pictured(`score ${score}`), score),
    ),
    el(".holdings", contents),
    el(
      ".flags",
      rank && el("span.flag.rank", rank === 1 && art("star"), ordinal(rank)),
      acting && el("span.flag.turn", seat === scene.home ? "Your turn" : "To play"),
      fault && el("span.flag.fault", `Fault: ${fault.kind}`),
      !rank && (call || out) && el("span.flag.call", call || out),
    ),
    el("span.target", { "data-pick": `seat ${seat}`, "data-label": scene.names[seat] }),
  );
}

/** Seats go clockwise from the near left. A person who is playing has the near side alone. */
export function around(scene, drawPlace, ...middle) {
  const count = scene.names.length;
  const places = scene.names.map((_, step) => drawPlace(((scene.home ?? 0) + step) % count));
  const far = scene.home === null ? Math.ceil(count / 2) : count - 1;
  const side = (some) => el(".side", { "data-places": some.length }, some);
  return [
    side(places.slice(1, far + 1)),
    el(".middle", middle),
    side([places[0], ...places.slice(far + 1).reverse()]),
  ];
}
