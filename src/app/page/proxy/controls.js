// Labelled controls that show a saved value, and leave alone what is being typed.

/** @import {Dropped} from "../start/dropping.js" */
import { make, setText } from "../dom.js";
import { named } from "../start/dropping.js";

/**
 * Asks for files, and gives none if the question is dismissed.
 * @param {Partial<HTMLInputElement>} kind @returns {Promise<Dropped[]>}
 */
export function askForFiles(kind) {
  const input = make("input", { ...kind, type: "file" });
  return new Promise((answer) => {
    input.onchange = input.oncancel = () => answer(named(input.files));
    input.click();
  });
}

/** @param {string} path */
export const fileName = (path) => path.split("/").at(-1) ?? path;

/** @param {string} title @param {...(Node | false)} children */
export const group = (title, ...children) =>
  make("section", { className: "group", ariaLabel: title }, make("h2", {}, title), ...children);

export class Menu {
  #select = make("select");
  #options = "";
  root;

  /** @param {string} label @param {(value: string) => void} chosen */
  constructor(label, chosen) {
    this.root = make("label", { className: "choice" }, make("span", {}, label), this.#select);
    this.#select.ariaLabel = label;
    this.#select.addEventListener("change", () => chosen(this.#select.value));
  }

  /**
   * @param {[string, string][]} options Each value and its words.
   * @param {string} value One that is not among them is added.
   */
  show(options, value) {
    const all = options.some(([own]) => own === value) ? options : [[value, fileName(value)], ...options];
    if (this.#options !== JSON.stringify(all)) {
      this.#select.replaceChildren(...all.map(([value, words]) => make("option", { value }, words)));
    }
    this.#options = JSON.stringify(all);
    this.#select.value = value;
  }
}

export class Entry {
  #input = make("input", { type: "text", spellcheck: false, autocomplete: "off" });
  #label = make("span");
  #isTyped = false;
  root = make("label", { className: "choice" }, this.#label, this.#input);

  /** @param {string} label @param {(text: string) => unknown} typed @param {"text" | "decimal"} [inputMode] */
  constructor(label, typed, inputMode = "text") {
    setText(this.#label, label);
    this.#input.inputMode = inputMode;
    this.#input.addEventListener("input", () => (this.#isTyped = true));
    this.#input.addEventListener("blur", () => (this.#isTyped = false));
    this.#input.addEventListener("change", () => {
      this.#isTyped = false;
      typed(this.#input.value.trim());
    });
  }

  /** @param {string | number | null | undefined} value @param {string | number} placeholder */
  show(value, placeholder) {
    if (!this.#isTyped && this.#input.value !== String(value ?? "")) this.#input.value = String(value ?? "");
    this.#input.placeholder = String(placeholder);
  }

  focus() {
    this.#input.focus();
  }
}
