// The dialog that shows a set as a table. Nothing is saved until Save, and then all of it is one step to undo.

/** @import {Api, PieceSet, Problem} from "../api.js" */
/** @import {Row, Saved, Sheet} from "./rows.js" */
import { problemsOf } from "../api.js";
import { counted, make } from "../dom.js";
import { act, columnsFor, reason } from "./calls.js";
import { button, labelOf, say, showDialog, symbolButton } from "./controls.js";
import { cellsOf, changesOf, newRow, pasteAt, pasteUnder, sheetOf, textOf, type } from "./rows.js";

/** Rows are put in the page this many at a time, as they are scrolled to. */
const BATCH = 60;
/** As `TABLE_ROWS` in the engine. */
const MOST_ROWS = 5000;
/** A column with a cell of more characters than this is made wide. */
const SHORT = 24;

export class Table {
  #api;
  #set;
  /** @type {Sheet} */
  #sheet = { columns: [], rows: [] };
  /** The sheet as it was before the last paste. @type {Sheet | undefined} */
  #beforePaste;
  #isSaving = false;
  #head = make("tr");
  #body = make("tbody");
  #end = make("div", { className: "end" });
  #status = make("p", { role: "status" });
  #versions = make("input", { type: "checkbox" });
  #versionsLabel = make("span");
  #versionsChoice = make("label", { className: "check", hidden: true }, this.#versions, this.#versionsLabel);
  #unpaste = button("Undo the paste", () => this.#takeBackPaste());
  #discard = button("Discard", () => this.#load("").then(() => this.#saveButton.focus()));
  #saveButton = button("Save", () => this.#save(), "primary");
  #watcher = new IntersectionObserver(([end]) => end?.isIntersecting && this.#drawUpTo(this.#body.rows.length));
  dialog;

