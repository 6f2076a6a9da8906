import {
  around,
  badge,
  cardBack,
  counted,
  drawPile,
  el,
  fan,
  hand,
  named,
  pile,
  place,
  playedBy,
  rankCard,
} from "../../viewer/kit.js";

export function draw(scene) {
  const { frame } = scene;
  const target = el("span.target", { "data-pick": "pile", "data-label": "Draw pile" });
  return around(
    scene,
    (seat) => player(scene, seat),
    drawPile(frame.pile, rankCard, target),
    slope(scene),
    pile("Neutral", frame.neutral, cardBack()),
  );
}

function player(scene, seat) {
  const { hands, scores } = scene.frame;
  const [drew, collected] = [scene.did(seat, "draw"), scene.did(seat, "fall")];
  const call = (collected && `Collects ${collected.count}`) || (drew && `Draws ${drew.count}`);
  return place(
    scene,
    seat,
    { score: scores[seat], call, out: !hands[seat].length && "Out" },
    hand(scene, seat, rankCard),
    el(".legend", `${counted(hands[seat].length, "card")} in hand`),
  );
}

function slope(scene) {
  const [played, fell, stopped] = ["play", "fall", "stop"].map(scene.event);
  // The set that ends an avalanche leaves the table at once, so it is put back to be seen.
  const ended = fell || stopped;
  const sets = ended ? [...(scene.before?.table ?? []), played] : scene.frame.table;
  if (!sets.length) return el(".trick", el(".vacant"), el(".legend", "No avalanche"));

  const drawn = sets.map((set, index) => {
    const last = index === sets.length - 1;
    const motion = last && played ? playedBy(set.seat) : {};
    return el(
      ".set",
      fan(set.cards, rankCard, { "data-small": !last, ...motion }),
      badge(scene, set.seat),
    );
  });
  const size = sets.reduce((sum, set) => sum + set.cards.length, 0);
  const legend = fell
    ? [`It falls: ${size} cards to `, named(scene, fell.seat)]
    : `${stopped ? "It stops" : "Avalanche"}: ${counted(size, "card")}`;
  return el(`.trick${ended ? ".swept" : ""}`, el(".melds", drawn), el(".legend", legend));
}
