// The dialog with the settings of the game, or of one set. Each is saved as soon as it is changed.

/** @import {Api, Face, Game} from "../api.js" */
/** @import {Offer} from "./setting-controls.js" */
import { problemsOf } from "../api.js";
import { KeyedList, make, oneAtATime } from "../dom.js";
import { Picture, shapeFaces } from "../face.js";
import { fill } from "../notices.js";
import { act, addFonts, reason, step } from "./calls.js";
import { button, capitalised, say, showDialog } from "./controls.js";
import { CONTROLS } from "./setting-controls.js";

/** @typedef {{name: string, description: string, faces: Face[]}} Theme */

/** Pixels across the picture of a theme, and of a set's first piece. */
const THEME_WIDTH = 110;
const SAMPLE_WIDTH = 200;

export class Settings {
  #api;
  #game;
  #set;
  #general = make("div", { className: "fields" });
  #look = make("div", { className: "fields" });
  #themeGrid = make("div", { className: "themes", role: "group", ariaLabel: "Theme" });
  #themeRemark = make("p", { className: "remark" });
  #themePart = make("section", { hidden: true }, make("h3", {}, "Theme"), this.#themeRemark, this.#themeGrid);
  /** @type {KeyedList<{root: HTMLButtonElement, picture: Picture}>} */
  #themes = new KeyedList(this.#themeGrid);
  #samples = make("div", { className: "samples" });
  /** @type {KeyedList<Picture>} */
  #faces = new KeyedList(this.#samples);
  /** @type {Map<string, HTMLElement>} */
  #rows = new Map();
  #status = make("p", { role: "status" });
  #undo = Object.assign(
    button("Undo", () => this.#takeBack()),
    { hidden: true },
  );
  #refresh = oneAtATime(() => this.#fetch());
  dialog;

