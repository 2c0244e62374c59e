// Which pieces are ticked, and how many copies of each. It is kept as rules, so it follows the game as that changes.

/** @import {Piece, PieceSet} from "../api.js" */
/** @import {Selection} from "./types.js" */
import { Remembered } from "./memory.js";

/** @typedef {"all" | "none" | "edited"} Rule */

/** No id has a slash. @param {PieceSet} set @param {Piece} piece */
const nameOf = (set, piece) => `${set.id}/${piece.id}`;

export class Picks {
  /** A piece's own tick comes first, then its set's, then the rule under "". @type {Remembered<boolean | Rule>} */
  #ticks;
  /** @type {Remembered<number>} */
  #copies;

  /** @param {string} key */
  constructor(key) {
    this.#ticks = new Remembered(`ticks ${key}`);
    this.#copies = new Remembered(`copies ${key}`);
  }

  get rule() {
    return this.#ticks.get("") ?? "all";
  }

  /** @param {Rule} rule */
  follow(rule) {
    this.#ticks.change((ticks) => {
      ticks.clear();
      ticks.set("", rule);
    });
  }

  /** @param {PieceSet} set @param {boolean} isOn */
  tickSet(set, isOn) {
    this.#ticks.change((ticks) => {
      for (const name of ticks.keys()) if (name.startsWith(`${set.id}/`)) ticks.delete(name);
      ticks.set(set.id, isOn);
    });
  }

  /** @param {PieceSet} set @param {Piece[]} pieces @param {boolean} isOn */
  tick(set, pieces, isOn) {
    this.#ticks.change((ticks) => pieces.forEach((piece) => ticks.set(nameOf(set, piece), isOn)));
  }

  /** @param {PieceSet} set @param {Piece} piece */
  copies(set, piece) {
    return this.#copies.get(nameOf(set, piece)) ?? piece.count;
  }

  /** @param {PieceSet} set @param {Piece} piece @param {number} count */
  setCopies(set, piece, count) {
    this.#copies.set(nameOf(set, piece), count === piece.count ? undefined : count);
  }

  resetCopies() {
    this.#copies.change((copies) => copies.clear());
  }

  /** For a set that is all one piece, or whose pieces cannot be read. @param {PieceSet} set */
  #hasWhole(set) {
    const isEdited = this.rule === "edited" && set.pieces.some((piece) => piece.isEdited);
    return Boolean(this.#ticks.get(set.id) ?? (this.rule === "all" || isEdited));
  }

  /** The pieces that have any copies. @param {PieceSet} set */
  printable(set) {
    return set.pieces.filter((piece) => this.copies(set, piece) > 0);
  }

  /** @param {PieceSet} set */
  chosen(set) {
    if (set.isBooklet) return this.#hasWhole(set) ? set.pieces : [];
    /** @param {Piece} piece */
    const byRule = (piece) => this.rule === "all" || (this.rule === "edited" && piece.isEdited);
    return this.printable(set).filter(
      (piece) => this.#ticks.get(nameOf(set, piece)) ?? this.#ticks.get(set.id) ?? byRule(piece),
    );
  }

  /** @param {PieceSet} set */
  has(set) {
    return set.pieces.length === 0 ? this.#hasWhole(set) : this.chosen(set).length > 0;
  }

  /** @param {PieceSet[]} all @returns {Selection | undefined} Nothing if nothing is ticked. */
  selection(all) {
    const sets = all.filter((set) => this.has(set));
    if (sets.length === 0 && all.length > 0) return undefined;
    const pieces = new Map();
    const copies = new Map();
    for (const set of sets.filter(({ isBooklet }) => !isBooklet)) {
      const chosen = this.chosen(set);
      const counts = set.pieces.filter((piece) => this.copies(set, piece) !== piece.count);
      const ids = chosen.map(({ id }) => id);
      if (chosen.length < this.printable(set).length) pieces.set(set.id, ids);
      if (counts.length > 0) copies.set(set.id, Object.fromEntries(counts.map((it) => [it.id, this.copies(set, it)])));
    }
    return { sets: sets.map(({ id }) => id), pieces: Object.fromEntries(pieces), copies: Object.fromEntries(copies) };
  }
}
