// Colours a version's source.

import { makeEditor, modeOf } from "./ace.js";

const listing = document.querySelector(".listing");
if (listing) {
  const { file } = listing.dataset;
  listing.removeAttribute("tabindex");
  makeEditor(listing, { readOnly: true, mode: modeOf(file), textInputAriaLabel: file });
}