  /** @param {Api} api @param {Game} game @param {string | null} set @param {HTMLElement[]} actions For its foot. */
  constructor(api, game, set, actions) {
    this.#api = api;
    this.#game = game;
    this.#set = set;
    const title = game.sets.find(({ id }) => id === set)?.title;
    const form = make("div", { className: "scroller" }, this.#general, this.#themePart, this.#look);
    const done = button("Done", () => this.dialog.close(), "primary");
    if (set === null && game.gameFile !== null) actions = [...actions, ...this.#fontChooser()];
    this.dialog = showDialog("settings", title ? `Settings of ${title}` : "Game settings", [
      make("div", { className: "body" }, set !== null && this.#samples, form),
      make("footer", { className: "actions" }, ...actions, this.#status, this.#undo, done),
    ]);
    this.show(game);
  }

  /** @param {Game} game */
  show(game) {
    this.#game = game;
    const set = game.sets.find(({ id }) => id === this.#set);
    if (set) shapeFaces(this.#samples, set);
    this.#faces.show(
      set?.pieces[0]?.faces.slice(0, 2) ?? [],
      ({ label }) => label,
      () => new Picture("face", "eager"),
      (picture, face) => picture.show(this.#api.picture(face.picture, SAMPLE_WIDTH), face.label),
    );
    this.dialog.ariaBusy = "true";
    this.#refresh();
  }

  /** @param {string} message */
  refuse(message) {
    say(this.#status, message, true);
  }

  async #fetch() {
    try {
      /** @type {Offer} */
      const offer = await this.#api.post("edit/settings", { set: this.#set });
      this.#drawControls(offer);
      const hasThemes = this.#set === null && (offer.isThemed || this.#game.gameFile !== null);
      this.#themePart.hidden = !hasThemes;
      this.#look.hidden = !hasThemes;
      if (hasThemes) this.#drawThemes(offer, await this.#api.get("edit/themes"));
    } catch (error) {
      this.refuse(reason(problemsOf(error)));
    }
    this.dialog.ariaBusy = "false";
  }

  /** @param {Offer} offer */
  #drawControls(offer) {
    const noun = this.#game.sets.find(({ id }) => id === this.#set)?.noun ?? "";
    const focused = document.activeElement?.id;
    for (const [key, [label, controls, isLong]] of Object.entries(CONTROLS)) {
      const row = this.#rows.get(key) ?? make("div", { className: "field" });
      const isOfLook = this.#set === null && key.startsWith("theme.");
      if (!this.#rows.has(key)) (isOfLook ? this.#look : this.#general).append(row);
      this.#rows.set(key, row);
      row.classList.toggle("long", isLong === true || (key === "title" && this.#set !== null));
      // The game's theme is picked from its picture.
      const text = isOfLook && key === "theme.name" ? undefined : offer.values[key];
      row.hidden = text === undefined;
      if (text === undefined) continue;
      const id = `setting-${key}`;
      /** @param {string} text */
      const change = (text) => this.#save(key, text);
      fill(row, [text, offer.fonts, offer.templates], () => [
        make("div", { className: "label" }, make("label", { htmlFor: id }, label)),
        make("div", { className: `entry ${key}` }, ...controls({ id, text, change, offer, api: this.#api, noun })),
      ]);
    }
    const title = document.getElementById("setting-title");
    const shown = this.#game.sets.find(({ id }) => id === this.#set) ?? this.#game;
    if (title instanceof HTMLInputElement) title.placeholder = shown.title;
    // A control that has been made anew has lost the focus.
    if (focused && document.activeElement === document.body) document.getElementById(focused)?.focus();
  }

  /** @param {Offer} offer @param {{set: string, themes: Theme[]}} pictures */
  #drawThemes(offer, { set, themes }) {
    const sample = this.#game.sets.find(({ id }) => id === set);
    if (sample) shapeFaces(this.#themeGrid, sample);
    const remark =
      "every piece has a template of its own now; for a set to take the theme, change Front in its settings";
    say(this.#themeRemark, offer.isThemed ? "" : remark);
    this.#themes.show(
      themes,
      ({ name }) => name,
      ({ name, description }) => {
        const picture = new Picture("face", "eager");
        const root = button("", () => this.#save("theme.name", name));
        root.title = capitalised(description);
        root.append(picture.root, capitalised(name).replace("Full-", "Full "));
        return { root, picture };
      },
      ({ root, picture }, { name, faces: [front] }) => {
        root.ariaPressed = String(name === (offer.values["theme.name"] || "plain").toLowerCase());
        if (front) picture.show(this.#api.picture(front.picture, THEME_WIDTH));
      },
    );
  }

  /** @param {string} key @param {string} text */
  async #save(key, text) {
    say(this.#status, "");
    const answer = await act(this.#api, "setting", { set: this.#set, key, text }).catch(problemsOf);
    this.#undo.hidden = Array.isArray(answer);
    if (Array.isArray(answer)) this.refuse(`not saved: ${reason(answer)}`);
    else say(this.#status, "Saved");
  }

  /** A button, and the hidden input that it opens. */
  #fontChooser() {
    const input = make("input", { type: "file", accept: ".ttf,.otf,.ttc", multiple: true, hidden: true });
    input.ariaLabel = "Font files";
    input.onchange = async () => {
      const files = [...(input.files ?? [])];
      input.value = "";
      if (files.length === 0) return;
      const answer = await addFonts(this.#api, files).catch(problemsOf);
      this.#undo.hidden = Array.isArray(answer);
      if (Array.isArray(answer)) this.refuse(`not added: ${reason(answer)}`);
      else say(this.#status, `Added ${answer.families.join(", ")}`);
    };
    return [button("Add a font", () => input.click()), input];
  }

  async #takeBack() {
    this.#undo.hidden = true;
    /** @type {HTMLElement | null} */ (this.#undo.nextElementSibling)?.focus();
    const answer = await step(this.#api, "undo").catch(problemsOf);
    if (Array.isArray(answer)) this.refuse(`not undone: ${reason(answer)}`);
    else say(this.#status, "Undone");
  }
}
