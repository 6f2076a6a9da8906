import { counted, el, pictured, place, times, toned } from "../../viewer/kit.js";
import { picture, snowmanArt } from "./pictures.js";

const SIDE = 4;
const CALLS = { blast: "Blast!", holdup: "Holdup!", pay: "Pays", refuse: "Refuses" };

export function draw(scene) {
  return [
    el(
      ".board",
      { role: "group", "aria-label": "The board, which wraps both ways" },
      squares(scene),
    ),
    el(
      ".bench",
      scene.names.map((_, seat) => player(scene, seat)),
    ),
  ];
}

/** The board, inside a rim that shows the edge of each tile that lies across the wrap. */
function squares(scene) {
  const wrapped = (line) => (line + SIDE - 1) % SIDE;
  return times(SIDE + 2, (row) =>
    times(SIDE + 2, (file) => {
      const square = scene.frame.board[wrapped(row) * SIDE + wrapped(file)];
      const [rimRow, rimFile] = [row, file].map((line) => line === 0 || line > SIDE);
      if (!rimRow && !rimFile) return tile(scene, square);
      const label = !(rimRow && rimFile) && square.square;
      return el(".rim", { "data-suit": square.suit, "aria-hidden": "true" }, label);
    }),
  );
}

function tile(scene, { square, suit, value, axis, snowmen, fields }) {
  const [east, north] = axis;
  const moved = scene.event("move");
  const struck = ["blast", "holdup", "melt"].map(scene.event).find(Boolean);
  const arrival = snowmen.findIndex(
    ({ seat, size }) => moved?.to === square && moved.seat === seat && moved.size === size,
  );
  return el(
    ".board-tile",
    { role: "group", "aria-label": `${square}, the ${value} of ${suit}` },
    { "data-suit": suit, "data-anchor": `square ${square}` },
    { "data-left": moved?.square === square, "data-struck": struck?.square === square },
    { "data-reached": (moved?.to ?? scene.frame.landed) === square },
    { "--turn": `${-Math.atan2(north, east)}rad` },
    el("span.axis", picture("axis")),
    el(
      "span.value",
      { "aria-hidden": "true" },
      picture(suit),
      value,
      snowmen.length > 0 && picture("bearing"),
    ),
    el("span.square-name", { "aria-hidden": "true" }, square),
    fields.map((seat, ring) => field(scene, seat, ring)),
    el(
      ".crowd",
      { "--count": snowmen.length },
      snowmen.map((each, index) => snowman(scene, square, each, index === arrival && moved)),
    ),
    el("span.target", { "data-pick": `square ${square}`, "data-label": square }),
  );
}

function snowman(scene, square, { seat, size }, moved) {
  return el(
    "span.snowman",
    toned(scene, seat),
    pictured(`${scene.names[seat]}'s snowman of size ${size} on ${square}`),
    { "data-pick": `snowman ${square} ${seat} ${size}` },
    { "data-from": moved && `square ${moved.square}` },
    snowmanArt(size, scene.frame.suits[seat]),
  );
}

function field(scene, seat, ring) {
  const label = pictured(`${scene.names[seat]}'s force field`);
  return el(
    "span.force-field",
    toned(scene, seat),
    label,
    { "--ring": ring },
    el("b", picture(scene.frame.suits[seat])),
  );
}

function player(scene, seat) {
  const { suits, coins, clocks, scores, out } = scene.frame;
  const said = Object.keys(CALLS).find((type) => scene.did(seat, type));
  const ticks = times(3, (tick) => el("span", { "data-hit": tick < clocks[seat] }));
  return place(
    scene,
    seat,
    { score: scores[seat], call: CALLS[said], out: out.includes(seat) && "Out" },
    el(".legend.suit", el("span.seat-badge", picture(suits[seat])), suits[seat]),
    el(".clock", pictured(`Clock at ${clocks[seat]}`), el(".legend", "Clock"), el(".ticks", ticks)),
    el(
      ".coins",
      pictured(counted(coins[seat], "coin")),
      times(coins[seat], () => picture("coin")),
      el(".legend", counted(coins[seat], "coin")),
    ),
  );
}
