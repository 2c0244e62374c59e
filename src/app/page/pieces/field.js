// One box of the editor. What has been typed in it is never replaced by what comes from the server.

/** @import {Problem} from "../api.js" */
/** @import {FieldState, Typed} from "./calls.js" */
import { make, setText } from "../dom.js";
import { briefly, fill } from "../notices.js";
import { formFor } from "./calls.js";
import { labelOf, symbol } from "./controls.js";
import { pickColour } from "./palettes.js";

/**
 * What a field asks of its editor.
 * @typedef {object} Owner
 * @property {() => void} changed
 * @property {(current: string | null) => Promise<string | null>} pickIcon
 * @property {(key: string) => void} choosePicture
 */

/** Text of more characters than this gets the whole width of the form. */
const SHORT = 22;

let made = 0;

export class Field {
  /** The change that is not saved yet. @type {Typed | undefined} */
  typed;
  #state;
  /** Its text as it is saved. */
  #baseline;
  /** Words that are the same in the language that is shown have to be saved as their own translation. */
  #isUntranslated = false;
  #changed;
  #form;
  #box;
  #picker = make("button", { type: "button" });
  #revert = make("button", { type: "button", className: "link" });
  #conflict = make("div");
  #problems = make("div", { id: `problems-${++made}`, ariaLive: "polite" });
  root;

  /** @param {FieldState} state @param {Owner} owner */
  constructor(state, owner) {
    const { key, form, text, palette } = state;
    this.#state = state;
    this.#form = form;
    this.#baseline = text;
    this.#changed = owner.changed;
    const id = `field-${made}`;
    const isOneLine = form === "number" || key === "name" || palette !== null;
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
    this.#revert.addEventListener("click", () => {
      if (this.typed) this.discard();
      else this.typed = { key, form, text: this.#isUntranslated ? this.#text() : null, saved: this.#state.saved };
      this.#announce();
      this.focus();
    });
    const isProse = !isOneLine && (text.length > SHORT || /^(text|rules|flavou?r|notes)$/.test(key));
    const isLong = isProse || palette === "picture";
    const hasPicker = palette !== null || (isProse && form === "text" && !["plan", "notes"].includes(key));
    if (hasPicker) this.#offer(owner);
    this.root = make(
      "div",
      { className: isLong ? "field long" : "field" },
      make("div", { className: "label" }, make("label", { htmlFor: id, title: key }, labelOf(state)), this.#revert),
      make("div", { className: "entry" }, this.#box, hasPicker && this.#picker),
      this.#conflict,
      this.#problems,
    );
    this.root.dataset.key = key;
    this.#put(text);
  }

  /** @param {Owner} owner */
  #offer(owner) {
    const { key, label, palette } = this.#state;
    const box = this.#box;
    /** @param {string | null} text */
    const take = (text) => text !== null && this.enter(text);
    const insertIcon = async () => {
      const icon = await owner.pickIcon(null);
      if (!icon) return;
      const start = box.selectionStart ?? box.value.length;
      box.setRangeText(`:${icon}:`, start, box.selectionEnd ?? start, "end");
      this.enter(box.value);
      box.focus();
    };
    /** @type {Record<string, [string, () => unknown]>} */
    const offers = {
      color: ["Pick a colour for", async () => take(await pickColour(box.value))],
      icon: ["Pick an icon for", async () => take(await owner.pickIcon(box.value))],
      picture: ["Choose a file for", () => owner.choosePicture(key)],
    };
    const [words, pick] = offers[palette ?? ""] ?? ["Put an icon in", insertIcon];
    Object.assign(this.#picker, { ariaLabel: `${words} ${label}`, title: `${words} ${label}`, onclick: pick });
    if (palette === "color") this.#picker.className = "swatch";
    else this.#picker.append(symbol(palette === "picture" ? "picture" : "icons") ?? "");
  }

  /** @param {boolean} [selectsAll] */
  focus(selectsAll) {
    this.#box.focus();
    if (selectsAll) this.#box.select();
  }

  /** As if it had been typed. @param {string} text */
  enter(text) {
    this.#put(text);
    this.#type(text);
  }

  /** @param {FieldState} state @param {Problem[]} problems */
  show(state, problems) {
    this.#state = state;
    this.#isUntranslated = problems.some(({ code }) => code === "untranslated");
    if (!this.typed) [this.#baseline, this.#form] = [state.text, state.form];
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
    else return;
    // An icon that is picked before the box has been typed in goes at the end.
    if (box instanceof HTMLTextAreaElement && document.activeElement !== box) box.selectionStart = text.length;
  }

  /** @param {string} text */
  #type(text) {
    const { key, saved } = this.typed ?? this.#state;
    const form = formFor({ key, form: this.#form }, text);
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
    const { label, saved, override } = this.#state;
    const text = this.#text();
    this.root.classList.toggle("typed", typed !== undefined);
    if (this.#box instanceof HTMLTextAreaElement)
      this.#box.rows = Math.ceil(text.length / 48) + text.split("\n").length - 1 || 1;
    this.#picker.style.setProperty("--colour", CSS.supports("color", text) ? text : "");
    const original = override === "set" ? "Use original in the whole set" : "Use original";
    const words = typed ? "Revert" : this.#isUntranslated ? "Keep these words" : original;
    this.#revert.hidden = !typed && override === null && !this.#isUntranslated;
    setText(this.#revert, words);
    this.#revert.ariaLabel = `${words} ${label}`;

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
