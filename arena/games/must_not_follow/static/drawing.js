import {
  around,
  art,
  badge,
  el,
  fan,
  hand,
  ordinal,
  pictured,
  place,
  playedBy,
  times,
} from "../../viewer/kit.js";

const CALLS = { pass: "Pass", end: "Ends the trick", continue: "Play on", discard: "Discard" };
const PIPS = {
  red: { solid: "M12 1l8.5 11L12 23 3.5 12z" },
  black: {
    solid:
      "M12 1c4 5.5 9.5 8 9.5 12.5 0 4.5-6 5.5-8.3 2.5.2 3 1 5 2.8 6.5H8c1.8-1.5 2.6-3.5 2.8-6.5-2.3 3-8.3 2-8.3-2.5C2.5 9 8 6.5 12 1z",
  },
};

export function draw(scene) {
  // A trick that has just closed stays in sight for one more moment.
  const swept = scene.event("trick") && scene.before;
  const { trick, types, floor } = swept || scene.frame;
  return around(
    scene,
    (seat) => player(scene, seat),
    el(
      `.meld-slots${swept ? ".swept" : ""}`,
      types.map((type) => slot(scene, type.meld, trick)),
    ),
    gauge(floor),
    el(".stage-note", `Round ${scene.frame.round_number} of ${scene.names.length}`),
  );
}

/** Red cards bear a diamond and black ones a spade, for those who cannot tell the colours. */
function card(name) {
  const colour = name[0] === "R" ? "red" : "black";
  const pip = PIPS[colour];
  const value = name.slice(1);
  const wild = value === "W";
  return el(
    `span.playing-card.${colour}${wild ? ".wild" : ""}`,
    pictured(`${colour} ${wild ? "wild" : value}`),
    el("span.corner", value, art(pip)),
    el("span.face", art(wild ? "star" : pip)),
  );
}

function player(scene, seat) {
  const { wilds, out, traders, phase, scores } = scene.frame;
  const said = Object.keys(CALLS).find((type) => scene.did(seat, type));
  const trading = phase === "add" && traders.includes(seat) && "Trading";
  const swapped = scene.event("swap")?.traders.includes(seat) && "New hand";
  const finish = out.includes(seat) && `Out ${ordinal(out.indexOf(seat) + 1)}`;
  const pick = seat === scene.home && "wild";
  return place(
    scene,
    seat,
    { score: scores[seat], call: CALLS[said] || trading || swapped, out: finish },
    hand(scene, seat, card),
    el(
      ".table-wilds",
      el(".legend", wilds[seat].length ? "Wilds" : "No wilds"),
      fan(wilds[seat], card, { label: "Table wilds", pick, "data-small": true }),
    ),
  );
}

function slot(scene, meld, trick) {
  const played = trick.find((each) => each.meld === meld);
  const fresh = played && scene.event("play")?.meld === meld;
  return el(
    ".meld-slot",
    { "data-used": !!played, "data-latest": !!played && played === trick.at(-1) },
    played
      ? [fan(played.cards, card, fresh ? playedBy(played.seat) : {}), badge(scene, played.seat)]
      : el(".hint", art(meld.startsWith("red") ? PIPS.red : PIPS.black)),
    el(".legend", meld),
  );
}

function gauge(floor) {
  const rung = (value) =>
    el("span", { "data-below": value < floor, "data-at": value === floor }, value);
  return el(
    ".floor",
    pictured(`The floor is ${floor}`),
    el(".legend", "Floor"),
    times(8, (index) => rung(index + 3)),
  );
}
