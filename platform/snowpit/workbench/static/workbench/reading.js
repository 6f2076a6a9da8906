// The rules and the tutorial, taken from their own pages when their tab is first opened.

import { el } from "../viewer/dom.js";

/** `useCode` is offered each block of Python. */
export function readWhenShown(panel, useCode) {
  panel.addEventListener("show", async () => {
    if (panel.querySelector(".prose")) return;
    try {
      const page = await (await fetch(panel.dataset.reading)).text();
      const article = new DOMParser().parseFromString(page, "text/html").querySelector(".prose");
      panel.replaceChildren(adapted(article, useCode));
    } catch {
      panel.replaceChildren(el("p.empty", "This could not be loaded. Open the tab again to retry."));
    }
  });
}

function adapted(article, useCode) {
  article.classList.remove("card");
  article.querySelector("h1")?.remove();
  // The tutorial's way to this page is of no use to someone who is here.
  article.querySelector("#open-the-workbench + p")?.remove();
  article.querySelector("#open-the-workbench")?.remove();
  for (const link of article.querySelectorAll("a:not([href^='#'])")) link.target = "_blank";
  const view = article.querySelector("#the-view");
  // A heading's id could be one of this page's own.
  for (const heading of article.querySelectorAll("[id]")) heading.id = `read-${heading.id}`;
  for (const link of article.querySelectorAll("a[href^='#']")) {
    link.setAttribute("href", link.getAttribute("href").replace("#", "#read-"));
  }
  if (view) {
    const jump = () => view.scrollIntoView();
    article.prepend(el("p", el("button.button.small", { onclick: jump }, "Go to the view's fields")));
  }
  for (const code of useCode ? article.querySelectorAll("code.language-python") : []) {
    const onclick = () => useCode(code.textContent);
    code.parentElement.after(el("p", el("button.button.small", { onclick }, "Put this in the editor")));
  }
  return article;
}
