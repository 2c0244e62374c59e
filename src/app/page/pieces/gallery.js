// Every piece, by set.

/** @import {Api, Game, Piece, PieceSet} from "../api.js" */
import { KeyedList, byId, counted, folded, make, setText, toggle } from "../dom.js";
import { Picture, shapeFaces } from "../face.js";
import { fill, toast } from "../notices.js";
import { button, moveInGrid } from "./controls.js";
import { acceptFiles } from "./palettes.js";

/**
 * What the user can ask for.
 * @typedef {object} Actions
 * @property {(set: string, piece: string) => void} open
 * @property {(set: string) => void} add
 * @property {(set: PieceSet) => void} table
 * @property {(set: string) => void} settings
 * @property {(set: string, piece: string, file: File) => void} drop
 */

/** Pixels across a poker card before zooming. */
const CARD_WIDTH = 200;

/** Soft hyphens and other unseen characters do not count either. @param {string} text */
const searchable = (text) => folded(text).replace(/\p{Cf}/gu, "");

class Tile {
  #picture = new Picture("face", "lazy");
  #name = make("span", { className: "name", dir: "auto" });
  #count = make("span", { className: "count" });
  #badges = make("span", { className: "badges" });
  #words = "";
  #folded = "";
  /** What it was last given, so that a change to one card of thousands costs little. @type {unknown[]} */
  #shown = [];
  root = make(
    "button",
    { className: "tile", tabIndex: -1 },
    this.#picture.root,
    make("span", { className: "caption" }, this.#name, " ", this.#count),
    this.#badges,
  );

  /** @param {Piece} piece @param {string | undefined} address @param {string[]} terms */
  show(piece, address, terms) {
    if (address) this.#picture.show(address);
    const given = [piece, address, terms.join(" ")];
    if (given.every((part, index) => part === this.#shown[index])) return;
    this.#shown = given;
    this.root.classList.toggle("bare", !address);
    this.root.classList.toggle("left-out", piece.count === 0);
    setText(this.#name, piece.name);
    setText(this.#count, piece.count === 1 ? "" : `×${piece.count}`);
    const badges = [
      piece.severity,
      piece.isOld && "last good picture",
      piece.count === 0 && "not printed",
      piece.isEdited && "edited",
    ];
    const words = badges.flatMap((badge) => badge || []);
    if (this.#badges.textContent !== words.map((word) => ` ${word}`).join("")) {
      this.#badges.replaceChildren(...words.map((word) => make("span", { className: `badge ${word}` }, ` ${word}`)));
    }
    const text = `${piece.name} ${piece.words}`;
    if (terms.length > 0 && text !== this.#words) [this.#words, this.#folded] = [text, searchable(text)];
    const isHidden = !terms.every((term) => this.#folded.includes(term));
    if (this.root.hidden !== isHidden) this.root.hidden = isHidden;
  }
}

class Section {
  title = make("h2", { dir: "auto" });
  summary = make("p");
  grid = make("div", { className: "grid" });
  /** @type {KeyedList<Tile>} */
  tiles = new KeyedList(this.grid);
  actions = make("div", { className: "set-actions", role: "group" });
  root = make("section", { className: "set" }, make("header", {}, this.title, this.summary, this.actions), this.grid);
  /** The set's one stop for the Tab key; the arrow keys reach the rest. @type {HTMLElement | undefined} */
  #stop;

  constructor() {
    this.grid.addEventListener("focusin", ({ target }) => target instanceof HTMLElement && this.settle(target));
    this.grid.addEventListener("keydown", (event) => moveInGrid(event, this.visible()));
  }

  visible() {
    return [...this.tiles.children.values()]
      .map((tile) => /** @type {HTMLElement} */ (tile.root))
      .filter((root) => !root.hidden);
  }

  /** @param {HTMLElement} [stop] */
  settle(stop = this.#stop?.parentNode && !this.#stop.hidden ? this.#stop : this.visible()[0]) {
    if (this.#stop) this.#stop.tabIndex = -1;
    if (stop) stop.tabIndex = 0;
    this.#stop = stop;
  }
}

class SetLink {
  title = make("span", { dir: "auto" });
  count = make("span", { className: "count" });
  button = make("button", { className: "quiet" }, this.title, " ", this.count);
  root = make("li", {}, this.button);
}

export class Gallery {
  #api;
  #actions;
  /** @type {Game | undefined} */
  #game;
  /** A piece that is to have the focus, once the game has it. @type {{set: string, piece: string} | undefined} */
  #awaited;
  #showsBacks = false;
  #search = byId("search", HTMLInputElement);
  #zoom = byId("zoom", HTMLInputElement);
  #root = byId("sets", HTMLElement);
  /** @type {KeyedList<Section>} */
  #sections = new KeyedList(this.#root);
  /** @type {KeyedList<SetLink>} */
  #links = new KeyedList(byId("set-links", HTMLElement));

  /** @param {Api} api @param {Actions} actions */
  constructor(api, actions) {
    this.#api = api;
    this.#actions = actions;
    acceptFiles(
      byId("pieces", HTMLElement),
      (under) => under.closest(".set:not(.booklet) .tile"),
      (tile, file) => {
        const found = this.listed().find(({ set, piece }) => this.#tile(set, piece) === tile);
        if (found) actions.drop(found.set, found.piece, file);
        else if (file.type.startsWith("image/")) toast("drop the picture on the piece that it is for");
        else toast("a piece takes only a picture; other files are opened on the start screen");
      },
    );
    this.#search.addEventListener("input", () => this.#draw());
    this.#zoom.addEventListener("input", () => this.#draw());
    toggle(byId("flip", HTMLButtonElement), (isOn) => {
      this.#showsBacks = isOn;
      this.#draw();
    });
    toggle(byId("guides", HTMLButtonElement), (isOn) => {
      this.#root.classList.toggle("guided", isOn);
      byId("legend", HTMLElement).hidden = !isOn;
    });
  }

  /** @param {Game} game */
  show(game) {
    this.#game = game;
    this.#draw();
    if (this.#awaited) this.#tile(this.#awaited.set, this.#awaited.piece)?.focus();
    this.#awaited = undefined;
  }

  /** The pieces that the search leaves, in order. */
  listed() {
    return [...this.#sections.children].flatMap(([set, section]) =>
      [...section.tiles.children].filter(([, tile]) => !tile.root.hidden).map(([piece]) => ({ set, piece })),
    );
  }

  /** @param {string} set @param {string} piece */
  #tile(set, piece) {
    return this.#sections.children.get(set)?.tiles.children.get(piece)?.root;
  }

  /** @param {string} set @param {string} piece */
  focus(set, piece) {
    const tile = this.#tile(set, piece);
    tile?.focus();
    this.#awaited = tile ? undefined : { set, piece };
  }

  /** Says whether there is such a set. @param {string} set */
  goTo(set) {
    const section = this.#sections.children.get(set);
    section?.root.scrollIntoView();
    section?.visible()[0]?.focus({ preventScroll: true });
    return section !== undefined;
  }

  #draw() {
    const game = this.#game;
    if (!game) return;
    const terms = searchable(this.#search.value).split(/\s+/).filter(Boolean);
    this.#root.classList.toggle("old", game.isOld);
    this.#sections.show(
      game.sets,
      (set) => set.id,
      () => new Section(),
      (section, set) => this.#drawSet(section, set, terms),
    );
    this.#links.show(
      game.sets,
      (set) => set.id,
      () => new SetLink(),
      (link, set) => {
        const section = this.#sections.children.get(set.id);
        const found = section?.visible().length ?? 0;
        setText(link.title, set.title);
        setText(link.count, String(found));
        link.button.disabled = found === 0;
        link.root.classList.toggle(
          "failing",
          set.pieces.some((piece) => piece.severity === "error"),
        );
        link.button.onclick = () => this.goTo(set.id);
      },
    );
    const found = this.listed().length;
    const status = byId("found", HTMLElement);
    const none =
      terms.length > 0 ? "No piece has those words." : "The pieces will appear as soon as the game can be read.";
    setText(status, found === 0 ? none : terms.length > 0 ? `${counted(found, "piece")} found.` : "");
    status.className = found === 0 ? "empty" : "unseen";
  }

  /** @param {HTMLElement} holder @param {PieceSet} set */
  #drawActions(holder, set) {
    const canGrow = this.#game?.canGrow && set.hasRows;
    const hasSettings = canGrow || Boolean(this.#game?.gameFile);
    holder.ariaLabel = set.title;
    fill(holder, [set.title, set.noun, canGrow, hasSettings], () =>
      [
        canGrow && button(`Add ${set.noun}`, () => this.#actions.add(set.id), "quiet", "plus"),
        canGrow && button("Table", () => this.#actions.table(set), "quiet", "table"),
        hasSettings && button("Settings", () => this.#actions.settings(set.id), "quiet", "sliders"),
      ].flatMap((control) => control || []),
    );
  }

  /** @param {Section} section @param {PieceSet} set @param {string[]} terms */
  #drawSet(section, set, terms) {
    // Larger pieces are shown larger, but not in proportion, or no token could be read beside a board.
    const width = Math.round(CARD_WIDTH * Math.sqrt(set.size[0] / 63.5) * 2 ** (this.#zoom.valueAsNumber / 4));
    setText(section.title, set.title);
    setText(section.summary, set.summary);
    this.#drawActions(section.actions, set);
    shapeFaces(section.root, set);
    section.root.style.setProperty("--tile", `${width}px`);
    /** @param {Piece} piece */
    const create = ({ id }) => {
      const tile = new Tile();
      tile.root.onclick = () => this.#actions.open(set.id, id);
      return tile;
    };
    section.tiles.show(
      set.pieces,
      (piece) => piece.id,
      create,
      (tile, piece) => {
        // A die's last face is opposite its first.
        const face = this.#showsBacks && !set.isBooklet ? piece.faces.slice(1).at(-1) : piece.faces[0];
        tile.show(piece, face && this.#api.picture(face.picture, width), terms);
      },
    );
    section.root.hidden = section.visible().length === 0;
    section.settle();
  }
}
