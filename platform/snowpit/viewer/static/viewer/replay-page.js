// Puts the viewer on a replay's page, and keeps it and the address in step.
//
//   #step=57   the table after that step        #seat=1   as that seat saw it
//   #part=2    the start of the third hand, in whichever step it falls

import { drawingFor } from "./drawings.js";
import { reelsFrom } from "./reel.js";
import { fragmentOf, notLoaded, Viewer } from "./viewer.js";

const holder = document.querySelector("[data-viewer]");
const settings = JSON.parse(document.getElementById("viewer-settings").textContent);
const reelFor = reelsFrom(settings);

open();

/** The first reel is the view that the address asks for, so that no other hand ever shows. */
function open() {
  const { seat } = asked();
  const what = seat === null ? "The replay" : `Seat ${seat}'s view`;
  reelFor(seat).then(start, (error) => holder.replaceChildren(notLoaded(what, error, open)));
}

async function start(reel) {
  const viewer = new Viewer(reel, await drawingFor(reel), reelFor, settings.records);
  const parts = reel.moments.flatMap((moment, index) => (moment.mark === "major" ? [index] : []));
  holder.replaceChildren(viewer.element);
  viewer.stage.measure();

  let pending;
  viewer.element.addEventListener("moment", () => {
    pointToOtherRotations(viewer, parts);
    keepPlaceThroughForms(viewer);
    // Browsers limit how often the address may change, so it waits until the viewer is still.
    clearTimeout(pending);
    if (viewer.playback.playing) return;
    pending = setTimeout(() => history.replaceState(null, "", viewer.fragment), 150);
  });
  addEventListener("hashchange", ({ newURL }) => {
    history.replaceState(null, "", newURL); // the timer above may have written over it since
    if (!location.hash.includes("=")) return;
    follow(viewer, parts);
    holder.scrollIntoView({ block: "nearest" });
  });
  // The part of the page that waits for a review brings it along.
  document.addEventListener("htmx:afterSwap", () => findings() && viewer.addReview(findings()));
  viewer.addReview(findings());
  follow(viewer, parts);
}

const findings = () => JSON.parse(document.getElementById("review-findings")?.textContent ?? "null");

function asked() {
  const values = new URLSearchParams(location.hash.slice(1) || location.search);
  const number = (name) => (/^\d+$/.test(values.get(name)) ? Number(values.get(name)) : null);
  const [step, part, seat] = ["step", "part", "seat"].map(number);
  return { step, part, seat: seat < settings.players ? seat : null };
}

function follow(viewer, parts) {
  const { step, part, seat } = asked();
  const firstStep = viewer.reel.moments[0].step ?? -1;
  viewer.watch(seat);
  viewer.playback.seek(step === null ? (parts[part] ?? 0) : step - firstStep);
}

/** A redirect keeps the fragment of the form's address. */
function keepPlaceThroughForms(viewer) {
  for (const form of document.querySelectorAll("form[data-keeps-place]")) {
    form.action = new URL(viewer.fragment, form.action);
  }
}

/** Play differs between rotations, so their links keep the seat and the hand, not the step. */
function pointToOtherRotations({ playback, seat }, parts) {
  const part = parts.findLastIndex((index) => index <= playback.index);
  for (const link of document.querySelectorAll("a[data-rotation]")) {
    link.hash = fragmentOf({ part: part > 0 ? part : null, seat });
  }
}
