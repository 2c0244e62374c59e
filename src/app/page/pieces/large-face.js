// The large picture in the editor, with a button for each side.

/** @import {Api, Face, Piece, PieceSet} from "../api.js" */
import { KeyedList, byId, make, toggle } from "../dom.js";
import { Picture, shapeFaces } from "../face.js";

export class LargeFace {
  #api;
  /** @type {{set: PieceSet, name: string, faces: Face[]} | undefined} */
  #subject;
  #side = 0;
  #picture = new Picture("face", "eager");
  #holder = byId("editor-picture", HTMLElement);
  /** @type {KeyedList<{root: HTMLButtonElement}>} */
  #sides = new KeyedList(byId("editor-faces", HTMLElement));

  /** @param {Api} api */
  constructor(api) {
    this.#api = api;
    toggle(byId("editor-guides", HTMLButtonElement), (isOn) => this.#holder.classList.toggle("guided", isOn));
    addEventListener("resize", () => this.#holder.checkVisibility() && this.#draw());
  }

  /** Another piece, from its front, with no trace of the last one. @param {PieceSet} set @param {Piece} piece */
  start(set, piece) {
    this.#side = 0;
    this.#picture = new Picture("face", "eager");
    this.#holder.replaceChildren(this.#picture.root);
    this.show(set, piece);
  }

  /** @param {PieceSet} set @param {{name: string, faces: Face[]}} piece */
  show(set, { name, faces }) {
    this.#subject = { set, name, faces };
    this.#draw();
  }

  #draw() {
    if (!this.#subject) return;
    const { set, name, faces } = this.#subject;
    const face = faces[this.#side] ?? faces[0];
    if (!face) return;
    shapeFaces(this.#holder, set);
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
        };
      },
    );
  }
}
