// The parts of the top bar that are about the game as a whole: the way back to all games, its ZIP, and an outage.

/** @import {Api} from "./api.js" */
import { Refusal, problemsOf } from "./api.js";
import { chosen, shelf } from "./chosen.js";
import { byId } from "./dom.js";
import { runJob, saveFile } from "./jobs.js";
import { fill, sentence, toast } from "./notices.js";
import { isServed } from "./transport.js";

/** @param {Api} api */
export function showBar(api) {
  byId("top", HTMLElement).hidden = false;
  if (shelf.isOpen)
    Object.assign(byId("home", HTMLAnchorElement), { href: "./", title: "All games", ariaLabel: "All games" });
  const button = byId("zip", HTMLButtonElement);
  button.hidden = !chosen?.canZip;
  button.addEventListener("click", async () => {
    const zip = await runJob(api, "zip", {}, "Packing the game").catch(problemsOf);
    if (Array.isArray(zip)) toast(`no ZIP was made: ${zip[0]?.message}`);
    else if (zip) saveFile(zip, `${api.game}.zip`);
  });
}

/** Puts the reason in the line that shows while the game cannot be read. @param {unknown} error */
export function showOutage(error) {
  const [problem] = problemsOf(error);
  const hasStopped = isServed && !(error instanceof Refusal);
  const words = hasStopped
    ? ["cardpress has stopped", "run `cardpress serve` again, and this page will carry on"]
    : [problem?.message, problem?.hint];
  fill(byId("offline", HTMLElement), words, () => words.flatMap((text) => (text ? [...sentence(text), " "] : [])));
  return undefined;
}
