// The large picture in the editor, with a button for each side, and the means to crop its picture.

/** @import {Api, Face, Piece, PieceSet} from "../api.js" */
/** @import {Crop} from "./calls.js" */
import { KeyedList, byId, make, toggle } from "../dom.js";
import { Picture, shapeFaces } from "../face.js";
import { Cropper } from "./cropper.js";

export class LargeFace {
  #api;
  /** @type {{set: PieceSet, name: string, faces: Face[], crop: Crop | null} | undefined} */
  #subject;
  #cropper;
  #side = 0;
  #picture = new Picture("face", "eager");
  #holder = byId("editor-picture", HTMLElement);
  /** @type {KeyedList<{root: HTMLButtonElement}>} */
  #sides = new KeyedList(byId("editor-faces", HTMLElement));

  /** @param {Api} api @param {(key: string, text: string) => void} cropped Is given each field that changes. */
  constructor(api, cropped) {
    this.#api = api;
    this.#cropper = new Cropper(api, cropped);
    toggle(byId("editor-guides", HTMLButtonElement), (isOn) => this.#holder.classList.toggle("guided", isOn));
    addEventListener("resize", () => this.#holder.checkVisibility() && this.#draw());
  }

  /** Another piece, from its front, with no trace of the last one. @param {PieceSet} set @param {Piece} piece */
  start(set, piece) {
    this.#side = 0;
    this.#picture = new Picture("face", "eager");
    this.#picture.root.append(this.#cropper.root);
    this.#holder.replaceChildren(this.#picture.root);
    this.show(set, { ...piece, crop: null });
  }

  /**
   * @param {PieceSet} set
   * @param {{name: string, faces: Face[], crop?: Crop | null}} piece With no `crop`, the
   * cropper stays as the user has it.
   */
  show(set, { name, faces, crop }) {
    this.#subject = { set, name, faces, crop: crop === undefined ? (this.#subject?.crop ?? null) : crop };
    this.#draw();
    if (crop !== undefined) this.#drawCropper();
  }

  #drawCropper() {
    if (this.#subject) this.#cropper.show(this.#subject.set, this.#side === 0 ? this.#subject.crop : null);
  }

  #draw() {
    if (!this.#subject) return;
    const { set, name, faces } = this.#subject;
    const face = faces[this.#side] ?? faces[0];
    if (!face) return;
    // The sides of a box are plain rectangles, each of its own size.
    const size = face.size ?? set.size;
    const isPanel = String(size) !== String(set.size);
    shapeFaces(this.#holder, isPanel ? { ...set, size, cut: `M0 0H${size[0]}V${size[1]}H0Z`, safe: "" } : set);
    this.#picture.show(this.#api.picture(face.picture, this.#picture.root.offsetWidth), `${name}, ${face.label}`);
    this.#sides.show(
      faces.length > 1 ? faces : [],
      ({ label }) => label,
      ({ label }) => ({ root: make("button", {}, label) }),
      ({ root }, side) => {
        root.ariaPressed = String(side === face);
        root.onclick = () => {
          this.#side = faces.indexOf(side);
          this.#draw();
          this.#drawCropper();
        };
      },
    );
  }
}
