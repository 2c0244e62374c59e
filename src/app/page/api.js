// What the server sends, and how to ask for it.

/**
 * @typedef {{set: string, id: string, name: string, field: string | null}} Affected
 * @typedef {object} Problem
 * @property {"error" | "warning" | "note"} severity
 * @property {string} message
 * @property {string | null} [hint]
 * @property {string} [label] A few words about the quoted place.
 * @property {string | null} [place] The file and line.
 * @property {[string, string, string] | null} [quote] The line: before, at and after the place.
 * @property {Affected[]} [pieces]
 * @property {number} [morePieces]
 *
 * @typedef {{label: string, picture: string}} Face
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
 * @property {string | null} undo
 * @property {string | null} redo
 * @property {{papers: string[], paper: string, backs: string, lowInk: boolean}} print
 *
 * @typedef {"text" | "number" | "flag" | "data"} Form
 * @typedef {{key: string, label: string, form: Form, text: string, saved: string | null, isOwn: boolean}} FieldState
 * @typedef {{key: string, form: Form, text: string | null, saved: string | null}} Typed No text removes the override.
 * @typedef {{set: string, piece: string, fields: Typed[], inAllVersions: boolean}} Edit
 * @typedef {object} Draft
 * @property {string} name
 * @property {FieldState[]} fields
 * @property {Face[]} faces
 * @property {boolean} isBlank
 * @property {Problem[]} problems
 * @property {{text: string, from_pt: number, to_pt: number}[]} shrunk
 * @property {string[]} versions
 *
 * @typedef {{sets: string[], pieces: Record<string, string[]>}} Choice
 * @typedef {Choice & {paper: string, backs: string, lowInk: boolean, draft: boolean}} Order
 * @typedef {object} SetOnPaper
 * @property {string} id
 * @property {string} title
 * @property {string} summary
 * @property {number} sheets
 * @property {string} advice
 * @property {Face[]} pages
 * @property {number} morePages
 * @typedef {{paper: string, size: [number, number], sets: SetOnPaper[], problems: Problem[]}} Sheets
 */

/** The server's reasons for not doing something. */
class Refusal extends Error {
  /** @param {Problem[]} problems */
  constructor(problems) {
    super(problems[0]?.message);
    this.problems = problems;
  }
}

/** @param {unknown} error @returns {Problem[]} */
export function problemsOf(error) {
  if (error instanceof Refusal) return error.problems;
  return [{ severity: "error", message: "cardpress does not answer", hint: "check that `cardpress serve` is running" }];
}

/** @param {string} path @param {RequestInit} [options] */
async function ask(path, options) {
  const response = await fetch(path, options);
  if (response.ok) return response;
  if (response.status === 409) throw new Refusal((await response.json()).problems);
  throw new Refusal([{ severity: "error", message: await response.text() }]);
}

/** @returns {Promise<{id: string, address: string}[]>} The games that are served. */
export const listGames = async () => (await ask("/api")).json();

/** The server's side of one game. */
export class Api {
  #base;
  /** Its id. */
  game;

  /** @param {{id: string, address: string}} game */
  constructor({ id, address }) {
    this.game = id;
    this.#base = address;
  }

  /** @param {string} action @param {object} body */
  #post(action, body) {
    const headers = { "Content-Type": "application/json" };
    return ask(`${this.#base}/${action}`, { method: "POST", headers, body: JSON.stringify(body) });
  }

  /**
   * The game once it differs from the `known` version, or null after a while.
   * @param {number | undefined} known @param {AbortSignal} signal @returns {Promise<Game | null>}
   */
  async gallery(known, signal) {
    return (await ask(`${this.#base}/gallery?after=${known ?? ""}`, { signal })).json();
  }

  /** Widths come in steps, so that zooming seldom needs a new picture. @param {string} digest @param {number} width */
  picture(digest, width) {
    const step = Math.ceil(2 * Math.log2(Math.max(32, width * Math.max(1.25, devicePixelRatio))));
    return `${this.#base}/picture/${digest}?width=${Math.round(2 ** (step / 2))}`;
  }

  /** @param {Edit} edit @returns {Promise<Draft>} */
  async draft(edit) {
    return (await this.#post("piece", edit)).json();
  }

  /** @param {Edit} edit */
  async save(edit) {
    await this.#post("save", edit);
  }

  /** @param {"undo" | "redo"} direction @returns {Promise<string>} The name of the piece. */
  async step(direction) {
    return (await (await this.#post(direction, {})).json()).label;
  }

  /** @param {Order} order @returns {Promise<Sheets>} */
  async sheets(order) {
    return (await this.#post("sheets", order)).json();
  }

  /** @param {Order} order */
  async pdf(order) {
    return (await this.#post("pdf", order)).blob();
  }
}
