// An icicle hangs from the eaves for each round, and takes the colour of whoever wins it.

import { around, badge, cardBack, counted, el, hand, pictured } from "../../viewer/kit.js";
import { place, playedBy, rankCard, toned } from "../../viewer/kit.js";

export function draw(scene) {
  const icicles = scene.frame.prizes.map((points, round) => icicle(scene, points, round));
  return around(scene, (seat) => player(scene, seat), el(".eaves", icicles), showdown(scene));
}

function player(scene, seat) {
  const won = scene.did(seat, "show");
  const call = won ? `Wins ${won.points}` : seat < scene.frame.chosen.length && "Ready";
  return place(scene, seat, { score: scene.frame.scores[seat], call }, hand(scene, seat, rankCard));
}

function icicle(scene, points, round) {
  const { winners } = scene.frame;
  const taken = round < winners.length;
  const whose = taken ? `, won by ${scene.names[winners[round]]}` : "";
  return el(
    ".icicle",
    pictured(counted(points, "point") + whose),
    { "--round": round, "data-at-stake": round === winners.length },
    taken && toned(scene, winners[round]),
    el("b", points),
    el(".ice"),
    taken && badge(scene, winners[round]),
  );
}

/** The cards that were just shown, or else those chosen so far. */
function showdown(scene) {
  const shown = scene.event("show");
  const cards = shown?.cards ?? scene.frame.chosen;
  const face = (card) => (card === null ? cardBack() : rankCard(card));
  const spot = (_, seat) =>
    el(
      ".spot",
      { "data-highest": shown?.seat === seat },
      seat < cards.length
        ? el("div", seat === cards.length - 1 && playedBy(seat), face(cards[seat]))
        : el(".vacant"),
      badge(scene, seat),
    );
  return el(".showdown", scene.names.map(spot));
}
