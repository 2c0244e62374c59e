// Asks what kind of set to add.

import { make } from "../dom.js";
import { showDialog } from "./controls.js";

const KINDS = {
  deck: "Cards",
  tokens: "Tokens",
  tiles: "Tiles",
  standees: "Standees",
  dice: "Dice",
  board: "A board",
  box: "A box for the whole game",
};

/** @returns {Promise<{kind: string, title: string} | null>} */
export function askForSet() {
  const title = make("input", { type: "text", dir: "auto", maxLength: 120, placeholder: "Such as Treasures" });
  const kinds = Object.entries(KINDS).map(([value, label]) => make("option", { value }, label));
  const kind = make("select", { id: "new-set-kind" }, ...kinds);
  const form = make(
    "form",
    { method: "dialog", className: "body" },
    make("label", {}, "Title", title),
    make("div", {}, make("label", { htmlFor: kind.id }, "Kind"), kind),
    make("footer", {}, make("button", { className: "primary", value: "add" }, "Add the set")),
  );
  const dialog = showDialog("palette", "Add a set", [form]);
  title.focus();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () =>
      resolve(dialog.returnValue ? { kind: kind.value, title: title.value } : null),
    ),
  );
}
