// htmx polls; this spares it when nobody is looking, or the reader has asked for stillness.
const toggle = document.querySelector("#live");
toggle?.closest("[hidden]").removeAttribute("hidden");

document.addEventListener("htmx:confirm", (event) => {
  if (document.hidden || toggle?.checked === false) event.preventDefault();
});

// Swapping in the same thing would only lose a selection, and be read aloud again.
let shown;
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  const signedOut = detail.xhr.responseURL !== location.origin + location.pathname + location.search;
  if (signedOut || detail.serverResponse === shown) detail.shouldSwap = false;
  shown = detail.serverResponse;
});
