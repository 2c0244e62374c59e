// The control for each setting of a game or a set.

/** @import {Api} from "../api.js" */
import { make } from "../dom.js";
import { languageName } from "../wording.js";
import { button, symbolButton } from "./controls.js";
import { pickColour, pickIcon } from "./palettes.js";

/**
 * @typedef {object} Offer
 * @property {Record<string, string>} values Only those that can be changed, and empty if the game does not say.
 * @property {string[]} templates
 * @property {string[]} themes
 * @property {string[]} fonts
 * @property {boolean} isThemed Whether a theme would change any piece.
 *
 * @typedef {{id: string, text: string, change: (text: string) => void, offer: Offer, api: Api, noun: string}} Setting
 * @typedef {[value: string, label: string]} Option
 */

/** @type {Option[]} */
const CARD_SIZES = [
  ["poker", "Poker, 63.5 × 88.9 mm"],
  ["trading", "Trading card, 63 × 88 mm"],
  ["bridge", "Bridge, 57 × 89 mm"],
  ["euro", "Euro, 59 × 92 mm"],
  ["tarot", "Tarot, 70 × 121 mm"],
  ["mini", "Mini, 41 × 63 mm"],
  ["mini-euro", "Mini Euro, 44 × 68 mm"],
  ["square", "Square, 70 × 70 mm"],
  ["jumbo", "Jumbo, 89 × 140 mm"],
  ["poker landscape", "Poker, on its side"],
];
const OTHER_SIZE = "other";
const LANGUAGES = "en de fr es it pt pt-BR nl pl cs sv da nb fi hu ro el tr ru uk ja ko zh zh-TW".split(" ");

/** @param {string[]} values @returns {Option[]} */
const asNamed = (values) => values.map((value) => [value, value]);

/** @param {Setting} setting @param {string} [placeholder] */
function box({ id, text, change }, placeholder = "") {
  const input = make("input", { id, type: "text", dir: "auto", autocomplete: "off", value: text, placeholder });
  input.onchange = () => change(input.value);
  return input;
}

/** Whatever the game says now is among the options. @param {Setting} setting @param {Option[]} options */
function menu({ id, text, change }, options) {
  const all = options.some(([value]) => value === text) ? options : [...options, ...asNamed([text])];
  const select = make("select", { id }, ...all.map(([value, label]) => make("option", { value }, label)));
  select.value = text;
  select.onchange = () => change(select.value);
  return select;
}

/** @param {Setting} setting */
function colour(setting) {
  const pick = async () => {
    const picked = await pickColour(setting.text);
    if (picked !== null) setting.change(picked);
  };
  const swatch = Object.assign(button("", pick, "swatch"), { ariaLabel: "Pick a colour", id: `${setting.id}-pick` });
  swatch.style.setProperty("--colour", CSS.supports("color", setting.text) ? setting.text : "");
  return [box(setting, "The theme’s"), swatch];
}

/** @param {Setting} setting */
function icon(setting) {
  const pick = async () => {
    const picked = await pickIcon(setting.api, setting.text);
    if (picked !== null) setting.change(picked);
  };
  const control = symbolButton("icons", "Pick an icon", pick);
  return [box(setting), Object.assign(control, { id: `${setting.id}-pick`, className: "" })];
}

/** @param {Setting} setting */
function size(setting) {
  if (setting.noun !== "card") return [box(setting, "Such as 25 mm, or 40 x 60 mm")];
  const text = setting.text || "poker";
  const isPreset = CARD_SIZES.some(([value]) => value === text);
  const own = box({ ...setting, id: `${setting.id}-own`, text: isPreset ? "" : text }, "60 x 90 mm");
  Object.assign(own, { ariaLabel: "Width and height", hidden: isPreset });
  /** @param {string} value */
  const change = (value) => {
    own.hidden = value !== OTHER_SIZE;
    if (own.hidden) setting.change(value);
    else own.focus();
  };
  return [
    menu({ ...setting, text: isPreset ? text : OTHER_SIZE, change }, [...CARD_SIZES, [OTHER_SIZE, "Other"]]),
    own,
  ];
}

/** The first is the game's own. @param {Setting} setting */
function languages(setting) {
  const codes = setting.text.split(", ").filter(Boolean);
  const chips = codes.map((code, index) => {
    const remove = () => setting.change(codes.filter((other) => other !== code).join(", "));
    const isRemovable = index > 0 || codes.length === 1;
    const name = languageName(code);
    return make("span", { className: "chip" }, name, isRemovable && symbolButton("close", `Remove ${name}`, remove));
  });
  /** @type {Option[]} */
  const others = LANGUAGES.filter((code) => !codes.includes(code)).map((code) => [code, languageName(code)]);
  others.sort(([, one], [, other]) => one.localeCompare(other));
  /** @param {string} code */
  const change = (code) => setting.change([...codes, code].join(", "));
  const prompt = codes.length === 0 ? "The game is written in…" : "Add a translation…";
  return [...chips, menu({ ...setting, text: "", change }, [["", prompt], ...others])];
}

/** @param {Setting} setting */
const font = (setting) => [menu(setting, [["", "The theme’s"], ...asNamed(setting.offer.fonts)])];

/** @param {Setting} setting @param {Option[]} options */
const file = (setting, options) => [menu(setting, [...options, ...asNamed(setting.offer.templates)])];

/** Each setting's label and controls, and whether it takes the whole width. */
export const CONTROLS = /** @satisfies {Record<string, [string, (setting: Setting) => HTMLElement[], boolean?]>} */ ({
  title: ["Title", (setting) => [box(setting)]],
  author: ["Author", (setting) => [box(setting)]],
  languages: ["Languages", languages, true],
  "theme.color": ["Frames and backs", colour],
  "theme.accent": ["Trim", colour],
  "theme.paper": ["Behind the text", colour],
  "theme.title_font": ["Font of names", font],
  "theme.text_font": ["Font of text", font],
  "theme.collector_line": ["Small print", (setting) => [box(setting, "{{ piece.number }}/{{ piece.of }}")]],
  size: ["Size", size, true],
  shape: [
    "Shape",
    (setting) => [
      menu({ ...setting, text: setting.text || (setting.noun === "token" ? "round" : "square") }, [
        ["round", "Round"],
        ["square", "Square"],
        ["hex", "Hexagon"],
      ]),
    ],
  ],
  template: ["Front", (setting) => file(setting, [["", "The theme’s"]])],
  back: [
    "Back",
    (setting) =>
      file(setting, [
        ["", "Not chosen"],
        ["plain-back.svg", "The theme’s"],
        ["none", "No back"],
      ]),
  ],
  "theme.name": ["Theme", (setting) => [menu(setting, [["", "The game’s"], ...asNamed(setting.offer.themes)])]],
  back_color: ["Colour of the back", colour],
  back_icon: ["Icon on the back", icon],
  back_title: ["Words on the back", (setting) => [box(setting)]],
});
