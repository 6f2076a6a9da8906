import {
  around,
  badge,
  counted,
  el,
  fan,
  hand,
  named,
  pictured,
  place,
  playedBy,
  rankCard,
  times,
} from "../../viewer/kit.js";

const PILES = { 8: "Gift of 8", 4: "Gift of 4", jokers: "Jokers" };

export function draw(scene) {
  return around(
    scene,
    (seat) => player(scene, seat),
    el(
      ".gifts",
      scene.frame.gifts.map((each) => gift(scene, each)),
    ),
    trick(scene),
    el(
      ".stage-note",
      `Hand ${scene.frame.hand_number} of 4`,
      el(".legend", "Each", el("span.pip", { role: "img", "aria-label": "dot" }), "is a point"),
    ),
  );
}

/** Draws a card with a pip for each point that it is worth. */
const cardOf = (scene) => (rank) => {
  const card = rankCard(rank);
  const points = scene.frame.card_points[rank] ?? 0;
  if (points) card.title = counted(points, "point");
  card.firstChild.append(...times(points, () => el("span.pip")));
  return card;
};

function player(scene, seat) {
  const { frame } = scene;
  const taken = frame.taken[seat];
  const call = frame.to_write
    ? `Scored ${frame.to_write[seat]}`
    : (scene.did(seat, "pass") && "Pass") || (scene.did(seat, "gift") && "Takes a gift");
  return place(
    scene,
    seat,
    { score: frame.scores[seat], call, out: !frame.hands[seat].length && "Out" },
    el(
      ".beside-column",
      hand(scene, seat, cardOf(scene)),
      el(".legend", `Taken: ${counted(taken.cards, "card")}, `, el("b", `${taken.points} pt`)),
    ),
    column(scene, seat),
  );
}

function column(scene, seat) {
  const written = scene.event("write")?.spaces[seat];
  const spaces = scene.frame.columns[seat].map((score, index) =>
    el(
      "span.space",
      { "data-fresh": written === index + 1, "data-label": `Space ${index + 1}` },
      { "data-pick": seat === scene.home && `space ${index + 1}` },
      score,
    ),
  );
  // Each bonus lies across the line between the two spaces that earn it.
  const bonuses = scene.frame.bonuses[seat].map(
    (bonus, index) =>
      bonus > 0 && el("span.rise", pictured(`bonus ${bonus}`), { "--line": index + 1 }, `+${bonus}`),
  );
  return el(".score-column", { role: "group", "aria-label": "Score column" }, spaces, bonuses);
}

function gift(scene, { pile, owner, cards }) {
  return el(
    ".gift",
    { "data-taken": owner !== null },
    fan(cards, cardOf(scene), { label: PILES[pile] }),
    el(".legend", PILES[pile], owner !== null && badge(scene, owner)),
    el("span.target", { "data-pick": `gift ${pile}`, "data-label": PILES[pile] }),
  );
}

function trick(scene) {
  const { trick: cards, last, phase } = scene.frame;
  const card = cardOf(scene);
  const won = scene.event("trick");
  if (won) {
    return el(
      ".trick.swept",
      fan(won.cards, card, { label: "The trick" }),
      el(".legend", "Taken by ", named(scene, won.seat)),
    );
  }
  if (!last) return el(".trick", el(".vacant"), el(".legend", "Any meld may lead"));
  const beaten = cards.slice(0, -last.cards.length);
  const live = phase === "play" || phase === "gift";
  return el(
    `.trick${live ? "" : ".swept"}`,
    el(
      ".melds",
      beaten.length > 0 && fan(beaten, card, { label: "Beaten", "data-small": true }),
      fan(last.cards, card, {
        label: "Last meld",
        ...(scene.event("play") && playedBy(last.seat)),
      }),
    ),
    el(
      ".legend",
      live ? ["To beat, from ", named(scene, last.seat)] : "Nobody takes the last trick",
    ),
  );
}
