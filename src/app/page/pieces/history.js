// Undo and Redo, which go through this tab's own saves, and word of saves that were replaced from elsewhere.

/** @import {Api, Game} from "../api.js" */
/** @import {Replaced} from "./calls.js" */
import { problemsOf } from "../api.js";
import { byId, make } from "../dom.js";
import { fill, toast } from "../notices.js";
import { reason, step, tab } from "./calls.js";
import { button, capitalised } from "./controls.js";

const DIRECTIONS = /** @type {const} */ (["undo", "redo"]);
const MOST_QUOTED = 4;

export class History {
  #api;

  /** @param {Api} api */
  constructor(api) {
    this.#api = api;
    for (const direction of DIRECTIONS) byId(direction, HTMLElement).onclick = () => this.#step(direction);
    addEventListener("keydown", (event) => {
      const { target } = event;
      const isTyping = target instanceof Element && target.matches("textarea, [type=text], [type=search]");
      if (isTyping || document.querySelector("dialog[open]")) return;
      if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
      event.preventDefault();
      this.#step(event.shiftKey ? "redo" : "undo");
    });
  }

  /** @param {Game} game */
  show(game) {
    const own = game.tabs[tab];
    for (const direction of DIRECTIONS) {
      const [control, label] = [byId(direction, HTMLElement), own?.[direction]];
      control.ariaDisabled = String(!label);
      control.title = label ? `${capitalised(direction)} the change to ${label}` : "";
    }
    const replaced = own?.replaced ?? [];
    for (const id of ["replaced", "editor-replaced", "proxy-replaced"])
      fill(byId(id, HTMLElement), replaced, () => (replaced.length > 0 ? [this.#notice(replaced)] : []));
  }

  /** @param {"undo" | "redo"} direction */
  async #step(direction) {
    if (byId(direction, HTMLElement).ariaDisabled !== "false") return;
    const answer = await step(this.#api, direction).catch(problemsOf);
    const done = direction === "undo" ? "undone" : "redone";
    toast(Array.isArray(answer) ? `not ${done}: ${reason(answer)}` : `the change to ${answer} is ${done}`);
  }

  /** @param {Replaced[]} replaced */
  #notice(replaced) {
    /** @param {boolean} restores */
    const settle = (restores) =>
      this.#api.post("edit/replaced", { tab, restores }).catch((error) => toast(reason(problemsOf(error))));
    const labels = new Intl.ListFormat("en").format(new Set(replaced.map(({ label }) => label)));
    const texts = replaced.flatMap(({ fields }) => fields).filter(({ text }) => text);
    return make(
      "div",
      { className: "problem warning", role: "alert" },
      make("strong", {}, `A save somewhere else has replaced your change to ${labels}.`),
      ...texts.slice(0, MOST_QUOTED).map(({ key, text }) => make("pre", {}, `${key}: ${text}`)),
      make(
        "p",
        { className: "names" },
        button("Put mine back", () => settle(true)),
        button("Leave it", () => settle(false)),
      ),
    );
  }
}
