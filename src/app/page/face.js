// A piece's picture. It always arrives with its bleed, and the style sheet cuts it out or draws the guides.

/** @import {PieceSet} from "./api.js" */
import { make } from "./dom.js";
import { showPicture } from "./transport.js";

/** Gives the pictures inside `element` the size and outlines of the set. @param {HTMLElement} element @param {PieceSet} set */
export function shapeFaces(element, { size: [width, height], bleed, cut, safe, isBooklet }) {
  /** @param {number} margin @param {string} content */
  const drawing = (margin, content) => {
    const view = `${-margin} ${-margin} ${width + 2 * margin} ${height + 2 * margin}`;
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${view}" preserveAspectRatio="none">${content}</svg>`;
    return `url("data:image/svg+xml,${encodeURIComponent(svg)}")`;
  };
  /** Over a white line, so that it shows on any art. @param {string} path @param {string} look */
  const line = (path, look) =>
    ['stroke="#fff" stroke-width="2.5" opacity=".8"', `stroke-width="1.25" ${look}`]
      .map((stroke) => `<path d="${path}" fill="none" vector-effect="non-scaling-stroke" ${stroke}/>`)
      .join("");
  const waste = `<path d="M-9-9H9999V9999H-9Z${cut}" fill="#fff" fill-rule="evenodd" opacity=".45"/>`;
  const guides = waste + line(cut, 'stroke="#e0218a"') + line(safe, 'stroke="#0a84d6" stroke-dasharray="4 3"');
  const properties = { width, height, bleed, cut: drawing(0, `<path d="${cut}"/>`), guides: drawing(bleed, guides) };
  for (const [name, value] of Object.entries(properties)) {
    if (element.style.getPropertyValue(`--${name}`) !== String(value))
      element.style.setProperty(`--${name}`, String(value));
  }
  element.classList.toggle("booklet", isBooklet);
}

/** An image that keeps its old picture until the new one has come. */
export class Picture {
  #image = make("img", { alt: "", draggable: false });
  root;

  /** @param {string} className @param {"lazy" | "eager"} loading */
  constructor(className, loading) {
    this.#image.loading = loading;
    this.root = make("span", { className }, make("span", { className: "window" }, this.#image));
    this.#image.addEventListener("load", () => this.root.classList.remove("failed"));
    this.#image.addEventListener("error", () => this.root.classList.add("failed"));
  }

  /** @param {string} address @param {string} [description] */
  show(address, description = "") {
    showPicture(this.#image, address);
    if (this.#image.alt !== description) this.#image.alt = description;
  }
}
