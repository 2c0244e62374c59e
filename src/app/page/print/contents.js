// What an export will hold, and what to do with it.

/** @import {ExportedSet} from "./types.js" */
import { byId, make } from "../dom.js";
import { fill, sentence } from "../notices.js";
import { FORMATS } from "./formats.js";

/** @param {string} target @param {ExportedSet[]} sets @param {string[]} leftOut The titles of the other chosen sets. */
export function showContents(target, sets, leftOut) {
  const format = FORMATS[target];
  if (!format) return;
  const isOrder = sets.some(({ product }) => product);
  const headings = ["Set", "Holds", ...(isOrder ? ["Order as"] : [])];
  /** @param {ExportedSet} set */
  const row = ({ title, contents, product }) =>
    make(
      "tr",
      {},
      make("th", { scope: "row", dir: "auto" }, title),
      make("td", {}, contents),
      isOrder && make("td", {}, product),
    );
  const table = () =>
    make(
      "table",
      {},
      make("thead", {}, make("tr", {}, ...headings.map((text) => make("th", { scope: "col" }, text)))),
      make("tbody", {}, ...sets.map(row)),
    );
  const steps = () => [
    make("h3", {}, "What to do with it"),
    make("ol", {}, ...format.steps.map((step) => make("li", {}, ...sentence(step)))),
  ];
  fill(byId("export-contents", HTMLElement), [target, sets, leftOut], () => [
    make("h2", {}, format.name),
    make("p", { className: "advice" }, format.about),
    ...(sets.length > 0 ? [table()] : []),
    ...(leftOut.length > 0
      ? [make("p", { className: "left-out" }, `Left out, to print at home: ${leftOut.join(", ")}.`)]
      : []),
    ...(format.steps.length > 0 ? steps() : []),
  ]);
}
