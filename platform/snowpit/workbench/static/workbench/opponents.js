// Whom the draft plays, and on how many deals for a score. The browser remembers the choice.

import { recall, remember } from "./memory.js";

export class Opponents {
  #dialog = document.getElementById("opponents-dialog");
  #seats = [...this.#dialog.querySelectorAll("[name=opponent]")];
  #deals = document.getElementById("deals");
  #button = document.getElementById("choose-opponents");
  #key;
  #challengeDeals;

  constructor({ id, challengeDeals }) {
    this.#key = `opponents.${id}`;
    this.#challengeDeals = challengeDeals;
    this.#button.addEventListener("click", () => this.#dialog.showModal());
    this.#dialog.addEventListener("change", () => this.#show());
    const { chosen = [], deals = this.#deals.value } = recall(this.#key) ?? {};
    this.#deals.value = deals;
    this.choose(chosen);
  }

  get chosen() {
    return this.#seats.map((seat) => seat.value);
  }

  get deals() {
    const isSomeoneElses = (opponent) => /^\d+$/.test(opponent);
    const most = this.chosen.some(isSomeoneElses) ? this.#challengeDeals : Infinity;
    return Math.min(this.#deals.value, most);
  }

  /** One that is no longer on offer leaves its seat as it was. */
  choose(opponents) {
    this.#seats.forEach((seat, at) => {
      if ([...seat.options].some(({ value }) => value === opponents[at])) seat.value = opponents[at];
    });
    this.#show();
  }

  #show() {
    const names = new Set(this.#seats.map((seat) => seat.selectedOptions[0].text));
    this.#button.textContent = `against ${[...names].join(" and ")}`;
    document.getElementById("run-many").textContent = `Run ${this.deals} deals`;
    remember(this.#key, { chosen: this.chosen, deals: this.#deals.value });
  }
}
