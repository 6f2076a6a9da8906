import { art, disc } from "../../viewer/kit.js";

const BATTLEMENTS = "M2 21V5h4.5v3H10V5h4v3h3.5V5H22v16z";

const PICTURES = {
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
  arrow: { line: "M3 12h18M15 6l6 6-6 6" },
};

export const picture = (name) => art(PICTURES[name]);
