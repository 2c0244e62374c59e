// Which sets and pieces to print.

/** @import {Choice, Piece, PieceSet} from "../api.js" */
import { KeyedList, byId, make, setText } from "../dom.js";

class Tick {
  box = make("input", { type: "checkbox" });
  name = make("span", { dir: "auto" });
  /** @type {HTMLElement} */
  root = make("label", { className: "check" }, this.box, this.name);
}

class SetRow {
  tick = new Tick();
  list = make("div", { className: "pieces", hidden: true });
  /** @type {KeyedList<Tick>} */
  ticks = new KeyedList(this.list);
  opener = make("button", { type: "button", className: "link opener", ariaExpanded: "false" });
  root = make("li", {}, this.tick.root, this.opener, this.list);
}

/** @param {PieceSet} set */
const printed = (set) => set.pieces.filter((piece) => piece.count > 0);

export class Picker {
  #changed;
  /** @type {PieceSet[]} */
  #sets = [];
  /** The pieces of each set that is not wanted whole. @type {Map<string, Set<string>>} */
  #partial = new Map();
  /** @type {KeyedList<SetRow>} */
  #rows = new KeyedList(byId("picks", HTMLElement));

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
    /** @param {string} id @param {(piece: Piece, set: PieceSet) => boolean} isWanted */
    const shortcut = (id, isWanted) =>
      byId(id, HTMLElement).addEventListener("click", () => this.#pick(this.#sets, isWanted));
    shortcut("pick-all", () => true);
    shortcut("pick-none", () => false);
    shortcut("pick-edited", (piece) => piece.isEdited);
  }

  /** @param {PieceSet[]} sets */
  show(sets) {
    this.#sets = sets.filter((set) => printed(set).length > 0 || set.pieces.length === 0);
    byId("pick-edited", HTMLElement).hidden = !sets.some((set) => printed(set).some((piece) => piece.isEdited));
    this.#draw();
  }

  /** @returns {Choice | undefined} Nothing if nothing is ticked. */
  choice() {
    const sets = this.#sets.filter((set) => !this.#partial.has(set.id) || this.#chosen(set).length > 0);
    const partial = sets.filter((set) => this.#partial.has(set.id) && !set.isBooklet);
    const pieces = Object.fromEntries(partial.map((set) => [set.id, this.#chosen(set).map(({ id }) => id)]));
    return sets.length > 0 || this.#sets.length === 0 ? { sets: sets.map(({ id }) => id), pieces } : undefined;
  }

  /** @param {PieceSet} set */
  #chosen(set) {
    return printed(set).filter((piece) => this.#partial.get(set.id)?.has(piece.id) ?? true);
  }

  /** @param {PieceSet[]} sets @param {(piece: Piece, set: PieceSet) => boolean} isWanted */
  #pick(sets, isWanted) {
    for (const set of sets) {
      const ids = printed(set)
        .filter((piece) => isWanted(piece, set))
        .map(({ id }) => id);
      if (ids.length > 0 && ids.length === printed(set).length) this.#partial.delete(set.id);
      else this.#partial.set(set.id, new Set(ids));
    }
    this.#draw();
    this.#changed();
  }

  #draw() {
    this.#rows.show(
      this.#sets,
      (set) => set.id,
      () => new SetRow(),
      (row, set) => {
        const [all, chosen] = [printed(set), new Set(this.#chosen(set))];
        const { box, name } = row.tick;
        setText(name, set.title);
        box.checked = !this.#partial.has(set.id) || (chosen.size > 0 && chosen.size === all.length);
        box.indeterminate = !box.checked && chosen.size > 0;
        box.onchange = () => this.#pick([set], () => box.checked);
        row.opener.hidden = set.isBooklet || all.length < 2;
        setText(row.opener, `${chosen.size} of ${all.length}`);
        row.opener.ariaLabel = `${chosen.size} of ${all.length} in ${set.title}: choose pieces`;
        row.opener.onclick = () => {
          row.list.hidden = !row.list.hidden;
          row.opener.ariaExpanded = String(!row.list.hidden);
          this.#draw();
        };
        row.ticks.show(
          row.list.hidden ? [] : all,
          (piece) => piece.id,
          () => new Tick(),
          (tick, piece) => {
            setText(tick.name, piece.count > 1 ? `${piece.name} ×${piece.count}` : piece.name);
            tick.box.checked = chosen.has(piece);
            tick.box.onchange = () =>
              this.#pick([set], (other) => (other === piece ? tick.box.checked : chosen.has(other)));
          },
        );
      },
    );
  }
}
