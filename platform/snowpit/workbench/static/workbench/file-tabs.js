// A tab for each file, or a menu of many, and the dialog that adds, renames and deletes one.

import { el } from "../viewer/dom.js";

/** Whether tabs would fit in half a laptop's window, counted in characters. */
const fitAsTabs = (names) => names.length === 1 || names.join("    ").length <= 44;

export function showFileTabs(editor, kept) {
  const tabs = document.getElementById("files");
  const dialog = document.getElementById("file-dialog");
  const { file: input, remove } = dialog.querySelector("form").elements;
  const menu = el("select", { "aria-label": "File", onchange: () => editor.open(menu.value) });
  let renaming;

  function draw() {
    const names = editor.names.sort();
    if (fitAsTabs(names)) {
      tabs.replaceChildren(...names.map(tab));
      tabs.querySelector("[aria-current]").scrollIntoView({ block: "nearest", inline: "nearest" });
      return;
    }
    const option = (name) => new Option(name + (editor.isMarked(name) ? " ●" : ""), name);
    menu.replaceChildren(...names.map(option));
    menu.value = editor.current;
    // Putting it in again would take the focus from it.
    if (!menu.isConnected) tabs.replaceChildren(menu);
  }

  function tab(name) {
    const onclick = () => {
      editor.open(name);
      editor.focus();
    };
    const current = name === editor.current && "true";
    return el("button", { "aria-current": current, "data-marked": editor.isMarked(name), onclick }, name);
  }

  function ask(rename) {
    renaming = rename;
    dialog.querySelector("h2").textContent = rename ? `Rename ${editor.current}` : "A new file";
    input.value = rename ? editor.current : "";
    input.setCustomValidity("");
    remove.hidden = !rename || editor.names.length === 1;
    dialog.showModal();
  }

  input.addEventListener("input", () => {
    const others = editor.names.filter((name) => !renaming || name !== editor.current);
    input.setCustomValidity(problemWith(typed(), [...others, ...kept]));
  });
  const typed = () => input.value.trim().normalize();
  input.form.addEventListener("submit", () => {
    if (renaming) editor.rename(typed());
    else editor.add(typed());
    dialog.close();
    editor.focus();
  });
  remove.addEventListener("click", () => {
    if (!confirm(`Delete ${editor.current}? That cannot be undone.`)) return;
    editor.remove();
    dialog.close();
  });
  document.getElementById("add-file").addEventListener("click", () => ask(false));
  document.getElementById("change-file").addEventListener("click", () => ask(true));
  editor.addEventListener("files", draw);
  draw();
}

function problemWith(name, others) {
  if (/[\\:]/.test(name) || name.split("/").some((part) => /^\.{0,2}$/.test(part))) {
    return "Use a plain name, with / between folders.";
  }
  const clashes = (other) => `${other}/`.startsWith(`${name}/`) || name.startsWith(`${other}/`);
  return others.some(clashes) ? "The draft already has a file or folder of that name." : "";
}
