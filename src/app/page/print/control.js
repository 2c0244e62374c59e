// One option on the page: its label, its box, a line of help, and what is wrong with it.

/** @import {Problem} from "../api.js" */
/** @import {Option} from "./options.js" */
/** @import {Value} from "./types.js" */
import { make } from "../dom.js";
import { briefly, fill } from "../notices.js";

const TYPES = { tick: "checkbox", text: "text", file: "file" };

export class Control {
  option;
  input;
  root;
  #fault;
  #remove = make("button", { type: "button", className: "link", hidden: true }, "Remove");

  /** @param {Option} option @param {(value: Value) => void} changed */
  constructor(option, changed) {
    const { key, kind, help } = option;
    const id = `print-${key}`;
    const input =
      kind === "menu"
        ? make("select", { id })
        : make("input", { id, type: TYPES[kind], autocomplete: "off", spellcheck: false });
    const label = make("label", { htmlFor: id }, option.label);
    this.option = option;
    this.input = input;
    this.#fault = make("div", { id: `${id}-fault`, className: "fault", ariaLive: "polite" });
    this.root = make(
      "div",
      { className: `option ${kind}` },
      ...(kind === "tick" ? [input, label] : [label, input]),
      kind === "file" && this.#remove,
      this.#fault,
      help && make("p", { id: `${id}-help`, className: "help" }, help),
    );
    input.setAttribute("aria-describedby", help ? `${id}-fault ${id}-help` : `${id}-fault`);
    if (kind === "file") input.setAttribute("accept", ".icc,.icm");
    input.addEventListener("input", () => changed(this.#value()));
    this.#remove.addEventListener("click", () => {
      input.value = "";
      input.focus();
      changed(false);
    });
  }

  get file() {
    return this.input instanceof HTMLInputElement ? this.input.files?.[0] : undefined;
  }

  #value() {
    if (this.option.kind === "file") return this.file !== undefined;
    return this.input instanceof HTMLInputElement && this.option.kind === "tick"
      ? this.input.checked
      : this.input.value;
  }

  /** @param {Value} value @param {[string, string][]} menu @param {string} blank */
  show(value, menu, blank) {
    const { input, option } = this;
    if (input instanceof HTMLSelectElement) {
      fill(input, menu, () => menu.map(([value, name]) => make("option", { value }, name)));
      input.value = String(value);
    } else if (option.kind === "file") this.#remove.hidden = !value;
    else if (option.kind === "tick") input.checked = value === true;
    else {
      input.placeholder = blank;
      // Setting the same text would move the caret.
      if (input.value !== value) input.value = String(value);
    }
  }

  /** @param {Problem[]} problems */
  blame(problems) {
    this.input.ariaInvalid = problems.length > 0 ? "true" : null;
    fill(this.#fault, problems, () => problems.map(briefly));
  }
}
