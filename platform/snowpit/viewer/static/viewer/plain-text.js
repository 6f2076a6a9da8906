// For a game that has no drawing and no table. Its frame is the text that its rules give.

import { el } from "./dom.js";
import { around, place } from "./seats.js";

/** A line longer than this is no row of a picture, so it may wrap. */
const WIDEST_PICTURE = 90;
const WRAP_AT = 56;
/** More changes than this are not one move, and would be noise if they were marked. */
const MOST_MARKS = 12;

export function plainText(scene, trouble) {
  const lines = linesOf(scene.frame);
  const longest = Math.max(...lines.map((line) => line.length));
  const prose = longest > (lines.length < 4 ? WRAP_AT : WIDEST_PICTURE);
  const columns = prose ? WRAP_AT : longest;
  const height = lines.reduce((sum, line) => sum + (Math.ceil(line.length / columns) || 1), 0);
  const picture = el(
    "pre.plain",
    { tabindex: 0, role: "group", "aria-label": "The position", "data-prose": prose },
    { "--columns": Math.max(1, columns), "--lines": height },
    marked(lines, typeof scene.before === "string" ? linesOf(scene.before) : []),
  );
  return around(
    scene,
    (seat) => place(scene, seat, {}),
    { "data-layout": columns <= WRAP_AT && !prose ? "upright" : "wide" },
    picture,
    trouble && el("p.trouble", trouble),
  );
}

const linesOf = (text) => text.split("\n").map((line) => [...line.trimEnd()]);

/** The text, with what has changed marked if it is the same picture but for a few characters. */
function marked(lines, before) {
  const differs = (letter, y, x) => letter !== " " && letter !== before[y][x];
  const alike = lines.length === before.length;
  const changes = alike && lines.flatMap((line, y) => line.filter((at, x) => differs(at, y, x)));
  const show = alike && changes.length <= MOST_MARKS;
  return lines.map((line, y) => [
    y > 0 && "\n",
    show ? line.map((at, x) => (differs(at, y, x) ? el("mark", at) : at)) : line.join(""),
  ]);
}