  /** @param {Api} api @param {PieceSet} set */
  constructor(api, set) {
    this.#api = api;
    this.#set = set;
    const header = make("input", { type: "text", placeholder: "New column", ariaLabel: "New column" });
    const adder = make("form", { className: "adder" }, header, make("button", {}, "Add column"));
    adder.onsubmit = (event) => {
      event.preventDefault();
      this.#addColumn(header);
    };
    const hint = "Paste rows from a spreadsheet anywhere. With their headers, they find their own columns.";
    const table = make("table", { ariaLabel: set.title }, make("thead", {}, this.#head), this.#body);
    const content = [
      make(
        "div",
        { className: "table-tools" },
        button("Add row", () => this.#focus(this.#sheet.rows.length, 0), "", "plus"),
        adder,
        make("p", { className: "remark" }, hint),
      ),
      make("div", { className: "scroller" }, table, this.#end),
      make(
        "footer",
        { className: "actions" },
        ...[this.#versionsChoice, this.#status, this.#unpaste, this.#discard, this.#saveButton],
      ),
    ];
    this.dialog = showDialog("table", `${set.title} as a table`, content, () => this.#mayClose());
    this.dialog.addEventListener("paste", (event) => event.target !== header && this.#paste(event));
    this.dialog.addEventListener("keydown", (event) => this.#press(event));
    /** @param {Event} event */
    const warn = (event) => this.#hasChanges() && event.preventDefault();
    addEventListener("beforeunload", warn);
    this.dialog.addEventListener("close", () => removeEventListener("beforeunload", warn));
    this.#changed();
    this.#load("");
  }

  /** The game has changed. What is being typed is never replaced. */
  show() {
    if (!this.#hasChanges() && !this.#isSaving) this.#load();
  }

  #hasChanges() {
    return changesOf(this.#sheet).length > 0;
  }

  #mayClose() {
    if (!this.#hasChanges()) return true;
    say(this.#status, "save or discard your changes first", true);
    this.#saveButton.focus();
    return false;
  }

  /** @param {string} [status] With one, even what has been typed gives way. */
  async #load(status) {
    this.dialog.ariaBusy = "true";
    /** @type {Saved | Problem[]} */
    const saved = await this.#api.post("edit/table", { set: this.#set.id }).catch(problemsOf);
    this.dialog.ariaBusy = "false";
    if (Array.isArray(saved)) return say(this.#status, reason(saved), true);
    const sheet = sheetOf(saved);
    /** @param {Sheet} sheet */
    const said = ({ rows }) => JSON.stringify(rows.filter((row) => row.piece).map((row) => [row.piece, ...row.cells]));
    if (status === undefined && (this.#hasChanges() || said(sheet) === said(this.#sheet))) return;
    this.#sheet = sheet;
    this.#beforePaste = undefined;
    this.#versionsChoice.hidden = saved.versions.length === 0;
    this.#versionsLabel.textContent = `Save in ${saved.versions.join(", ")} too`;
    this.#draw();
    this.#changed(status);
  }

  /** @param {string} [status] */
  #changed(status) {
    const hasChanges = this.#hasChanges();
    say(this.#status, status ?? (hasChanges ? "not saved yet" : ""));
    this.#saveButton.ariaDisabled = String(!hasChanges);
    this.#discard.hidden = !hasChanges;
    this.#unpaste.hidden = !this.#beforePaste;
  }

  #draw() {
    const { columns, rows } = this.#sheet;
    const [place, drawn] = [this.#placeOf(document.activeElement), this.#body.rows.length];
    const headers = columns.map((column) => {
      const isLong = column.key === "text" || rows.some((row) => textOf(row, column.key).length > SHORT);
      const className = isLong ? "long" : column.form === "number" ? "number" : "";
      return make("th", { scope: "col", className }, labelOf(column));
    });
    this.#head.replaceChildren(make("td"), ...headers);
    this.#body.replaceChildren();
    this.#drawUpTo(drawn - BATCH);
    if (place) this.#focus(Math.min(place.top, rows.length - 1), place.left);
  }

  /** @param {number} index */
  #drawUpTo(index) {
    const drawn = this.#body.rows.length;
    const rows = this.#sheet.rows.slice(drawn, Math.max(0, index) + BATCH);
    this.#body.append(...rows.map((row, offset) => this.#lineOf(row, drawn + offset + 1)));
    // So that it tells again if the end is still in sight.
    this.#watcher.disconnect();
    if (this.#body.rows.length < this.#sheet.rows.length) this.#watcher.observe(this.#end);
  }

  /** @param {Row} row @param {number} number */
  #lineOf(row, number) {
    const remove = symbolButton("bin", `Delete row ${number}`, () => {
      row.isDeleted = !row.isDeleted;
      this.#beforePaste = undefined;
      dress();
      this.#changed();
    });
    const cells = this.#sheet.columns.map((column) => {
      const { key, form } = column;
      const box = make("textarea", { rows: 1, dir: "auto", value: textOf(row, key), spellcheck: form === "text" });
      box.ariaLabel = `${labelOf(column)}, row ${number}`;
      box.classList.toggle("typed", row.typed.has(key));
      if (key === "count") box.placeholder = "1";
      box.oninput = () => {
        type(row, key, box.value);
        box.classList.toggle("typed", row.typed.has(key));
        this.#beforePaste = undefined;
        this.#changed();
      };
      return make("td", { onclick: () => box.focus() }, box);
    });
    const line = make("tr", {}, make("th", { scope: "row" }, make("span", {}, String(number)), remove), ...cells);
    const dress = () => {
      line.classList.toggle("deleted", row.isDeleted);
      remove.ariaPressed = String(row.isDeleted);
    };
    dress();
    return line;
  }

  /** @param {EventTarget | null} box */
  #placeOf(box) {
    const cell = box instanceof HTMLTextAreaElement && this.#body.contains(box) ? box.closest("td") : null;
    return cell && { top: cell.closest("tr")?.sectionRowIndex ?? 0, left: cell.cellIndex - 1 };
  }

  /** The row below the last is a new one. @param {number} top @param {number} left */
  #focus(top, left) {
    if (top < 0 || this.#sheet.columns.length === 0) return;
    this.#sheet.rows[top] ??= newRow();
    if (top >= this.#body.rows.length) this.#drawUpTo(top);
    this.#body.rows[top]?.cells[left + 1]?.querySelector("textarea")?.focus();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [{ key, target: box }, place] = [event, this.#placeOf(event.target)];
    const isCommand = event.ctrlKey || event.metaKey;
    if (event.isComposing) return;
    if (isCommand && ["s", "Enter"].includes(key)) this.#save();
    else if (isCommand && key === "z" && this.#beforePaste) this.#takeBackPaste();
    else if (!place || !(box instanceof HTMLTextAreaElement) || isCommand || event.shiftKey) return;
    else {
      const isOneLine = box.scrollHeight < 2.5 * parseFloat(getComputedStyle(box).lineHeight);
      const isAtEnd = (isOneLine || box.selectionEnd === box.value.length) && place.top + 1 < this.#sheet.rows.length;
      if (key === "Enter" || (key === "ArrowDown" && isAtEnd)) this.#focus(place.top + 1, place.left);
      else if (key === "ArrowUp" && (isOneLine || box.selectionStart === 0)) this.#focus(place.top - 1, place.left);
      else return;
    }
    event.preventDefault();
  }

  /** @param {HTMLInputElement} header */
  async #addColumn(header) {
    const answer = await columnsFor(this.#api, this.#set.id, [header.value]).catch(() => undefined);
    const column = answer?.columns[0];
    if (!column) return say(this.#status, "give the column another name", true);
    pasteUnder(this.#sheet, [column], []);
    header.value = "";
    this.#draw();
    const left = this.#sheet.columns.findIndex(({ key }) => key === column.key);
    this.#focus(0, left);
  }

  /** @param {ClipboardEvent} event */
  async #paste(event) {
    const [text = "", html = ""] = ["text/plain", "text/html"].map((type) => event.clipboardData?.getData(type));
    const [lines, place] = [cellsOf(text), this.#placeOf(event.target)];
    const isProse = place && this.#head.cells[place.left + 1]?.className === "long" && !/<table/i.test(html);
    const isGrid = text.includes("\t") || (lines.length > 1 && !isProse) || /<table/i.test(html);
    if (!isGrid || this.#sheet.columns.length === 0) return;
    event.preventDefault();
    if (lines.length > MOST_ROWS) return say(this.#status, `the table has room for ${MOST_ROWS} rows`, true);
    const [first = [], ...rest] = lines;
    const headers = await columnsFor(this.#api, this.#set.id, first).catch(() => undefined);
    const sheet = this.#sheet;
    this.#beforePaste = structuredClone(sheet);
    const hasHeaders = headers?.areHeaders && rest.length > 0;
    // A row that was added only to paste into is not wanted.
    if (hasHeaders) sheet.rows = sheet.rows.filter((row) => row.piece !== null || row.typed.size > 0);
    const [before, { top, left }] = [sheet.rows.length, place ?? { top: sheet.rows.length, left: 0 }];
    const leftOver = hasHeaders ? pasteUnder(sheet, headers.columns, rest) : pasteAt(sheet, lines, top, left);
    this.#draw();
    if (hasHeaders && sheet.rows.length > before) this.#focus(before, 0);
    const pasted = `${counted(hasHeaders ? rest.length : lines.length, "row")} pasted, not saved yet`;
    this.#changed(leftOver ? `${pasted}. ${counted(leftOver, "column")} did not fit: copy the headers too` : pasted);
  }

  #takeBackPaste() {
    this.#sheet = this.#beforePaste ?? this.#sheet;
    this.#beforePaste = undefined;
    if (document.activeElement === this.#unpaste) this.#saveButton.focus();
    this.#draw();
    this.#changed();
  }

  async #save() {
    const rows = changesOf(this.#sheet);
    if (rows.length === 0 || this.#isSaving) return;
    // Whatever was typed meanwhile would be lost with the reload.
    const lock = (isLocked = true) => {
      this.#isSaving = isLocked;
      this.#body.querySelectorAll("textarea").forEach((box) => (box.readOnly = isLocked));
    };
    lock();
    const changes = { set: this.#set.id, rows, inAllVersions: this.#versions.checked };
    const answer = await act(this.#api, "table", changes).catch(problemsOf);
    if (Array.isArray(answer)) say(this.#status, `not saved: ${reason(answer)}`, true);
    else await this.#load("Saved");
    lock(false);
  }
}
