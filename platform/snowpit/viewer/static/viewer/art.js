// Pictures, as paths on a 24 by 24 grid. Each path's key is the class that paints it.

import { svg } from "./dom.js";

export const disc = (x, y, r) =>
  `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

const PICTURES = {
  flake: {
    line: "M12 2v20M3.3 7l17.4 10M3.3 17L20.7 7M9.5 3.5L12 6l2.5-2.5M9.5 20.5L12 18l2.5 2.5M3.4 10.4L6.8 9l-.9-3.4M20.6 13.6L17.2 15l.9 3.4M3.4 13.6L6.8 15l-.9 3.4M20.6 10.4L17.2 9l.9-3.4",
  },
  star: { solid: "M12 2l3 6.5 7 .9-5.2 4.9 1.4 7L12 17.8l-6.2 3.5 1.4-7L2 9.4l7-.9z" },

  play: { solid: "M7 4l13 8-13 8z" },
  pause: { solid: "M6 4h4v16H6zM14 4h4v16h-4z" },
  back: { line: "M15 5l-7 7 7 7" },
  forward: { line: "M9 5l7 7-7 7" },
  "last mark": { line: "M12 5l-7 7 7 7M19 5l-7 7 7 7" },
  "next mark": { line: "M5 5l7 7-7 7M12 5l7 7-7 7" },
};

/** One of the pictures above by its name, or a game's own by its paths. */
export function art(picture) {
  const paths = Object.entries(typeof picture === "string" ? PICTURES[picture] : picture);
  return svg(
    "svg.art",
    { viewBox: "0 0 24 24", "aria-hidden": "true" },
    paths.map(([paint, d]) => svg(`path.${paint}`, { d })),
  );
}
