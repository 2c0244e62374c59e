// Moves and enlarges a piece's picture in its box. While that goes on, the page itself shows the result.

/** @import {Api, PieceSet} from "../api.js" */
/** @import {Crop} from "./calls.js" */
import { byId, make } from "../dom.js";
import { showPicture } from "../transport.js";

/** The share of the hidden part that an arrow key brings into view. */
const KEY_STEP = 0.05;
const ZOOM_STEP = 0.1;
/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {number} value @param {number} least @param {number} most */
const clamp = (value, least, most) => Math.min(most, Math.max(least, value));

export class Cropper {
  #api;
  #chosen;
  /** @type {{crop: Crop, set: PieceSet} | undefined} */
  #subject;
  /** Where the drag began, and the focus then. @type {{x: number, y: number, focus: number[]} | undefined} */
  #drag;
  #images = [0, 1].map(() => make("img", { alt: "", draggable: false }));
  #zoom = byId("crop-zoom", HTMLInputElement);
  #tools = byId("crop-tools", HTMLElement);
  root = make(
    "span",
    { className: "cropper", tabIndex: 0, role: "application", ariaLabel: "Crop the picture", hidden: true },
    make("span", { className: "whole ghost" }, this.#images[0]),
    make("span", { className: "view" }, make("span", { className: "whole" }, this.#images[1])),
  );

  /** @param {Api} api @param {(key: string, text: string) => void} chosen Is given each field that changes. */
  constructor(api, chosen) {
    this.#api = api;
    this.#chosen = chosen;
    this.root.setAttribute("aria-describedby", "crop-hint");
    this.root.addEventListener("pointerdown", (event) => {
      if (event.button !== 0 || !this.#subject) return;
      this.#drag = { x: event.clientX, y: event.clientY, focus: [...this.#subject.crop.focus] };
      this.root.setPointerCapture(event.pointerId);
      this.#draw(true);
    });
    this.root.addEventListener("pointermove", (event) => this.#follow(event));
    this.root.addEventListener("lostpointercapture", () => {
      const hasMoved = String(this.#drag?.focus) !== String(this.#subject?.crop.focus);
      this.#drag = undefined;
      if (hasMoved) this.#tellFocus();
      else this.#draw(false);
    });
    this.root.addEventListener("keydown", (event) => this.#press(event));
    this.#zoom.addEventListener("input", () => this.#magnify(this.#zoom.valueAsNumber));
  }

  /** @param {PieceSet} set @param {Crop | null} crop */
  show(set, crop) {
    if (this.#drag) return;
    this.#subject = crop ? { set, crop: { ...crop } } : undefined;
    this.root.hidden = this.#tools.hidden = !crop;
    if (!crop) return this.root.classList.remove("active");
    this.#zoom.min = String(Math.min(1, crop.zoom));
    this.#zoom.max = String(Math.max(4, crop.zoom));
    this.#zoom.valueAsNumber = crop.zoom;
    this.#draw(this.root.classList.contains("active"));
    this.#giveWay(this.#subject);
  }

  /** Once the face underneath has its new picture, that is the better one. @param {object | undefined} subject */
  async #giveWay(subject) {
    const face = this.root.parentElement?.querySelector("img");
    const isDue = () => subject === this.#subject && !this.#drag && this.root.classList.contains("active");
    while (isDue() && face && (!face.complete || "waiting" in face.dataset) && "address" in face.dataset)
      await new Promise(requestAnimationFrame);
    if (isDue()) this.root.classList.remove("active");
  }

  /** How much wider and higher the box is than the picture; below 0 where some is hidden. @param {Crop} crop */
  #spare({ frame, size, zoom }) {
    return [frame[2] - size[0] * zoom, frame[3] - size[1] * zoom];
  }

  /** @param {(share: number, spare: number, axis: number) => number} moved */
  #move(moved) {
    const crop = this.#subject?.crop;
    if (!crop) return;
    const [x = 0.5, y = 0.5] = this.#spare(crop).map((spare, axis) => {
      const share = crop.focus[axis] ?? 0.5;
      return Math.abs(spare) < 0.05 ? share : clamp(moved(share, spare, axis), 0, 1);
    });
    crop.focus = [x, y];
    this.#draw(true);
  }

  /** @param {PointerEvent} event */
  #follow({ clientX, clientY }) {
    const drag = this.#drag;
    if (!drag || !this.#subject) return;
    const mm = this.#subject.crop.frame[2] / this.root.offsetWidth;
    const way = [clientX - drag.x, clientY - drag.y];
    this.#move((_, spare, axis) => (drag.focus[axis] ?? 0) + ((way[axis] ?? 0) * mm) / spare);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const [arrow, zoom] = [ARROWS[event.key], this.#subject?.crop.zoom ?? 1];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (arrow) {
      this.#move((share, spare, axis) => share + (arrow[axis] ?? 0) * Math.sign(spare) * KEY_STEP);
      this.#tellFocus();
    } else if (["+", "=", "-"].includes(event.key)) {
      this.#zoom.valueAsNumber = zoom + (event.key === "-" ? -ZOOM_STEP : ZOOM_STEP);
      this.#magnify(this.#zoom.valueAsNumber);
    } else return;
    event.preventDefault();
  }

  #tellFocus() {
    const crop = this.#subject?.crop;
    if (crop) this.#chosen(`${crop.key}_focus`, crop.focus.map((share) => `${+(share * 100).toFixed(1)}%`).join(" "));
  }

  /** @param {number} zoom */
  #magnify(zoom) {
    const crop = this.#subject?.crop;
    if (!crop) return;
    crop.zoom = +zoom.toFixed(2);
    this.#draw(true);
    this.#chosen(`${crop.key}_zoom`, String(crop.zoom));
  }

  /** @param {boolean} isActive */
  #draw(isActive) {
    if (!this.#subject) return;
    const { crop, set } = this.#subject;
    const [x, y, across, down] = crop.frame;
    const [spareAcross = 0, spareDown = 0] = this.#spare(crop);
    const properties = {
      x,
      y,
      across,
      down,
      left: (spareAcross * crop.focus[0]) / across,
      top: (spareDown * crop.focus[1]) / down,
      wide: 1 - spareAcross / across,
      high: 1 - spareDown / down,
      "edge-x": set.bleed / crop.canvas[0],
      "edge-y": set.bleed / crop.canvas[1],
    };
    for (const [name, value] of Object.entries(properties)) this.root.style.setProperty(`--${name}`, String(value));
    this.root.classList.toggle("active", isActive);
    for (const image of this.#images) showPicture(image, this.#api.picture(crop.source.picture, 640));
  }
}
