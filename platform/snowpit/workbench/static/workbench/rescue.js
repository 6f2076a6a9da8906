// Offers back what this browser could not save, if its draft has since gone and so cannot be opened.

import { el } from "../viewer/dom.js";
import { call } from "./calls.js";
import { forget, keys, recall } from "./memory.js";

const holder = document.getElementById("rescue");
const { user, drafts } = holder.dataset;

function offer(key) {
  const { files, rescue } = recall(key);
  async function save({ target }) {
    target.disabled = true;
    try {
      const { address } = await call(rescue, { files });
      forget(key);
      location.assign(address);
    } catch (error) {
      target.replaceWith(error.message);
      notice.append(el("pre", Object.values(files).join("\n\n")));
    }
  }
  function discard() {
    forget(key);
    notice.remove();
  }
  const notice = el(
    ".notice.warning.row",
    el("span", "This browser has changes to a draft that has been deleted, or is no longer yours."),
    el("button.button.small", { onclick: save }, "Save them as a new draft"),
    el("button.button.small", { onclick: discard }, "Discard them"),
  );
  return notice;
}

function isOrphan(key) {
  const [, draft, author] = key.match(/^unsaved\.(\d+)\.(\d+)\//) ?? [];
  return author === user && !drafts.split(" ").includes(draft);
}

holder.append(...keys().filter(isOrphan).map(offer));
