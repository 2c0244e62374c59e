// Every option of printing and exporting, in a player's words. The engine's advice names them by these labels.

/** @import {Game} from "../api.js" */
/** @import {Mode, Offer, Value} from "./types.js" */
import { isServed } from "../transport.js";
import { FORMATS } from "./formats.js";
import { languageName } from "../wording.js";

/**
 * @typedef {object} Option
 * @property {string} key Its name in the browser's memory, and in a request unless `sentAs` is.
 * @property {string} [sentAs]
 * @property {string} label
 * @property {"menu" | "tick" | "text" | "file"} kind
 * @property {Mode[]} modes
 * @property {(game: Game) => [string, string][]} [menu] Values, and what they are called.
 * @property {string} [blank] What an empty box means.
 * @property {string} [help]
 * @property {string} [group] Its heading under "More options". With none, it is always in sight.
 * @property {boolean} [isOfPrinter] Whether it goes with the user to other games.
 * @property {(value: (key: string) => Value, game: Game) => boolean} [applies]
 */

export const OTHER_PAPER = "other";

/** In a browser, the engine cannot tell which country it is in. @param {Offer} offer */
export function usualPaper({ paper, letterCountries }) {
  // Some systems add to the tag, as in `en-US@posix`, which Intl refuses.
  const [tag] = navigator.language.match(/^[a-z]{2,3}(-[A-Z]{2}\b)?/) ?? [];
  const region = !isServed && tag && new Intl.Locale(tag).maximize().region;
  if (!region) return paper;
  return letterCountries.includes(region) ? "Letter" : "A4";
}

/** @param {Game} game @returns {[string, string][]} */
function fillers({ sets }) {
  const pieces = sets.filter((set) => !set.isBooklet).flatMap((set) => set.pieces);
  const spares = new Map(pieces.map(({ id, name }) => [id, `More of ${name}`]));
  return [...new Map([["none", "Leave empty"], ["blank", "Blanks to write on"], ...spares])];
}

