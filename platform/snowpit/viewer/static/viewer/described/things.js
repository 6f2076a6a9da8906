// Each kind of thing on a described table. A `drawing` has the `scene` and its `changes`.

import { fan, pile } from "../cards.js";
import { counted, el, pictured } from "../dom.js";
import { drawGrid } from "./grid.js";
import { cardName, drawCard, drawPiece, pieceName } from "./pieces.js";
import { itemsOf, spotsOf } from "./spots.js";

const GOLDEN_ANGLE = 2.4;
const COUNTERS_A_LAYER = 12;

export const drawAll = (drawing, things, within) =>
  spotsOf(things, within).map((spot, index) => {
    const element = drawThing(drawing, things[index], spot);
    element.dataset.anchor = spot;
    return element;
  });

function drawThing(drawing, thing, spot) {
  if (thing === null) return el(".vacant");
  if (typeof thing === "string") return el(".table-label", thing);
  return KINDS[thing.type](drawing, thing, spot);
}

function nameOf({ scene }, thing) {
  if (typeof thing === "string") return thing;
  if (thing.type === "Piece") return pieceName(scene, thing);
  if (thing.type === "Card") return cardName(thing);
  return [thing.label, counted(thing.count, "counter")].filter(Boolean).join(": ");
}

const KINDS = {
  Piece: (drawing, piece, spot) =>
    item(drawPiece(drawing.scene, piece), piece, drawing.changes.motion(spot)),

  Card: ({ changes }, card, spot) => item(named(drawCard(card), card), card, changes.motion(spot)),

  Hand({ changes }, { cards, label }, spot) {
    const faces = cards.map((card, at) => item(drawCard(card), card, changes.motion(spot, at)));
    const hidden = cards.filter((card) => card.text === undefined).length;
    const words = (label ?? "Hand") + (hidden ? `, ${counted(hidden, "card")} face down` : "");
    const hand = fan(faces, (face) => face, { label: words, "data-hand": true });
    return el(".table-hand", hand, label && el(".legend", label));
  },

  Pile({ changes }, thing, spot) {
    const cards = itemsOf(thing);
    const { label = "", count, pick } = thing;
    const last = cards.length - 1;
    const top = count && item(drawCard(cards[last]), cards[last], changes.motion(spot, last));
    return pile(label, count, top, target(pick, `${label} ${counted(count, "card")}`.trim()));
  },

  Counters(drawing, thing, spot) {
    const { changes } = drawing;
    const counters = itemsOf(thing).map((_, at) => counter(at, changes.motion(spot, at)));
    const name = nameOf(drawing, thing);
    return el(
      ".table-counters",
      { "data-mark": changes.mark(spot) },
      el(
        ".table-bowl",
        el(".table-heap", pictured(name), counters),
        el("b", { "aria-hidden": "true" }, thing.count),
        target(thing.pick, name),
      ),
      thing.label && el(".legend", { "aria-hidden": "true" }, thing.label),
    );
  },

  Grid: (drawing, grid, spot) =>
    drawGrid(drawing, grid, spot, {
      draw: (thing, at) => drawThing(drawing, thing, at),
      name: (thing) => nameOf(drawing, thing),
    }),

  Row: (drawing, row, spot) =>
    captioned(
      el(
        ".table-row",
        { "data-board": !!row.board, "--across": row.board ? across(row) : null },
        drawAll(drawing, row.things, spot),
      ),
      row.label,
    ),

  Column: (drawing, { things, label }, spot) =>
    captioned(el(".table-column", drawAll(drawing, things, spot)), label),
};

/** A piece or a card, which may be on the move and may be picked. */
function item(element, { pick }, motion = {}) {
  for (const [name, value] of Object.entries(motion)) element.setAttribute(name, value);
  if (!pick) return element;
  element.dataset.pick = pick;
  return element.ariaHidden ? named(element, {}) : element;
}

/** A card that lies alone, or can be picked, is spoken of even when it is face down. */
function named(element, card) {
  return Object.assign(element, { ariaHidden: null, role: "img", ariaLabel: cardName(card) });
}

const target = (pick, label) =>
  pick && el("span.target", { "data-pick": pick, "data-label": label });

/** They lie as a sunflower's seeds do, so that none shifts when another comes. */
function counter(index, motion) {
  const [layer, place] = [Math.floor(index / COUNTERS_A_LAYER), index % COUNTERS_A_LAYER];
  const [radius, angle] = [Math.sqrt(place + 0.5), place * GOLDEN_ANGLE + layer * 1.1];
  return el("i", { "--x": radius * Math.cos(angle), "--y": radius * Math.sin(angle) }, motion);
}

const captioned = (element, label) =>
  label
    ? el(".table-column", { role: "group", "aria-label": label }, element, el(".legend", label))
    : element;

/** How many things lie side by side, at the most. */
function across(thing) {
  const widths = thing?.things?.map(across) ?? [];
  if (thing?.type === "Row") return widths.reduce((sum, width) => sum + width, 0);
  return Math.max(1, ...widths);
}
