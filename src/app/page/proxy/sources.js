// Where the cards come from.

/** @import {Choices, Purpose, SourceKind, State} from "./choices.js" */
import { make } from "../dom.js";
import { fill } from "../notices.js";
import { button } from "../pieces/controls.js";
import { Entry, Menu, askForFiles, fileName, group } from "./controls.js";

/** @type {Record<SourceKind, string>} */
const KINDS = {
  game: "Game",
  rows: "Card data",
  pictures: "Pictures",
  pdf: "PDF",
  list: "Deck list",
  missing: "Not found",
};

/** What may have to be said of a spreadsheet. */
const READING = /** @type {const} */ ([
  ["name_column", "Column of names"],
  ["count_column", "Column of copies, or none"],
  ["sheet", "Sheet of the workbook"],
]);

/** Values of the menu that are no game's id. */
const [FILES, FOLDER, MORE] = ["/files", "/folder", "/more"];

/** @param {State} state @param {State["sources"][number]} source */
function titleOf(state, { name, kind }) {
  if (kind === "pictures" && /^(\.|added\/\d+)$/.test(name)) return "Your pictures";
  return state.games.find(([id]) => id === name)?.[1] ?? fileName(name);
}

export class Sources {
  #choices;
  #named = make("ul", { className: "sources" });
  #other = new Menu("Other cards", (value) => this.#choose(value));
  #deck = new Menu("Deck", (set) => this.#choices.set({ set: set || null }));
  #games = make("div", { className: "ways" });
  #columns = READING.map(([key, label]) => ({
    key,
    entry: new Entry(label, (text) => this.#choices.set({ [key]: text || null })),
  }));
  #reading = make(
    "details",
    { className: "field-choice" },
    make("summary", {}, "How it is read"),
    make("div", { className: "reading" }, ...this.#columns.map(({ entry }) => entry.root)),
  );
  root = group("Cards from", this.#named, this.#other.root, this.#deck.root, this.#reading);
  /** For the stage, while there is no source. */
  invitation = make(
    "div",
    { className: "invitation" },
    make("h2", {}, "Where are the cards?"),
    make("p", {}, "Drop in a PDF, pictures of the cards, a spreadsheet or a card database."),
    make(
      "div",
      { className: "ways" },
      button("Choose files", () => this.#choose(FILES), "primary"),
      button("Choose a folder", () => this.#choose(FOLDER)),
    ),
    make("p", {}, "Or take them from a built-in game."),
    this.#games,
  );

  /** @param {Choices} choices */
  constructor(choices) {
    this.#choices = choices;
    this.#other.root.classList.add("unlabelled");
  }

  /** @param {string} value */
  async #choose(value) {
    if (this.#choices.state) this.show(this.#choices.state);
    if (!value.startsWith("/")) return void this.#choices.setSources([value]);
    /** @type {Purpose} */
    const purpose = value === MORE ? "moreSources" : "source";
    await this.#choices.add(purpose, await askForFiles({ multiple: true, webkitdirectory: value === FOLDER }));
  }

  /** @param {State} state */
  show(state) {
    const sources = state.sources.filter(({ kind }) => kind !== "list");
    fill(this.#named, sources, () =>
      sources.map((source) => {
        const others = sources.filter((other) => other !== source).map(({ name }) => name);
        const remove = button("Remove", () => this.#choices.setSources(others), "link");
        remove.ariaLabel = `Remove ${titleOf(state, source)}`;
        return make(
          "li",
          { className: source.kind },
          make("strong", { dir: "auto" }, titleOf(state, source)),
          make("span", {}, KINDS[source.kind]),
          others.length > 0 && remove,
        );
      }),
    );
    /** @type {[string, string][]} */
    const ways = [
      ["", sources.length > 0 ? "Use other cards…" : "Choose the cards…"],
      [FILES, "A PDF, pictures or a spreadsheet…"],
      [FOLDER, "A folder of pictures…"],
    ];
    if (sources.length > 0) ways.push([MORE, "More files, beside these…"]);
    this.#other.show([...ways, ...state.games], "");
    this.#deck.show([["", "All decks"], ...state.decks], state.settings.set ?? "");
    this.#deck.root.hidden = state.decks.length < 2 && state.settings.set === null;
    for (const { key, entry } of this.#columns) entry.show(state.settings[key], "Automatic");
    this.#reading.hidden = sources.every(({ kind }) => kind !== "rows");
    fill(this.#games, state.games, () => state.games.map(([id, title]) => button(title, () => this.#choose(id))));
  }
}
