// One piece, large, beside its fields.

/** @import {Api, Draft, Edit, Game, Problem} from "../api.js" */
/** @import {Gallery} from "./gallery.js" */
import { problemsOf } from "../api.js";
import { KeyedList, byId, oneAtATime, setText } from "../dom.js";
import { LargeFace } from "./large-face.js";
import { Field } from "./field.js";
import { fill, inFull, sentence, showDestination } from "../notices.js";

export class Editor {
  #api;
  #gallery;
  #largeFace;
  /** @type {Game | undefined} */
  #game;
  /** @type {{set: string, piece: string} | undefined} */
  #subject;
  /** Goes up with every change, so that an answer to an older question can be told apart. */
  #revision = 0;
  #hasErrors = false;
  #isSaving = false;
  #hasOverrides = false;
  /** Whether the other versions are to get the changes that were saved before their box was ticked. */
  #isSharing = false;
  /** What the user wanted to do when asked about unsaved changes. @type {(() => void) | undefined} */
  #afterwards;
  /** @type {Map<string, Field>} */
  #fields = new Map();
  /** The keys that were the piece's own when they first came; a box does not move while it is typed in. @type {Set<string>} */
  #own = new Set();
  /** @type {KeyedList<Field>} */
  #ownFields = new KeyedList(byId("fields", HTMLElement));
  /** @type {KeyedList<Field>} */
  #moreFields = new KeyedList(byId("more-fields", HTMLElement));
  #dialog = byId("editor", HTMLDialogElement);
  #saveButton = byId("save", HTMLButtonElement);
  #undoButton = byId("editor-undo", HTMLButtonElement);
  #versions = byId("versions", HTMLInputElement);
  #refresh = oneAtATime(() => this.#fetch());

