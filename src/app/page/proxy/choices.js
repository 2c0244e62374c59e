// The choices in proxies.toml, and how to change them.

/**
 * @typedef {"list" | "except"} ListName
 * @typedef {{name: string, line: number | null, suggestion: string | null}} UnknownName
 * @typedef {{text: string | null, counts: number[], unknown: UnknownName[]}} List Counts are by each card's place.
 * @typedef {"game" | "rows" | "pictures" | "pdf" | "list" | "missing"} SourceKind
 * @typedef {[number, number]} Pair Across, then down. Lengths are in millimetres.
 * @typedef {{count: Pair, size: Pair, margin: Pair, gap: Pair}} Grid
 * @typedef {{number: number, card: number | null, isBack: boolean, box: [number, number, number, number]}} Cut
 *
 * @typedef {object} PdfPage
 * @property {string} file
 * @property {number} number
 * @property {Pair} size
 * @property {string} picture
 * @property {boolean} isRead
 * @property {boolean} isBlank
 * @property {Grid | null} grid
 * @property {Cut[]} cuts
 *
 * @typedef {object} Pdf
 * @property {PdfPage[]} pages
 * @property {string | null} chosenPages
 * @property {string | null} chosenCards
 * @property {string | null} backs
 * @property {{[Part in keyof Grid]: Pair | null}} stated
 *
 * @typedef {object} Settings
 * @property {string | null} set
 * @property {string[]} fields
 * @property {string | null} template
 * @property {string | null} theme
 * @property {string | null} back
 * @property {string | null} size
 * @property {number | null} bleed
 * @property {boolean} slips
 * @property {string | null} sheet
 * @property {string | null} name_column
 * @property {string | null} count_column
 *
 * @typedef {object} State Games, decks and fields are each an id and a title.
 * @property {boolean} isReadable
 * @property {string} folder As messages name it.
 * @property {{name: string, kind: SourceKind}[]} sources
 * @property {[string, string][]} games
 * @property {[string, string][]} decks
 * @property {[string, string][]} fields
 * @property {string[]} themes
 * @property {Settings} settings
 * @property {string} offers Changes when the cards, or their look, may have.
 * @property {List} list
 * @property {List} except
 * @property {number[]} printed
 * @property {Pdf | null} pdf
 *
 * @typedef {{card: number | null, name: string}} Card One that a large database has not read has no place.
 * @typedef {Record<string, string | string[] | boolean | null>} Values Null removes a key.
 * @typedef {"source" | "moreSources" | ListName | "back" | "template" | "pdfBacks"} Purpose
 */

/** @import {Api, Problem} from "../api.js" */
/** @import {Dropped} from "../start/dropping.js" */
import { problemsOf } from "../api.js";
import { tab } from "../pieces/calls.js";

/** @param {ListName} list @param {Card} card */
const keyOf = (list, { card, name }) => `${list} ${card ?? name}`;

/** @param {State} state @param {SourceKind} kind */
export const hasSource = (state, kind) => state.sources.some((source) => source.kind === kind);

/** Requests go one at a time, so that each answer is newer than the last. */
export class Choices {
  /** @type {State | undefined} */
  state;
  /** Why the last change was not saved. @type {Problem[]} */
  refusal = [];
  #api;
  #changed;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #waiting = 0;
  #isRefreshQueued = false;
  /** Ticks that are shown, and not saved yet. @type {Map<string, Card & {list: ListName, count: number}>} */
  #ticks = new Map();

  /** @param {Api} api @param {() => void} changed */
  constructor(api, changed) {
    this.#api = api;
    this.#changed = changed;
  }

  get isSaving() {
    return this.#waiting > 0;
  }

  refresh() {
    if (this.#isRefreshQueued) return;
    this.#isRefreshQueued = true;
    this.#queue = this.#queue.then(async () => {
      this.#isRefreshQueued = false;
      this.state = await this.#api.get("proxy").catch(() => this.state);
      this.#changed();
    });
  }

  /** @param {() => Promise<State | undefined>} send @returns {Promise<boolean>} Whether it was saved. */
  #change(send) {
    this.#waiting += 1;
    const saved = this.#queue.then(async () => {
      const answer = await send().catch(problemsOf);
      this.refusal = Array.isArray(answer) ? answer : [];
      if (!Array.isArray(answer)) this.state = answer ?? this.state;
      this.#waiting -= 1;
      this.#changed();
      return !Array.isArray(answer);
    });
    this.#queue = saved;
    this.#changed();
    return saved;
  }

  /** @param {object} choice @returns {Promise<State>} */
  #post(choice) {
    return this.#api.post(`proxy/save?tab=${tab}`, choice);
  }

  /** @param {Values | ((state: State) => Values)} values A function sees every earlier change. */
  set(values) {
    return this.#change(async () => {
      const now = values instanceof Function ? this.state && values(this.state) : values;
      return now && this.#post({ kind: "settings", values: now });
    });
  }

  /** @param {string[]} from */
  setSources(from) {
    return this.#change(() => this.#post({ kind: "sources", from }));
  }

  /**
   * @param {ListName} list @param {string | null} text With none, there is no list.
   * @param {() => string | null} [seen] The text that it is meant to replace.
   */
  setText(list, text, seen = () => this.state?.[list].text ?? null) {
    return this.#change(() => this.#post({ kind: "text", list, text, seen: seen() }));
  }

  /**
   * @param {ListName} list
   * @param {[string, string | null][]} names Each with its spelling, or none to leave it out.
   */
  mend(list, names) {
    return this.#change(() => this.#post({ kind: "mend", list, names: Object.fromEntries(names) }));
  }

  /** @param {Purpose} purpose @param {Dropped[]} files */
  async add(purpose, files) {
    const shown = files.filter(({ name }) => !/(^|\/)\./.test(name));
    if (shown.length > 0) await this.#change(() => this.#api.upload(`proxy/files?tab=${tab}`, { purpose }, shown));
  }

  /** @param {ListName} list @param {Card} card */
  count(list, card) {
    return this.#ticks.get(keyOf(list, card))?.count ?? this.state?.[list].counts[card.card ?? -1] ?? 0;
  }

  /**
   * Ticks that come while others are being saved go together.
   * @param {ListName} list @param {Card} card @param {number} count
   */
  tick(list, { card, name }, count) {
    this.#ticks.set(keyOf(list, { card, name }), { list, card, name, count });
    this.#change(async () => {
      const sent = [...this.#ticks].filter(([, tick]) => tick.list === list);
      if (sent.length === 0) return undefined;
      try {
        return await this.#post({ kind: "counts", list, cards: sent.map(([, tick]) => tick) });
      } finally {
        for (const [key, tick] of sent) if (this.#ticks.get(key) === tick) this.#ticks.delete(key);
      }
    });
  }
}
