// What the engine says of the proxies, with a button for advice that one choice would follow.

/** @import {Problem} from "../api.js" */
/** @import {Choices, ListName, State} from "./choices.js" */
import { counted, make, setText } from "../dom.js";
import { briefly, fill, inFull } from "../notices.js";
import { offerRemedy, remedyButtons } from "../remedies.js";

/** @typedef {Problem & {code?: string}} Remark */

/** The codes of what is said about a PDF's cuts. */
const OF_CUTS = ["cards-found", "cards-not-found", "cuts-unsure", "backs-unsure", "bleed-found"];
/** The keys of proxies.toml, by the options that advice names. @type {Record<string, string>} */
const KEYS = { "source-backs": "pdf.backs", bleed: "bleed", back: "back" };

export class Remarks {
  /** Errors, and whatever is said of the cuts that are on show. */
  root = make("div", { className: "notices" });
  #summary = make("summary");
  #rest = make("div");
  folded = make("details", { className: "notes" }, this.#summary, this.#rest);

  /** @param {Choices} choices */
  constructor(choices) {
    for (const [option, key] of Object.entries(KEYS)) offerRemedy(option, (value) => choices.set({ [key]: value }));
  }

  /** @param {Remark[]} problems @param {State} state @param {"cuts" | "list" | "except"} pane */
  show(problems, state, pane) {
    const isChoosing =
      state.printed.length > 0 || state.list.text === "" || state.sources.every(({ kind }) => kind === "list");
    const isSaidElsewhere = (/** @type {Remark} */ { code, message, place }) =>
      (code === "nothing-to-print" && isChoosing) ||
      (code === "unknown-piece" && isOfList(message, place ?? "", state, pane));
    const all = problems
      .filter((problem) => !isSaidElsewhere(problem))
      .map((problem) => shortened(problem, state.folder));
    const isSpelt = (/** @type {Remark} */ { severity, code }) =>
      severity === "error" || (pane === "cuts" && OF_CUTS.includes(code ?? ""));
    const spelt = all.filter(isSpelt);
    const rest = all.filter((problem) => !isSpelt(problem));
    fill(this.root, spelt, () => [
      ...spelt.filter(({ code }) => code === "cards-found").map((problem) => briefly({ ...problem, hint: null })),
      ...spelt.filter(({ code }) => code !== "cards-found").map(withRemedies),
    ]);
    fill(this.#rest, rest, () => rest.map(withRemedies));
    const tally = ["warning", "note"].flatMap((noun) => {
      const count = rest.filter(({ severity }) => severity === noun).length;
      return count > 0 ? counted(count, noun) : [];
    });
    setText(this.#summary, tally.join(", "));
    this.folded.hidden = rest.length === 0;
  }
}

/**
 * Whether an unknown name is shown beside its list, or has just been mended there, as problems come later than lists.
 * @param {string} message @param {string} place @param {State} state @param {string} pane
 */
function isOfList(message, place, state, pane) {
  const isIn = (/** @type {ListName} */ list) =>
    state[list].unknown.some(({ name }) => message.includes(`\`${name}\``));
  if (pane === "cuts" || !message.includes("`")) return false;
  return isIn(pane === "list" ? "except" : "list")
    ? false
    : isIn(pane === "list" ? "list" : "except") || /'s list/.test(place);
}

/** @param {Remark} problem */
function withRemedies(problem) {
  const element = inFull(problem);
  const names = problem.pieces?.map(({ name }) => name).join(", ");
  const more = !!problem.morePieces && ` and ${problem.morePieces} more`;
  if (names) element.append(make("p", { className: "place" }, names, more));
  const buttons = remedyButtons(problem.remedies?.filter(({ option }) => option in KEYS) ?? []);
  if (buttons.length > 0) element.append(make("p", { className: "remedies" }, ...buttons));
  return element;
}

/**
 * Every file is in the proxies' folder, so there is no need to say so.
 * @param {Remark} problem @param {string} folder
 */
function shortened(problem, folder) {
  const start = ["", "."].includes(folder) ? "" : `${folder.replace(/[^\p{L}\p{N}]/gu, ".")}[/\\\\]`;
  const path = new RegExp(`(?<=^|[ \`])${start}(added[/\\\\](\\d+[/\\\\])?)?`, "gu");
  return { ...problem, message: problem.message.replace(path, ""), place: problem.place?.replace(path, "") };
}
