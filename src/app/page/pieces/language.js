// The menu of the game's languages. The engine keeps the choice, so every view and tab follows it.

/** @import {Api, Game} from "../api.js" */
import { problemsOf } from "../api.js";
import { byId, make } from "../dom.js";
import { fill, toast } from "../notices.js";
import { isServed } from "../transport.js";
import { languageName } from "../wording.js";
import { reason } from "./calls.js";

export class LanguageMenu {
  #api;
  #menu = byId("shown-language", HTMLSelectElement);
  #hasShown = false;

  /** @param {Api} api */
  constructor(api) {
    this.#api = api;
    this.#menu.onchange = () => this.#choose(this.#menu.value);
  }

  get #key() {
    return `${this.#api.key} language`;
  }

  /** @param {Game} game */
  show({ languages, language }) {
    byId("language-choice", HTMLElement).hidden = languages.length < 2;
    fill(this.#menu, languages, () => languages.map((value) => make("option", { value }, languageName(value))));
    this.#menu.value = language;
    // In a browser, the engine starts afresh with each reload.
    const earlier = this.#hasShown || isServed ? null : sessionStorage.getItem(this.#key);
    if (earlier && earlier !== language && languages.includes(earlier)) this.#choose(earlier);
    this.#hasShown = true;
  }

  /** @param {string} code */
  #choose(code) {
    sessionStorage.setItem(this.#key, code);
    this.#api.post("edit/language", { code }).catch((error) => toast(reason(problemsOf(error))));
  }
}
