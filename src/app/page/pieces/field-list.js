// The editor's boxes: those of the piece itself, and under More fields those that it could have.

/** @import {Problem} from "../api.js" */
/** @import {Column, FieldState} from "./calls.js" */
/** @import {Owner} from "./field.js" */
import { KeyedList, byId } from "../dom.js";
import { Field } from "./field.js";

/** What the cropper sets, and tables of a template's settings, need not be in sight. @param {FieldState} state */
const isTechnical = ({ key, form, text }) => /_(focus|zoom)$/.test(key) || (form === "data" && text.startsWith("{"));

/** @param {Problem} problem @param {string} key */
export const isAbout = (problem, key) => problem.pieces?.some((piece) => piece.field === key) ?? false;

export class FieldList {
  #owner;
  /** @type {Map<string, Field>} */
  all = new Map();
  /** The keys that were the piece's own at first; a box does not move while it is typed in. @type {Set<string>} */
  #own = new Set();
  /** The fields that the user has made, which the engine knows of only once they hold something. @type {Set<string>} */
  #added = new Set();
  /** @type {FieldState[]} */
  #states = [];
  /** @type {KeyedList<Field>} */
  #ownFields = new KeyedList(byId("fields", HTMLElement));
  /** @type {KeyedList<Field>} */
  #moreFields = new KeyedList(byId("more-fields", HTMLElement));

  /** @param {Owner} owner */
  constructor(owner) {
    this.#owner = owner;
  }

  clear() {
    for (const known of [this.all, this.#own, this.#added]) known.clear();
    this.show([], []);
  }

  typed() {
    return [...this.all.values()].flatMap((field) => field.typed ?? []);
  }

  /** Goes to the box for that column, which is made if need be. @param {Column} column */
  add(column) {
    const state = { ...column, text: "", saved: null, override: null, isOwn: false };
    if (!this.all.has(column.key)) this.all.set(column.key, new Field(state, this.#owner));
    this.#added.add(column.key);
    this.#arrange();
    this.all.get(column.key)?.focus();
  }

  /** @param {FieldState[]} states @param {Problem[]} problems */
  show(states, problems) {
    this.#states = states;
    for (const state of states) {
      if (!this.all.has(state.key) && state.isOwn && !isTechnical(state)) this.#own.add(state.key);
      const field = this.all.get(state.key) ?? new Field(state, this.#owner);
      this.all.set(state.key, field);
      const own = problems.filter((problem) => isAbout(problem, state.key));
      field.show(state, own);
      const isWorthSeeing = isTechnical(state) ? own.length > 0 : state.isOwn;
      byId("more", HTMLDetailsElement).open ||= isWorthSeeing && !this.#own.has(state.key);
    }
    this.#arrange();
  }

  #arrange() {
    const isWanted = (/** @type {string} */ key) => this.#added.has(key) || this.#states.some((own) => own.key === key);
    const wanted = [...this.all].filter(([key, field]) => field.typed || isWanted(key));
    for (const list of [this.#ownFields, this.#moreFields]) {
      list.show(
        wanted.filter(([key]) => this.#own.has(key) === (list === this.#ownFields)),
        ([key]) => key,
        ([, field]) => field,
        () => {},
      );
    }
  }
}
