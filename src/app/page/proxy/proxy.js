// The Proxies view: which cards to print, and how they look.

/** @import {Api, Game} from "../api.js" */
/** @import {State} from "./choices.js" */
import { byId, counted, make, setText } from "../dom.js";
import { briefly, fill } from "../notices.js";
import { button } from "../pieces/controls.js";
import { filesOf } from "../start/dropping.js";
import { Cards } from "./cards.js";
import { Choices } from "./choices.js";
import { Cutting } from "./cutting.js";
import { ListText } from "./list.js";
import { Look } from "./look.js";
import { Pages } from "./pages.js";
import { Remarks } from "./remarks.js";
import { Sources } from "./sources.js";

/** What follows `#proxy/`, with the words of its tab. */
const PANES = /** @type {const} */ ([
  ["cuts", "Cuts"],
  ["list", "Print these"],
  ["except", "I own these"],
]);

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((all, number) => all + number, 0);

/** How many are printed, and why that many. @param {State} state @returns {[string, string]} */
function summaryOf({ printed, list, except, settings }) {
  const [total, wanted, owned] = [sum(printed), sum(list.counts), sum(except.counts)];
  const unknown = list.unknown.length + except.unknown.length;
  const title = total > 0 ? counted(total, settings.slips ? "slip" : "card") : "Nothing to print";
  if (unknown > 0) return [title, `Mend ${counted(unknown, "unknown name")} before you print.`];
  if (wanted === 0) return [title, printed.length > 0 || list.text !== null ? "Tick cards, or paste a list." : ""];
  const start = list.text === null ? `All ${wanted}` : `The ${wanted} on the list`;
  if (owned > 0 && total < wanted) return [title, `${start}, less ${wanted - total} that you own.`];
  return [title, list.text === null ? "Every card." : "As listed."];
}

export class ProxyView {
  #view = byId("proxy", HTMLElement);
  /** @type {Game | undefined} */
  #game;
  /** The pane to show when the hash names none. @type {(typeof PANES)[number][0] | undefined} */
  #pane;
  #hadPdf = false;
  #choices;
  #parts;
  #tabs = PANES.map(([pane, words]) => ({ pane, link: make("a", { href: `#proxy/${pane}` }, words) }));
  #tools = make("div", { className: "tools" });
  #lead = make("p", { className: "remark" });
  #refusal = make("div", { className: "notices refusal", role: "alert" });
  #chooser = make("div", { className: "chooser" });
  #total = make("strong");
  #why = make("span", { className: "remark" });
  #print = button("Print…", () => (location.hash = "#print"), "primary");

