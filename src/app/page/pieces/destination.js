// Says where changes go, and how to build with them.

/** @import {Game} from "../api.js" */
import { make } from "../dom.js";
import { fill } from "../notices.js";
import { isServed } from "../transport.js";

/** @param {HTMLElement} element @param {Game} game */
export function showDestination(element, { gameFile, overrides: { path, command } }) {
  fill(element, [gameFile, path, command], () => {
    if (!isServed) return [make("p", {}, "Changes are kept in this browser, and every PDF from here has them.")];
    const beside = make("code", {}, path.split(/[\\/]/).at(-1));
    if (gameFile) return [make("p", {}, "Changes are saved in ", make("code", {}, gameFile), ", or in ", beside, ".")];
    const where = make("p", {}, "Edits are saved in ", make("code", {}, path), ".");
    if (!command) return [where, make("p", {}, "Every build of this game uses them.")];
    const copy = make("button", { type: "button", className: "link" }, "Copy the command");
    copy.onclick = () => navigator.clipboard.writeText(command).then(() => (copy.textContent = "Copied"));
    copy.onblur = () => (copy.textContent = "Copy the command");
    return [
      where,
      make("p", {}, "PDFs from this page include them. To build with them in a terminal:"),
      make("pre", {}, command),
      copy,
    ];
  });
}
