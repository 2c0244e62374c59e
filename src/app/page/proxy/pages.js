// A PDF's pages, with the cuts drawn over them.

/** @import {Api} from "../api.js" */
/** @import {Choices, Cut, Pdf, PdfPage} from "./choices.js" */
import { KeyedList, counted, make, setText } from "../dom.js";
import { Picture } from "../face.js";
import { toast } from "../notices.js";
import { button } from "../pieces/controls.js";
import { Frame, place } from "./frame.js";
import { asRanges, gridOf, hasFronts, stating } from "./grid.js";

/** Pixels across a page, and across the one that is being adjusted. */
const [SMALL, LARGE] = [340, 900];

/** @param {PdfPage} page */
const keyOf = (page) => `${page.file} ${page.number}`;
/** @param {Cut} cut */
const cardOf = ({ card, number }) => ({ card, name: `Card ${number}` });

class CutMark {
  box = make("input", { type: "checkbox" });
  words = make("span");
  root = make("label", { className: "cut" }, make("span", { className: "tag" }, this.box, this.words));
}

class PageFigure {
  picture = new Picture("pdf-picture", "lazy");
  marks = make("div", { className: "marks" });
  /** @type {KeyedList<CutMark>} */
  cuts = new KeyedList(this.marks);
  paper = make("div", { className: "pdf-paper" }, this.picture.root, this.marks);
  isRead = make("input", { type: "checkbox" });
  title = make("strong");
  contents = make("span", { className: "remark" });
  adjust = make("button", { type: "button", className: "link" });
  help = make(
    "p",
    { className: "remark" },
    "Drag the grid, its corners, or the round grip for the gap. The arrow keys move them by 0.1 mm, or by 1 mm " +
      "with Shift. Every page is cut the same way.",
  );
  root = make(
    "figure",
    { className: "pdf-page" },
    make("header", {}, make("label", { className: "check" }, this.isRead, this.title), this.contents, this.adjust),
    this.help,
    this.paper,
  );
}

export class Pages {
  #api;
  #choices;
  /** The key of the page that has the frame. */
  #adjusted = "";
  #frame = new Frame((grid) => this.#choices.set(({ pdf }) => (pdf ? stating(grid, pdf) : {})));
  #figures = make("div", { className: "pdf-pages" });
  /** @type {KeyedList<PageFigure>} */
  #pages = new KeyedList(this.#figures);
  #noGrid = make(
    "p",
    { className: "no-grid" },
    button("Lay a grid over the pages", () => this.#choices.set({ "pdf.grid": "3x3" }), "primary"),
    make("span", { className: "remark" }, "Then set its columns and rows, and drag it onto the cards."),
  );
  root = make("div", {}, this.#noGrid, this.#figures);

  /** @param {Api} api @param {Choices} choices */
  constructor(api, choices) {
    this.#api = api;
    this.#choices = choices;
    this.#frame.root.addEventListener("keydown", ({ key }) => {
      if (key !== "Escape") return;
      this.#pages.children.get(this.#adjusted)?.adjust.focus();
      this.#adjust("");
    });
  }

  get isUnsaved() {
    return this.#frame.isMoved;
  }

  /** @param {string} key */
  #adjust(key) {
    const figure = this.#pages.children.get(key || this.#adjusted);
    this.#adjusted = key;
    if (this.#choices.state?.pdf) this.show(this.#choices.state.pdf);
    figure?.root.scrollIntoView({ block: key ? "start" : "nearest" });
    if (key) this.#frame.focus();
  }

  /** @param {number} number @param {boolean} isRead */
  #choosePage(number, isRead) {
    this.#choices.set(({ pdf }) => {
      const pages = pdf?.pages ?? [];
      const read = pages.filter((page) => (page.number === number ? isRead : page.isRead));
      const numbers = read.length === pages.length ? null : asRanges(read.map((page) => page.number));
      if (numbers === "") toast("at least one page has to be read");
      return { "pdf.pages": numbers === "" ? (pdf?.chosenPages ?? null) : numbers };
    });
  }

  /** @param {Pdf} pdf */
  show(pdf) {
    const isOneFile = pdf.pages.every((page) => page.file === pdf.pages[0]?.file);
    const grid = gridOf(pdf);
    const isStated = Object.values(pdf.stated).some(Boolean);
    this.#noGrid.hidden = pdf.pages.length === 0 || isStated || pdf.pages.some(hasFronts);
    const update = (/** @type {PageFigure} */ figure, /** @type {PdfPage} */ page) => {
      const hasBacks = page.cuts.some((cut) => cut.isBack);
      const canAdjust = grid !== undefined && page.isRead && !hasBacks && (hasFronts(page) || isStated);
      const isAdjusted = canAdjust && keyOf(page) === this.#adjusted;
      figure.root.classList.toggle("adjusted", isAdjusted);
      figure.root.classList.toggle("unread", !page.isRead);
      figure.paper.style.aspectRatio = page.size.join(" / ");
      figure.picture.show(this.#api.picture(page.picture, isAdjusted ? LARGE : SMALL));
      setText(figure.title, isOneFile ? `Page ${page.number}` : `${page.file}, page ${page.number}`);
      const none = page.isRead ? (page.isBlank ? "blank" : "no cards") : "left out";
      setText(figure.contents, page.cuts.length > 0 ? counted(page.cuts.length, hasBacks ? "back" : "card") : none);
      if (!this.#choices.isSaving) figure.isRead.checked = page.isRead;
      figure.isRead.onchange = () => this.#choosePage(page.number, figure.isRead.checked);
      setText(figure.adjust, isAdjusted ? "Done" : "Adjust the cuts");
      figure.adjust.hidden = !canAdjust;
      figure.adjust.onclick = () => this.#adjust(isAdjusted ? "" : keyOf(page));
      figure.help.hidden = !isAdjusted;
      this.#showCuts(figure, page);
      const hasFrame = this.#frame.root.parentNode === figure.paper;
      if (isAdjusted && !hasFrame) figure.paper.append(this.#frame.root);
      if (!isAdjusted && hasFrame) this.#frame.root.remove();
      if (isAdjusted && !(hasFrame && this.#choices.isSaving)) this.#frame.show(grid, page.size);
    };
    this.#pages.show(pdf.pages, keyOf, () => new PageFigure(), update);
  }

  /** @param {PageFigure} figure @param {PdfPage} page */
  #showCuts(figure, page) {
    const update = (/** @type {CutMark} */ mark, /** @type {Cut} */ cut) => {
      const count = this.#choices.count("list", cardOf(cut));
      place(mark.root, cut.box, page.size);
      mark.root.classList.toggle("back", cut.isBack);
      mark.root.classList.toggle("skipped", !cut.isBack && count === 0);
      setText(mark.words, cut.isBack ? `Back ${cut.number}` : `${cut.number}${count > 1 ? ` ×${count}` : ""}`);
      mark.box.hidden = mark.box.disabled = cut.isBack || cut.card === null;
      mark.box.ariaLabel = `Print card ${cut.number}`;
      mark.box.checked = count > 0;
      mark.box.onchange = () => this.#choices.tick("list", cardOf(cut), Number(mark.box.checked));
    };
    figure.cuts.show(
      page.cuts,
      (_, index) => String(index),
      () => new CutMark(),
      update,
    );
  }
}
