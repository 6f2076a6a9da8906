// A visitor's game: show what has happened, ask for a move, send it, and again.

import { el } from "../viewer/dom.js";
import { drawingFor } from "../viewer/drawings.js";
import { describe, MoveList } from "../viewer/moves.js";
import { dwell } from "../viewer/playback.js";
import { develop } from "../viewer/reel.js";
import { ordinal } from "../viewer/seats.js";
import { Stage } from "../viewer/stage.js";
import { Table } from "../viewer/table.js";
import { moveButtons } from "./buttons.js";
import { Picker } from "./picker.js";
import { RepeatGuard } from "./repeats.js";

const PACES = { Slow: 1.8, Steady: 1, Quick: 0.4, Instant: 0 };

const holder = document.querySelector("[data-moves]");
const opening = JSON.parse(document.getElementById("progress").textContent);
const reel = { ...opening.reel, moments: [], result: null };

const table = new Table(await drawingFor(opening.reel), reel.seat);
const moves = new MoveList();
const caption = el(".now-showing");
const prompt = el("p.prompt", { role: "status", tabindex: -1 });
const tray = el(".tray");
const everyMove = el(".tray");
const pace = el(
  "select",
  { onchange: () => sessionStorage.setItem("pace", pace.value) },
  Object.keys(PACES).map((name) =>
    el("option", { selected: name === (sessionStorage.pace ?? "Steady") }, name),
  ),
);
const asking = el(".asking", prompt, tray);
const stage = new Stage(table, moves, caption, asking);
const { screen } = stage;
const guard = new RepeatGuard(holder);
let lastPick;

holder.replaceChildren(
  el(
    ".viewer.playing",
    stage.element,
    el(
      ".extras",
      el("details", el("summary", "Every legal move"), everyMove),
      el("label", "Pace ", pace),
    ),
  ),
);
stage.measure();
// Someone who comes back to a game has seen its moves already.
catchUp(opening, opening.turn > 0 ? 0 : undefined);

async function catchUp({ reel: news, turn, question }, haste) {
  prompt.textContent = "";
  const fresh = develop(news.moments);
  for (const moment of fresh) {
    const index = reel.moments.push(moment) - 1;
    const last = moment === fresh.at(-1);
    const slowness = haste ?? PACES[pace.value];
    if (last) reel.result = news.result;
    moves.add(reel, index);
    if (last || slowness) show(index, 300 * Math.min(1, slowness));
    if (!last && slowness) await new Promise((wake) => setTimeout(wake, dwell(moment) * slowness));
  }
  if (question) ask(question, turn);
  else announceResult(news.ending);
}

function show(index, motion) {
  table.show(reel, index, motion);
  caption.replaceChildren(el(".words", describe(reel, reel.moments[index])));
  moves.highlight(index);
}

function ask(question, turn, trouble = "") {
  prompt.textContent = `${trouble} ${question.prompt}`.trim();
  holder.dataset.turn = turn;
  guard.offered();
  const picker = new Picker(screen, tray, question.choices, async ({ move, picks }) => {
    lastPick = picks.at(-1);
    everyMove.replaceChildren();
    // The piece that had the focus is about to be drawn afresh.
    prompt.focus({ preventScroll: true });
    try {
      catchUp(await send(move, turn));
    } catch (error) {
      show(reel.moments.length - 1, 0);
      ask(question, turn, error.message);
    }
  });
  // A long list keeps its room between turns, so that the table holds still.
  if (tray.querySelector(".move-search")) asking.dataset.roomy = "";
  const choose = (choice) => picker.choose(choice);
  everyMove.replaceChildren(...moveButtons(question.choices, ".small", choose));
  if (![prompt, document.body].includes(document.activeElement)) return;
  picker.focus(lastPick);
  // The console floats over whatever is at the window's edge, which must not be their own hand.
  if (screen.getBoundingClientRect().bottom > innerHeight) screen.scrollIntoView({ block: "end" });
}

async function send(move, turn) {
  const token = document.querySelector("#again [name=csrfmiddlewaretoken]").value;
  const body = new URLSearchParams({ move, turn, csrfmiddlewaretoken: token });
  const response = await fetch(holder.dataset.moves, { method: "POST", body }).catch(() => {
    throw new Error("The site could not be reached, so try that move again.");
  });
  if (response.ok) return response.json();
  // The game has moved on or gone, or this page's token has lapsed: a fresh page puts all right.
  if ([403, 404, 409].includes(response.status)) location.reload();
  const { detail } = await response.json().catch(() => ({}));
  const reason = [429, 503].includes(response.status) && detail;
  throw new Error(reason || `That move was not taken (the site answered ${response.status}).`);
}

function announceResult(ending) {
  const { ranks, scores } = reel.result;
  const rank = ranks[reel.seat];
  const shared = ranks.filter((each) => each === rank).length > 1;
  const outcome =
    rank === 1 ? (shared ? "You share the win" : "You win") : `You came ${ordinal(rank)}`;
  holder.dataset.turn = "over";
  guard.offered();
  stage.showEnding(ending);
  prompt.textContent = `${outcome}, with a score of ${scores[reel.seat]}.`;
  tray.replaceChildren(el("button.button.primary", { form: "again" }, "Play again"));
  tray.scrollIntoView({ block: "nearest" });
}