  /** @param {Api} api @param {Gallery} gallery */
  constructor(api, gallery) {
    this.#api = api;
    this.#gallery = gallery;
    this.#largeFace = new LargeFace(api);
    /** @param {string} id @param {() => void} action */
    const onClick = (id, action) => byId(id, HTMLButtonElement).addEventListener("click", action);
    const close = () => this.#leave(() => this.#dialog.close());
    onClick("close", close);
    onClick("previous", () => this.#leave(() => this.#turn(-1)));
    onClick("next", () => this.#leave(() => this.#turn(1)));
    onClick("discard", () => this.#discard());
    onClick("editor-undo", () => this.#undo());
    this.#versions.addEventListener("change", () => {
      this.#isSharing = this.#versions.checked && this.#hasOverrides;
      this.#changed(this.#isSharing ? "not saved there yet" : undefined);
    });
    byId("form", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      this.#save();
    });
    addEventListener("keydown", (event) => {
      const isSave = (event.ctrlKey || event.metaKey) && ["s", "Enter"].includes(event.key);
      if (!this.#dialog.open || event.isComposing || !(isSave || event.key === "Escape")) return;
      // Left to the browser, a second Escape would close the dialog whatever is in it.
      event.preventDefault();
      if (isSave) this.#save();
      else close();
    });
    this.#dialog.addEventListener("pointerdown", ({ target }) => target === this.#dialog && close());
    this.#dialog.addEventListener("cancel", (event) => {
      event.preventDefault();
      close();
    });
    this.#dialog.addEventListener("close", () => {
      if (this.#dialog.open || !this.#subject) return;
      this.#gallery.focus(this.#subject.set, this.#subject.piece);
      this.#subject = undefined;
    });
    addEventListener(
      "beforeunload",
      (event) => this.#dialog.open && this.#typed().length > 0 && event.preventDefault(),
    );
  }

  /** @param {Game} game */
  show(game) {
    this.#game = game;
    showDestination(byId("editor-destination", HTMLElement), game.overrides);
    if (this.#subject) this.#refresh();
  }

  /** @param {string} set @param {string} piece */
  open(set, piece) {
    const found = this.#find({ set, piece });
    if (!found) return;
    this.#subject = { set, piece };
    this.#fields.clear();
    this.#own.clear();
    this.#drawFields([], []);
    this.#drawProblems([]);
    this.#hasErrors = this.#hasOverrides = this.#isSharing = false;
    this.#dialog.classList.toggle("reading", found.set.isBooklet);
    setText(byId("editor-name", HTMLElement), found.piece.name);
    setText(
      byId("editor-place", HTMLElement),
      found.set.isBooklet ? `${found.set.title} · change it in its Markdown file` : found.set.title,
    );
    if (!this.#dialog.open) {
      this.#dialog.showModal();
      byId("close", HTMLElement).focus();
    }
    this.#largeFace.start(found.set, found.piece);
    this.#changed();
  }

  #find(subject = this.#subject) {
    const set = this.#game?.sets.find(({ id }) => id === subject?.set);
    const piece = set?.pieces.find(({ id }) => id === subject?.piece);
    return set && piece && { set, piece };
  }

  #typed() {
    return [...this.#fields.values()].flatMap((field) => field.typed ?? []);
  }

  /** @returns {Edit | undefined} */
  #edit() {
    return this.#subject && { ...this.#subject, fields: this.#typed(), inAllVersions: this.#versions.checked };
  }

  /** @param {string} [status] */
  #changed(status) {
    this.#revision += 1;
    this.#afterwards = undefined;
    this.#undoButton.hidden = true;
    this.#say(status ?? (this.#typed().length > 0 ? "not saved yet" : ""));
    this.#dialog.ariaBusy = "true";
    this.#refresh();
  }

  /** @param {string} message @param {boolean} [isUrgent] */
  #say(message, isUrgent = false) {
    const status = byId("editor-status", HTMLElement);
    fill(status, message, () => (message ? sentence(message) : []));
    status.classList.toggle("urgent", isUrgent);
    this.#drawButtons();
  }

  #drawButtons() {
    const hasChanges = this.#typed().length > 0;
    // A disabled button would drop the focus.
    this.#saveButton.ariaDisabled = String(!hasChanges && !this.#isSharing);
    setText(this.#saveButton, hasChanges && this.#hasErrors ? "Save anyway" : "Save");
    byId("discard", HTMLElement).hidden = !hasChanges;
  }

  async #fetch() {
    const [edit, subject, revision, found] = [this.#edit(), this.#subject, this.#revision, this.#find()];
    if (!edit) return;
    if (found?.set.isBooklet) {
      this.#largeFace.show(found.set, found.piece);
    } else {
      const answer = await this.#api.draft(edit).catch(problemsOf);
      if (subject !== this.#subject) return;
      if (Array.isArray(answer)) this.#drawProblems(answer);
      else this.#drawDraft(answer, revision === this.#revision);
    }
    if (revision === this.#revision) this.#dialog.ariaBusy = "false";
  }

  /** @param {Draft} draft @param {boolean} isLatest Otherwise only the picture is worth showing. */
  #drawDraft({ name, faces, isBlank, fields, problems, shrunk, versions }, isLatest) {
    this.#hasErrors = problems.some((problem) => problem.severity === "error");
    const set = this.#find()?.set;
    if (set && !(isBlank && this.#hasErrors)) this.#largeFace.show(set, { name, faces });
    if (!isLatest) return;
    this.#hasOverrides = fields.some(({ saved }) => saved !== null);
    const isFirst = this.#fields.size === 0;
    setText(byId("editor-name", HTMLElement), name);
    /** @type {Problem[]} */
    const notes = shrunk.flatMap(({ text, from_pt, to_pt }) => {
      const start = text.replace(/…$/, "").slice(0, 12).toLowerCase();
      const field = fields.find((field) => field.text.replace(/[*_]/g, "").toLowerCase().startsWith(start));
      const message = `it is set smaller to fit: ${to_pt} pt instead of ${from_pt} pt`;
      return field ? [{ severity: "note", message, pieces: [{ set: "", id: "", name, field: field.key }] }] : [];
    });
    const beside = [...problems, ...(this.#hasErrors ? [] : notes)];
    this.#drawFields(fields, beside);
    this.#drawProblems(problems.filter((problem) => !fields.some(({ key }) => isAbout(problem, key))));
    byId("versions-choice", HTMLElement).hidden = versions.length === 0;
    setText(byId("versions-label", HTMLElement), `Save in ${versions.join(", ")} too`);
    this.#drawButtons();
    // Not on a phone, where the keyboard would cover the picture.
    const isWaiting = document.activeElement === byId("close", HTMLElement) && matchMedia("(pointer: fine)").matches;
    if (isFirst && isWaiting) [...this.#fields.values()][0]?.focus();
  }

  /** @param {Draft["fields"]} states @param {Problem[]} problems */
  #drawFields(states, problems) {
    for (const state of states.filter(({ key }) => !this.#fields.has(key))) {
      this.#fields.set(state.key, new Field(state, () => this.#changed()));
      if (state.isOwn) this.#own.add(state.key);
    }
    for (const state of states) {
      this.#fields.get(state.key)?.show(
        state,
        problems.filter((problem) => isAbout(problem, state.key)),
      );
    }
    const all = [...this.#fields].filter(([key, field]) => field.typed || states.some((state) => state.key === key));
    const more = all.filter(([key]) => !this.#own.has(key));
    this.#ownFields.show(
      all.filter(([key]) => this.#own.has(key)),
      ([key]) => key,
      ([, field]) => field,
      () => {},
    );
    this.#moreFields.show(
      more,
      ([key]) => key,
      ([, field]) => field,
      () => {},
    );
    const folder = byId("more", HTMLDetailsElement);
    folder.hidden = more.length === 0;
    folder.open ||= states.some(({ key, isOwn }) => isOwn && !this.#own.has(key));
  }

  /** @param {Problem[]} problems */
  #drawProblems(problems) {
    fill(byId("editor-problems", HTMLElement), problems, () => problems.map((problem) => inFull(problem)));
  }

  /** @param {number} step */
  #turn(step) {
    const listed = this.#gallery.listed();
    const at = listed.findIndex(({ set, piece }) => set === this.#subject?.set && piece === this.#subject.piece);
    const next = listed.at((at + step) % listed.length);
    if (next) this.open(next.set, next.piece);
  }

  /** @param {() => void} action */
  #leave(action) {
    if (this.#typed().length === 0) return action();
    this.#afterwards = action;
    this.#say("save or discard your changes first", true);
    this.#saveButton.focus();
  }

  #discard() {
    const afterwards = this.#afterwards;
    this.#fields.forEach((field) => field.discard());
    this.#saveButton.focus();
    this.#changed();
    afterwards?.();
  }

  async #save() {
    const [edit, subject] = [this.#edit(), this.#subject];
    if (!edit || !(edit.fields.length || this.#isSharing) || this.#isSaving) return;
    this.#isSaving = true;
    const refusal = await this.#api.save(edit).catch(problemsOf);
    this.#isSaving = false;
    if (subject !== this.#subject) return;
    if (refusal) {
      this.#changed();
      return this.#say(
        `not saved: ${refusal.map(({ message, hint }) => [message, hint].filter(Boolean).join("; "))[0]}`,
        true,
      );
    }
    const afterwards = this.#afterwards;
    this.#isSharing = false;
    edit.fields.forEach((sent) => this.#fields.get(sent.key)?.wasSaved(sent));
    if (this.#typed().length > 0) return this.#changed();
    this.#changed("Saved");
    this.#undoButton.hidden = false;
    afterwards?.();
  }

  async #undo() {
    this.#saveButton.focus();
    this.#undoButton.hidden = true;
    const answer = await this.#api.step("undo").catch(problemsOf);
    this.#changed();
    if (Array.isArray(answer)) this.#say(`not undone: ${answer[0]?.message}`, true);
    else this.#say(`the change to ${answer} is undone`);
  }
}

/** @param {Problem} problem @param {string} key */
function isAbout(problem, key) {
  return problem.pieces?.some((piece) => piece.field === key) ?? false;
}
