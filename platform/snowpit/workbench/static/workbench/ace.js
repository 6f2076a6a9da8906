// Ace, set up to run under the content policy: no worker, and no styles of its own making.

const { ace } = window;
ace.config.set("useStrictCSP", true);
ace.config.set("basePath", new URL(".", document.getElementById("ace").src).href);

export const modeOf = (file) => ace.require("ace/ext/modelist").getModeForPath(file).mode;

export function makeEditor(element, options) {
  return ace.edit(element, {
    // editor.css draws it from the site's own colours, so it follows them into the dark.
    theme: { cssClass: "ace-snowpit" },
    useWorker: false,
    showPrintMargin: false,
    showFoldWidgets: false,
    enableKeyboardAccessibility: true,
    ...options,
  });
}

export function makeSession(file, text) {
  const session = new ace.EditSession(text);
  session.setUndoManager(new ace.UndoManager());
  session.setOptions({
    useWorker: false,
    useSoftTabs: !/^\t/m.test(text),
    tabSize: /^ {2}\S/m.test(text) && !file.endsWith(".py") ? 2 : 4,
    wrap: true,
  });
  session.setMode(modeOf(file));
  return session;
}

export const loadCompletion = (then) => ace.config.loadModule("ace/ext/language_tools", then);
