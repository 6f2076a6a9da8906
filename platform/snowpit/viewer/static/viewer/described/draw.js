// Draws a table that a game's table.py describes: see arena/table/.
//
//   things.js    each kind of thing          changes.js   what has moved since the step before
//   grid.js      boards of cells             spots.js     names for where things lie
//   pieces.js    pieces and cards

import { el } from "../dom.js";
import { plainText } from "../plain-text.js";
import { around, place } from "../seats.js";
import { changesBetween } from "./changes.js";
import { proportions } from "./grid.js";
import { drawAll } from "./things.js";

/** A board that is no wider than this, for its height, has the players beside it. */
const UPRIGHT = 1.3;

export function draw(scene) {
  const { table, text, trouble } = scene.frame;
  if (!table) return plainText({ ...scene, frame: text, before: scene.before?.text }, trouble);

  const drawing = { scene, changes: changesBetween(scene.before?.table, table) };
  const player = (seat) => {
    const { things = [], score, note } = table.players[seat];
    const holdings = drawAll(drawing, things, `player ${seat}`);
    return place(scene, seat, { score, call: note }, holdings);
  };
  const elements = around(
    { ...scene, home: table.near ?? scene.home },
    player,
    { "data-layout": layoutOf(table) },
    drawAll(drawing, table.middle, "middle"),
  );
  return withSourcesFound(el("div", elements));
}

function layoutOf({ middle }) {
  const grids = middle.filter((thing) => thing?.type === "Grid");
  if (grids.length !== 1) return "open";
  const { width, height } = proportions(grids[0]);
  return width / height <= UPRIGHT ? "upright" : "wide";
}

/** What has left a spot that is no longer drawn comes from the nearest one round it. */
function withSourcesFound(all) {
  const drawn = new Set([...all.querySelectorAll("[data-anchor]")].map((at) => at.dataset.anchor));
  for (const { dataset } of all.querySelectorAll("[data-from]")) {
    while (!drawn.has(dataset.from) && dataset.from.includes("/")) {
      dataset.from = dataset.from.slice(0, dataset.from.lastIndexOf("/"));
    }
    dataset.from = dataset.from.replace(/^player (\d+)$/, "seat $1");
  }
  return [...all.children];
}
