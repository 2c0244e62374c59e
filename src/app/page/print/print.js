// The Print view: it asks the engine what the choices would make, shows that, and downloads it.

/** @import {Api, Game, Problem} from "../api.js" */
/** @import {ExportedSet, Layout, Mode, Order, Value, Verdict} from "./types.js" */
import { bundle, problemsOf } from "../api.js";
import { byId, counted, oneAtATime, setText } from "../dom.js";
import { offerRemedy } from "../remedies.js";
import { Calibration } from "./calibration.js";
import { showContents } from "./contents.js";
import { downloadCutFiles, downloadExport, downloadPdfs, isZipOfPdfs } from "./downloads.js";
import { Picker } from "./picker.js";
import { HASHES, Place, modeInHash } from "./place.js";
import { Settings } from "./settings.js";
import { Sheets } from "./sheets.js";
import { showVerdict, verdictOf } from "./verdict.js";

/** Tells the engine whose sheets are whose. */
const TAB = Math.random().toString(36).slice(2);

export class Print {
  #api;
  #open;
  /** @type {Game | undefined} */
  #game;
  /** @type {Mode} */
  #mode = "home";
  /** Counts the changes, so that an answer to an earlier question is not shown. */
  #asked = 0;
  #pause = 0;
  #verdict = verdictOf([]);
  /** What the download will hold, in words; empty if nothing. */
  #total = "";
  #isDownloading = false;
  #settings;
  #picker;
  #sheets;
  #place;
  #calibration;
  #view = byId("print", HTMLElement);
  #draft = byId("draft", HTMLInputElement);
  #button = byId("download", HTMLButtonElement);
  #cutFiles = byId("download-cuts", HTMLButtonElement);
  #fetchSoon = oneAtATime(() => this.#fetch());

