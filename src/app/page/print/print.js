// The sheets as they will print, and the PDF.

/** @import {Api, Game, Order, Problem, Sheets} from "../api.js" */
import { problemsOf } from "../api.js";
import { KeyedList, byId, counted, make, oneAtATime, setText } from "../dom.js";
import { Picture } from "../face.js";
import { runJob, saveFile } from "../jobs.js";
import { fill, inFull } from "../notices.js";
import { Picker } from "./picker.js";

/** Pixels across a sheet before zooming. */
const SHEET_WIDTH = 440;

class Page {
  picture = new Picture("paper", "lazy");
  caption = make("figcaption");
  root = make("figure", { className: "tile" }, this.picture.root, this.caption);
}

class Section {
  title = make("h2", { dir: "auto" });
  summary = make("p");
  advice = make("p", { className: "advice" });
  grid = make("div", { className: "grid" });
  /** @type {KeyedList<Page>} */
  pages = new KeyedList(this.grid);
  rest = make("p", { className: "remark" });
  root = make(
    "section",
    { className: "set" },
    make("header", {}, this.title, this.summary),
    this.advice,
    this.grid,
    this.rest,
  );
}

export class Print {
  #api;
  #open;
  /** @type {Sheets | undefined} */
  #sheets;
  /** The choices that the user has made, which the game's own no longer replace. @type {Set<EventTarget | null>} */
  #touched = new Set();
  #isDownloading = false;
  #view = byId("print", HTMLElement);
  #root = byId("sheets", HTMLElement);
  #paper = byId("paper", HTMLSelectElement);
  #backs = byId("backs", HTMLSelectElement);
  #lowInk = byId("low-ink", HTMLInputElement);
  #draft = byId("draft", HTMLInputElement);
  #zoom = byId("sheet-zoom", HTMLInputElement);
  #button = byId("download", HTMLButtonElement);
  #total = byId("total", HTMLElement);
  /** @type {KeyedList<Section>} */
  #sections = new KeyedList(this.#root);
  #picker = new Picker(() => this.refresh());
  #fetchSoon = oneAtATime(() => this.#fetch());

  /** @param {Api} api @param {(set: string, piece: string) => void} open */
  constructor(api, open) {
    this.#api = api;
    this.#open = open;
    for (const choice of [this.#paper, this.#backs, this.#lowInk, this.#draft]) {
      choice.addEventListener("change", () => {
        this.#touched.add(choice);
        this.refresh();
      });
    }
    this.#zoom.addEventListener("input", () => this.#draw());
    byId("order", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      this.#download();
    });
  }

  /** @param {Game} game */
  show({ print, sets }) {
    const paper = this.#touched.has(this.#paper) ? this.#paper.value : print.paper;
    const papers = [...new Set([...print.papers, paper])];
    fill(this.#paper, papers, () => papers.map((name) => make("option", { value: name }, name)));
    this.#paper.value = paper;
    if (!this.#touched.has(this.#backs)) this.#backs.value = print.backs;
    if (!this.#touched.has(this.#lowInk)) this.#lowInk.checked = print.lowInk;
    this.#picker.show(sets);
    this.refresh();
  }

  /** Lays the sheets out again, if they are being looked at. */
  refresh() {
    if (this.#view.hidden || !this.#paper.value) return;
    this.#root.ariaBusy = "true";
    this.#fetchSoon();
  }

  /** @returns {Order | undefined} */
  #order() {
    const choice = this.#picker.choice();
    const [paper, backs, lowInk, draft] = [
      this.#paper.value,
      this.#backs.value,
      this.#lowInk.checked,
      this.#draft.checked,
    ];
    return choice && { ...choice, paper, backs, lowInk, draft };
  }

  async #fetch() {
    const order = this.#order();
    const answer = order ? await this.#api.sheets(order).catch(problemsOf) : undefined;
    if (JSON.stringify(order) !== JSON.stringify(this.#order())) return;
    const problems = Array.isArray(answer) ? answer : (answer?.problems ?? []);
    const sheets = Array.isArray(answer) ? undefined : answer;
    const isOld = problems.length > 0 && !sheets?.sets.length;
    if (!isOld) this.#sheets = sheets;
    this.#root.classList.toggle("old", isOld);
    this.#root.ariaBusy = "false";
    this.#showProblems(problems);

    const isBlocked = problems.length > 0 && (isOld || !order?.draft);
    const count = sheets?.sets.reduce((sum, set) => sum + set.sheets, 0) ?? 0;
    if (problems.length === 0) this.#draft.checked = false;
    byId("draft-choice", HTMLElement).hidden = problems.length === 0;
    this.#button.ariaDisabled = String(isBlocked || count === 0);
    const total = count === 0 ? "Tick something to print." : `${counted(count, "sheet")} of ${sheets?.paper}`;
    if (!this.#isDownloading) setText(this.#total, isBlocked ? "Mend the errors, or leave those pieces out." : total);
    this.#draw();
  }

  /** @param {Problem[]} problems */
  #showProblems(problems) {
    const each = () => problems.map((problem) => inFull(problem, ({ set, id }) => this.#open(set, id)));
    fill(byId("print-problems", HTMLElement), problems, each);
  }

  #draw() {
    const width = Math.round(SHEET_WIDTH * 2 ** (this.#zoom.valueAsNumber / 4));
    const { size = [1, 1], sets = [] } = this.#sheets ?? {};
    const properties = { tile: `${width}px`, width: size[0], height: size[1] };
    Object.entries(properties).forEach(([name, value]) => this.#root.style.setProperty(`--${name}`, String(value)));
    this.#sections.show(
      sets,
      (set) => set.id,
      () => new Section(),
      (section, set) => {
        setText(section.title, set.title);
        setText(section.summary, set.summary);
        setText(section.advice, set.advice);
        setText(section.rest, set.morePages ? `The PDF has ${counted(set.morePages, "more page")}.` : "");
        section.pages.show(
          set.pages,
          (_, index) => String(index),
          () => new Page(),
          (page, { label, picture }) => {
            page.picture.show(this.#api.picture(picture, width), `${set.title}, ${label}`);
            setText(page.caption, label);
          },
        );
      },
    );
  }

  async #download() {
    const order = this.#order();
    if (!order || this.#isDownloading || this.#button.ariaDisabled === "true") return;
    this.#isDownloading = true;
    this.#button.classList.add("working");
    setText(this.#total, "Making the PDF…");
    const answer = await runJob(this.#api, "pdf", order, "Making the PDF").catch(problemsOf);
    this.#isDownloading = false;
    this.#button.classList.remove("working");
    if (Array.isArray(answer)) {
      setText(this.#total, "No PDF was made.");
      return this.#showProblems(answer);
    }
    const parts = [this.#api.game, order.sets.length === 1 && order.sets[0], order.draft && "draft"];
    if (answer) saveFile(answer, `${[...new Set(parts)].filter(Boolean).join("-")}.pdf`);
    this.refresh();
  }
}
