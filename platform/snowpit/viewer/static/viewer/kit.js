// All that a game's drawing may import. It is public: docs/own-game.md describes each name, and
// none may be removed or change its meaning.

export { art, disc } from "./art.js";
export { cardBack, drawPile, fan, hand, pile, rankCard } from "./cards.js";
export { counted, el, pictured, svg, times } from "./dom.js";
export { around, badge, named, ordinal, place, playedBy, toned } from "./seats.js";
