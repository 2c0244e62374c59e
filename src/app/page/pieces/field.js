// One box of the editor. What has been typed in it is never replaced by what comes from the server.

/** @import {FieldState, Problem, Typed} from "../api.js" */
import { make, setText } from "../dom.js";
import { briefly, fill } from "../notices.js";

const COLOUR = /^#[0-9a-f]{6}$/i;
/** Text of more characters than this gets the whole width of the form. */
const SHORT = 22;

let made = 0;

export class Field {
  /** The change that is not saved yet. @type {Typed | undefined} */
  typed;
  #state;
  /** Its text as it is saved. */
  #baseline;
  #changed;
  #box;
  #swatch = make("input", { type: "color" });
  #revert = make("button", { type: "button", className: "link" });
  #conflict = make("div");
  #problems = make("div", { id: `problems-${++made}`, ariaLive: "polite" });
  root;

  /** @param {FieldState} state @param {() => void} changed */
  constructor(state, changed) {
    const { key, label, form, text } = state;
    this.#state = state;
    this.#baseline = text;
    this.#changed = changed;
    const id = `field-${made}`;
    const isOneLine = form === "number" || key === "name";
    this.#box =
      form === "flag"
        ? make("input", { id, type: "checkbox" })
        : isOneLine && !text.includes("\n")
          ? make("input", {
              id,
              type: "text",
              dir: "auto",
              autocomplete: "off",
              inputMode: key === "count" ? "numeric" : "",
            })
          : make("textarea", { id, rows: 1, dir: "auto", spellcheck: form === "text" });
    this.#box.setAttribute("aria-describedby", this.#problems.id);
    this.#box.classList.toggle("fixed-width", form === "data" || key === "plan");
    this.#box.addEventListener("input", () => this.#type(this.#text()));
    this.#swatch.ariaLabel = `Pick a colour for ${label}`;
    this.#swatch.addEventListener("input", () => {
      this.#put(this.#swatch.value);
      this.#type(this.#swatch.value);
    });
    this.#revert.addEventListener("click", () => {
      if (this.typed) this.discard();
      else this.typed = { key, form, text: null, saved: this.#state.saved };
      this.#announce();
      this.focus();
    });
    const isLong =
      key !== "count" && (key === "name" || text.length > SHORT || /^(text|rules|flavou?r|notes)$/.test(key));
    this.root = make(
      "div",
      { className: isLong ? "field long" : "field" },
      make(
        "div",
        { className: "label" },
        make("label", { htmlFor: id, title: key }, key === "count" ? "Copies" : label),
        this.#revert,
      ),
      make("div", { className: "entry" }, this.#box, this.#swatch),
      this.#conflict,
      this.#problems,
    );
    this.#put(text);
  }

  focus() {
    this.#box.focus();
  }

  /** @param {FieldState} state @param {Problem[]} problems */
  show(state, problems) {
    this.#state = state;
    if (!this.typed) this.#baseline = state.text;
    if (typeof this.typed?.text !== "string") this.#put(state.text);
    fill(this.#problems, problems, () => problems.map(briefly));
    this.#box.ariaInvalid = String(problems.some((problem) => problem.severity === "error"));
    this.#dress();
  }

  discard() {
    this.typed = undefined;
    this.#put(this.#baseline);
    this.#dress();
  }

  /** More may have been typed while `sent` was being saved. @param {Typed} sent */
  wasSaved(sent) {
    this.#state = { ...this.#state, saved: sent.text };
    const now = this.#text();
    const hasMovedOn = this.typed !== sent;
    this.#baseline = sent.text ?? now;
    this.typed = hasMovedOn && now !== sent.text ? { ...sent, text: now, saved: sent.text } : undefined;
    this.#dress();
  }

  #text() {
    const box = this.#box;
    return box instanceof HTMLInputElement && box.type === "checkbox" ? String(box.checked) : box.value;
  }

  /** @param {string} text */
  #put(text) {
    const box = this.#box;
    if (box instanceof HTMLInputElement && box.type === "checkbox") box.checked = text === "true";
    else if (box.value !== text) box.value = text;
  }

  /** @param {string} text */
  #type(text) {
    const { key, form, saved } = this.typed ?? this.#state;
    const isAsSaved = text === this.#baseline && saved === this.#state.saved;
    this.typed = isAsSaved ? undefined : { key, form, text, saved };
    this.#announce();
  }

  #announce() {
    this.#dress();
    this.#changed();
  }

  #dress() {
    const { typed } = this;
    const { label, saved } = this.#state;
    const text = this.#text();
    this.root.classList.toggle("typed", typed !== undefined);
    if (this.#box instanceof HTMLTextAreaElement)
      this.#box.rows = Math.ceil(text.length / 48) + text.split("\n").length - 1 || 1;
    this.#swatch.hidden = !COLOUR.test(text);
    if (!this.#swatch.hidden) this.#swatch.value = text;
    this.#revert.hidden = !typed && saved === null;
    setText(this.#revert, typed ? "Revert" : "Use original");
    this.#revert.ariaLabel = typed ? `Revert ${label}` : `Use original ${label}`;

    const isInConflict = typed !== undefined && typed.saved !== saved && typed.text !== saved;
    fill(this.#conflict, [isInConflict, saved], () => (isInConflict ? [this.#choice(saved)] : []));
  }

  /** @param {string | null} theirs */
  #choice(theirs) {
    /** @param {string} label @param {() => void} choose */
    const option = (label, choose) => {
      const onclick = () => {
        choose();
        this.#announce();
        this.focus();
      };
      return make("button", { type: "button", onclick }, label);
    };
    return make(
      "div",
      { className: "problem warning", role: "alert" },
      make(
        "strong",
        {},
        theirs === null ? "This was put back to the original somewhere else." : "This was changed somewhere else, to:",
      ),
      theirs !== null && make("pre", {}, theirs),
      make(
        "p",
        { className: "names" },
        option("Keep mine", () => (this.typed &&= { ...this.typed, saved: theirs })),
        option("Use the other", () => this.discard()),
      ),
    );
  }
}
