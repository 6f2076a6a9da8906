// Starts a run and follows it to its end. A newer run takes an older one's place.

import { el } from "../viewer/dom.js";
import { call, pause } from "./calls.js";

const WAIT_WORTH_TELLING_MS = 1500;

export class Runner {
  #addresses;
  #latest = 0;
  #starting = Promise.resolve();
  #progress = document.getElementById("progress");
  #stop = document.getElementById("stop");
  #noWorkers = document.getElementById("no-workers");

  constructor(addresses) {
    this.#addresses = addresses;
    this.#stop.addEventListener("click", () => {
      this.#latest++;
      this.#say(null);
      this.#inTurn(() => call(`${addresses.draft}stop/`, {})).catch(() => {});
    });
  }

  /** Each of these gives the run's last report, or null if it was stopped or overtaken. */
  start(request) {
    return this.#follow(() => this.#inTurn(() => call(`${this.#addresses.draft}run/`, request)));
  }

  /** Unless its author has been quicker, and started another. */
  resume(id) {
    return this.#latest ? null : this.#follow(() => this.report(id));
  }

  /** With `why`, an unfinished run says what it is waiting for. */
  report(id, why = false) {
    return call(`${this.#addresses.runs}${id}/${why ? "?why" : ""}`);
  }

  game(id, index) {
    return call(`${this.#addresses.runs}${id}/games/${index}/`);
  }

  /** So that the site hears of presses in the order in which they were made. */
  #inTurn(send) {
    return (this.#starting = this.#starting.then(send, send));
  }

  async #follow(first) {
    const [mine, began] = [++this.#latest, performance.now()];
    const isWanted = () => mine === this.#latest;
    this.#say("Running…");
    try {
      let run = await first();
      if ("workers" in run) this.#noWorkers.hidden = run.workers;
      while (isWanted() && ["queued", "running"].includes(run.status)) {
        this.#say(run.wait?.reason ?? "Running…");
        // Most runs take under a second. The longer one has taken, the less a delay is felt.
        const waited = performance.now() - began;
        await pause(Math.min(2000, Math.max(80, waited / 12)));
        run = await this.report(run.id, waited > WAIT_WORTH_TELLING_MS).catch((error) => {
          if (!error.isPassing) throw error;
          return { ...run, wait: { reason: `${error.message} Still trying…` } };
        });
        if (run.status === "running" || run.status === "finished") this.#noWorkers.hidden = true;
      }
      return isWanted() ? run : null;
    } catch (error) {
      if (isWanted()) throw error;
      return null;
    } finally {
      if (isWanted()) this.#say(null);
    }
  }

  #say(words) {
    this.#stop.hidden = !words;
    if (this.#progress.textContent === (words ?? "")) return;
    this.#progress.replaceChildren(words ? el("span", { title: words }, words) : "");
  }
}
