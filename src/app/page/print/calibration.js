// The sheet that measures a printer, and the numbers that are read from it.

/** @import {Api, Problem} from "../api.js" */
import { problemsOf } from "../api.js";
import { byId, setText } from "../dom.js";
import { runJob, saveFile } from "../jobs.js";
import { briefly, fill } from "../notices.js";
import { isServed } from "../transport.js";

const READINGS = /** @type {const} */ (["across", "down", "x", "y", "margin"]);

/** @typedef {Record<typeof READINGS[number], number | null> & {isOverruled: boolean}} Corrections */

/** @param {string} name */
const box = (name) => byId(`reading-${name}`, HTMLInputElement);

export class Calibration {
  #api;
  /** Whether the boxes hold something that has not been saved, and so must not be replaced. */
  #isTyped = false;

  /** @param {Api} api @param {() => object} paper The paper and backs to measure with. */
  constructor(api, paper) {
    this.#api = api;
    byId("download-calibration", HTMLElement).addEventListener("click", async () => {
      const sheet = await runJob(api, "calibration", paper(), "Making the sheet").catch(problemsOf);
      this.#showProblems(Array.isArray(sheet) ? sheet : []);
      if (sheet instanceof Blob) saveFile(sheet, "calibration.pdf");
    });
    const form = byId("readings", HTMLFormElement);
    form.addEventListener("input", () => (this.#isTyped = true));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const typed = READINGS.filter((name) => box(name).value !== "");
      this.#save(Object.fromEntries(typed.map((name) => [name, box(name).valueAsNumber])));
    });
    byId("forget-readings", HTMLElement).addEventListener("click", () => this.#save({}));
  }

  async refresh() {
    const answer = await this.#api.get("printer").catch(problemsOf);
    if (!this.#isTyped) this.#show(answer, "");
  }

  /** @param {Record<string, number>} readings */
  async #save(readings) {
    this.#show(await this.#api.post("printer", readings).catch(problemsOf), "Saved. ");
  }

  /** @param {Corrections | Problem[]} answer @param {string} news */
  #show(answer, news) {
    this.#showProblems(Array.isArray(answer) ? answer : []);
    if (Array.isArray(answer)) return;
    this.#isTyped = false;
    for (const name of READINGS) box(name).value = String(answer[name] ?? "");
    const hasAny = READINGS.some((name) => answer[name] !== null);
    const scope = isServed ? "that you make on this computer" : "that you make in this browser";
    const state = hasAny ? `These corrections go into every PDF ${scope}.` : "No correction is in use.";
    const overruled = answer.isOverruled
      ? " Those that cardpress was started with come first, until it is stopped."
      : "";
    setText(byId("readings-state", HTMLElement), news + state + overruled);
    byId("forget-readings", HTMLElement).hidden = !hasAny;
  }

  /** @param {Problem[]} problems */
  #showProblems(problems) {
    fill(byId("readings-problems", HTMLElement), problems, () => problems.map(briefly));
  }
}
