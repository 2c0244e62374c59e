// The list of sets and pieces to tick, with a search, their copies, and a mark on the faulty ones.

/** @import {Piece, PieceSet} from "../api.js" */
/** @import {Faulty} from "./types.js" */
import { MOST_COPIES } from "../api.js";
import { KeyedList, byId, folded, make, setText } from "../dom.js";
import { Remembered } from "./memory.js";
import { Picks } from "./picks.js";

/** More rows of one set would only be slow; the search finds the rest. */
const MOST_LISTED = 500;

class Tick {
  box = make("input", { type: "checkbox" });
  name = make("span", { dir: "auto" });
  label = make("label", { className: "check" }, this.box, this.name);
  mark = make("span", { className: "flaw", hidden: true });

  /** @param {string} name @param {boolean} isOn @param {Piece["severity"] | undefined} severity */
  show(name, isOn, severity) {
    setText(this.name, name);
    setText(this.mark, severity ?? "");
    this.box.checked = isOn;
    this.box.ariaDescription = severity ? `Has ${severity}s` : null;
    this.mark.hidden = !severity;
    this.mark.className = `flaw ${severity ?? ""}`;
  }
}

class PieceRow {
  tick = new Tick();
  copies = make("input", { type: "number", min: "0", max: String(MOST_COPIES), inputMode: "numeric" });
  root = make("div", { className: "pick" }, this.tick.label, this.tick.mark, this.copies);
}

class SetRow {
  tick = new Tick();
  opener = make("button", { type: "button", className: "link opener" });
  list = make("div");
  /** @type {KeyedList<PieceRow>} */
  rows = new KeyedList(this.list);
  rest = make("p", { className: "help" });
  pieces = make("div", { className: "pieces" }, this.list, this.rest);
  root = make("li", {}, make("div", { className: "pick" }, this.tick.label, this.tick.mark, this.opener), this.pieces);
}

export class Picker {
  #changed;
  #picks;
  /** @type {PieceSet[]} */
  #sets = [];
  /** What the present options make faulty, besides what always is. @type {Faulty[]} */
  #faulty = [];
  /** @type {Remembered<boolean>} */
  #opened;
  #search = byId("pick-search", HTMLInputElement);
  /** @type {KeyedList<SetRow>} */
  #rows = new KeyedList(byId("picks", HTMLElement));

