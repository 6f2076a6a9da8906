// The graph of each seat's prospects, on the same scale as the scrubber.

import { chart, share, stroke } from "./chart.js";
import { el, svg } from "./dom.js";

const EVEN = 0.5;

export const percent = (part) => `${Math.round(100 * part)}%`;

export const costlyBadge = (number, ...more) => el("span.costly-badge", ...more, `#${number}`);

export function prospectsChart(reel, seek) {
  const { seats, mistakes, marked } = reel.review;
  const lines = new Map(seats.map((seat) => [seat, lineOf(reel, seat)]));
  const badgeAbove = (move, place) =>
    costlyBadge(place + 1, {
      "--at": share(reel.moments, indexOf(reel, move)),
      "--top": 1 - move.prospects - move.loss,
    });
  const path = (points) => {
    const pairs = points.map(([index, part]) => [100 * share(reel.moments, index), 100 - 100 * part]);
    return `M${pairs.join("L")}`;
  };
  const { element, figures } = chart(reel, seats, "Each seat's prospects over time", seek, [
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      seats.map((seat) => stroke(reel, seat, path(lines.get(seat)))),
      [...mistakes.values()].map((move) => svg("path.fall", { d: path(fallOf(reel, move)) })),
    ),
    el("span.high", "100%"),
    el("span.low", "0%"),
    // The costliest is drawn last, on top of any that it meets.
    marked.map(badgeAbove).reverse(),
  ]);
  element.classList.add("prospects");
  function show(index) {
    element.style.setProperty("--now", share(reel.moments, index));
    seats.forEach((seat, place) => {
      const [, latest] = lines.get(seat).findLast(([when]) => when <= index);
      figures[place].textContent = percent(latest);
    });
  }
  return { element, show };
}

/** Pairs of a moment's index and the seat's prospects then. A fault settles its result. */
function lineOf(reel, seat) {
  const { moves, accounts } = reel.review;
  const fault = reel.result.faults.find((each) => each.seat === seat);
  const { result } = accounts[seat];
  return [
    [0, EVEN],
    ...moves.filter((move) => move.seat === seat).flatMap((move) => fallOf(reel, move)),
    ...(fault ? [[indexOf(reel, fault), result]] : []),
    [reel.moments.length - 1, result],
  ];
}

const fallOf = (reel, move) => [
  [indexOf(reel, move), move.prospects + move.loss],
  [indexOf(reel, move), move.prospects],
];

const indexOf = (reel, { step }) => step - (reel.moments[0].step ?? -1);
