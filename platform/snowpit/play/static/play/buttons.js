// Buttons for moves. A long list is set smaller, and a very long one can be searched.

import { counted, el } from "../viewer/dom.js";

const MANY = 8;
const VERY_MANY = 24;

/** What goes in a tray. `style` is more classes for each button, and `choose` is given a choice. */
export function moveButtons(choices, style, choose) {
  const button = (choice) =>
    el(
      `button.button${style}${choices.length > MANY ? ".small" : ""}`,
      { type: "button", onclick: () => choose(choice) },
      choice.label,
    );
  const buttons = choices.map(button);
  if (choices.length <= VERY_MANY) return buttons;

  const tally = el("span", { role: "status" }, counted(choices.length, "move"));
  const list = el(".move-buttons", buttons);
  function filter({ target }) {
    const words = target.value.toLowerCase().split(/\s+/);
    const fits = (each) => words.every((word) => each.textContent.toLowerCase().includes(word));
    list.replaceChildren(...buttons.filter(fits));
    tally.textContent = `${list.children.length} of ${counted(choices.length, "move")}`;
  }
  function enter(event) {
    if (event.key !== "Enter") return;
    // It only goes to the button, so that no move is made unseen.
    event.preventDefault();
    const typed = event.target.value.trim();
    ([...list.children].find((each) => each.textContent === typed) ?? list.firstChild)?.focus();
  }
  const field = el("input", {
    type: "search",
    placeholder: "Find a move",
    "aria-label": "Find a move",
    oninput: filter,
    onkeydown: enter,
  });
  return [el(".move-search", field, tally), list];
}
