// Problems, and other things that the page has to say.

/** @import {Affected, Game, Problem} from "./api.js" */
import { byId, counted, make } from "./dom.js";
import { remedyButtons } from "./remedies.js";
import { forThePage } from "./wording.js";

/** A message as a sentence, with its `quoted` words set as code. @param {string} message */
export function sentence(message) {
  const isWord = /^(?!cardpress)[a-z]+ /.test(message);
  const text = (isWord ? message.charAt(0).toUpperCase() + message.slice(1) : message).replace(/([^.?!])$/, "$1.");
  return text.split(/`([^`]*)`/).map((part, index) => (index % 2 ? make("code", {}, part) : part));
}

/** Just what is wrong and what to do, for beside a field. @param {Problem} problem */
export function briefly(problem) {
  const { severity, message, hint } = forThePage(problem);
  const advice = hint && make("span", { className: "hint" }, " ", ...sentence(hint));
  return make("p", { className: `problem ${severity}` }, make("strong", {}, ...sentence(message)), advice);
}

/**
 * @param {Problem} problem
 * @param {(piece: Affected) => void} [open] Makes the pieces' names, and the advice, into buttons.
 * @param {HTMLElement[]} otherWays More buttons, to go after those of the advice.
 */
export function inFull(problem, open, otherWays = []) {
  const { severity, label, pieces = [], morePieces, remedies = [] } = problem;
  const { message, hint, place, quote, related } = forThePage(problem);
  const ways = open ? [...remedyButtons(remedies), ...otherWays] : [];
  const names = pieces.map((piece) =>
    make("button", { type: "button", className: "link", onclick: () => open?.(piece) }, piece.name),
  );
  return make(
    "div",
    { className: `problem ${severity}` },
    make("p", {}, make("span", { className: "severity" }, severity), " ", make("strong", {}, ...sentence(message))),
    place && make("p", { className: "place" }, place, label && `: ${label}`),
    !place && label && make("p", {}, ...sentence(label)),
    quote && make("pre", {}, quote[0], make("mark", {}, quote[1]), quote[2]),
    ...elsewhere(related),
    hint && make("p", { className: "hint" }, ...sentence(hint)),
    open && names.length > 0 && make("p", { className: "names" }, ...names, !!morePieces && `and ${morePieces} more`),
    ways.length > 0 && make("p", { className: "remedies" }, ...ways),
  );
}

/** The second place that a problem is about, such as the template's line. @param {Problem["related"]} related */
function elsewhere(related) {
  if (!related?.place) return [];
  const { place, label, quote } = related;
  return [
    make("p", { className: "place" }, `${place}: ${label}`),
    quote && make("pre", {}, quote[0], make("mark", {}, quote[1]), quote[2]),
  ];
}

/** @type {WeakMap<HTMLElement, string>} */
const shown = new WeakMap();

/**
 * Fills `element` afresh, unless it already shows `data`: that would lose the focus, and be read aloud again.
 * @param {HTMLElement} element @param {unknown} data @param {() => (Node | string)[]} content
 */
export function fill(element, data, content) {
  const key = JSON.stringify(data);
  if (shown.get(element) !== key) element.replaceChildren(...content());
  shown.set(element, key);
}

/** Errors are spelt out; anything less is folded away. @param {Game} game @param {(piece: Affected) => void} open */
export function showProblems({ problems, errors, warnings, isOld }, open) {
  const element = byId("notices", HTMLElement);
  const wasOpen = errors === 0 && element.querySelector(".report:not(.failing)[open]") !== null;
  fill(element, [problems, isOld], () => {
    if (problems.length === 0) return [];
    const notes = problems.filter((problem) => problem.severity === "note").length;
    const tally = Object.entries({ error: errors, warning: warnings, note: notes }).filter(([, count]) => count > 0);
    const unlisted = errors + warnings + notes - problems.length;
    const summary = make(
      "summary",
      { ariaLive: "polite" },
      make("strong", {}, tally.map(([noun, count]) => counted(count, noun)).join(", ")),
      isOld && " The pictures below are the last good ones.",
    );
    const rest =
      unlisted > 0 && make("p", { className: "problem" }, `${unlisted} more will be shown as these are mended.`);
    const list = make(
      "div",
      { className: "list", tabIndex: 0 },
      ...problems.map((problem) => inFull(problem, open)),
      rest,
    );
    return [
      make("details", { className: errors ? "report failing" : "report", open: errors > 0 || wasOpen }, summary, list),
    ];
  });
}

let fading = 0;

/** A passing word at the foot of the page. @param {string} message */
export function toast(message) {
  const element = byId("toast", HTMLElement);
  element.replaceChildren(...sentence(message));
  clearTimeout(fading);
  fading = setTimeout(() => element.replaceChildren(), 6000);
}
