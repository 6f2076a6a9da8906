// Ignores a second click while a form is on its way. The server would act only once in any case.
const PATIENCE_MS = 10_000; // The reader may have pressed Stop, which raises no event.

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (form.ariaBusy) return event.preventDefault();
  form.ariaBusy = "true";
  setTimeout(() => (form.ariaBusy = null), PATIENCE_MS);
});

addEventListener("pageshow", ({ persisted }) => {
  if (persisted) for (const form of document.forms) form.ariaBusy = null;
});
