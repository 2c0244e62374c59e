// What the server sends, and how to ask for it.

/**
 * @typedef {{set: string, id: string, name: string, field: string | null}} Affected
 * @typedef {{option: string, value: string | null, label: string}} Remedy A change that answers a problem.
 * @typedef {object} Problem
 * @property {string} [code]
 * @property {"error" | "warning" | "note"} severity
 * @property {string} message
 * @property {string | null} [hint]
 * @property {Remedy[]} [remedies]
 * @property {string | null} [control] The option that was typed wrong.
 * @property {boolean} [isOfChoice] Whether an option is at fault, more than the game.
 * @property {string[] | null} [sets] Under Print, the ids of the whole sets that have it.
 * @property {string} [label] A few words about the quoted place.
 * @property {string | null} [place] The file and line.
 * @property {[string, string, string] | null} [quote] The line: before, at and after the place.
 * @property {{place: string | null, label: string, quote: [string, string, string] | null} | null} [related]
 * @property {Affected[]} [pieces]
 * @property {number} [morePieces]
 *
 * @typedef {{label: string, picture: string, size?: [number, number]}} Face
 * @typedef {object} Piece
 * @property {string} id
 * @property {string} name
 * @property {number} count
 * @property {string} words
 * @property {Face[]} faces
 * @property {boolean} isEdited
 * @property {boolean} isOld Whether its pictures are the last good ones.
 * @property {"error" | "warning" | null} severity
 *
 * @typedef {object} PieceSet Lengths are in millimetres.
 * @property {string} id
 * @property {string} title
 * @property {string} summary
 * @property {[number, number]} size
 * @property {number} bleed
 * @property {string} cut
 * @property {string} safe
 * @property {boolean} isBooklet
 * @property {string} noun What one piece is called.
 * @property {boolean} hasRows Whether it is more than one piece, as a board is not.
 * @property {Piece[]} pieces
 *
 * @typedef {object} Game
 * @property {number} version
 * @property {string} title
 * @property {boolean} isBroken
 * @property {boolean} isOld
 * @property {PieceSet[]} sets
 * @property {number} errors
 * @property {number} warnings
 * @property {Problem[]} problems
 * @property {{path: string, command: string | null}} overrides
 * @property {string | null} gameFile The game.toml, if the page may change it.
 * @property {boolean} canGrow Whether pieces can be added.
 * @property {boolean} hasStrays Whether an edit has lost its piece.
 * @property {string[]} languages
 * @property {string} language
 * @property {Record<string, import("./pieces/calls.js").TabHistory>} tabs
 * @property {import("./print/types.js").Offer} print
 */

/** @import {Watch} from "./transport.js" */
import { isServed, transport } from "./transport.js";

/** As `UPLOAD_BYTES` in the engine, so that too much is refused before it is sent. */
const MOST_UPLOADED = 200_000_000;
/** As `COUNT` in the engine. */
export const MOST_COPIES = 10_000;

/** The engine's reasons for not doing something. */
export class Refusal extends Error {
  /** @param {Problem[]} problems */
  constructor(problems) {
    super(problems[0]?.message);
    this.problems = problems;
  }
}

/** @param {unknown} error @returns {Problem[]} */
export function problemsOf(error) {
  if (error instanceof Refusal) return error.problems;
  const hint = isServed ? "check that `cardpress serve` is running" : "reload the page; what you saved is kept";
  return [{ severity: "error", message: "cardpress does not answer", hint }];
}

/** @param {Promise<Response>} sent */
async function accepted(sent) {
  const response = await sent;
  if (response.ok) return response;
  if (response.status === 409) throw new Refusal((await response.json()).problems);
  throw new Refusal([{ severity: "error", message: await response.text() }]);
}

/** @param {object} body */
const encoded = (body) => (body instanceof Blob ? body : JSON.stringify(body));

/** Files as the engine reads them. @param {object} header @param {{name: string, blob: Blob}[]} files */
export function bundle(header, files) {
  const bytes = files.reduce((sum, { blob }) => sum + blob.size, 0);
  if (bytes > MOST_UPLOADED) {
    const message = `that is ${Math.ceil(bytes / 1e6)} MB, and ${MOST_UPLOADED / 1e6} MB can be added at once`;
    throw new Refusal([{ severity: "error", message, hint: "add fewer or smaller files" }]);
  }
  const listing = { header, files: files.map(({ name, blob }) => [name, blob.size]) };
  return new Blob([JSON.stringify(listing), "\n", ...files.map(({ blob }) => blob)]);
}

/** The engine's side of one game. */
export class Api {
  #address;
  /** How many games at this address had been deleted before this one. */
  #forerunners;
  /** Its id. */
  game;

  /** @param {{id: string, address: string}} game */
  constructor({ id, address }) {
    this.game = id;
    this.#address = address;
    this.#forerunners = this.#deletions();
  }

  get #deletionsKey() {
    return `cardpress deleted ${location.pathname} ${this.#address}`;
  }

  #deletions() {
    return Number(localStorage.getItem(this.#deletionsKey));
  }

  /** A new game gets the address of a deleted one of the same name, so a page of that one must ask at none. */
  get #base() {
    return this.#deletions() === this.#forerunners ? this.#address : `${this.#address}-deleted`;
  }

  /** Deletes the game. */
  async remove() {
    await this.post("remove", {});
    localStorage.setItem(this.#deletionsKey, String(this.#forerunners + 1));
  }

  /** Names this game and no other, for what the browser remembers about it. */
  get key() {
    return [location.pathname, this.#address, this.#forerunners || []].flat().join(" ");
  }

  /** @param {string} action @param {AbortSignal} [signal] @returns {Promise<any>} */
  async get(action, signal) {
    return (await accepted(transport.send(`${this.#base}/${action}`, undefined, signal))).json();
  }

  /** @param {string} action @param {object} body @returns {Promise<any>} */
  async post(action, body) {
    return (await accepted(transport.send(`${this.#base}/${action}`, encoded(body)))).json();
  }

  /** @param {string} action @param {object} header @param {{name: string, blob: Blob}[]} files */
  async upload(action, header, files) {
    return this.post(action, bundle(header, files));
  }

  /** For `runJob`. @param {string} action @param {object} body @param {Watch} watch */
  job(action, body, watch) {
    return accepted(transport.sendJob(`${this.#base}/${action}`, encoded(body), watch));
  }

  /**
   * The game once it differs from the `known` one, or null after a while.
   * @param {Game | undefined} known @param {AbortSignal} signal @returns {Promise<Game | null>}
   */
  async gallery(known, signal) {
    const game = await this.get(`gallery?after=${known?.version ?? ""}&pieces=changed`, signal);
    for (const set of game?.sets ?? []) {
      // A piece that has not changed comes as its index in the same set of the known game.
      const earlier = known?.sets.find(({ id }) => id === set.id)?.pieces;
      /** @param {Piece | number} piece */
      const whole = (piece) => (typeof piece === "number" ? earlier?.[piece] : piece);
      set.pieces = set.pieces.map(whole);
    }
    return game;
  }

  /** Widths come in steps, so that zooming seldom needs a new picture. @param {string} digest @param {number} width */
  picture(digest, width) {
    const step = Math.ceil(2 * Math.log2(Math.max(32, width * Math.max(1.25, devicePixelRatio))));
    return `${this.#base}/picture/${digest}?width=${Math.round(2 ** (step / 2))}`;
  }
}
