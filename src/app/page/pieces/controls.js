// Small parts that the view's dialogs share.

import { make } from "../dom.js";
import { fill, sentence } from "../notices.js";

/** One of the symbols in index.html. @param {string} name */
export function symbol(name) {
  const [svg, use] = ["svg", "use"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  use?.setAttribute("href", `#i-${name}`);
  svg?.append(use ?? "");
  return svg;
}

/** @param {string} label @param {() => unknown} action @param {string} [className] @param {string} [icon] */
export const button = (label, action, className = "", icon) =>
  make("button", { type: "button", className, onclick: () => action() }, icon && symbol(icon), label);

/** A button that shows only a symbol. @param {string} icon @param {string} label @param {() => unknown} action */
export const symbolButton = (icon, label, action) =>
  Object.assign(button("", action, "quiet", icon), { ariaLabel: label, title: label });

/** @param {HTMLElement} status @param {string} message @param {boolean} [isUrgent] */
export function say(status, message, isUrgent = false) {
  fill(status, message, () => (message ? sentence(message) : []));
  status.classList.toggle("urgent", isUrgent);
}

/**
 * Shows a dialog, which is in the page only for as long as it is open.
 * @param {string} className @param {string} title @param {Node[]} content
 * @param {() => boolean} [mayClose] Asked when the user dismisses it.
 */
export function showDialog(className, title, content, mayClose = () => true) {
  const dismiss = () => {
    // A box that is being typed in tells of its change as it loses the focus.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    if (mayClose()) dialog.close();
  };
  const name = make("div", {}, make("h2", { dir: "auto" }, title));
  const heading = make("header", { className: "heading" }, name, symbolButton("close", "Close", dismiss));
  const dialog = make("dialog", { className: `panel ${className}`, ariaLabel: title }, heading, ...content);
  dialog.addEventListener("keydown", (event) => {
    // The dialog underneath has keys of its own.
    event.stopPropagation();
    if (event.key !== "Escape" || event.isComposing) return;
    event.preventDefault();
    dismiss();
  });
  dialog.addEventListener("cancel", (event) => {
    if (event.target !== dialog) return;
    event.preventDefault();
    dismiss();
  });
  dialog.addEventListener("pointerdown", ({ target }) => target === dialog && dismiss());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Moves the focus by the arrow keys, Home and End. @param {KeyboardEvent} event @param {HTMLElement[]} grid */
export function moveInGrid(event, grid) {
  const at = grid.findIndex((item) => item === event.target);
  const across = grid.findIndex((item) => item.offsetTop !== grid[0]?.offsetTop);
  const row = across < 0 ? grid.length : across;
  const last = grid.length - 1;
  /** @type {Record<string, number>} */
  const goals = {
    ArrowLeft: at - 1,
    ArrowRight: at + 1,
    ArrowUp: at - row,
    ArrowDown: Math.min(at + row, last),
    Home: 0,
    End: last,
  };
  const goal = goals[event.key];
  if (goal === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  grid[goal]?.focus();
}

/** @param {string} word */
export const capitalised = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** @param {{key: string, label: string}} column */
export const labelOf = ({ key, label }) => (key === "count" ? "Copies" : label);
