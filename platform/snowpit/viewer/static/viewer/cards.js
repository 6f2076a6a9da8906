// Cards, hands and piles. A card that is null lies face down.

import { art } from "./art.js";
import { counted, el, pictured } from "./dom.js";

export const cardBack = () => el("span.playing-card.back", { "aria-hidden": "true" }, art("flake"));

/** For the games whose cards have a rank and no suit. */
export function rankCard(rank) {
  const joker = rank === "JK";
  return el(
    `span.playing-card${joker ? ".joker" : ""}`,
    pictured(joker ? "joker" : rank),
    el("span.corner", rank),
    el("span.face", joker ? art("star") : rank),
  );
}

/** Cards overlapping in a row. With `pick`, each can be chosen under that word and its name. */
export function fan(cards, draw, { label, pick, ...attributes } = {}) {
  const hidden = cards.filter((card) => card === null).length;
  const described = [label, hidden && `${counted(hidden, "card")} face down`].filter(Boolean);
  const faces = cards.map((card) => {
    if (card === null) return cardBack();
    const face = draw(card);
    if (pick) face.dataset.pick = `${pick} ${card}`;
    return face;
  });
  return el(
    ".fan",
    { role: "group", "aria-label": described.join(", ") || null, "--count": cards.length },
    attributes,
    faces,
  );
}

export function hand(scene, seat, draw) {
  const pick = seat === scene.home && "card";
  return fan(scene.frame.hands[seat], draw, { label: "Hand", pick, "data-hand": true });
}

/** A squared-up pile, as thick as it has cards, with `top` showing. */
export function pile(label, count, top, ...more) {
  return el(
    ".card-pile",
    more,
    el(".heap", { "--depth": Math.min(6, Math.ceil(count / 10)) }, count ? top : el(".vacant")),
    el(".legend", `${label} `, el("b", count)),
  );
}

/** A draw pile, whose top card shows only when nothing is hidden. */
export function drawPile(cards, draw, ...more) {
  return pile("Draw pile", cards.length, cards[0] ? draw(cards[0]) : cardBack(), more);
}
