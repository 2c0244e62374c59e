// Edits whose piece has been renamed, changed or removed. Each can be moved to another piece, or dropped.

/** @import {Api, Game} from "../api.js" */
import { problemsOf } from "../api.js";
import { byId, make } from "../dom.js";
import { fill, toast } from "../notices.js";
import { act, reason } from "./calls.js";
import { button } from "./controls.js";

/**
 * @typedef {object} Stray
 * @property {string} file
 * @property {string} set
 * @property {string | null} piece
 * @property {[string, string][]} fields
 * @property {[string, string][] | null} cells Those of the spreadsheet row that it was made for.
 * @property {{set: string, piece: string} | null} guess
 */

/** @param {Api} api @param {Game} game @returns {Promise<Stray[]>} */
export const findStrays = async (api, game) => (game.hasStrays ? api.get("edit/strays").catch(() => []) : []);

/** @param {Api} api @param {Game} game @param {Stray[]} strays */
export function showStrays(api, game, strays) {
  const sets = strays.length > 0 ? game.sets.filter((set) => !set.isBooklet) : [];
  const names = sets.map((set) => set.pieces.map(({ id, name }) => [id, name]));
  fill(byId("strays", HTMLElement), [strays, names], () => strays.map((stray) => notice(api, sets, stray)));
}

/** @param {Api} api @param {Game["sets"]} sets @param {Stray} stray */
function notice(api, sets, stray) {
  const { guess, cells, fields } = stray;
  const choice = make("select", { ariaLabel: "Move it to" }, make("option", { value: "" }, "Choose a piece"));
  for (const set of sets) {
    const options = set.pieces.map(({ id, name, words }) => {
      const isRepeated = set.pieces.some((other) => other.name === name && other.id !== id);
      const rest = words.replace(name, "").trim().slice(0, 40);
      const selected = guess?.set === set.id && guess.piece === id;
      const value = JSON.stringify({ set: set.id, piece: id });
      return make("option", { value, selected }, isRepeated || cells ? `${name} (${rest})` : name);
    });
    choice.append(make("optgroup", { label: set.title }, ...options));
  }
  /** @param {object | null} to */
  const settle = (to) =>
    act(api, "stray", { ...stray, to }).then(
      () => toast(to ? "the edit is moved" : "the edit is dropped"),
      (error) => toast(reason(problemsOf(error))),
    );
  const row = cells?.map(([, text]) => text.replace(/… \w+$/, "…")).filter(Boolean);
  const what = row
    ? `This edit was for the row “${row.join(" · ")}”, which has been changed or removed.`
    : `This edit was for “${stray.piece ?? stray.set}”, which has been renamed or removed.`;
  return make(
    "div",
    { className: "problem error stray", role: "alert" },
    make("p", {}, make("strong", {}, what), " Nothing can be printed until it is moved or dropped."),
    make("pre", {}, fields.map(([key, text]) => `${key}: ${text}`).join("\n")),
    make(
      "p",
      { className: "names" },
      choice,
      button("Move the edit", () => (choice.value ? settle(JSON.parse(choice.value)) : choice.focus())),
      button("Drop the edit", () => settle(null)),
    ),
  );
}
