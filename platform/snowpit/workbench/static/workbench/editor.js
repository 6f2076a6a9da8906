// The draft's files in one editor. Each keeps its own cursor, undo history and marks.

import { loadCompletion, makeEditor, makeSession, modeOf } from "./ace.js";

/** Sends `edit` when its author changes a file, and `files` when their list or the open one does. */
export class Editor extends EventTarget {
  /** The name of the file that is open. */
  current;
  #ace;
  #sessions = new Map();
  /** Files that have not been edited, exactly as they came: Ace makes all line ends alike. */
  #untouched = new Map();
  #loading = false;

  constructor(element, files) {
    super();
    this.#ace = makeEditor(element, { textInputAriaLabel: "Code", scrollPastEnd: 0.3 });
    this.#ace.renderer.setScrollMargin(8, 8);
    loadCompletion(() => this.#ace.setOption("enableBasicAutocompletion", true));
    this.load(files);
  }

  /** The entry point comes first, as the site sent it. */
  get names() {
    return [...this.#sessions.keys()];
  }

  get files() {
    const textOf = (name) => this.#untouched.get(name) ?? this.#sessions.get(name).getValue();
    // Half of a pair of surrogates cannot be sent as UTF-8.
    const whole = (text) => text.toWellFormed?.() ?? text;
    return Object.fromEntries(this.names.map((name) => [name, whole(textOf(name))]));
  }

  /** Takes files from elsewhere. Undo still leads back to what was here. */
  load(files) {
    this.#loading = true;
    for (const name of this.names) if (!Object.hasOwn(files, name)) this.#drop(name);
    for (const [name, text] of Object.entries(files)) {
      const session = this.#sessions.get(name);
      if (!session) this.#make(name, text);
      else if (session.getValue() !== text) session.doc.setValue(text);
      this.#untouched.set(name, text);
    }
    this.#loading = false;
    this.open(this.#sessions.has(this.current) ? this.current : this.names[0]);
  }

  open(name) {
    this.current = name;
    this.#ace.setSession(this.#sessions.get(name));
    this.dispatchEvent(new Event("files"));
  }

  add(name) {
    this.#make(name, "");
    this.#changed(name);
  }

  rename(name) {
    const session = this.#sessions.get(this.current);
    const renamed = ([old, each]) => [each === session ? name : old, each];
    this.#untouched.delete(this.current);
    this.#sessions = new Map([...this.#sessions].map(renamed));
    session.setMode(modeOf(name));
    this.#changed(name);
  }

  remove() {
    this.#drop(this.current);
    this.#changed(this.names[0]);
  }

  /** As one edit, which can be undone. */
  write(name, text) {
    if (!this.#sessions.has(name)) this.add(name);
    this.open(name);
    this.#ace.session.getUndoManager().startNewGroup();
    this.#ace.setValue(text, -1);
    this.#ace.session.getUndoManager().startNewGroup();
  }

  mark(marks) {
    for (const [name, session] of this.#sessions) {
      const own = marks.filter(({ file }) => file === name);
      const rows = own.map(({ line }) => Math.min(line, session.getLength()) - 1);
      clearMarks(session);
      session.setAnnotations(
        own.map(({ message }, at) => ({ row: rows[at], text: message, type: "error" })),
      );
      for (const row of rows) session.highlightLines(row, row, "marked-line");
    }
    this.dispatchEvent(new Event("files"));
  }

  isMarked(name) {
    return this.#sessions.get(name).getAnnotations().length > 0;
  }

  goTo({ file, line }) {
    if (!this.#sessions.has(file)) return;
    this.open(file);
    this.#ace.resize(true);
    this.#ace.gotoLine(line, Infinity, false);
  }

  focus() {
    this.#ace.focus();
  }

  /** One of Ace's, such as `undo` or `find`. */
  command(name) {
    this.focus();
    this.#ace.execCommand(name);
  }

  #make(name, text) {
    const session = makeSession(name, text);
    this.#sessions.set(name, session);
    session.on("change", () => {
      if (this.#loading) return;
      this.#untouched.delete(this.names.find((each) => this.#sessions.get(each) === session));
      // Its lines may have moved, and the mistake may be mended.
      if (session.getAnnotations().length) this.mark([]);
      this.dispatchEvent(new Event("edit"));
    });
  }

  #drop(name) {
    this.#sessions.delete(name);
    this.#untouched.delete(name);
  }

  #changed(name) {
    this.open(name);
    this.dispatchEvent(new Event("edit"));
  }
}

function clearMarks(session) {
  for (const { id, clazz } of Object.values(session.getMarkers())) {
    if (clazz === "marked-line") session.removeMarker(id);
  }
}
