import {
  around,
  badge,
  counted,
  drawPile,
  el,
  fan,
  hand,
  pictured,
  place,
  playedBy,
  times,
} from "../../viewer/kit.js";
import { picture } from "./pictures.js";

export function draw(scene) {
  return around(
    scene,
    (seat) => player(scene, seat),
    drawPile(scene.frame.draw_pile, card),
    lastCard(scene),
    discardPile(scene.frame.discards),
  );
}

const card = (name) =>
  el("span.playing-card.pictorial", pictured(name), picture(name), el("span", name));

function player(scene, seat) {
  const { fronts, scores, out } = scene.frame;
  const thrown = scene.event("throw");
  const struck = thrown?.target === seat && thrown;
  return place(
    scene,
    seat,
    { score: scores[seat], call: struck && outcome(struck), out: out.includes(seat) && "Out" },
    hits(fronts[seat].hits, struck ? struck.hits : 0),
    !out.includes(seat) && defences(fronts[seat]),
    hand(scene, seat, card),
    struck && el("span.missile", playedBy(thrown.seat), picture(thrown.card)),
  );
}

function outcome(thrown) {
  if (thrown.card === "splat") return "Splat!";
  return thrown.hits ? `${counted(thrown.hits, "hit")}!` : "Blocked";
}

function hits(count, fresh) {
  const mark = (index) =>
    el("span", {
      "data-hit": index < count,
      "data-fresh": index < count && index >= count - fresh,
    });
  return el(".hits", pictured(counted(count, "hit")), times(10, mark));
}

function defences({ walls, forts, damaged, pile: hasPile }) {
  const built = Object.entries({
    wall: walls,
    fort: forts,
    "damaged fort": +damaged,
    pile: +hasPile,
  });
  const piece = ([name, count]) =>
    el(
      "span",
      pictured(counted(count, name)),
      { title: name },
      picture(name),
      count > 1 && el("b", `×${count}`),
    );
  const pieces = built.filter(([, count]) => count).map(piece);
  return el(".defences", pieces.length ? pieces : el(".legend", "In the open"));
}

/** They lie face up, so anyone may count them. */
function discardPile(discards) {
  const kind = ([name, count]) =>
    el("span", pictured(counted(count, name)), { title: name }, picture(name), count);
  return el(
    ".card-pile",
    el(".discards", Object.entries(discards).map(kind)),
    el(".legend", "Discards"),
  );
}

function lastCard(scene) {
  const played = ["throw", "build", "discard"].map(scene.event).find(Boolean);
  if (!played) return el(".trick", el(".vacant"), el(".legend", "Ready to throw"));
  const deed = {
    throw: () => [picture("arrow"), badge(scene, played.target)],
    build: () => " builds",
    discard: () => " discards",
  }[played.type];
  return el(
    ".trick",
    fan([played.card], card, playedBy(played.seat)),
    el(".legend", badge(scene, played.seat), deed()),
  );
}
