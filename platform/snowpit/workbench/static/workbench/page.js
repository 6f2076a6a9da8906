// The workbench: joins the editor, saving and runs, and says what each button does.
//
//   #tutorial                             opens that tab
//   #match=7&game=0&seat=1&against=...    plays that game's deal at once

import { Editor } from "./editor.js";
import { showFileTabs } from "./file-tabs.js";
import { GamePanel } from "./game.js";
import { Opponents } from "./opponents.js";
import { Problem } from "./problem.js";
import { readWhenShown } from "./reading.js";
import { Runner } from "./runner.js";
import { showSaving } from "./save-notices.js";
import { Saving } from "./saving.js";
import { showScore } from "./score.js";
import { Side } from "./side.js";
import { offerSubmit } from "./submit.js";

const byId = (id) => document.getElementById(id);
const settings = JSON.parse(byId("bench-settings").textContent);
const editor = new Editor(byId("editor"), settings.saved.files);
const saving = new Saving(editor, settings);
const opponents = new Opponents(settings);
const runner = new Runner(settings.addresses);
const problem = new Problem(editor);
const gamePanel = new GamePanel();
const side = new Side();
/** The last run that gave a score. */
let scored = null;
let runsUnderWay = 0;

/** Until a run has been shown, the results that are in sight are those of older code. */
function countRuns(more) {
  runsUnderWay += more;
  for (const panel of ["game", "score"]) byId(panel).ariaBusy = String(runsUnderWay > 0);
}

/** It plays the deals of `again`, or if there are none or they have been pruned, `games` new ones. */
async function run(games, again) {
  const { files } = editor;
  problem.clear();
  countRuns(1);
  try {
    const report = await runner.start({ files, opponents: opponents.chosen, games, again });
    if (report) await present({ ...report, files });
  } catch (error) {
    if (again && error.body?.error?.code === "gone") await run(games);
    else problem.refused(error);
  }
  countRuns(-1);
}

const runAgain = () => run(1, gamePanel.deal);
const runNewDeal = () => run(1);

function runMany({ afresh } = {}) {
  const games = opponents.deals * settings.players;
  return run(games, !afresh && scored?.games === games ? { match: scored.match } : null);
}

/** `report.files` are those that it played, if this page sent them. */
async function present(report) {
  if (report.status === "rejected") return problem.rejected(report, report.files);
  if (!report.score) return openGame(report, report.worst[0].index);
  keepScore(report);
  side.show("score");
}

function keepScore(report) {
  scored = report;
  showScore(report, {
    open: (index) =>
      openGame(report, index).then(
        () => gamePanel.focus(),
        (error) => problem.refused(error),
      ),
    afresh: () => runMany({ afresh: true }),
  });
}

async function openGame(report, index) {
  const game = await runner.game(report.id, index);
  side.show("game");
  await gamePanel.show(game, { play: !game.before });
  byId("run").firstChild.textContent = "Run again";
  if (game.record.fault) problem.faulted(game, report.files);
}

/** Puts back what was showing, or picks up a run that is under way. Either may have been pruned. */
async function restore({ lastRun, lastScored }) {
  const lastScore = lastScored && (await runner.report(lastScored));
  if (lastScore?.score && !scored) keepScore(lastScore);
  const report = lastRun && (await runner.resume(lastRun));
  if (report) await present(report);
}

function onKey(event) {
  const command = event.ctrlKey || event.metaKey;
  let deed;
  if (command && event.key === "s") deed = () => saving.save();
  else if (command && event.key === "Enter") deed = event.shiftKey ? runMany : runAgain;
  else if (event.altKey && event.key === "Enter") deed = runNewDeal;
  if (!deed || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  event.stopPropagation();
  if (!event.repeat) deed();
}

showFileTabs(editor, settings.kept);
showSaving(saving, editor, settings);
offerSubmit(saving, side, settings.addresses);
readWhenShown(byId("rules"));
if (byId("tutorial")) {
  const isPython = editor.names.includes("bot.py");
  readWhenShown(byId("tutorial"), isPython && ((code) => editor.write("bot.py", code)));
}

byId("run").addEventListener("click", runAgain);
byId("new-deal").addEventListener("click", runNewDeal);
byId("run-many").addEventListener("click", () => runMany());
for (const name of ["undo", "find"]) byId(name).addEventListener("click", () => editor.command(name));
for (const button of document.querySelectorAll("[data-close]")) {
  button.addEventListener("click", () => button.closest("dialog").close());
}
addEventListener("keydown", onKey, { capture: true });
if (/Mac|iPad/.test(navigator.platform)) byId("run").lastChild.textContent = "⌘ ↵";

const asked = new URLSearchParams(location.hash.slice(1));
history.replaceState(null, "", location.pathname);
side.show(asked.has("tutorial") && byId("tutorial") ? "tutorial" : "game");
if (asked.has("match")) {
  opponents.choose(asked.get("against")?.split(",") ?? []);
  const [match, game, seat] = ["match", "game", "seat"].map((name) => Number(asked.get(name)));
  // If the draft does not build, Run still means this deal once it is mended.
  gamePanel.deal = { match, game, seat };
  runAgain();
} else {
  restore(settings).catch(() => {});
}
