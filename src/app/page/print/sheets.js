// The pages of the PDF, with their numbers and how to print each set.

/** @import {Api} from "../api.js" */
/** @import {Layout, SetOnPaper} from "./types.js" */
import { KeyedList, byId, counted, make, setText } from "../dom.js";
import { Picture } from "../face.js";
import { fill, sentence } from "../notices.js";
import { Remembered } from "./memory.js";

/** Pixels across a sheet before zooming. */
const SHEET_WIDTH = 440;

class Leaf {
  picture = new Picture("paper", "lazy");
  number = make("strong");
  label = make("span");
  root = make("figure", { className: "leaf" }, this.picture.root, make("figcaption", {}, this.number, " ", this.label));
}

class Section {
  title = make("h2", { dir: "auto" });
  summary = make("p");
  range = make("p", { className: "range" });
  advice = make("p", { className: "advice" });
  grid = make("div", { className: "leaves" });
  /** @type {KeyedList<Leaf>} */
  leaves = new KeyedList(this.grid);
  rest = make("p", { className: "remark" });
  header = make("header", {}, this.title, this.summary, this.range);
  root = make("section", { className: "on-paper" }, this.header, this.advice, this.grid, this.rest);
}

/** As a print dialog takes them. @param {SetOnPaper} set */
function range({ pageRuns, pages }) {
  const runs = pageRuns.map(([first, last]) => (first === last ? first : `${first}-${last}`));
  return `${pages.length === 1 ? "Page" : "Pages"} ${runs.join(", ")}`;
}

export class Sheets {
  #api;
  /** @type {Layout | undefined} */
  #layout;
  root = byId("sheets", HTMLElement);
  #zoom = byId("sheet-zoom", HTMLInputElement);
  /** @type {KeyedList<Section>} */
  #sections = new KeyedList(this.root);

  /** @param {Api} api @param {() => void} askAgain */
  constructor(api, askAgain) {
    this.#api = api;
    /** @type {Remembered<string>} */
    const kept = new Remembered(`sheets ${location.pathname}`);
    this.#zoom.value = kept.get("zoom") ?? this.#zoom.value;
    this.#zoom.addEventListener("input", () => {
      kept.set("zoom", this.#zoom.value);
      this.show(this.#layout);
    });

    // The engine forgets the sheets of a tab that has long been idle, and all of them if it is restarted.
    const failed = new WeakSet();
    /** @param {Event} event */
    const retryOnce = ({ target }) => {
      if (!target || failed.has(target)) return;
      failed.add(target);
      askAgain();
    };
    this.root.addEventListener("error", retryOnce, true);
    this.root.addEventListener("load", ({ target }) => target && failed.delete(target), true);
  }

  /** @param {Layout | undefined} layout */
  show(layout) {
    this.#layout = layout;
    const width = Math.round(SHEET_WIDTH * 2 ** (this.#zoom.valueAsNumber / 4));
    const { size = [1, 1], sets = [], pdfs = 1 } = layout ?? {};
    this.root.style.setProperty("--leaf", `${width}px`);
    this.root.style.setProperty("--shape", `${size[0]} / ${size[1]}`);
    this.#sections.show(
      sets,
      (set) => set.id,
      () => new Section(),
      (section, set) => {
        setText(section.title, set.title);
        setText(section.summary, set.summary);
        setText(section.range, pdfs > 1 ? set.file : range(set));
        const remarks = () => set.remarks.flatMap((remark) => [" ", ...sentence(remark)]);
        fill(section.advice, [set.advice, set.remarks], () => [set.advice, ...remarks()]);
        setText(section.rest, set.morePages ? `The PDF has ${counted(set.morePages, "more page")}.` : "");
        section.leaves.show(
          set.pages,
          (_, index) => String(index),
          () => new Leaf(),
          (leaf, { label, picture, number, cutFile }) => {
            leaf.picture.show(this.#api.picture(picture, width), `${set.title}, ${label}`);
            setText(leaf.number, `Page ${number}`);
            setText(leaf.label, cutFile ? `${label}, cut file ${cutFile}` : label);
          },
        );
      },
    );
  }
}
