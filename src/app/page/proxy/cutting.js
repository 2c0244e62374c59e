// The controls that say where a PDF has its cards and their backs.

/** @import {Choices, Grid, Pair, Pdf} from "./choices.js" */
import { make } from "../dom.js";
import { toast } from "../notices.js";
import { button } from "../pieces/controls.js";
import { Entry, Menu, askForFiles, group } from "./controls.js";
import { asValues, gridOf, rounded, stating } from "./grid.js";

/** Each part of a grid, with the labels of its two numbers. @type {[keyof Grid, string, string][]} */
const PARTS = [
  ["count", "Columns", "Rows"],
  ["size", "Card width", "Card height"],
  ["margin", "Left margin", "Top margin"],
  ["gap", "Gap across", "Gap down"],
];
/** Values of the menu that ask for more, and are no file's name. */
const [PAGES, FILE] = ["/pages", "/file"];
/** @type {[string, string][]} */
const BACKS = [
  ["", "Every page is fronts"],
  ["long-edge", "Every second page, long edge"],
  ["short-edge", "Every second page, short edge"],
  ["last", "At the end"],
  [PAGES, "On certain pages…"],
  [FILE, "In another PDF…"],
];

export class Cutting {
  #choices;
  #asksForPages = false;
  #pages = new Entry("Pages", (text) => this.#choices.set({ "pdf.pages": text || null }));
  #cards = new Entry("Card numbers", (text) => this.#choices.set({ "pdf.cards": text || null }));
  #backs = new Menu("Backs in the PDF", (value) => this.#chooseBacks(value));
  #backPages = new Entry("Pages of backs", (text) => this.#choices.set({ "pdf.backs": text || null }));
  #numbers = PARTS.flatMap(([part, ...labels]) =>
    /** @type {const} */ ([0, 1]).map((axis) => {
      const entry = new Entry(labels[axis], (text) => this.#type(part, axis, text), "decimal");
      return { part, axis, entry };
    }),
  );
  #reset = button(
    "Find the cuts again",
    () => this.#choices.set(asValues({ count: null, size: null, margin: null, gap: null })),
    "link",
  );
  root = group(
    "Cutting",
    make("div", { className: "pairs" }, this.#pages.root, this.#cards.root),
    this.#backs.root,
    this.#backPages.root,
    make("div", { className: "pairs" }, ...this.#numbers.map(({ entry }) => entry.root)),
    make("p", { className: "remark" }, "In millimetres. Pale numbers were found; type over any that is wrong."),
    this.#reset,
  );

  /** @param {Choices} choices */
  constructor(choices) {
    this.#choices = choices;
  }

  /** @param {string} value */
  async #chooseBacks(value) {
    this.#asksForPages = value === PAGES;
    if (!value.startsWith("/")) return void this.#choices.set({ "pdf.backs": value || "none" });
    this.show(this.#choices.state?.pdf ?? null);
    if (value === PAGES) this.#backPages.focus();
    else await this.#choices.add("pdfBacks", await askForFiles({ accept: ".pdf" }));
  }

  /** @param {keyof Grid} part @param {0 | 1} axis @param {string} text */
  #type(part, axis, text) {
    const number = Number(text.replace(",", ".").replace(/\s*mm$/, ""));
    if (!Number.isFinite(number)) {
      toast(`\`${text}\` is not a number`);
      return this.show(this.#choices.state?.pdf ?? null);
    }
    this.#choices.set(({ pdf }) => {
      if (!pdf || text === "") return asValues({ [part]: null });
      const grid = gridOf(pdf);
      // With nothing known of the other number, it starts as a poker card's, or as the same.
      const usual = part === "size" ? [63.5, 88.9] : [number, number];
      const both = /** @type {Pair} */ ((grid?.[part] ?? pdf.stated[part] ?? usual).with(axis, number));
      // Once a margin or a gap is given, the other is no longer looked for.
      return stating({ ...(["margin", "gap"].includes(part) && grid), [part]: both }, pdf);
    });
  }

  /** @param {Pdf | null} pdf */
  show(pdf) {
    this.root.hidden = !pdf;
    if (!pdf) return;
    this.#pages.show(pdf.chosenPages, "All, or 2-9,12");
    this.#cards.show(pdf.chosenCards, "All, or 1-9,14");
    const hasPages = /^[\d\s,–-]+$/.test(pdf.backs ?? "");
    const backs = pdf.backs === "none" ? "" : (pdf.backs ?? "");
    this.#backs.show(BACKS, hasPages || this.#asksForPages ? PAGES : backs);
    this.#backPages.show(hasPages ? pdf.backs : null, "7-12");
    this.#backPages.root.hidden = !hasPages && !this.#asksForPages;
    const grid = gridOf(pdf);
    for (const { part, axis, entry } of this.#numbers) {
      const stated = pdf.stated[part];
      entry.show(stated && rounded(stated[axis]), grid ? rounded(grid[part][axis]) : "");
    }
    this.#reset.hidden = Object.values(pdf.stated).every((part) => part === null);
  }
}
