// Works out a move from the tables before and after it, by pairing what has come with what has gone.

import { inventory } from "./spots.js";

const look = ({ type, seat, shape, colour, text, suit }) =>
  JSON.stringify([type, seat, shape, colour, text, suit]);

const cards = (come, gone) => come.item.type === "Card" && gone.item.type === "Card";
const eitherHidden = (come, gone) => come.item.text === undefined || gone.item.text === undefined;
const sameSpot = (come, gone) => come.spot === gone.spot;
const promoted = (come, gone) =>
  come.onGrid && gone.onGrid && come.item.seat >= 0 && come.item.seat === gone.item.seat;

/** The likeliest first. */
const PAIRINGS = [
  (come, gone) => come.look === gone.look,
  (come, gone) => cards(come, gone) && eitherHidden(come, gone) && sameSpot(come, gone),
  (come, gone) => cards(come, gone) && eitherHidden(come, gone),
  promoted,
  sameSpot,
];

/**
 * `motion(spot, index)` gives the attributes that move an item there. `mark(spot)` is "left" or
 * "reached" for the spots of the last move. `taken(spot)` is what has gone from there to nowhere.
 */
export function changesBetween(before, table) {
  const [was, now] = [inventory(before ?? table), inventory(table)];
  const [arrivals, departures] = [onlyIn(now, was), onlyIn(was, now)];
  for (const fits of PAIRINGS) {
    for (const come of arrivals.filter((each) => !each.source)) {
      const sources = departures.filter((gone) => !gone.paired && fits(come, gone));
      [come.source] = sources.sort((one, other) => distance(come, one) - distance(come, other));
      if (come.source) come.source.paired = true;
    }
  }

  const flipped = (come) => come.source?.spot === come.spot;
  const moved = arrivals.filter((come) => !flipped(come));
  const marks = new Map([
    ...departures.filter((gone) => gone.emptied).map(({ spot }) => [spot, "left"]),
    ...(moved.length ? moved : arrivals).map(({ spot }) => [spot, "reached"]),
  ]);
  const motions = new Map(
    arrivals.map((come) => [
      `${come.spot} ${come.index}`,
      come.source && !flipped(come)
        ? { "data-from": come.source.spot }
        : { "data-motion": come.source ? "flip" : "appear" },
    ]),
  );
  return {
    motion: (spot, index = 0) => motions.get(`${spot} ${index}`),
    mark: (spot) => marks.get(spot),
    taken: (spot) => departures.find((gone) => gone.spot === spot && !gone.paired)?.item,
  };
}

/** The items that one inventory has and the other lacks, spot by spot. */
function onlyIn(these, those) {
  return [...these].flatMap(([spot, { items, x, y }]) => {
    const others = those.get(spot)?.items.map(look) ?? [];
    const where = { spot, x, y, onGrid: x !== undefined, emptied: others.length === 0 };
    return items.flatMap((item, index) => {
      const twin = others.indexOf(look(item));
      if (twin < 0) return [{ ...where, item, index, look: look(item) }];
      others.splice(twin, 1);
      return [];
    });
  });
}

const FAR = 1000;
const distance = (one, other) =>
  one.onGrid && other.onGrid ? Math.hypot(one.x - other.x, one.y - other.y) : FAR;
