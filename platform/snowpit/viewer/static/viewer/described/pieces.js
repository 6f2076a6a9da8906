// Pieces and cards.

import { art, disc } from "../art.js";
import { cardBack } from "../cards.js";
import { el, pictured } from "../dom.js";
import { toned } from "../seats.js";

const FOOT = "M6 19.2h12q1 0 1 1V22H5v-1.8q0-1 1-1z";
const PEARLS = [[3.7, 6.6], [7.9, 4.5], [12, 3.4], [16.1, 4.5], [20.3, 6.6]];

/** A disc and a square are drawn by the styles alone. */
const SHAPES = {
  triangle: { body: "M2.5 1.5h19L12 23.5z" },
  star: { body: "M12 1.5l3.2 6.8 7.3.9-5.4 5.1 1.4 7.3L12 18l-6.5 3.6 1.4-7.3-5.4-5.1 7.3-.9z" },
  cross: { body: "M3.5 6.5l3-3L12 9l5.5-5.5 3 3L15 12l5.5 5.5-3 3L12 15l-5.5 5.5-3-3L9 12z" },
  ring: { hollow: disc(12, 12, 9) + disc(12, 12, 5) },
  pawn: {
    body: `M9.6 10.2a3.3 3.3 0 1 1 4.8 0l1.4.9v1.3h-1.9c0 3 1.3 5 3 6.8H7.1c1.7-1.8 3-3.8 3-6.8H8.2v-1.3z${FOOT}`,
    detail: "M7.5 19.2h9",
  },
  rook: {
    body: `M6.3 3.5h2.6v2h1.9v-2h2.4v2h1.9v-2h2.6v4.2l-1.9 1.7.6 7.4 1.4 2.4H6.2l1.4-2.4.6-7.4-1.9-1.7z${FOOT}`,
    detail: "M8.7 9.4h6.6M8.1 16.8h7.8M7 19.2h10",
  },
  knight: {
    body: `M7.5 19.2c0-4 3.5-5 4.5-8.2-1.2.9-2.4 1-3.4 1.5L7 14l-1.8-.6L4 11.5c1.2-1.8 2.5-4.2 4.3-5.8l.3-3.2 2 2 1.2-2 .9 2.2c5 .8 6.5 7 5.6 14.5z${FOOT}`,
    detail: `${disc(8.9, 8.1, 0.35)}M13.6 6.5c2.6 1.8 3.4 6 3.1 10.5M8 19.2h9.5`,
  },
  bishop: {
    body: `${disc(12, 3, 1.2)}M12 4.2c3 2.2 4.6 4.6 4.6 7 0 1.6-.8 2.8-2 3.6l1 1.2-1 .6c.4 1 1.2 1.9 2.4 2.6H7c1.2-.7 2-1.6 2.4-2.6l-1-.6 1-1.2c-1.2-.8-2-2-2-3.6 0-2.4 1.6-4.8 4.6-7z${FOOT}`,
    detail: "M13.8 7.7l-2.1 3.3M9.9 14.8h4.2M7.5 19.2h9",
  },
  queen: {
    body: `M7 19.2l.6-3L4 7.7l4.2 4.5L8 5.7l2.7 6L12 4.6l1.3 7.1 2.7-6-.2 6.5L20 7.7l-3.6 8.5.6 3z${PEARLS.map(([x, y]) => disc(x, y, 1.15)).join("")}${FOOT}`,
    detail: "M8.1 16.2q3.9-1.1 7.8 0M7.5 19.2h9",
  },
  king: {
    body: `M11.2 1.3h1.6v1.5h1.6v1.6h-1.6V7h-1.6V4.4H9.6V2.8h1.6zM7 19.2l.6-3C5.5 14 4.2 12.5 4.2 10.7c0-3 4-3.8 6-1.5C10 7.5 11 7 12 7s2 .5 1.8 2.2c2-2.3 6-1.5 6 1.5 0 1.8-1.3 3.3-3.4 5.5l.6 3z${FOOT}`,
    detail: "M10.4 9.7q1.4 2 1.6 5.5.2-3.5 1.6-5.5M8.1 16.2q3.9-1.1 7.8 0M7.5 19.2h9",
  },
};

const CUES = { red: "R", yellow: "Y", green: "G", blue: "B" };

export function pieceName({ names }, { seat, shape = "disc", colour, text = "", lit }) {
  const whose = colour ?? (seat === undefined ? "" : `${names[seat]}'s`);
  return [whose, shape, text, lit ? "(lit)" : ""].filter((word) => word !== "").join(" ");
}

export function drawPiece(scene, piece) {
  const { seat, shape = "disc", colour, text = "", lit } = piece;
  const drawn = shape in SHAPES;
  // A seat's colour never stands alone, and nor do those that some eyes confuse.
  const cue = colour ? CUES[colour] : seat;
  const bare = text === "" && !drawn;
  return el(
    "span.table-piece",
    pictured(pieceName(scene, piece)),
    { "data-shape": shape, "data-colour": colour, "data-lit": !!lit },
    !colour && seat !== undefined && toned(scene, seat),
    drawn && art(SHAPES[shape]),
    text !== "" && el("b", { "--letters": `${text}`.length }, text),
    cue !== undefined && (bare ? el("b", { "data-faint": true }, cue) : el("small", cue)),
  );
}

export const cardName = ({ text, suit = "", colour = "", lit }) =>
  text === undefined
    ? "a card, face down"
    : `${colour} ${text} ${suit} ${lit ? "(lit)" : ""}`.replace(/ +/g, " ").trim();

export function drawCard(card) {
  const { text, suit, colour, lit } = card;
  if (text === undefined) {
    const back = cardBack();
    back.toggleAttribute("data-lit", !!lit);
    return back;
  }
  const letters = [...`${text}`].length;
  return el(
    "span.playing-card.table-face",
    pictured(cardName(card)),
    { "data-colour": colour ?? (/^[♥♦]/.test(suit) && "red"), "data-lit": !!lit },
    letters > 3
      ? el("span.table-wording", text, suit && ` ${suit}`)
      : [
          el("span.corner", text, el("span", suit ?? CUES[colour])),
          el("span.face", suit && [...suit].length <= 2 ? suit : text),
        ],
  );
}
