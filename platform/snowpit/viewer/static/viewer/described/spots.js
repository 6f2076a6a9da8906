// A spot is where pieces, cards or counters lie. Its name, such as `middle/Grid 0/3 4`, lasts from
// step to step, which is how a move is found without the game telling of it.

const MOST_SHOWN = 48;
const BACK = { type: "Card" };
const COUNTER = { type: "Counter" };

/** Each kind is counted apart, so that a label which comes and goes moves nothing else. */
export function spotsOf(things, within) {
  const counts = {};
  return things.map((thing) => {
    const kind = thing?.type ?? "Label";
    counts[kind] = (counts[kind] ?? -1) + 1;
    return `${within}/${kind} ${counts[kind]}`;
  });
}

export const spotOfCell = (within, x, y) => `${within}/${x} ${y}`;

/** Any entry of a grid, as a Cell. */
export const asCell = (entry) => (entry?.type === "Cell" ? entry : { holds: entry });

/** What can move to or from a thing. The last is on top. */
export function itemsOf(thing) {
  const several = (item) => Array(Math.min(thing.count, MOST_SHOWN)).fill(item);
  switch (thing?.type) {
    case "Piece":
    case "Card":
      return [thing];
    case "Hand":
      return thing.cards;
    case "Pile":
      return thing.count ? [...several(BACK).slice(1), thing.top ?? BACK] : [];
    case "Counters":
      return several(COUNTER);
    default:
      return [];
  }
}

/** By spot: its `items`, and in a grid, its `x` and `y`. */
export function inventory(table) {
  const spots = new Map();
  function take(things, within) {
    for (const [index, spot] of spotsOf(things, within).entries()) {
      const thing = things[index];
      if (thing?.things) take(thing.things, spot);
      else if (thing?.type === "Grid") takeCells(thing, spot);
      else spots.set(spot, { items: itemsOf(thing) });
    }
  }
  function takeCells({ cells }, within) {
    for (const [y, row] of cells.entries()) {
      for (const [x, entry] of row.entries()) {
        spots.set(spotOfCell(within, x, y), { items: itemsOf(asCell(entry).holds), x, y });
      }
    }
  }
  take(table.middle, "middle");
  table.players.forEach(({ things = [] }, seat) => take(things, `player ${seat}`));
  return spots;
}
