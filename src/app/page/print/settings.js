// The options that the user has chosen, and their controls.

/** @import {Game, Problem} from "../api.js" */
/** @import {Option} from "./options.js" */
/** @import {Mode, Value} from "./types.js" */
import { byId, make, setText } from "../dom.js";
import { Control } from "./control.js";
import { Remembered } from "./memory.js";
import { OPTIONS, OTHER_PAPER, usualPaper } from "./options.js";

/** Milliseconds after the last key before a typed value is tried. */
const TYPING = 400;

export class Settings {
  /** @type {Game | undefined} */
  #game;
  /** @type {Mode} */
  #mode = "home";
  #changed;
  /** @type {Remembered<Value>} */
  #own;
  /** The choices that go with the user from game to game. @type {Remembered<Value>} */
  #printer = new Remembered(`printer ${location.pathname}`);
  #more = byId("more-options", HTMLDetailsElement);
  #reset = byId("reset-options", HTMLButtonElement);
  #controls = OPTIONS.map(
    (option) => new Control(option, (value) => this.set(option.key, value, option.kind === "text" ? TYPING : 0)),
  );

  /** @param {string} key Names the game. @param {(delay: number) => void} changed */
  constructor(key, changed) {
    this.#changed = changed;
    this.#own = new Remembered(`options ${key}`);
    for (const group of new Set(OPTIONS.map((option) => option.group))) {
      const roots = this.#controls.filter(({ option }) => option.group === group).map(({ root }) => root);
      if (group) this.#reset.before(make("fieldset", {}, make("legend", {}, group), ...roots));
      else byId("common-options", HTMLElement).append(...roots);
    }
    this.#more.open = this.#own.get("isUnfolded") === true;
    this.#more.addEventListener("toggle", () => this.#own.set("isUnfolded", this.#more.open));
    this.#reset.addEventListener("click", () => {
      for (const { key } of this.#folded()) this.#own.set(key, undefined);
      this.#more.querySelector("summary")?.focus();
      this.#draw();
      changed(0);
    });
  }

  /** @param {Game} game @param {Mode} mode */
  show(game, mode) {
    this.#game = game;
    this.#mode = mode;
    this.#draw();
  }

  /** @param {string} key @param {Value} value */
  set(key, value, delay = 0) {
    this.#own.set(key, value);
    if (this.#control(key)?.option.isOfPrinter) this.#printer.set(key, value);
    this.#draw();
    this.#changed(delay);
  }

  /** @param {string} key @returns {Value} */
  value(key) {
    const control = this.#control(key);
    if (!control) return this.#own.get(key) ?? false;
    if (control.option.kind === "file") return control.file !== undefined;
    const own = this.#own.get(key);
    return own !== undefined && this.#isOffered(control.option, own) ? own : this.#initial(control.option);
  }

  get profile() {
    return this.#shown().find(({ option }) => option.kind === "file")?.file;
  }

  /** The options that apply, as the engine takes them. @returns {Record<string, Value>} */
  request() {
    const sent = this.#shown().map(({ option }) => [option.sentAs ?? option.key, this.value(option.key)]);
    const { size, ...request } = Object.fromEntries(sent);
    return request.paper === OTHER_PAPER ? { ...request, paper: size } : request;
  }

  /** @param {string} key */
  focus(key) {
    const control = this.#control(key);
    if (control?.option.group) this.#more.open = true;
    control?.input.focus();
  }

  /** Shows each problem beside the control that it is about, and returns the rest. @param {Problem[]} problems */
  blame(problems) {
    const shown = this.#shown();
    /** @param {Problem} problem */
    const culprit = ({ control, code }) => {
      const name = control === "paper" ? "size" : code === "bad-profile" ? "profile" : control;
      return shown.find(({ option }) => (option.sentAs ?? option.key) === name);
    };
    for (const control of this.#controls) {
      const own = problems.filter((problem) => culprit(problem) === control);
      // A box that is still empty has its help, and has done nothing wrong.
      control.blame(this.value(control.option.key) === "" ? [] : own);
      if (own.length > 0 && control.option.group) this.#more.open = true;
    }
    return {
      rest: problems.filter((problem) => !culprit(problem)),
      label: problems.map(culprit).find(Boolean)?.option.label,
    };
  }

  /** @param {string} key */
  #control(key) {
    return this.#controls.find(({ option }) => option.key === key);
  }

  #shown() {
    const game = this.#game;
    /** @param {Option} option */
    const applies = ({ modes, applies }) =>
      game && modes.includes(this.#mode) && (applies?.((key) => this.value(key), game) ?? true);
    return this.#controls.filter(({ option }) => applies(option));
  }

  #folded() {
    return OPTIONS.filter(({ group, modes }) => group && modes.includes(this.#mode));
  }

  /** What the game says, else what was chosen for another game, else the usual. @param {Option} option */
  #initial(option) {
    const { key, kind, isOfPrinter } = option;
    const print = this.#game?.print;
    const stated = print?.stated[key];
    // An empty box means what the game says, but for the slots to skip, where it means none.
    if (stated !== undefined && (kind !== "text" || key === "skip")) return stated;
    const carried = isOfPrinter ? this.#printer.get(key) : undefined;
    if (carried !== undefined && this.#isOffered(option, carried)) return carried;
    if (print && key === "paper") return usualPaper(print);
    if (print && key === "language") return print.language;
    return kind === "tick" ? false : (this.#menu(option)[0]?.[0] ?? "");
  }

  /**
   * A remembered choice may name a piece or language that the game no longer has.
   * @param {Option} option @param {Value} value
   */
  #isOffered(option, value) {
    return option.kind !== "menu" || this.#menu(option).some(([offered]) => offered === value);
  }

  /** @param {Option} option @returns {[string, string][]} */
  #menu({ key, menu }) {
    if (!menu || !this.#game) return [];
    const stated = this.#game.print.stated[key];
    if (typeof stated !== "string") return menu(this.#game);
    // "Automatic" would only mean what the game has stated.
    const entries = menu(this.#game).filter(([value]) => value !== "");
    return entries.some(([value]) => value === stated) ? entries : [...entries, [stated, stated]];
  }

  #draw() {
    const shown = this.#shown();
    for (const control of this.#controls) {
      const { key, blank = "" } = control.option;
      const stated = key === "skip" ? undefined : this.#game?.print.stated[key];
      control.root.hidden = !shown.includes(control);
      control.show(this.value(key), this.#menu(control.option), String(stated ?? blank));
    }
    const folded = shown.map(({ option }) => option).filter(({ group }) => group);
    const changed = folded.filter((option) => this.value(option.key) !== this.#initial(option)).length;
    this.#more.hidden = folded.length === 0;
    this.#reset.hidden = changed === 0;
    setText(byId("changed-options", HTMLElement), changed > 0 ? `${changed} changed` : "");
  }
}
