// The cards that the sources offer, to tick by their pictures.

/** @import {Api} from "../api.js" */
/** @import {Card, Choices, ListName, Pair, State} from "./choices.js" */
import { MOST_COPIES } from "../api.js";
import { KeyedList, counted, make, oneAtATime, setText, toggle } from "../dom.js";
import { Picture } from "../face.js";
import { button } from "../pieces/controls.js";

/**
 * @typedef {{size: Pair | null, front: string | null, back: string | null}} Pictures
 * @typedef {Card & Pictures & {deck: string | null, copies: number}} Offer
 * @typedef {{cards: Offer[], found: number, page: number, pages: number, bleed: number}} Offers
 */

/** Pixels across a picture, at most. */
const WIDTH = 190;

class Tile {
  picture = new Picture("offer-face", "lazy");
  box = make("input", { type: "checkbox" });
  name = make("span", { className: "offer-name", dir: "auto" });
  outcome = make("span", { className: "outcome" });
  count = make("input", { type: "text", inputMode: "numeric", autocomplete: "off" });
  // The number takes the arrow keys, so these are not more stops for the Tab key.
  fewer = make("button", { type: "button", tabIndex: -1, ariaLabel: "One fewer" }, "−");
  more = make("button", { type: "button", tabIndex: -1, ariaLabel: "One more" }, "+");
  stepper = make("span", { className: "stepper" }, this.fewer, this.count, this.more);
  root = make(
    "li",
    { className: "offer" },
    make("label", {}, this.picture.root, make("span", { className: "offer-title" }, this.box, this.name)),
    make("span", { className: "offer-foot" }, this.stepper, this.outcome),
  );
}

export class Cards {
  #api;
  #choices;
  /** @type {ListName} */
  #list = "list";
  /** @type {Offers | undefined} */
  #offers;
  /** What `#offers` is, or is about to be, the answer to. */
  #asked = "";
  #page = 0;
  #showsBacks = false;
  #showsTicked = false;
  #search = make("input", { type: "search", placeholder: "Search", ariaLabel: "Search the cards" });
  #all = button("Tick all", () => this.#tickAll(true), "link");
  #none = button("Untick all", () => this.#tickAll(false), "link");
  #ticked = make("button", { type: "button", ariaPressed: "false" }, "Only ticked");
  #backs = make("button", { type: "button", ariaPressed: "false" }, "Show backs");
  #grid = make("ul", { className: "offers", ariaLabel: "Cards" });
  /** @type {KeyedList<Tile>} */
  #tiles = new KeyedList(this.#grid);
  #status = make("p", { className: "empty", role: "status" }, "Drawing the cards…");
  #where = make("span");
  #previous = button("Previous", () => this.#turn(-1));
  #next = button("Next", () => this.#turn(1));
  #pager = make("nav", { className: "pager", ariaLabel: "More cards" }, this.#previous, this.#where, this.#next);
  tools = make("div", { className: "offer-tools" }, this.#search, this.#all, this.#none, this.#ticked, this.#backs);
  root = make("div", {}, this.#status, this.#grid, this.#pager);

  /** @param {Api} api @param {Choices} choices */
  constructor(api, choices) {
    this.#api = api;
    this.#choices = choices;
    this.#search.addEventListener("input", () => this.#turn(-this.#page));
    toggle(this.#ticked, (isOn) => {
      this.#showsTicked = isOn;
      this.#turn(-this.#page);
    });
    toggle(this.#backs, (isOn) => {
      this.#showsBacks = isOn;
      this.#draw();
    });
  }

  /** @param {ListName} list */
  show(list) {
    this.#list = list;
    this.#fetch();
    this.#draw();
  }

