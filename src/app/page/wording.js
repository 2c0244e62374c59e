// Problems in the words of the page, for someone who may never see the game's files.

/** @import {Problem} from "./api.js" */
import { askedFor } from "./shelf.js";
import { isServed } from "./transport.js";

/** A language's name in English, or else its code. @param {string} code */
export function languageName(code) {
  try {
    return new Intl.DisplayNames("en", { type: "language" }).of(code) ?? code;
  } catch {
    return code;
  }
}

/** @param {string} text Its files are named from the game's folder, since a browser has no other. */
const withoutFolder = (text) => (isServed ? text : text.replaceAll(`cards/${askedFor}/`, ""));

/** @param {Problem} problem @returns {Problem} */
export function forThePage(problem) {
  const { code, hint, pieces = [], related } = problem;
  let message = withoutFolder(problem.message);
  if (code === "untranslated")
    message = message.replace(/(into|printed in) `([^`]+)`/g, (_, lead, code) => `${lead} ${languageName(code)}`);
  const place = problem.place && withoutFolder(problem.place).replace(/^.*proxies\.toml's list/, "Your list");
  const hasControl = pieces.some(({ field }) => field) || (code === "untranslated" && message.startsWith("`title`"));
  // It is mended on the page, and the file that holds it cannot be opened.
  const isPlaceless = !isServed && hasControl && /\.toml(,|$)/.test(place ?? "");
  return {
    ...problem,
    message,
    hint: hint && withoutFolder(hint),
    place: isPlaceless ? null : place,
    quote: isPlaceless ? null : problem.quote,
    related: related && { ...related, place: related.place && withoutFolder(related.place) },
  };
}