  /** @param {string} key Names the game. @param {() => void} changed */
  constructor(key, changed) {
    this.#changed = changed;
    this.#picks = new Picks(key);
    this.#opened = new Remembered(`opened ${key}`);
    /** @param {string} id @param {() => void} edit */
    const shortcut = (id, edit) => byId(id, HTMLElement).addEventListener("click", () => this.#change(edit));
    shortcut("pick-all", () => this.#tickAll(true));
    shortcut("pick-none", () => this.#tickAll(false));
    shortcut("pick-edited", () => this.#picks.follow(this.#picks.rule === "edited" ? "all" : "edited"));
    shortcut("reset-copies", () => this.#picks.resetCopies());
    this.#search.addEventListener("input", () => this.#draw());
  }

  /** @param {PieceSet[]} sets */
  show(sets) {
    this.#sets = sets;
    this.#draw();
  }

  /** @param {Faulty[]} faulty */
  mark(faulty) {
    this.#faulty = faulty;
    this.#draw();
  }

  selection() {
    return this.#picks.selection(this.#sets);
  }

  /** @param {Faulty[]} faulty */
  leaveOut(faulty) {
    this.#change(() => {
      for (const set of this.#sets) {
        const ids = faulty.find((one) => one.set === set.id)?.pieces;
        if (ids === undefined) continue;
        const pieces = set.pieces.filter(({ id }) => ids?.includes(id));
        if (ids === null || set.isBooklet) this.#picks.tickSet(set, false);
        else this.#picks.tick(set, pieces, false);
      }
    });
  }

  /** @param {() => void} edit */
  #change(edit) {
    edit();
    this.#draw();
    this.#changed();
  }

  /** During a search, only what it has found. @param {boolean} isOn */
  #tickAll(isOn) {
    if (this.#terms().length === 0) return this.#picks.follow(isOn ? "all" : "none");
    for (const set of this.#sets) this.#picks.tick(set, this.#found(set), isOn);
  }

  #terms() {
    return folded(this.#search.value).split(/\s+/).filter(Boolean);
  }

  /** @param {PieceSet} set */
  #found(set) {
    const terms = this.#terms();
    /** @param {string} text */
    const hasAll = (text) => terms.every((term) => text.includes(term));
    if (set.isBooklet) return [];
    return terms.length === 0 ? set.pieces : set.pieces.filter(({ name, words }) => hasAll(folded(`${name} ${words}`)));
  }

  #draw() {
    const picks = this.#picks;
    const isSearching = this.#terms().length > 0;
    const listed = this.#sets.map((set) => ({ set, found: this.#found(set) }));
    const shown = listed.filter(({ found }) => !isSearching || found.length > 0);
    const edited = byId("pick-edited", HTMLElement);
    edited.ariaPressed = String(picks.rule === "edited");
    edited.hidden = picks.rule !== "edited" && !this.#sets.some((set) => set.pieces.some((piece) => piece.isEdited));
    byId("reset-copies", HTMLElement).hidden = this.#sets.every((set) =>
      set.pieces.every((piece) => picks.copies(set, piece) === piece.count),
    );
    setText(byId("pick-found", HTMLElement), isSearching && shown.length === 0 ? "No piece has those words." : "");
    this.#rows.show(
      shown,
      ({ set }) => set.id,
      () => new SetRow(),
      (row, { set, found }) => this.#drawSet(row, set, found, isSearching),
    );
  }

  /** @param {SetRow} row @param {PieceSet} set @param {Piece[]} found @param {boolean} isSearching */
  #drawSet(row, set, found, isSearching) {
    const picks = this.#picks;
    const chosen = new Set(picks.chosen(set));
    const all = picks.printable(set);
    const faulty = this.#faulty.find((one) => one.set === set.id);
    const { box } = row.tick;
    const hasError = faulty || all.some((piece) => piece.severity === "error");
    row.tick.show(set.title, picks.has(set) && chosen.size === all.length, hasError ? "error" : null);
    box.indeterminate = !box.checked && chosen.size > 0;
    box.disabled = all.length === 0 && set.pieces.length > 0;
    box.onchange = () => this.#change(() => picks.tickSet(set, box.checked));

    const isOpen = found.length > 0 && (isSearching || this.#opened.get(set.id) === true);
    setText(row.opener, `${chosen.size} of ${all.length}`);
    row.opener.hidden = found.length === 0;
    row.opener.disabled = isSearching;
    row.opener.ariaLabel = `${chosen.size} of ${all.length} in ${set.title}: choose pieces`;
    row.opener.ariaExpanded = String(isOpen);
    row.opener.onclick = () => {
      this.#opened.set(set.id, !isOpen || undefined);
      this.#draw();
    };
    row.pieces.hidden = !isOpen;
    setText(row.rest, found.length > MOST_LISTED ? `Search to find the other ${found.length - MOST_LISTED}.` : "");
    row.rows.show(
      isOpen ? found.slice(0, MOST_LISTED) : [],
      (piece) => piece.id,
      () => new PieceRow(),
      (own, piece) => {
        own.tick.show(piece.name, chosen.has(piece), faulty?.pieces?.includes(piece.id) ? "error" : piece.severity);
        this.#drawCopies(own, set, piece);
      },
    );
  }

  /** @param {PieceRow} row @param {PieceSet} set @param {Piece} piece */
  #drawCopies({ tick, copies }, set, piece) {
    const picks = this.#picks;
    const count = picks.copies(set, piece);
    copies.ariaLabel = `How many of ${piece.name}`;
    copies.classList.toggle("changed", count !== piece.count);
    if (copies !== document.activeElement) copies.value = String(count);
    tick.box.onchange = () =>
      this.#change(() => {
        if (tick.box.checked && count === 0) picks.setCopies(set, piece, Math.max(piece.count, 1));
        picks.tick(set, [piece], tick.box.checked);
      });
    copies.oninput = () => {
      if (copies.value === "" || !copies.validity.valid) return;
      this.#change(() => {
        picks.setCopies(set, piece, copies.valueAsNumber);
        picks.tick(set, [piece], true);
      });
    };
    copies.onblur = () => (copies.value = String(picks.copies(set, piece)));
  }
}