  /** @param {number} by */
  #turn(by) {
    this.#page += by;
    scrollTo(0, 0);
    this.#fetch();
  }

  #fetch = oneAtATime(async () => {
    const { state } = this.#choices;
    const only = this.#showsTicked ? this.#list : null;
    const search = { words: this.#search.value, only, page: this.#page };
    const question = JSON.stringify([search, state?.offers, only && state?.[only].counts.map(Boolean)]);
    if (question === this.#asked) return;
    this.#grid.ariaBusy = "true";
    const offers = await this.#api.post("proxy/cards", search).catch(() => undefined);
    this.#grid.ariaBusy = "false";
    if (!offers) return;
    [this.#offers, this.#asked] = [offers, question];
    if (this.#page === search.page) this.#page = offers.page;
    this.#draw();
  });

  /** What a tick stands for: all the copies that there are, or that are wanted. @param {Offer} offer */
  #usualCount(offer) {
    return Math.max(1, this.#list === "list" ? offer.copies : this.#choices.count("list", offer));
  }

  /** With a search, only the cards that it shows. @param {boolean} isTicked */
  #tickAll(isTicked) {
    const isWhole = this.#search.value.trim() === "";
    if (isWhole && this.#list === "list") return void this.#choices.setText("list", isTicked ? null : "");
    if (isWhole && !isTicked) return void this.#choices.setText("except", null);
    for (const offer of this.#offers?.cards ?? []) {
      const isChanged = this.#choices.count(this.#list, offer) > 0 !== isTicked;
      if (isChanged) this.#choices.tick(this.#list, offer, isTicked ? this.#usualCount(offer) : 0);
    }
  }

  #draw() {
    const [offers, state] = [this.#offers, this.#choices.state];
    this.#pager.hidden = !offers || offers.pages === 1;
    if (!offers || !state) return;
    const isSearch = this.#search.value.trim() !== "";
    const lack = isSearch ? "No card has those words." : this.#showsTicked ? "No card is ticked." : "";
    setText(this.#status, offers.found === 0 ? lack : "");
    setText(this.#where, `Page ${offers.page + 1} of ${offers.pages} · ${counted(offers.found, "card")}`);
    this.#previous.disabled = offers.page === 0;
    this.#next.disabled = offers.page === offers.pages - 1;
    // Nobody prints a whole database.
    this.#all.hidden = this.#showsTicked || (!isSearch && offers.found > state.printed.length);
    this.#backs.hidden = !this.#showsBacks && offers.cards.every(({ back }) => back === null);
    /** @type {Map<string, number>} */
    const seen = new Map();
    const keyOf = (/** @type {Offer} */ { name }) => `${seen.set(name, (seen.get(name) ?? 0) + 1).get(name)} ${name}`;
    this.#tiles.show(
      offers.cards,
      keyOf,
      () => new Tile(),
      (tile, offer) => this.#drawTile(tile, offer, offers.bleed, state),
    );
  }

  /** @param {Tile} tile @param {Offer} offer @param {number} bleed @param {State} state */
  #drawTile(tile, offer, bleed, state) {
    const [width, height] = offer.size ?? [63.5, 88.9];
    for (const [name, value] of Object.entries({ width, height, bleed })) {
      tile.root.style.setProperty(`--${name}`, String(value));
    }
    const digest = this.#showsBacks ? offer.back : offer.front;
    if (digest) tile.picture.show(this.#api.picture(digest, WIDTH));
    tile.picture.root.dataset.lack = digest ? "" : offer.front ? "No back" : "Tick to see it";
    setText(tile.name, offer.name);
    tile.name.title = offer.name;

    const count = this.#choices.count(this.#list, offer);
    const wanted = this.#choices.count("list", offer);
    const owned = this.#choices.count("except", offer);
    const printed = this.#choices.isSaving ? Math.max(0, wanted - owned) : (state.printed[offer.card ?? -1] ?? 0);
    const set = (/** @type {number} */ copies) =>
      this.#choices.tick(this.#list, offer, Math.max(0, Math.min(MOST_COPIES, copies)));
    tile.root.classList.toggle("skipped", printed === 0);
    tile.box.checked = count > 0;
    tile.box.ariaLabel = offer.deck ? `${offer.name} (${offer.deck})` : offer.name;
    tile.box.onchange = () => set(tile.box.checked ? this.#usualCount(offer) : 0);
    tile.stepper.hidden = count === 0 && !tile.stepper.contains(document.activeElement);
    tile.count.ariaLabel = `Copies of ${tile.box.ariaLabel}`;
    if (tile.count.dataset.shown !== String(count)) tile.count.value = tile.count.dataset.shown = String(count);
    tile.count.onchange = () => {
      delete tile.count.dataset.shown;
      set(/^\s*\d+\s*$/.test(tile.count.value) ? Number(tile.count.value) : count);
    };
    tile.count.onkeydown = (event) => {
      const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      set(count + step);
    };
    tile.fewer.onclick = () => set(count - 1);
    tile.more.onclick = () => set(count + 1);
    const isPlain = this.#list === "list" ? printed === count : printed === 0 && wanted === 0;
    const outcome = printed > 0 ? `Prints ${printed}` : owned > 0 ? "Owned" : "Not printed";
    const words = [offer.deck, !isPlain && outcome].filter(Boolean).join(" · ");
    setText(tile.outcome, words);
    tile.outcome.title = words;
  }
}
