// One piece, large, beside its fields.

/** @import {Api, Game, Problem} from "../api.js" */
/** @import {Draft, Edit, Named} from "./calls.js" */
/** @import {Gallery} from "./gallery.js" */
import { problemsOf } from "../api.js";
import { byId, oneAtATime, setText } from "../dom.js";
import { fill, inFull, toast } from "../notices.js";
import { act, columnsFor, draft, putPicture, reason, save, step, tab } from "./calls.js";
import { say } from "./controls.js";
import { showDestination } from "./destination.js";
import { FieldList, isAbout } from "./field-list.js";
import { LargeFace } from "./large-face.js";
import { acceptFiles, chooseFile, pickIcon } from "./palettes.js";

export class Editor {
  #api;
  #gallery;
  #largeFace;
  /** @type {Game | undefined} */
  #game;
  /** @type {Named | undefined} */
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
  /** Whether the piece has just been made, so that its name is there to be typed over. */
  #isNew = false;
  #fields = new FieldList({
    changed: () => this.#changed(),
    pickIcon: (current) => pickIcon(this.#api, current),
    choosePicture: async (key) => this.#putPicture(await chooseFile(), key),
  });
  #dialog = byId("editor", HTMLDialogElement);
  #saveButton = byId("save", HTMLButtonElement);
  #undoButton = byId("editor-undo", HTMLButtonElement);
  #versions = byId("versions", HTMLInputElement);
  #refresh = oneAtATime(() => this.#fetch());

  /** @param {Api} api @param {Gallery} gallery @param {(set: string, piece: string) => void} openCopy */
  constructor(api, gallery, openCopy) {
    this.#api = api;
    this.#gallery = gallery;
    this.#largeFace = new LargeFace(api, (key, text) => this.#fields.all.get(key)?.enter(text));
    /** @param {string} id @param {() => void} action */
    const onClick = (id, action) => byId(id, HTMLButtonElement).addEventListener("click", action);
    const close = () => this.#leave(() => this.#dialog.close());
    onClick("close", close);
    onClick("previous", () => this.#leave(() => this.#turn(-1)));
    onClick("next", () => this.#leave(() => this.#turn(1)));
    onClick("discard", () => this.#discard());
    onClick("editor-undo", () => this.#undo());
    onClick("copy-piece", () => this.#leave(() => this.#copy(openCopy)));
    onClick("delete-piece", () => this.#delete());
    onClick("choose-picture", async () => this.#putPicture(await chooseFile()));
    onClick("add-field", () => this.#addField());
    byId("new-field", HTMLElement).addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.#addField();
    });
    acceptFiles(
      this.#dialog,
      () => this.#dialog,
      (_, file) => this.#putPicture(file),
    );
    this.#dialog.addEventListener("paste", ({ clipboardData }) => {
      if (!clipboardData?.types.includes("text/plain")) this.#putPicture(clipboardData?.files[0]);
    });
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
      (event) => this.#dialog.open && this.#fields.typed().length > 0 && event.preventDefault(),
    );
  }

  /** @param {Game} game */
  show(game) {
    const earlier = this.#find();
    this.#game = game;
    if (this.#subject && earlier && !this.#find()) {
      // A new name gives it a new id, in the same place.
      const pieces = game.sets.find(({ id }) => id === earlier.set.id)?.pieces;
      const heir = pieces?.[earlier.set.pieces.indexOf(earlier.piece)];
      const isRenamed = heir && earlier.set.pieces.every(({ id }) => id !== heir.id);
      if (isRenamed && pieces.length === earlier.set.pieces.length) this.#subject.piece = heir.id;
    }
    // “Saved” is no longer true.
    if (game.tabs[tab]?.replaced.length && !this.#undoButton.hidden) this.#changed();
    showDestination(byId("editor-destination", HTMLElement), game);
    if (this.#subject) this.#refresh();
  }

  /** Says whether there is such a piece. @param {string} set @param {string} piece */
  open(set, piece, isNew = false) {
    const found = this.#find({ set, piece });
    if (!found) return false;
    this.#subject = { set, piece };
    this.#isNew = isNew;
    this.#fields.clear();
    this.#drawProblems([]);
    this.#hasErrors = this.#hasOverrides = this.#isSharing = this.#versions.checked = false;
    for (const id of ["copy-piece", "delete-piece"])
      byId(id, HTMLElement).hidden = !(found.set.hasRows && this.#game?.canGrow);
    this.#dialog.classList.toggle("reading", found.set.isBooklet);
    setText(byId("editor-name", HTMLElement), found.piece.name);
    setText(
      byId("editor-place", HTMLElement),
      found.set.isBooklet ? `${found.set.title} · change it in its Markdown file` : found.set.title,
    );
    if (!this.#dialog.open || isNew) {
      this.#dialog.showModal();
      byId("close", HTMLElement).focus();
    }
    this.#largeFace.start(found.set, found.piece);
    this.#changed();
    return true;
  }

  #find(subject = this.#subject) {
    const set = this.#game?.sets.find(({ id }) => id === subject?.set);
    const piece = set?.pieces.find(({ id }) => id === subject?.piece);
    return set && piece && { set, piece };
  }

  /** @returns {Edit | undefined} */
  #edit() {
    return this.#subject && { ...this.#subject, fields: this.#fields.typed(), inAllVersions: this.#versions.checked };
  }

  /** @param {string} [status] */
  #changed(status) {
    this.#revision += 1;
    this.#afterwards = undefined;
    this.#undoButton.hidden = true;
    this.#say(status ?? (this.#fields.typed().length > 0 ? "not saved yet" : ""));
    this.#dialog.ariaBusy = "true";
    this.#refresh();
  }

  /** @param {string} message @param {boolean} [isUrgent] */
  #say(message, isUrgent = false) {
    say(byId("editor-status", HTMLElement), message, isUrgent);
    this.#drawButtons();
  }

  #drawButtons() {
    const hasChanges = this.#fields.typed().length > 0;
    // A disabled button would drop the focus.
    this.#saveButton.ariaDisabled = String(!hasChanges && !this.#isSharing);
    setText(this.#saveButton, hasChanges && this.#hasErrors ? "Save anyway" : "Save");
    byId("discard", HTMLElement).hidden = !hasChanges;
  }

  /** @returns {Promise<void>} */
  async #fetch() {
    const [edit, subject, revision, found] = [this.#edit(), this.#subject, this.#revision, this.#find()];
    if (!edit) return;
    if (found?.set.isBooklet) {
      this.#largeFace.show(found.set, found.piece);
    } else {
      const answer = await draft(this.#api, edit).catch(problemsOf);
      if (!subject || subject !== this.#subject) return;
      if (Array.isArray(answer) && edit.row && edit.fields.length === 0) {
        // Its row has changed, and nothing that was typed could go astray.
        subject.row = null;
        return this.#fetch();
      }
      if (Array.isArray(answer)) this.#drawProblems(answer);
      else {
        if (subject.piece === edit.piece) Object.assign(subject, { piece: answer.id, row: answer.row });
        this.#drawDraft(answer, revision === this.#revision);
      }
    }
    if (revision === this.#revision) this.#dialog.ariaBusy = "false";
  }

  /** @param {Draft} draft @param {boolean} isLatest Otherwise only the picture is worth showing. */
  #drawDraft({ name, faces, crop, isBlank, fields, problems, shrunk, versions, atStake, file }, isLatest) {
    this.#hasErrors = problems.some((problem) => problem.severity === "error");
    const set = this.#game?.sets.find(({ id }) => id === this.#subject?.set);
    if (set && !(isBlank && this.#hasErrors)) this.#largeFace.show(set, { name, faces, ...(isLatest && { crop }) });
    if (!isLatest) return;
    this.#hasOverrides = fields.some(({ override }) => override === "piece");
    const isFirst = this.#fields.all.size === 0;
    setText(byId("editor-name", HTMLElement), name);
    /** @type {Problem[]} */
    const notes = shrunk.flatMap(({ text, from_pt, to_pt }) => {
      const start = text.replace(/…$/, "").slice(0, 12).toLowerCase();
      const field = fields.find((field) => field.text.replace(/[*_]/g, "").toLowerCase().startsWith(start));
      const message = `it is set smaller to fit: ${to_pt} pt instead of ${from_pt} pt`;
      return field ? [{ severity: "note", message, pieces: [{ set: "", id: "", name, field: field.key }] }] : [];
    });
    const beside = [...problems, ...(this.#hasErrors ? [] : notes)];
    this.#fields.show(fields, beside);
    this.#drawProblems(problems.filter((problem) => !fields.some(({ key }) => isAbout(problem, key))));
    byId("versions-choice", HTMLElement).hidden = versions.length === 0;
    const labels = atStake.map((key) => fields.find((field) => field.key === key)?.label ?? key);
    const loss = labels.length > 0 ? `, in place of its own ${labels.join(", ")}` : "";
    setText(byId("versions-label", HTMLElement), `Save in ${versions.join(", ")} too${loss}`);
    byId("delete-piece", HTMLElement).title = file ? "" : "It stays here, with no copies to print";
    this.#drawButtons();
    // Not on a phone, where the keyboard would cover the picture.
    const isWaiting = document.activeElement === byId("close", HTMLElement) && matchMedia("(pointer: fine)").matches;
    if (isFirst && isWaiting) [...this.#fields.all.values()][0]?.focus(this.#isNew);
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
    if (this.#fields.typed().length === 0) return action();
    this.#afterwards = action;
    this.#say("save or discard your changes first", true);
    this.#saveButton.focus();
  }

  #discard() {
    const afterwards = this.#afterwards;
    this.#fields.all.forEach((field) => field.discard());
    this.#saveButton.focus();
    this.#changed();
    afterwards?.();
  }

  async #save() {
    const [edit, subject] = [this.#edit(), this.#subject];
    if (!edit || !(edit.fields.length || this.#isSharing) || this.#isSaving) return;
    this.#isSaving = true;
    const answer = await save(this.#api, edit).catch(problemsOf);
    this.#isSaving = false;
    if (!subject || subject !== this.#subject) return;
    if (Array.isArray(answer)) {
      this.#changed();
      return this.#say(`not saved: ${reason(answer)}`, true);
    }
    subject.piece = answer.piece ?? subject.piece;
    const afterwards = this.#afterwards;
    this.#isSharing = false;
    edit.fields.forEach((sent) => this.#fields.all.get(sent.key)?.wasSaved(sent));
    if (this.#fields.typed().length > 0) return this.#changed();
    this.#changed("Saved");
    this.#undoButton.hidden = false;
    afterwards?.();
  }

  /** It is saved at once, and whatever else has been typed stays. @param {File} [file] @param {string} [key] */
  async #putPicture(file, key) {
    const subject = this.#subject;
    if (!file || !subject || this.#dialog.classList.contains("reading")) return;
    this.#dialog.ariaBusy = "true";
    this.#say("adding the picture");
    const target = { ...subject, inAllVersions: this.#versions.checked, ...(key && { key }) };
    const answer = await putPicture(this.#api, target, file).catch(problemsOf);
    if (subject !== this.#subject) return;
    if (Array.isArray(answer)) {
      this.#changed();
      return this.#say(`not added: ${reason(answer)}`, true);
    }
    for (const ending of ["", "_focus", "_zoom"]) this.#fields.all.get(answer.key + ending)?.discard();
    const hasMore = this.#fields.typed().length > 0;
    this.#changed(hasMore ? "the picture is saved; the rest is not yet" : "the picture is saved");
    this.#undoButton.hidden = false;
  }

  async #addField() {
    const box = byId("new-field", HTMLInputElement);
    const answer = await columnsFor(this.#api, this.#subject?.set ?? "", [box.value]).catch(() => undefined);
    const column = answer?.columns[0];
    if (!column) return this.#say("give the field another name", true);
    box.value = "";
    this.#fields.add(column);
  }

  /** @param {(set: string, piece: string) => void} openCopy */
  async #copy(openCopy) {
    const answer = await act(this.#api, "copyPiece", { ...this.#subject }).catch(problemsOf);
    if (Array.isArray(answer)) this.#say(`not copied: ${reason(answer)}`, true);
    else openCopy(answer.set ?? "", answer.piece ?? "");
  }

  async #delete() {
    const [subject, found] = [this.#subject, this.#find()];
    const answer = await act(this.#api, "deletePiece", { ...subject }).catch(problemsOf);
    if (Array.isArray(answer)) return this.#say(`not deleted: ${reason(answer)}`, true);
    if (subject && found && answer.isGone) {
      // The focus goes back to its neighbour.
      const at = found.set.pieces.indexOf(found.piece);
      subject.piece = (found.set.pieces[at + 1] ?? found.set.pieces[at - 1])?.id ?? "";
    }
    this.#dialog.close();
    toast(`“${found?.piece.name}” is ${answer.isGone ? "deleted" : "no longer printed"}. Undo brings it back`);
  }

  async #undo() {
    this.#saveButton.focus();
    this.#undoButton.hidden = true;
    const answer = await step(this.#api, "undo").catch(problemsOf);
    this.#changed();
    if (Array.isArray(answer)) this.#say(`not undone: ${answer[0]?.message}`, true);
    else this.#say(`the change to ${answer} is undone`);
  }
}
