// Buttons that do what a problem's advice says. Each view offers the controls that it has.

/** @import {Remedy} from "./api.js" */
import { make } from "./dom.js";

/** By the name of the option. @type {Map<string, (value: string | null) => void>} */
const offered = new Map();

/** @param {string} option @param {(value: string | null) => void} apply With no value, it leads to the control. */
export function offerRemedy(option, apply) {
  offered.set(option, apply);
}

/** @param {Remedy[]} remedies */
export function remedyButtons(remedies) {
  return remedies.flatMap(({ option, value, label }) => {
    const apply = offered.get(option);
    return apply ? [make("button", { type: "button", onclick: () => apply(value) }, label)] : [];
  });
}
