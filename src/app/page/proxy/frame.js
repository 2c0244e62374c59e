// A grid over a PDF's page, with grips to drag or to move with the arrow keys.

/** @import {Grid, Pair} from "./choices.js" */
/** @import {Grip} from "./grid.js" */
import { make, setText } from "../dom.js";
import { dragged, extentOf, rounded } from "./grid.js";

/** @type {[Grip, string][]} */
const GRIPS = [
  ["whole", "Move the cuts"],
  [[0, 0], "Top left corner"],
  [[1, 0], "Top right corner"],
  [[0, 1], "Bottom left corner"],
  [[1, 1], "Bottom right corner"],
  ["gap", "Gap between the cards"],
];
/** @type {Record<string, Pair>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
/** Milliseconds after the last arrow key, so that several presses are one step to undo. */
const PAUSE = 500;

/** @param {HTMLElement} element @param {number[]} box Left, top, and perhaps width and height. @param {Pair} page */
export function place(element, box, page) {
  ["left", "top", "width", "height"].slice(0, box.length).forEach((side, index) => {
    element.style.setProperty(side, `${(100 * (box[index] ?? 0)) / page[index % 2 ? 1 : 0]}%`);
  });
}

export class Frame {
  #save;
  /** @type {Pair} */
  #page = [1, 1];
  /** @type {Grid | undefined} */
  #grid;
  /** Whether the grid is as a hand has left it, and not yet saved. */
  #isMoved = false;
  #pause = 0;
  #cells = make("div");
  #readout = make("p", { className: "readout", role: "status" });
  #grips = GRIPS.map(([grip, label]) => {
    const className = `grip ${Array.isArray(grip) ? `corner-${grip.join("")}` : grip}`;
    const element = make("button", { type: "button", className, ariaLabel: label, title: label });
    element.addEventListener("pointerdown", (event) => this.#drag(grip, element, event));
    element.addEventListener("keydown", (event) => this.#nudge(grip, event));
    return { grip, element };
  });
  root = make(
    "div",
    { className: "cut-frame" },
    this.#cells,
    ...this.#grips.map(({ element }) => element),
    this.#readout,
  );

  /** @param {(grid: Grid) => Promise<unknown>} save */
  constructor(save) {
    this.#save = save;
  }

  get isMoved() {
    return this.#isMoved;
  }

  /** @param {Grid} grid @param {Pair} page */
  show(grid, page) {
    this.#page = page;
    if (!this.#isMoved) this.#draw(grid);
  }

  focus() {
    this.#grips[0]?.element.focus({ preventScroll: true });
  }

  /** @param {Grid} grid */
  #draw(grid) {
    this.#grid = grid;
    const { count, size, margin, gap } = grid;
    const extent = extentOf(grid);
    const cells = Array.from({ length: count[0] * count[1] }, (_, index) => {
      const [column, row] = [index % count[0], Math.floor(index / count[0])];
      const cell = make("div", { className: "cut" });
      place(cell, [margin[0] + column * (size[0] + gap[0]), margin[1] + row * (size[1] + gap[1]), ...size], this.#page);
      return cell;
    });
    this.#cells.replaceChildren(...cells);
    for (const { grip, element } of this.#grips) {
      if (grip === "whole") place(element, [...margin, ...extent], this.#page);
      else if (grip === "gap") place(element, [margin[0] + size[0], margin[1] + size[1]], this.#page);
      else place(element, [margin[0] + grip[0] * extent[0], margin[1] + grip[1] * extent[1]], this.#page);
      element.hidden = grip === "gap" && cells.length === 1;
    }
    const [sides, from, gaps] = [size, margin, gap].map((both) => both.map(rounded));
    setText(this.#readout, `${sides?.join(" × ")} mm · margins ${from?.join(", ")} · gaps ${gaps?.join(", ")}`);
  }

  /** @param {Grip} grip @param {HTMLElement} element @param {PointerEvent} start */
  #drag(grip, element, start) {
    const before = this.#grid;
    if (!before || start.button !== 0) return;
    clearTimeout(this.#pause);
    const scale = this.#page[0] / this.root.getBoundingClientRect().width;
    const tenths = (/** @type {number} */ pixels) => Math.round(pixels * scale * 10) / 10;
    element.setPointerCapture(start.pointerId);
    element.onpointermove = ({ pageX, pageY }) => {
      /** @type {Pair} */
      const by = [tenths(pageX - start.pageX), tenths(pageY - start.pageY)];
      if (!this.#isMoved && by.every((length) => length === 0)) return;
      this.#isMoved = true;
      this.#draw(dragged(before, grip, by, this.#page));
    };
    element.onpointercancel = () => this.#draw(before);
    element.onlostpointercapture = () => {
      element.onpointermove = null;
      this.#finish();
    };
  }

  /** @param {Grip} grip @param {KeyboardEvent} event */
  #nudge(grip, event) {
    const way = ARROWS[event.key];
    if (!way || !this.#grid) return;
    event.preventDefault();
    const step = event.shiftKey ? 1 : 0.1;
    this.#isMoved = true;
    this.#draw(dragged(this.#grid, grip, [way[0] * step, way[1] * step], this.#page));
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => this.#finish(), PAUSE);
  }

  #finish() {
    if (!this.#isMoved || !this.#grid) return;
    this.#isMoved = false;
    this.#save(this.#grid);
  }
}