  /** @param {Api} api */
  constructor(api) {
    const choices = (this.#choices = new Choices(api, () => this.#draw()));
    this.#parts = {
      sources: new Sources(choices),
      look: new Look(choices),
      cutting: new Cutting(choices),
      remarks: new Remarks(choices),
      pages: new Pages(api, choices),
      cards: new Cards(api, choices),
      list: new ListText(choices, "list"),
      except: new ListText(choices, "except"),
    };
    const { sources, look, cutting, remarks, pages, cards, list, except } = this.#parts;
    const tabs = this.#tabs.map(({ link }) => link);
    this.#tools.append(make("nav", { className: "segments", ariaLabel: "Ways to choose" }, ...tabs), cards.tools);
    this.#chooser.append(list.root, except.root, cards.root);
    const total = make("footer", {}, make("p", { role: "status" }, this.#total, " ", this.#why), this.#print);
    total.prepend(make("progress", { ariaLabel: "Saving" }));
    const lead = make("div", { className: "lead" }, this.#lead, remarks.folded);
    const replaced = byId("proxy-replaced", HTMLElement);
    const stage = [
      this.#tools,
      this.#refusal,
      replaced,
      remarks.root,
      lead,
      sources.invitation,
      pages.root,
      this.#chooser,
    ];
    this.#view.append(
      make("aside", { className: "side", ariaLabel: "Choices" }, sources.root, cutting.root, look.root, total),
      make("main", { className: "stage" }, ...stage),
    );
    this.#listen();
  }

  #listen() {
    this.#view.addEventListener("dragover", (event) => {
      if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
    });
    this.#view.addEventListener("drop", async (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      const files = await filesOf(event.dataTransfer);
      const isOnList = event.target instanceof Element && event.target.closest(".list-text") !== null;
      const isList = isOnList || files.every(({ name }) => /\.(txt|dec|dek|cod|o8d|ydk)$/i.test(name));
      this.#choices.add(isList ? (this.#pane === "except" ? "except" : "list") : "source", files);
    });
    addEventListener("beforeunload", (event) => this.#isUnsaved && event.preventDefault());
  }

  get #isUnsaved() {
    const { list, except, pages } = this.#parts;
    return this.#choices.isSaving || list.isUnsaved || except.isUnsaved || pages.isUnsaved;
  }

  /** @param {Game} game */
  show(game) {
    this.#game = game;
    this.refresh();
  }

  refresh() {
    if (this.#view.hidden) return;
    this.#draw();
    this.#choices.refresh();
  }

  /** @param {State} state */
  #choosePane(state) {
    const asked = PANES.find(([pane]) => location.hash === `#proxy/${pane}`)?.[0];
    const first = state.pdf ? "cuts" : state.except.text && !state.list.text ? "except" : "list";
    // A PDF that has just been added is there to be looked at.
    const isNewPdf = state.pdf !== null && !this.#hadPdf && this.#pane !== undefined;
    this.#hadPdf = state.pdf !== null;
    const pane = isNewPdf ? "cuts" : (asked ?? this.#pane ?? first);
    this.#pane = pane === "cuts" && !state.pdf ? "list" : pane;
    if (asked && asked !== this.#pane) history.replaceState(history.state, "", `#proxy/${this.#pane}`);
    return this.#pane;
  }

  #draw() {
    const { state, refusal, isSaving } = this.#choices;
    this.#view.ariaBusy = String(isSaving || !state);
    this.#view.classList.toggle("unready", !state);
    if (!state || this.#view.hidden) return;
    const { sources, look, cutting, remarks, pages, cards, list, except } = this.#parts;
    const pane = this.#choosePane(state);
    const hasSources = state.sources.some(({ kind }) => kind !== "list");
    // Until it is saved, a control shows what was chosen in it.
    if (!isSaving) [sources, look].forEach((part) => part.show(state));
    if (!isSaving) cutting.show(state.pdf);
    sources.root.hidden = !state.isReadable;
    look.root.hidden = this.#tools.hidden = !hasSources;
    sources.invitation.hidden = hasSources || !state.isReadable;
    for (const tab of this.#tabs) {
      tab.link.ariaCurrent = tab.pane === pane ? "page" : null;
      tab.link.hidden = tab.pane === "cuts" && !state.pdf;
    }
    const leads = {
      cuts: "Untick the cards and pages that you do not want.",
      list: "Tick the cards to print, or paste a list.",
      except: "Tick the cards that you own, and the rest are printed.",
    };
    setText(this.#lead, hasSources ? leads[pane] : "");
    fill(this.#refusal, refusal, () => refusal.map((problem) => briefly(problem)));
    remarks.show(this.#game?.problems ?? [], state, pane);
    pages.root.hidden = pane !== "cuts";
    cards.tools.hidden = this.#chooser.hidden = pane === "cuts" || !hasSources;
    list.root.hidden = pane !== "list";
    except.root.hidden = pane !== "except";
    [list, except].forEach((part) => part.show(state));
    if (pane !== "cuts") cards.show(pane);
    else if (state.pdf) pages.show(state.pdf);
    const [total, why] = summaryOf(state);
    setText(this.#total, total);
    setText(this.#why, why);
    this.#print.disabled = sum(state.printed) === 0;
  }
}
