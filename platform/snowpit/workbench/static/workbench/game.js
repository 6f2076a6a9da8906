// One game of a run: how it ended, what changed since it was last played, and the replay.

import { counted, el, prefersStillness } from "../viewer/dom.js";
import { drawingFor } from "../viewer/drawings.js";
import { reelsFrom } from "../viewer/reel.js";
import { Viewer } from "../viewer/viewer.js";
import { Inspector } from "./inspector.js";

export class GamePanel {
  /** The game that is showing, as a run asks for it again. */
  deal = null;
  #panel = document.getElementById("game");
  #viewer;

  focus() {
    this.#panel.focus();
  }

  /** `game` is from reports.game_report. */
  async show(game, { play }) {
    const reelFor = reelsFrom(game);
    const reel = await reelFor(null);
    const draw = await drawingFor(reel);
    this.#viewer?.close();
    if (this.#panel.contains(document.activeElement)) this.focus();
    const records = { [game.seat]: game.record };
    const viewer = (this.#viewer = new Viewer(reel, draw, reelFor, records, this.#panel));
    const seek = (step) => viewer.playback.seek(step - (reel.moments[0].step ?? -1));
    const inspector = new Inspector(game, seek);
    viewer.stage.element.append(inspector.element);
    viewer.element.addEventListener("moment", () => {
      inspector.show(reel.moments[viewer.playback.index].step ?? -1);
    });
    this.#panel.replaceChildren(verdict(game, reel, seek), viewer.element);
    this.deal = { match: game.match, game: game.index };

    const step = (game.record.fault ?? game.before?.fault ?? game.before?.change)?.step;
    if (step !== undefined) seek(step);
    else if (play && !prefersStillness()) viewer.playback.play();
    else viewer.playback.seek(0);
  }
}

export const placed = (rank) => `${rank}${["", "st", "nd", "rd"][rank] ?? "th"}`;

function verdict({ seat, rank, points, share, record: { fault }, before }, reel, seek) {
  const tone = fault || share < 0.5 ? "bad" : share > 0.5 ? "good" : "warn";
  const jump = (step, ...words) => el("button.jump", { onclick: () => seek(step) }, words);
  return el(
    ".game-verdict",
    { role: "status" },
    el(`strong.badge.${tone}`, fault ? "Faulted" : `${placed(rank)} of ${reel.names.length}`),
    !fault && el("span", counted(points, "point")),
    fault && jump(fault.step, `${fault.kind} at step ${fault.step}`),
    before && !fault && sinceLastTime(before, seat, jump),
  );
}

function sinceLastTime({ rank, points, fault, change }, ownSeat, jump) {
  // After a fault, the moves and the result were a stand-in's.
  if (fault) return el("span.muted", "It faulted last time.");
  if (!change) return el("span.muted", "Every move is the same as last time.");
  const { step, seat, was, now } = change;
  const whose = seat === null || seat === ownSeat ? "" : `, by seat ${seat}`;
  return [
    el("span.muted", `was ${placed(rank)} with ${points}`),
    jump(step, `First change, step ${step}${whose}`, was && now && [": ", el("s", was), ` → ${now}`]),
  ];
}
