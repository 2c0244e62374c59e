// A list as text, and its unknown names with their suggestions.

/** @import {Choices, ListName, State, UnknownName} from "./choices.js" */
import { counted, make } from "../dom.js";
import { fill } from "../notices.js";
import { button } from "../pieces/controls.js";
import { askForFiles } from "./controls.js";

/** Milliseconds after the last key before the text is saved. */
const PAUSE = 600;

const WORDS = {
  list: {
    label: "Cards to print",
    placeholder: "Paste a deck list:\n\n3 Name of a card\n2x Another card",
  },
  except: {
    label: "Cards that you own",
    placeholder: "Paste your collection, or tick the cards.\n\n3 Name of a card\n2x Another card",
  },
};

export class ListText {
  #choices;
  #name;
  #text = make("textarea", { spellcheck: false, wrap: "off", autocapitalize: "off" });
  /** The saved text that typing began from. @type {string | null} */
  #seen = null;
  #isTyped = false;
  #pause = 0;
  #unknown = make("div", { className: "unknown", ariaLive: "polite" });
  #clash = make(
    "div",
    { className: "problem warning", role: "alert", hidden: true },
    make("p", {}, "This list was changed somewhere else while you typed."),
    make(
      "p",
      { className: "names" },
      button("Keep mine", () => this.#settle(true), "link"),
      button("Use the other", () => this.#settle(false), "link"),
    ),
  );
  root;

  /** @param {Choices} choices @param {ListName} name */
  constructor(choices, name) {
    this.#choices = choices;
    this.#name = name;
    const { label, placeholder } = WORDS[name];
    Object.assign(this.#text, { placeholder, id: `proxy-${name}` });
    const open = button("Open a file", async () => choices.add(name, await askForFiles({})), "link");
    open.title = "A text file, a CSV table, or the file of a deck program";
    const heading = make("header", {}, make("label", { htmlFor: this.#text.id }, label), open);
    this.root = make("section", { className: "list-text" }, heading, this.#text, this.#clash, this.#unknown);
    this.#text.addEventListener("input", () => {
      this.#isTyped = true;
      clearTimeout(this.#pause);
      this.#pause = setTimeout(() => this.#save(), PAUSE);
    });
    this.#text.addEventListener("blur", () => this.#pause && this.#save());
  }

  get isUnsaved() {
    return this.#isTyped;
  }

  async #save() {
    clearTimeout(this.#pause);
    this.#pause = 0;
    const text = this.#text.value;
    const isSaved = await this.#choices.setText(this.#name, text, () => this.#seen);
    if (isSaved) this.#seen = text;
    if (isSaved && text === this.#text.value && !this.#pause) this.#isTyped = false;
    this.#choices.refresh();
  }

  /** @param {boolean} keepsOwn */
  #settle(keepsOwn) {
    this.#seen = this.#choices.state?.[this.#name].text ?? null;
    this.#isTyped = keepsOwn;
    this.#choices.refusal = [];
    if (keepsOwn) this.#save();
    else this.#choices.refresh();
    this.#text.focus();
  }

  /** @param {State} state */
  show(state) {
    const { text, unknown } = state[this.#name];
    if (!this.#isTyped) this.#seen = text;
    if (!this.#isTyped && this.#text.value !== (text ?? "")) this.#text.value = text ?? "";
    this.#clash.hidden = !this.#isTyped || this.#choices.isSaving || [this.#seen, this.#text.value].includes(text);
    this.#text.ariaInvalid = String(unknown.length > 0);
    const hadFocus = this.#unknown.contains(document.activeElement);
    fill(this.#unknown, unknown, () => (unknown.length > 0 ? this.#mistakes(unknown) : []));
    if (hadFocus && !this.#unknown.contains(document.activeElement)) {
      (this.#unknown.querySelector("ul")?.querySelector("button") ?? this.#text).focus();
    }
  }

  /** @param {UnknownName[]} unknown */
  #mistakes(unknown) {
    /** @param {UnknownName[]} names */
    const accept = (names) =>
      this.#choices.mend(
        this.#name,
        names.map(({ name, suggestion }) => [name, suggestion]),
      );
    const suggested = unknown.filter(({ suggestion }) => suggestion !== null);
    const row = (/** @type {UnknownName} */ mistake) => {
      const { name, line, suggestion } = mistake;
      const leave = button("Leave out", () => accept([{ ...mistake, suggestion: null }]), "link");
      leave.ariaLabel = `Leave out ${name}`;
      return make(
        "li",
        {},
        make("p", {}, make("strong", { dir: "auto" }, name), " ", line !== null && make("span", {}, `line ${line}`)),
        make(
          "p",
          { className: "names" },
          suggestion === null ? "No card is like it." : button(`Use ${suggestion}`, () => accept([mistake])),
          leave,
        ),
      );
    };
    const all = suggested.length > 1 && button("Use all suggestions", () => accept(suggested), "link");
    return [
      make("header", {}, make("strong", {}, counted(unknown.length, "unknown name")), all),
      make("ul", {}, ...unknown.map(row)),
    ];
  }
}
