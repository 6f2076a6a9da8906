// Says whether the draft is saved, and if it cannot be, what its author can do.

import { el } from "../viewer/dom.js";
import { call } from "./calls.js";

export function showSaving(saving, editor, { id, user, addresses }) {
  const word = document.getElementById("saved");
  const holder = document.getElementById("save-trouble");
  const button = (label, onclick) => el("button.button.small", { onclick }, label);
  let shown = "";

  async function saveAsNewDraft({ target }) {
    target.disabled = true;
    try {
      const { address } = await call(addresses.copy, { files: editor.files, like: id });
      saving.letGo();
      location.assign(address);
    } catch (error) {
      target.replaceWith(`That failed too, so copy your code out of the editor. ${error.message}`);
    }
  }

  function advice({ trouble, theirs, hasCopy }) {
    const kept = hasCopy ? "This browser keeps your changes" : "Keep this tab open";
    if (theirs) {
      const who = theirs.by && theirs.by !== user ? `${theirs.by} has` : "Another tab has";
      return [
        `${who} changed this draft, so your changes here are not saved.`,
        button("Keep both", saveAsNewDraft),
        button("Use theirs", () => saving.takeTheirs()),
        button("Replace theirs with mine", () => saving.keepMine()),
      ];
    }
    if (trouble.status === 401 || trouble.status === 403) {
      const signIn = el("a.button.small", { href: addresses.signIn, target: "_blank" }, "Sign in");
      return [`You have been signed out. ${kept} until you have signed in again.`, signIn];
    }
    if (trouble.status === 404) {
      return [
        "This draft has been deleted, or is no longer yours.",
        button("Save this as a new draft", saveAsNewDraft),
      ];
    }
    const next = trouble.isPassing ? `${kept}, and saving will be tried again.` : `${kept}.`;
    return [`${trouble.message} ${next}`];
  }

  function show() {
    word.textContent = saving.isSaved ? "Saved" : saving.trouble ? "Not saved" : "Saving…";
    word.className = saving.trouble && !saving.isSaved ? "bad" : "";
    const [words = "", ...actions] = saving.trouble ? advice(saving) : [];
    // Drawing it again would take the focus from its buttons, and have it read out again.
    if (words === shown) return;
    shown = words;
    holder.replaceChildren(words && el(".notice.warning.row", el("span", words), actions));
  }

  saving.addEventListener("state", show);
  show();
}