  /** @param {Api} api @param {(set: string, piece: string) => void} open */
  constructor(api, open) {
    this.#api = api;
    this.#open = open;
    this.#settings = new Settings(api.key, (delay) => this.#ask(delay));
    this.#picker = new Picker(api.key, () => this.#ask(0));
    this.#sheets = new Sheets(api, () => this.#ask(0));
    this.#place = new Place(api.key);
    this.#calibration = new Calibration(api, () => this.#settings.request());
    this.#draft.addEventListener("change", () => this.#settings.set("draft", this.#draft.checked));
    this.#button.addEventListener("click", () =>
      this.#download((order) =>
        this.#mode === "export" ? downloadExport(api, order, this.#upload(order)) : downloadPdfs(api, order),
      ),
    );
    this.#cutFiles.addEventListener("click", () => this.#download((order) => downloadCutFiles(api, order)));
    // Enter in a box is for that box, and must not start a download.
    byId("order", HTMLFormElement).addEventListener("submit", (event) => event.preventDefault());
    this.#offerRemedies();
  }

  /** @param {Game} game */
  show(game) {
    this.#game = game;
    this.#picker.show(game.sets);
    this.refresh();
  }

  /** Shows the part that the hash names, and brings it up to date if it is being looked at. */
  refresh() {
    const mode = modeInHash();
    this.#place.follow();
    if (!mode || !this.#game) return;
    const isAsLeft = mode === this.#mode && this.#total !== "";
    if (mode !== this.#mode) this.#judge(verdictOf([]), "");
    this.#mode = mode;
    for (const part of this.#view.querySelectorAll("[data-modes]")) {
      part.toggleAttribute("hidden", !part.getAttribute("data-modes")?.includes(mode));
    }
    for (const link of byId("print-modes", HTMLElement).children) {
      link.ariaCurrent = link.getAttribute("href") === HASHES[mode] ? "true" : null;
    }
    this.#settings.show(this.#game, mode);
    if (isAsLeft) this.#place.restore();
    this.#ask(0);
  }

  #offerRemedies() {
    /** @param {string} key @param {Mode} mode @param {Value | null} value */
    const apply = (key, mode, value) => {
      if (value !== null) this.#settings.set(key, value);
      location.hash = HASHES[mode];
      // The button is about to go, and the control shows what it did, once its view is there.
      setTimeout(() => this.#settings.focus(key));
    };
    const isExport = () => modeInHash() === "export";
    for (const key of ["paper", "backs", "cutter", "skip"]) offerRemedy(key, (value) => apply(key, "home", value));
    for (const key of ["to", "profile", "url"]) offerRemedy(key, (value) => apply(key, "export", value));
    offerRemedy("vector", () => apply("vector", "home", true));
    offerRemedy("dpi", (dpi) => (isExport() ? apply("exportDpi", "export", dpi) : apply("dpi", "home", dpi)));
    offerRemedy("low-ink", () =>
      isExport() ? apply("exportLowInk", "export", false) : apply("lowInk", "home", false),
    );
  }

  /** @param {number} delay In milliseconds. */
  #ask(delay) {
    this.#asked += 1;
    this.#sheets.root.ariaBusy = "true";
    clearTimeout(this.#pause);
    this.#pause = setTimeout(this.#fetchSoon, delay);
  }

  /** @returns {Order | undefined} Nothing if nothing is ticked. */
  #order() {
    const selection = this.#picker.selection();
    const options = this.#settings.request();
    const translation = options.language !== this.#game?.print.languages[0] && options.language;
    return selection && { ...options, ...selection, translation, draft: this.#settings.value("draft") };
  }

  /** @param {Order} order */
  #upload(order) {
    const blob = this.#settings.profile;
    return bundle(order, blob ? [{ name: blob.name, blob }] : []);
  }

  /** @param {Order} order */
  async #plan(order) {
    if (this.#mode === "export") return this.#api.post("export-plan", this.#upload(order));
    return this.#api.post("sheets", { ...order, tab: TAB });
  }

  async #fetch() {
    if (modeInHash() !== this.#mode || !this.#game) return;
    const asked = this.#asked;
    if (this.#mode === "calibrate") await this.#calibration.refresh();
    const order = this.#mode === "calibrate" ? undefined : this.#order();
    const answer = order && (await this.#plan(order).catch(problemsOf));
    if (asked !== this.#asked) return;

    const plan = Array.isArray(answer) ? undefined : answer;
    /** @type {Verdict} */
    const verdict = plan ?? verdictOf(answer ?? []);
    if (order && !verdict.canDraft && order.draft && plan) return this.#settings.set("draft", false);
    const isNews = verdict.problems.length > 0 && this.#verdict.problems.length === 0;
    if (this.#mode === "export") this.#showExport(verdict, plan?.sets ?? []);
    else if (this.#mode === "home") this.#showSheets(verdict, plan);
    this.#sheets.root.ariaBusy = "false";
    this.#place.restore();
    // Errors are above the sheets, and so may be far out of sight.
    const errors = byId("print-problems", HTMLElement);
    if (isNews && errors.querySelector(".error")) errors.scrollIntoView({ block: "nearest" });
  }

  /** @param {Verdict} verdict @param {Layout | undefined} layout */
  #showSheets(verdict, layout) {
    // Sheets that lack the user's edits would mislead, so the last good ones stay.
    const isOld = verdict.problems.length > 0 && (verdict.isBroken || !layout?.sets.length) && !verdict.canDraft;
    if (!isOld) this.#sheets.show(layout);
    this.#sheets.root.classList.toggle("stale", isOld);
    byId("calibrated", HTMLElement).hidden = !layout?.isCalibrated;
    const count = layout?.sets.reduce((sum, set) => sum + set.sheets, 0) ?? 0;
    const saved = layout?.sheetsSaved ? `, ${layout.sheetsSaved} fewer by sharing` : "";
    this.#judge(verdict, count > 0 ? `${counted(count, "sheet")} of ${layout?.paper}${saved}` : "");
    this.#cutFiles.hidden = !layout?.cutFiles || layout.pdfs > 1;
  }

  /** @param {Verdict} verdict @param {ExportedSet[]} sets */
  #showExport(verdict, sets) {
    const chosen = sets.length > 0 && verdict.faulty.length === 0 ? this.#order()?.sets : undefined;
    const lacking = this.#game?.sets.filter(({ id }) => chosen?.includes(id) && sets.every((set) => set.id !== id));
    showContents(String(this.#settings.value("to")), sets, lacking?.map(({ title }) => title) ?? []);
    this.#judge(verdict, sets.length > 0 ? counted(sets.length, "set") : "");
    this.#cutFiles.hidden = true;
  }

  /** Shows what is wrong, and whether the download can go ahead. @param {Verdict} verdict @param {string} total */
  #judge(verdict, total) {
    this.#verdict = verdict;
    this.#total = total;
    const { rest, label } = this.#settings.blame(verdict.problems);
    showVerdict({ ...verdict, problems: rest }, this.#game?.sets ?? [], {
      open: ({ set, id }) => this.#open(set, id),
      leaveOut: (faulty) => {
        this.#picker.leaveOut(faulty);
        this.#button.focus();
      },
      // A hole in a booklet, or a fault in what is paid for, must not be missed.
      isUnfolded: verdict.warnings.some(({ code }) =>
        this.#mode === "export" ? code !== "not-sold" : code === "cannot-draw",
      ),
    });
    this.#picker.mark(verdict.faulty);

    this.#draft.checked = verdict.canDraft && this.#settings.value("draft") === true;
    byId("draft-choice", HTMLElement).hidden = !verdict.canDraft;
    const isBlocked = verdict.problems.length > 0 && !this.#draft.checked;
    this.#button.ariaDisabled = this.#cutFiles.ariaDisabled = String(isBlocked || total === "");
    const order = this.#order();
    const isZip = this.#mode === "export" || (order && isZipOfPdfs(order));
    setText(byId("download-label", HTMLElement), isZip ? "Download ZIP" : "Download PDF");

    const cure = verdict.faulty.length > 0 ? "Mend the errors, or leave those pieces out." : "Mend the errors first.";
    const hindrance = label ? `See “${label}” above.` : cure;
    setText(byId("total", HTMLElement), isBlocked ? hindrance : order ? total : "Tick at least one piece.");
  }

  /** @param {(order: Order) => Promise<Problem[]>} make It gives the warnings of drawing. */
  async #download(make) {
    const order = this.#order();
    if (!order || this.#isDownloading || this.#button.ariaDisabled === "true") return;
    this.#isDownloading = true;
    const asked = this.#asked;
    const found = await make(order).catch(problemsOf);
    this.#isDownloading = false;
    if (asked !== this.#asked || found.length === 0) return;
    const failure = verdictOf(found);
    const known = this.#verdict.warnings.map(({ message }) => message);
    const warnings = [...found.filter(({ message }) => !known.includes(message)), ...this.#verdict.warnings];
    this.#judge(failure.problems.length > 0 ? failure : { ...this.#verdict, warnings }, this.#total);
    // What failed may have been the connection, so another try is allowed.
    this.#button.ariaDisabled = this.#cutFiles.ariaDisabled = "false";
    if (failure.problems.length > 0) setText(byId("total", HTMLElement), "Nothing was downloaded.");
    scrollTo(0, 0);
  }
}
