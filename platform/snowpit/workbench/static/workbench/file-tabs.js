// A tab for each file, and the dialog that adds, renames and deletes one.

import { el } from "../viewer/dom.js";

export function showFileTabs(editor, kept) {
  const tabs = document.getElementById("files");
  const dialog = document.getElementById("file-dialog");
  const { file: input, remove } = dialog.querySelector("form").elements;
  let renaming;

  function draw() {
    tabs.replaceChildren(...editor.names.sort().map(tab));
    tabs.querySelector("[aria-current]").scrollIntoView({ block: "nearest", inline: "nearest" });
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
