// Which part of the Print view is shown, and how far it is scrolled.

/** @import {Mode} from "./types.js" */
import { Remembered } from "./memory.js";

/** @type {Record<Mode, string>} */
export const HASHES = { home: "#print", export: "#print/export", calibrate: "#print/calibrate" };

/** @returns {Mode | undefined} Nothing while another view is shown. */
export function modeInHash() {
  const [view, part] = location.hash.split("/");
  if (view !== "#print") return undefined;
  return part === "export" || part === "calibrate" ? part : "home";
}

export class Place {
  /** @type {Remembered<number>} */
  #scrolls;
  /** The part whose scrolling is the user's own. @type {Mode | undefined} */
  #settled;

  /** @param {string} key */
  constructor(key) {
    this.#scrolls = new Remembered(`place ${key}`);
    addEventListener("scroll", () => {
      if (this.#settled && this.#settled === modeInHash()) this.#scrolls.set(this.#settled, scrollY);
    });
  }

  /** Is called whenever the hash may have changed. */
  follow() {
    if (this.#settled !== modeInHash()) this.#settled = undefined;
  }

  /** Goes back to where this part was left, now that it has been drawn. */
  restore() {
    const mode = modeInHash();
    if (mode && this.#settled !== mode) scrollTo(0, this.#scrolls.get(mode) ?? 0);
    this.#settled = mode;
  }
}
