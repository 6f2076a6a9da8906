// Decides when a page's live part is polled. htmx asks and swaps; pages/live.py answers.
const UNCHANGED = 204;
const LAST = 286;
const NOT_YOURS = [401, 403, 404];
const SLOWEST_WHEN_QUIET = 5; // times the part's own interval
const SLOWEST_AFTER_ERRORS = 60_000;

const part = document.querySelector("[data-every]");
const toggle = document.querySelector("#live");

function keepUpToDate() {
  const quickest = 1000 * part.dataset.every;
  let { stamp } = part.dataset;
  let interval = quickest;
  let notBefore = 0;
  let asking = false;
  let timer, shown, changed;

  function pollIn(delay) {
    clearTimeout(timer);
    if (asking || document.hidden || toggle?.checked === false || !part.dataset.every) return;
    timer = setTimeout(() => htmx.trigger(part, "poll"), Math.max(delay, notBefore - Date.now()));
  }

  // Uneven, so that a room that opened the page together does not ask together.
  const pollLater = () => pollIn(interval * (0.9 + 0.2 * Math.random()));

  function catchUp() {
    interval = quickest;
    pollIn(0);
  }

  part.addEventListener("htmx:configRequest", ({ detail }) => {
    [asking, changed] = [true, false];
    detail.headers["Live-Stamp"] = stamp;
  });

  part.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const { status } = detail.xhr;
    // Only our own answers have the header: a network's sign-in page, say, does not.
    changed = [200, LAST].includes(status) && stampOf(detail.xhr) !== null;
    // Swapping in the same thing would only lose a selection, and be read aloud again.
    changed &&= detail.serverResponse !== shown;
    if (changed) shown = detail.serverResponse;
    detail.shouldSwap = changed;
  });

  part.addEventListener("htmx:afterRequest", ({ detail: { xhr } }) => {
    asking = false;
    if (xhr.status === LAST) {
      delete part.dataset.every;
      toggle?.closest("label").remove();
    } else if (NOT_YOURS.includes(xhr.status)) {
      // No more polls until the tab is next shown, when they may have signed in again.
      stamp = shown = "";
      part.replaceChildren(document.querySelector("#no-longer-yours").content.cloneNode(true));
    } else if ([200, UNCHANGED].includes(xhr.status) && stampOf(xhr) !== null) {
      stamp = stampOf(xhr);
      interval = changed ? quickest : Math.min(1.5 * interval, SLOWEST_WHEN_QUIET * quickest);
      pollLater();
    } else {
      interval = Math.min(2 * interval, SLOWEST_AFTER_ERRORS);
      notBefore = Date.now() + 1000 * (Number(xhr.getResponseHeader("Retry-After")) || 0);
      pollLater();
    }
  });

  document.addEventListener("visibilitychange", catchUp);
  window.addEventListener("online", catchUp);
  toggle?.addEventListener("change", catchUp);
  toggle?.closest("[hidden]").removeAttribute("hidden");
  pollLater();
}

const stampOf = (xhr) => xhr.getResponseHeader("Live-Stamp");

if (part) keepUpToDate();
