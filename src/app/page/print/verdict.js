// The errors that stop a download, each with the ways round it, and the warnings folded away.

/** @import {Affected, PieceSet, Problem} from "../api.js" */
/** @import {Faulty, Verdict} from "./types.js" */
import { byId, counted, make } from "../dom.js";
import { fill, inFull } from "../notices.js";

/** The engine's refusal, as far as it tells. @param {Problem[]} problems @returns {Verdict} */
export function verdictOf(problems) {
  const errors = problems.filter(({ severity }) => severity === "error");
  const canDraft = errors.length > 0 && errors.every(({ pieces }) => pieces?.length);
  const pieces = errors.flatMap((error) => error.pieces ?? []);
  const faulty = [...new Set(pieces.map(({ set }) => set))].map((set) => ({
    set,
    pieces: pieces.filter((piece) => piece.set === set).map(({ id }) => id),
  }));
  return { problems: errors, warnings: [], faulty, canDraft, isBroken: !canDraft };
}

/** Another view has the buttons that mend a name in a list, or an edit with no piece. @param {Problem} problem */
function withItsView(problem) {
  if (problem.code !== "unknown-piece") return problem;
  const place = problem.place ?? "";
  if (/'s list/.test(place)) return { ...problem, hint: "mend the name, or leave it out, under Proxies" };
  return /overrides[^/\\]*\.toml/.test(place) ? { ...problem, hint: "move or drop the edit, under Pieces" } : problem;
}

/**
 * @param {Verdict} verdict @param {PieceSet[]} sets
 * @param {{open: (piece: Affected) => void, leaveOut: (faulty: Faulty[]) => void, isUnfolded: boolean}} how
 */
export function showVerdict({ problems, warnings, faulty }, sets, { open, leaveOut, isUnfolded }) {
  /** @param {string} label @param {Faulty[]} which */
  const without = (label, which) => make("button", { type: "button", onclick: () => leaveOut(which) }, label);
  /** @param {Problem} problem */
  const describe = (problem) => {
    const own = sets.filter(({ id }) => problem.sets?.includes(id));
    const titles = own.map(({ title }) => title).join(", ");
    const whole = own.map(({ id }) => ({ set: id, pieces: null }));
    const canGo = problem.severity === "error" && own.length > 0 && own.length < sets.length;
    const shown = problem.isOfChoice ? { ...problem, place: titles, label: "", quote: null } : withItsView(problem);
    return inFull(
      shown,
      open,
      canGo ? [without(own.length > 2 ? "Leave these sets out" : `Leave out ${titles}`, whole)] : [],
    );
  };
  const element = byId("print-problems", HTMLElement);
  const wasOpen = element.querySelector("details[open]") !== null;
  fill(element, [problems, warnings, faulty], () => {
    const pieces = faulty.filter((one) => one.pieces);
    const count = pieces.reduce((sum, one) => sum + new Set(one.pieces).size, 0);
    const label = count === 1 ? "Leave out the faulty piece" : `Leave out the ${count} faulty pieces`;
    const summary = make("summary", {}, make("strong", {}, counted(warnings.length, "warning")));
    const list = make("div", { className: "list", tabIndex: 0 }, ...warnings.map(describe));
    return [
      ...problems.map(describe),
      ...(count > 0 ? [make("p", { className: "remedies" }, without(label, pieces))] : []),
      ...(warnings.length > 0
        ? [make("details", { className: "report", open: wasOpen || isUnfolded }, summary, list)]
        : []),
    ];
  });
}
