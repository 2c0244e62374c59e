// The Pieces view: the gallery, and every way of changing the game from it.

/** @import {Api, Game} from "../api.js" */
import { problemsOf } from "../api.js";
import { byId } from "../dom.js";
import { showProblems, toast } from "../notices.js";
import { act, putPicture, reason } from "./calls.js";
import { button } from "./controls.js";
import { showDestination } from "./destination.js";
import { Editor } from "./editor.js";
import { Gallery } from "./gallery.js";
import { History } from "./history.js";
import { LanguageMenu } from "./language.js";
import { askForSet } from "./new-set.js";
import { Settings } from "./settings.js";
import { findStrays, showStrays } from "./strays.js";
import { Table } from "./table.js";

const STRAY_CODES = ["unknown-piece", "unknown-set"];

/** @param {unknown} error */
const complain = (error) => toast(reason(problemsOf(error)));

export class Pieces {
  #api;
  #gallery;
  #editor;
  #history;
  #languages;
  /** @type {Game | undefined} */
  #game;
  /** The last dialog that was opened over the gallery. @type {Settings | Table | undefined} */
  #panel;
  /** Tried with each new game, until it says that it is done. @type {(() => boolean) | undefined} */
  #waiting;

  /** @param {Api} api */
  constructor(api) {
    this.#api = api;
    this.#gallery = new Gallery(api, {
      open: (set, piece) => this.open(set, piece),
      add: (set) => act(api, "addPiece", { set }).then(({ piece = "" }) => this.#openNew(set, piece), complain),
      table: (set) => (this.#panel = new Table(api, set)),
      settings: (set) => this.#openSettings(set),
      drop: (set, piece, file) => putPicture(api, { set, piece }, file).then(() => this.open(set, piece), complain),
    });
    this.#editor = new Editor(api, this.#gallery, (set, piece) => this.#openNew(set, piece));
    this.#history = new History(api);
    this.#languages = new LanguageMenu(api);
    byId("game-settings", HTMLElement).onclick = () => this.#openSettings(null);
    byId("add-set", HTMLElement).onclick = async () => {
      const wanted = await askForSet();
      if (wanted) act(api, "addSet", wanted).then(({ set = "" }) => this.#goTo(set), complain);
    };
    addEventListener("keydown", (event) => {
      const isTyping = event.target instanceof HTMLInputElement && event.target.type === "search";
      if (event.key !== "/" || isTyping || byId("pieces", HTMLElement).hidden) return;
      if (document.querySelector("dialog[open]")) return;
      event.preventDefault();
      byId("search", HTMLElement).focus();
    });
  }

  /** @param {string} set @param {string} piece */
  open(set, piece) {
    return this.#editor.open(set, piece);
  }

  /** @param {Game} game */
  show(game) {
    this.#game = game;
    byId("add-set", HTMLElement).hidden = game.gameFile === null;
    byId("game-settings", HTMLElement).hidden = !game.canGrow;
    showDestination(byId("destination", HTMLElement), game);
    this.#showProblems(game);
    for (const part of [this.#history, this.#languages, this.#gallery, this.#editor]) part.show(game);
    if (this.#panel?.dialog.open) this.#panel.show(game);
    if (this.#waiting?.()) this.#waiting = undefined;
  }

  /** An edit that has lost its piece has a notice of its own, with the ways to mend it. @param {Game} game */
  async #showProblems(game) {
    const strays = await findStrays(this.#api, game);
    if (game !== this.#game) return;
    showStrays(this.#api, game, strays);
    const problems = game.problems.filter(({ code = "" }) => strays.length === 0 || !STRAY_CODES.includes(code));
    const errors = game.errors - (game.problems.length - problems.length);
    showProblems({ ...game, problems, errors }, ({ set, id }) => this.open(set, id));
  }

  /** For what the game will have once it has been read again. @param {() => boolean} attempt */
  #soon(attempt) {
    this.#waiting = attempt() ? undefined : attempt;
  }

  /** @param {string} set @param {string} piece */
  #openNew(set, piece) {
    this.#soon(() => this.#editor.open(set, piece, true));
  }

  /** @param {string} set */
  #goTo(set) {
    this.#soon(() => this.#gallery.goTo(set));
  }

  /** @param {string | null} set */
  #openSettings(set) {
    const game = this.#game;
    if (!game) return;
    const title = game.sets.find(({ id }) => id === set)?.title;
    /** @param {string} action */
    const change = async (action) => {
      const answer = await act(this.#api, action, { set }).catch(problemsOf);
      if (Array.isArray(answer)) return settings.refuse(reason(answer));
      settings.dialog.close();
      if (answer.set) this.#goTo(answer.set);
      else toast(`“${title}” is ${answer.isGone ? "deleted" : "no longer printed"}. Undo brings it back`);
    };
    const own = [button("Copy set", () => change("copySet")), button("Delete set", () => change("deleteSet"), "risky")];
    const actions = game.gameFile ? own : [button("Do not print this set", () => change("deleteSet"))];
    const settings = new Settings(this.#api, game, set, set === null ? [] : actions);
    this.#panel = settings;
  }
}
