// Where an arrow key leads, among the things that can be chosen.

const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export const isArrow = (key) => key in STEPS;

export const gridOf = (element) => element.closest(".table-grid");

/** Left and right go through every stop in turn. On a grid, up and down go to another row. */
export function stopAfter(from, key, stops) {
  const next = stops.at((stops.indexOf(from) + STEPS[key]) % stops.length);
  if (!gridOf(from) || key === "ArrowLeft" || key === "ArrowRight") return next;
  const ahead = (stop) => (cellOf(stop).row - cellOf(from).row) * STEPS[key] > 0;
  return nearest(from, stops.filter(ahead)) ?? from;
}

/** The closest stop on the same grid, if there is one. It keeps to its column if it can. */
export function nearest(from, stops) {
  const { row, column } = cellOf(from);
  const distance = (stop) =>
    2 * Math.abs(cellOf(stop).column - column) + Math.abs(cellOf(stop).row - row);
  const neighbours = stops.filter((stop) => gridOf(stop) && gridOf(stop) === gridOf(from));
  return neighbours.sort((one, other) => distance(one) - distance(other))[0];
}

const cellOf = (element) => element.closest("[data-row]")?.dataset ?? {};
