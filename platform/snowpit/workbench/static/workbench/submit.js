// Makes the draft its bot's next version, and follows that to its rating.

import { el } from "../viewer/dom.js";
import { call, pause } from "./calls.js";

const LAST_ANSWER = 286; // see pages/live.py

export function offerSubmit(saving, side, addresses) {
  const dialog = document.getElementById("submit-dialog");
  const form = dialog.querySelector("form");
  const { bot, owner, send } = form.elements;
  const trouble = form.querySelector("[role=alert]");
  let over = null;

  /** With `newest`, the next press agrees to replace that version. */
  function say(message, newest) {
    over = newest?.id ?? null;
    send.textContent = newest ? "Submit anyway" : "Submit";
    const link = newest && el("a", { href: newest.source, target: "_blank" }, "Read it first.");
    trouble.replaceChildren(message ? el("p.notice.warning", message, " ", link) : "");
  }

  async function submit() {
    if (!saving.isSaved) await saving.save();
    if (!saving.isSaved) return say("Your latest changes are not saved, so nothing was submitted.");
    const request = { name: bot.value, owner: Number(owner.value), revision: saving.revision, over };
    const version = await call(`${addresses.draft}submit/`, request);
    document.getElementById("draft-name").textContent = version.name;
    document.getElementById("newer")?.remove();
    dialog.close();
    side.show("submitted");
    follow(version);
  }

  document.getElementById("submit").addEventListener("click", () => {
    say("");
    dialog.showModal();
  });
  form.addEventListener("input", () => say(""));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    send.disabled = true;
    await submit().catch((error) => {
      say(error.message, error.body?.newest);
      saving.save();
    });
    send.disabled = false;
  });
}

/** Shows the live part of the version's own page, until that ends or another takes its place. */
async function follow({ title, address }) {
  const part = el("div", { "aria-live": "polite" });
  const heading = el("h2", el("a", { href: address }, title));
  document.getElementById("submitted").replaceChildren(el(".scored", heading, part));
  let stamp = "";
  for (let delay = 500; part.isConnected; delay = Math.min(5000, delay * 1.1)) {
    const headers = { "HX-Request": "true", "Live-Stamp": stamp };
    const response = document.hidden ? null : await fetch(address, { headers }).catch(() => null);
    if (response?.ok && response.status !== 204) {
      stamp = response.headers.get("Live-Stamp");
      part.innerHTML = await response.text();
      // The code to mend is right here.
      part.querySelector("#again")?.remove();
    }
    if ([LAST_ANSWER, 404].includes(response?.status)) return;
    await pause(delay);
  }
}
