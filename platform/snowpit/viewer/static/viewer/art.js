// Every picture, as paths on a 24 by 24 grid. Each path's key is the class that paints it.

import { svg } from "./dom.js";

const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;
const BATTLEMENTS = "M2 21V5h4.5v3H10V5h4v3h3.5V5H22v16z";

const PICTURES = {
  flake: {
    line: "M12 2v20M3.3 7l17.4 10M3.3 17L20.7 7M9.5 3.5L12 6l2.5-2.5M9.5 20.5L12 18l2.5 2.5M3.4 10.4L6.8 9l-.9-3.4M20.6 13.6L17.2 15l.9 3.4M3.4 13.6L6.8 15l-.9 3.4M20.6 10.4L17.2 9l.9-3.4",
  },
  star: { solid: "M12 2l3 6.5 7 .9-5.2 4.9 1.4 7L12 17.8l-6.2 3.5 1.4-7L2 9.4l7-.9z" },
  diamond: { solid: "M12 1l8.5 11L12 23 3.5 12z" },
  spade: {
    solid:
      "M12 1c4 5.5 9.5 8 9.5 12.5 0 4.5-6 5.5-8.3 2.5.2 3 1 5 2.8 6.5H8c1.8-1.5 2.6-3.5 2.8-6.5-2.3 3-8.3 2-8.3-2.5C2.5 9 8 6.5 12 1z",
  },
  coin: { gold: disc(12, 12, 10), etch: disc(12, 12, 5.5) },

  single: { snow: disc(12, 12, 8), etch: "M8 13a4.5 4.5 0 0 0 4 3.5" },
  double: { snow: disc(16, 8, 6), "snow.near": disc(8.5, 15.5, 6.5) },
  pile: { snow: disc(12, 8.5, 5), "snow.near": disc(6.7, 16.5, 5) + disc(17.3, 16.5, 5) },
  wall: {
    ice: "M1.5 20V8h21v12z",
    etch: "M1.5 12h21M1.5 16h21M8.5 8v4M15.5 8v4M5 12v4M12 12v4M19 12v4M8.5 16v4M15.5 16v4",
  },
  fort: { ice: BATTLEMENTS, dark: "M9.5 21v-5a2.5 2.5 0 0 1 5 0v5z" },
  "damaged fort": {
    ice: "M2 21V5h4.5v3H10l2 5 3-2 2.5 4 4.5-1v7z",
    etch: "M12 13l-3 3 2 2-2 3",
    snow: disc(18, 7.5, 3.8),
  },
  splat: {
    snow: "M12 2l2.5 5.5L20 4l-2 6 5 2.5-5.5 2L20 21l-6-3.5-2.5 5-2-5.5L3 20l3.5-6L1 11l6-1.5L4.5 4 10 7z",
  },

  suns: {
    solid: disc(12, 12, 5),
    line: "M12 1.5v3M12 19.5v3M1.5 12h3M19.5 12h3M4.5 4.5l2.2 2.2M17.3 17.3l2.2 2.2M4.5 19.5l2.2-2.2M17.3 6.7l2.2-2.2",
  },
  moons: { solid: "M14 2a10 10 0 1 0 8 14A9 9 0 0 1 14 2z" },
  crowns: { solid: "M3.5 20L1.5 6l6 5L12 3l4.5 8 6-5-2 14z" },
  arms: { solid: "M12 1.5l9 3v7c0 5.5-4 9-9 11-5-2-9-5.5-9-11v-7z" },
  axis: { line: "M1 12h22M4 9.5L1 12l3 2.5M20 9.5l3 2.5-3 2.5" },
  bearing: { line: "M1 12h22M6.5 6.5L1 12l5.5 5.5M17.5 6.5L23 12l-5.5 5.5" },
  arrow: { line: "M3 12h18M15 6l6 6-6 6" },

  play: { solid: "M7 4l13 8-13 8z" },
  pause: { solid: "M6 4h4v16H6zM14 4h4v16h-4z" },
  back: { line: "M15 5l-7 7 7 7" },
  forward: { line: "M9 5l7 7-7 7" },
  "last mark": { line: "M12 5l-7 7 7 7M19 5l-7 7 7 7" },
  "next mark": { line: "M5 5l7 7-7 7M12 5l7 7-7 7" },
};

const paths = (name) =>
  Object.entries(PICTURES[name]).map(([paint, d]) => svg(`path.${paint}`, { d }));

export const art = (name) =>
  svg("svg.art", { viewBox: "0 0 24 24", "aria-hidden": "true" }, paths(name));

/** A ball of snow for each size, the lowest bearing its owner's suit. */
export function snowmanArt(size, suit) {
  const balls = [
    [35, 10.5],
    [21, 7.8],
    [10.5, 5.8],
  ].slice(0, size);
  const [top, radius] = balls.at(-1);
  const brim = top - radius + 1.5;
  return svg(
    "svg.art",
    { viewBox: "0 -2 24 49", "aria-hidden": "true" },
    balls.map(([y, r]) => svg("path.snow", { d: disc(12, y, r) })),
    svg("path.worn", { d: `M6 ${brim}v-1.8h2.5v-5h7v5H18v1.8z` }),
    size > 1 && svg("path.dark", { d: disc(10, top - 0.8, 0.9) + disc(14, top - 0.8, 0.9) }),
    size > 1 && svg("path.carrot", { d: `M11.5 ${top + 0.6}l5.5 1.2-5.5 1.2z` }),
    svg("path.worn", { d: disc(12, 36, 6.8) }),
    svg("g.snowman-suit", { transform: "translate(7.2 31.2) scale(.4)" }, paths(suit)),
  );
}
