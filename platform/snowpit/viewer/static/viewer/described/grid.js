// Boards of cells, square or hexagonal. All is placed in units of a cell's width.

import { el, svg } from "../dom.js";
import { asCell, spotOfCell } from "./spots.js";

const HEX_HEIGHT = 2 / Math.sqrt(3);
const MARKS = { left: "just left", reached: "last move" };

/** The board's size, and `centre(x, y)` of the cell that is drawn in that column and row. */
export function proportions({ cells, style, turned }) {
  const hex = style === "hex";
  const [columns, rows] = [cells[0].length, cells.length];
  const [lean, rowHeight, cellHeight] = hex ? [0.5, 0.75 * HEX_HEIGHT, HEX_HEIGHT] : [0, 1, 1];
  const rim = hex ? 0.75 : Math.max(0.2, 0.045 * Math.max(columns, rows));
  // Gaps may leave a leaning board's corners empty, as when it is one large hexagon.
  const shown = (y) => (turned ? cells.at(-1 - y).toReversed() : cells[y]);
  const leftsIn = (_, y) => shown(y).flatMap((cell, x) => (hex && cell?.gap ? [] : x + lean * y));
  const lefts = cells.flatMap(leftsIn);
  const [first, last] = lefts.length ? [Math.min(...lefts), Math.max(...lefts)] : [0, 0];
  const side = hex ? rim + 0.25 : rim;
  return {
    rim,
    width: last - first + 1 + 2 * side,
    height: (rows - 1) * rowHeight + cellHeight + 2 * rim,
    centre: (x, y) => [side + 0.5 + x + lean * y - first, rim + cellHeight / 2 + y * rowHeight],
  };
}

/** `contents` can `draw` and `name` what a cell holds. */
export function drawGrid({ changes }, grid, within, contents) {
  const { cells, columns, rows, label, turned, style = "tiles" } = grid;
  const shape = proportions(grid);
  const order = (names) => (turned ? [...names.keys()].reverse() : [...names.keys()]);
  const [xs, ys] = [order(columns), order(rows)];
  const at = ([x, y]) => ({ "--x": x, "--y": y });
  const target = (name, words) =>
    el("span.target", { "data-pick": label ? `${label} ${name}` : name, "data-label": words });

  function cell(x, y, across, down) {
    const { holds, colour, gap } = asCell(cells[y][x]);
    if (gap) return null;
    const [spot, name] = [spotOfCell(within, x, y), cellName(columns[x], rows[y])];
    const [mark, taken] = [changes.mark(spot), changes.taken(spot)];
    const held = holds !== null && holds !== undefined;
    const words = [name, colour, held ? contents.name(holds) : "empty", MARKS[mark]];
    const spoken = words.filter(Boolean).join(", ");
    const content = held && contents.draw(holds, spot);
    if (style === "holes" && content.dataset?.motion === "appear") content.dataset.motion = "drop";
    return el(
      ".table-cell",
      { role: "cell", "aria-label": spoken, "data-anchor": spot, "data-mark": mark },
      { "data-colour": colour, "data-dark": (x + cells.length - y) % 2 === 1, "--fall": down + 1 },
      { "data-row": down, "data-column": across },
      at(shape.centre(across, down)),
      taken?.type === "Piece" && ghost(contents.draw({ ...taken, pick: "" }, "")),
      content,
      target(name, spoken),
    );
  }

  const chute = (x, across) =>
    el(
      ".table-chute",
      { "data-row": -1, "data-column": across },
      at(shape.centre(across, 0)),
      target(columns[x], `Column ${columns[x]}`),
    );
  const board = el(
    ".table-grid",
    { "data-style": style, "--width": shape.width, "--height": shape.height, "--rim": shape.rim },
    el(
      ".table-board",
      grid.edges && edges(grid, shape),
      el(
        ".table-names",
        { "aria-hidden": "true" },
        namePlaces(grid, shape, xs, ys).map(([text, where]) => el("span", at(where), text)),
      ),
      el(
        "div",
        { role: "table", "aria-label": label ?? "The board" },
        ys.map((y, down) => xs.map((x, across) => cell(x, y, across, down)))
          .filter((row) => row.some(Boolean))
          .map((row) => el("div", { role: "row" }, row)),
      ),
      style === "holes" && xs.map(chute),
    ),
  );
  return el(".table-gridded", board, label && el(".legend", el("bdi", label)));
}

/** arena/table/describing.py gives cells the same names. */
const cellName = (column, row) => (/\d$/.test(column) ? `${column},${row}` : column + row);

const ghost = (piece) =>
  el("span.table-ghost", { "aria-hidden": "true", "data-motion": "vanish" }, piece);

/** Each column's name and each row's, with where it is written. */
function namePlaces({ cells, columns, rows, style }, { centre, rim }, xs, ys) {
  const beyond = 0.5 + rim / 2;
  if (style !== "hex") {
    return [
      ...xs.map((x, across) => [columns[x], centre(across, ys.length - 1 + beyond)]),
      ...(style === "holes" ? [] : ys.map((y, down) => [rows[y], centre(-beyond, down)])),
    ];
  }
  // On a leaning board a name goes at an end of its line, where no row's name can be in its way.
  const isCell = (x, y) => !cells[y][x]?.gap;
  const ofColumn = (x, across) => {
    const last = ys.findLastIndex((y) => isCell(x, y));
    return last < 0 ? [] : [[columns[x], centre(across, isCell(x, ys[0]) ? -1.25 : last + 1.25)]];
  };
  const ofRow = (y, down) => {
    const first = xs.findIndex((x) => isCell(x, y));
    return first < 0 ? [] : [[rows[y], centre(first - 1.25, down)]];
  };
  return [...xs.flatMap(ofColumn), ...ys.flatMap(ofRow)];
}

/** Four wedges under the cells, of which only the outer bands show. */
function edges({ edges: [ends, sides], columns, rows, style }, { centre, width, height }) {
  const out = style === "hex" ? 0.92 : 0.6;
  const [right, bottom] = [columns.length - 1 + out, rows.length - 1 + out];
  const corners = [[-out, -out], [right, -out], [right, bottom], [-out, bottom]];
  const inner = [[0, 0], [right - out, 0], [right - out, bottom - out], [0, bottom - out]];
  const wedge = (_, side) => {
    const next = (side + 1) % 4;
    const points = [corners[side], corners[next], inner[next], inner[side]];
    return svg("polygon", {
      points: points.map((point) => centre(...point)).join(" "),
      "data-colour": side % 2 ? sides : ends,
    });
  };
  const frame = { viewBox: `0 0 ${width} ${height}`, role: "img" };
  const words = `The top and bottom edges are ${ends}, and the sides are ${sides}`;
  return svg("svg.table-edges", frame, { "aria-label": words }, corners.map(wedge));
}
