// Saves the draft as it is typed. Until the site has an edit, the browser keeps a copy of its own,
// so a reload, a lost connection or an expired session costs nothing.

import { call } from "./calls.js";
import { forget, keys, recall, remember } from "./memory.js";

const AFTER_TYPING_MS = 700;
/** A whole class types at once, and each save is a write to the database. */
const WHILE_TYPING_MS = 5000;
const RETRY_MS = 4000;

/** Sends `state` whenever `isSaved` or `trouble` may have changed. */
export class Saving extends EventTarget {
  /** The CallError that stopped the last save, or null. */
  trouble = null;
  /** After a conflict, the draft as the site has it. */
  theirs = null;
  /** Whether the browser holds whatever is unsaved. */
  hasCopy = true;
  revision;
  #editor;
  #address;
  #prefix;
  /** Where rescue.js sends a copy whose draft has gone. */
  #rescue;
  #tab = crypto.getRandomValues(new Uint32Array(3)).join("");
  #edits = 0;
  #savedEdits = 0;
  #timer = null;
  #lull = null;
  #turn = Promise.resolve();

  constructor(editor, { id, userId, saved, addresses }) {
    super();
    this.#editor = editor;
    this.#address = `${addresses.draft}files/`;
    this.#prefix = `unsaved.${id}.${userId}/`;
    this.#rescue = addresses.copy;
    this.revision = saved.revision;
    this.#recover(saved);
    editor.addEventListener("edit", () => this.#edited());
    for (const event of ["focus", "online"]) addEventListener(event, () => this.save());
    document.addEventListener("visibilitychange", () => this.save());
    addEventListener("beforeunload", (event) => {
      // Another tab may have taken up this one's copy, and let it go.
      this.#keepCopy();
      if (!this.isSaved && (this.trouble || !this.hasCopy)) event.preventDefault();
    });
  }

  get isSaved() {
    return this.#edits === this.#savedEdits;
  }

  /** Sends any edits, or with none, fetches other people's. One request at a time. */
  save() {
    clearTimeout(this.#lull);
    clearTimeout(this.#timer);
    this.#timer = null;
    return (this.#turn = this.#turn.then(() => this.#exchange()));
  }

  takeTheirs() {
    this.#adopt(this.theirs);
    this.letGo();
  }

  keepMine() {
    this.revision = this.theirs.revision;
    this.theirs = null;
    this.#keepCopy();
    return this.save();
  }

  /** What was unsaved is no longer wanted here. */
  letGo() {
    this.#savedEdits = this.#edits;
    this.trouble = this.theirs = null;
    this.#keepCopy();
    this.#tell();
  }

  #edited() {
    this.#edits++;
    // Once, after all the changes that make up one edit.
    const edits = this.#edits;
    queueMicrotask(() => edits === this.#edits && this.#keepCopy());
    clearTimeout(this.#lull);
    this.#lull = setTimeout(() => this.save(), AFTER_TYPING_MS);
    this.#timer ??= setTimeout(() => this.save(), WHILE_TYPING_MS);
    this.#tell();
  }

  async #exchange() {
    if (this.theirs) return;
    try {
      await (this.isSaved ? this.#catchUp() : this.#send());
      this.trouble = null;
    } catch (error) {
      this.theirs = error.body?.theirs ?? null;
      this.trouble = this.isSaved && error.isPassing ? null : error;
      if (!this.isSaved) this.#timer ??= setTimeout(() => this.save(), RETRY_MS);
    }
    this.#tell();
  }

  async #send() {
    const edits = this.#edits;
    const sent = { files: this.#editor.files, revision: this.revision, tab: this.#tab };
    this.revision = (await call(this.#address, sent)).revision;
    this.#savedEdits = edits;
    this.#keepCopy();
  }

  async #catchUp() {
    if (document.hidden) return;
    const latest = await call(this.#address);
    if (this.isSaved && latest.revision > this.revision) this.#adopt(latest);
    // The site has been restored from a backup, and this tab has what that lacks.
    if (latest.revision < this.revision) this.#edited();
  }

  #adopt({ files, revision }) {
    this.revision = revision;
    this.#editor.load(files);
  }

  #keepCopy() {
    const key = this.#prefix + this.#tab;
    if (this.isSaved) return forget(key);
    const copy = { files: this.#editor.files, revision: this.revision, tab: this.#tab };
    this.hasCopy = remember(key, { ...copy, rescue: this.#rescue });
  }

  /** Takes up what an earlier tab could not save. If there are more, each gets a later visit. */
  #recover(saved) {
    for (const key of keys().filter((each) => each.startsWith(this.#prefix))) {
      const copy = recall(key);
      forget(key);
      if (JSON.stringify(copy.files) === JSON.stringify(saved.files)) continue;
      // If that tab made the latest save too, only the answer was lost.
      if (copy.tab !== saved.tab) this.revision = copy.revision;
      this.#editor.load(copy.files);
      return this.#edited();
    }
  }

  #tell() {
    this.dispatchEvent(new Event("state"));
  }
}
