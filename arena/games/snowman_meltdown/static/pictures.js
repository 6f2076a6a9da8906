import { art, disc, svg } from "../../viewer/kit.js";

const PICTURES = {
  coin: { gold: disc(12, 12, 10), etch: disc(12, 12, 5.5) },
  suns: {
    solid: disc(12, 12, 5),
    line: "M12 1.5v3M12 19.5v3M1.5 12h3M19.5 12h3M4.5 4.5l2.2 2.2M17.3 17.3l2.2 2.2M4.5 19.5l2.2-2.2M17.3 6.7l2.2-2.2",
  },
  moons: { solid: "M14 2a10 10 0 1 0 8 14A9 9 0 0 1 14 2z" },
  crowns: { solid: "M3.5 20L1.5 6l6 5L12 3l4.5 8 6-5-2 14z" },
  arms: { solid: "M12 1.5l9 3v7c0 5.5-4 9-9 11-5-2-9-5.5-9-11v-7z" },
  axis: { line: "M1 12h22M4 9.5L1 12l3 2.5M20 9.5l3 2.5-3 2.5" },
  bearing: { line: "M1 12h22M6.5 6.5L1 12l5.5 5.5M17.5 6.5L23 12l-5.5 5.5" },
};

export const picture = (name) => art(PICTURES[name]);

/** A ball of snow for each size, the lowest bearing its owner's suit. */
export function snowmanArt(size, suit) {
  const balls = [
    [35, 10.5],
    [21, 7.8],
    [10.5, 5.8],
  ].slice(0, size);
  const [top, radius] = balls.at(-1);
  const brim = top - radius + 1.5;
  const emblem = picture(suit).children;
  return svg(
    "svg.art",
    { viewBox: "0 -2 24 49", "aria-hidden": "true" },
    balls.map(([y, r]) => svg("path.snow", { d: disc(12, y, r) })),
    svg("path.worn", { d: `M6 ${brim}v-1.8h2.5v-5h7v5H18v1.8z` }),
    size > 1 && svg("path.dark", { d: disc(10, top - 0.8, 0.9) + disc(14, top - 0.8, 0.9) }),
    size > 1 && svg("path.carrot", { d: `M11.5 ${top + 0.6}l5.5 1.2-5.5 1.2z` }),
    svg("path.worn", { d: disc(12, 36, 6.8) }),
    svg("g.snowman-suit", { transform: "translate(7.2 31.2) scale(.4)" }, [...emblem]),
  );
}