/** @type {Option[]} */
export const OPTIONS = [
  {
    key: "paper",
    label: "Paper",
    kind: "menu",
    modes: ["home", "calibrate"],
    menu: ({ print }) => [...new Map(print.papers.map((name) => [name, name])), [OTHER_PAPER, "Other size…"]],
    isOfPrinter: true,
  },
  {
    key: "size",
    label: "Size of a sheet",
    kind: "text",
    modes: ["home", "calibrate"],
    help: "Such as 12 x 18 in, 320 x 450 mm, or A4 landscape.",
    isOfPrinter: true,
    applies: (value) => value("paper") === OTHER_PAPER,
  },
  {
    key: "backs",
    label: "Backs",
    kind: "menu",
    modes: ["home", "calibrate"],
    menu: () => [
      ["long-edge", "Two-sided, flip on the long edge"],
      ["short-edge", "Two-sided, flip on the short edge"],
      ["separate", "Two-sided, turned by hand"],
      ["fold", "Side by side, to fold and glue"],
      ["none", "No backs"],
    ],
    isOfPrinter: true,
  },
  {
    key: "to",
    label: "Format",
    kind: "menu",
    modes: ["export"],
    menu: () => Object.entries(FORMATS).map(([target, { name }]) => [target, name]),
  },
  {
    key: "language",
    label: "Language",
    kind: "menu",
    modes: ["home", "export"],
    menu: ({ print }) => print.languages.map((code) => [code, languageName(code)]),
    applies: (_, { print }) => print.languages.length > 1,
  },
  { key: "lowInk", label: "Low ink", kind: "tick", modes: ["home"], isOfPrinter: true },
  {
    key: "pack",
    label: "Let sets share sheets",
    kind: "tick",
    modes: ["home"],
    applies: (_, { sets }) => sets.length > 1,
  },
  {
    key: "profile",
    label: "Colour profile",
    kind: "file",
    modes: ["export"],
    help: "The shop’s .icc file, of up to 10 MB, makes the PDFs CMYK PDF/X-1a. Without one they are RGB.",
    applies: (value) => value("to") === "press",
  },
  {
    key: "inkLimit",
    label: "Most ink in one spot",
    kind: "text",
    modes: ["export"],
    blank: "300%",
    help: "The shop’s own figure, from 150% to 400%.",
    applies: (value) => value("to") === "press" && value("profile") === true,
  },
  {
    key: "url",
    label: "Where the pictures will be",
    kind: "text",
    modes: ["export"],
    help:
      "To play with others, the address of a web folder that you will upload them to. " +
      "To play alone, the whole path of the folder that you will unzip them in.",
    applies: (value) => value("to") === "tts",
  },

  {
    key: "gap",
    label: "Gap between pieces",
    kind: "text",
    modes: ["home"],
    group: "Sheets",
    blank: "None between cards",
    help: "It is filled with bleed, so that a cut can stray. Try 3 mm.",
  },
  {
    key: "margin",
    label: "Margin",
    kind: "text",
    modes: ["home"],
    group: "Sheets",
    blank: "As calibrated, or 5 mm",
    help: "How far everything keeps from the edge of the sheet.",
  },
  {
    key: "skip",
    label: "Skip slots",
    kind: "text",
    modes: ["home"],
    group: "Sheets",
    blank: "None",
    help: "Such as 1, 4-6, counted along the rows. For label sheets that are partly used.",
  },
  {
    key: "fill",
    label: "Spare slots on the last sheet",
    kind: "menu",
    modes: ["home"],
    group: "Sheets",
    menu: fillers,
  },

  {
    key: "cutter",
    label: "Cutting machine",
    kind: "menu",
    modes: ["home"],
    group: "Cutting",
    menu: () => [
      ["none", "None: scissors or a knife"],
      ["silhouette", "Silhouette"],
      ["cricut", "Cricut"],
    ],
  },
  {
    key: "marks",
    label: "Cutting marks",
    kind: "menu",
    modes: ["home"],
    group: "Cutting",
    menu: () => [
      ["", "Automatic"],
      ["margins", "Only round the edge"],
      ["corners", "A cross on each corner too"],
      ["rounded", "Crosses, and guides for round corners"],
    ],
    applies: (value) => value("cutter") === "none",
  },
  {
    key: "cornerRadius",
    label: "Radius of the corners",
    kind: "text",
    modes: ["home"],
    group: "Cutting",
    blank: "3 mm",
    applies: (value) => value("cutter") !== "none" || value("marks") === "rounded",
  },

  { key: "dpi", label: "Resolution", kind: "text", modes: ["home"], group: "The file", blank: "300 dots per inch" },
  {
    key: "exportDpi",
    sentAs: "dpi",
    label: "Resolution",
    kind: "text",
    modes: ["export"],
    group: "The file",
    blank: "300 dots per inch",
    // A shop's pictures have the pixels that it asks for.
    applies: (value) => value("to") !== "mpc" && value("to") !== "tgc",
  },
  // Apart from the other, so that a draft for the home printer never goes to a shop.
  { key: "exportLowInk", sentAs: "lowInk", label: "Low ink", kind: "tick", modes: ["export"], group: "The file" },
  {
    key: "vector",
    label: "Vector drawing",
    kind: "tick",
    modes: ["home"],
    group: "The file",
    help: "Sharper, smaller and quicker to make, though an old printer may be slow with it.",
  },
  {
    key: "lossless",
    label: "Keep pictures exact",
    kind: "tick",
    modes: ["home"],
    group: "The file",
    help: "Uses no JPEG, so the file is larger.",
  },
  {
    key: "apart",
    label: "A PDF for each set",
    kind: "tick",
    modes: ["home"],
    group: "The file",
    help: "They come in a ZIP, and a set with no backs gets no blank pages.",
    applies: (value, { sets }) => sets.length > 1 && !value("pack"),
  },
  { key: "strict", label: "Treat warnings as errors", kind: "tick", modes: ["home", "export"], group: "The file" },
];
