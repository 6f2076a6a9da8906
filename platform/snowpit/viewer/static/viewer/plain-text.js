// For a game that has no drawing of its own. Its frame is the text that its rules give.

import { el } from "./dom.js";
import { named, ordinal } from "./seats.js";

export function plainText(scene) {
  const standing = (seat) =>
    scene.result ? `: ${ordinal(scene.result.ranks[seat])}` : scene.actor === seat && " to play";
  return [
    el("pre.plain", { tabindex: 0, role: "group", "aria-label": "The position" }, scene.frame),
    el(
      ".roll",
      scene.names.map((_, seat) => el(".legend", named(scene, seat), standing(seat))),
    ),
  ];
}
