// How the proxies look: cards or slips, their size, their fronts and their backs.

/** @import {Choices, State} from "./choices.js" */
import { make, setText } from "../dom.js";
import { fill } from "../notices.js";
import { button } from "../pieces/controls.js";
import { hasSource } from "./choices.js";
import { Entry, Menu, askForFiles, group } from "./controls.js";

/** @type {[string, string][]} */
const SIZES = [
  ["poker", "Poker, 63.5 × 88.9 mm"],
  ["trading", "Trading card, 63 × 88 mm"],
  ["59 x 86 mm", "Small trading card, 59 × 86 mm"],
  ["bridge", "Bridge, 57 × 89 mm"],
  ["euro", "Euro, 59 × 92 mm"],
  ["tarot", "Tarot, 70 × 121 mm"],
  ["mini", "Mini, 41 × 63 mm"],
  ["mini-euro", "Mini Euro, 44 × 68 mm"],
];
/** A value of a menu that asks for more, and is no file's name. */
const OTHER = "/other";

/** Millimetres, unless another unit is typed. @param {string} text */
const withUnit = (text) => (/\d$/.test(text) ? `${text} mm` : text) || null;

export class Look {
  #choices;
  #asksForSize = false;
  #cards = button("Cards", () => this.#choices.set({ slips: null }));
  #slips = button("Slips", () => this.#choices.set({ slips: true }));
  #remark = make("p", { className: "remark" });
  #size = new Menu("Size", (size) => {
    this.#asksForSize = size === OTHER;
    if (size !== OTHER) return void this.#choices.set({ size: size || null });
    this.#ownSize.root.hidden = false;
    this.#ownSize.focus();
  });
  #ownSize = new Entry("Width and height", (text) => this.#choices.set({ size: withUnit(text) }));
  #fronts = new Menu("Fronts", (value) => this.#chooseFile("template", value, ".svg"));
  #theme = new Menu("Theme", (theme) => this.#choices.set({ theme: theme || null }));
  #fieldsSummary = make("span");
  #fieldList = make("div");
  #fields = make(
    "details",
    { className: "field-choice" },
    make("summary", {}, "Fields ", this.#fieldsSummary),
    make("p", { className: "remark" }, "Tick some to print text cards with just those and the name."),
    this.#fieldList,
  );
  #backs = new Menu("Backs", (value) => this.#chooseFile("back", value, "image/*"));
  #bleed = new Entry(
    "Bleed that they already have, in mm",
    (text) => this.#choices.set({ bleed: withUnit(text) }),
    "decimal",
  );
  root = group(
    "Look",
    make("div", { className: "segments", role: "group", ariaLabel: "Print as" }, this.#cards, this.#slips),
    this.#remark,
    ...[this.#size, this.#ownSize, this.#fronts, this.#theme].map(({ root }) => root),
    this.#fields,
    this.#backs.root,
    this.#bleed.root,
  );

  /** @param {Choices} choices */
  constructor(choices) {
    this.#choices = choices;
  }

  /** @param {"template" | "back"} key @param {string} value @param {string} accept */
  async #chooseFile(key, value, accept) {
    if (value !== OTHER)
      return void this.#choices.set({ [key]: value || null, ...(key === "template" && { fields: null }) });
    if (this.#choices.state) this.show(this.#choices.state);
    await this.#choices.add(key, await askForFiles({ accept }));
  }

  /** @param {string} key @param {boolean} isShown */
  #chooseField(key, isShown) {
    this.#choices.set(({ settings }) => {
      const fields = [...settings.fields.filter((own) => own !== key), ...(isShown ? [key] : [])];
      return { fields: fields.length > 0 ? fields : null };
    });
  }

  /** @param {State} state */
  show(state) {
    const { slips, size, template, theme, fields, back, bleed } = state.settings;
    const [isGame, isRows, isPdf] = [hasSource(state, "game"), hasSource(state, "rows"), hasSource(state, "pdf")];
    this.#cards.ariaPressed = String(!slips);
    this.#slips.ariaPressed = String(slips);
    const remark = slips
      ? "A little smaller and light on ink, to slide into a sleeve in front of a spare card."
      : "At full size, to cut out and play.";
    setText(this.#remark, remark);

    const isOwnSize = this.#asksForSize || (size !== null && SIZES.every(([own]) => own !== size));
    const usual = isGame ? "As in the game" : isPdf ? "As in the PDF" : "Poker, 63.5 × 88.9 mm";
    const sizes = SIZES.slice(isGame || isPdf ? 0 : 1);
    const named = size === "poker" && sizes.length < SIZES.length ? "" : (size ?? "");
    this.#size.show([["", usual], ...sizes, [OTHER, "Another size…"]], isOwnSize ? OTHER : named);
    this.#ownSize.show(size, "63 x 88 mm");
    this.#ownSize.root.hidden = !isOwnSize;

    const isText = template === "plain" || (template === null && (slips || fields.length > 0));
    /** @type {[string, string][]} */
    const fronts = [["", isGame && !slips ? "As in the game" : "Text cards"]];
    if (isGame && !slips) fronts.push(["plain", "Text cards"]);
    const plain = fronts.length > 1 ? "plain" : "";
    this.#fronts.show([...fronts, [OTHER, "Your own SVG template…"]], isText ? plain : (template ?? ""));
    this.#fronts.root.hidden = !isGame && !isRows && template === null;
    /** @type {[string, string][]} */
    const themes = state.themes.map((name) => [name, name.replace(/^./, (first) => first.toUpperCase())]);
    this.#theme.show(themes, theme ?? state.themes[0] ?? "");
    this.#theme.root.hidden = !isRows || isText || template !== null;
    this.#showFields(state);

    /** @type {[string, string][]} */
    const backs = [
      ["", slips ? "None" : "Their own, if they have any"],
      ["plain", "A plain back"],
    ];
    if (!slips || back === "none") backs.push(["none", "None"]);
    this.#backs.show([...backs, [OTHER, "A picture of your own…"]], back ?? "");
    this.#bleed.show(bleed, "Automatic");
    this.#bleed.root.hidden = !isPdf && !hasSource(state, "pictures") && bleed === null;
  }

  /** @param {State} state */
  #showFields({ fields, settings }) {
    const strays = settings.fields.filter((key) => fields.every(([own]) => own !== key));
    const all = [...fields, ...strays.map((key) => /** @type {const} */ ([key, key]))];
    fill(this.#fieldList, all, () =>
      all.map(([value, label]) => {
        const box = make("input", { type: "checkbox", value, onchange: () => this.#chooseField(value, box.checked) });
        return make("label", { className: "check" }, box, label);
      }),
    );
    for (const box of this.#fieldList.querySelectorAll("input")) box.checked = settings.fields.includes(box.value);
    setText(this.#fieldsSummary, settings.fields.length > 0 ? `${settings.fields.length} chosen` : "Automatic");
    this.#fields.hidden = all.length === 0 || (settings.template ?? "plain") !== "plain";
  }
}
