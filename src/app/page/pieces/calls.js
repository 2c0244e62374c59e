// What the engine says about editing, and how to ask it for a change.

/** @import {Api, Face, Problem} from "../api.js" */

/**
 * @typedef {"text" | "number" | "flag" | "data"} Form
 * @typedef {{key: string, label: string, form: Form, palette: "icon" | "color" | "picture" | null}} Column
 * @typedef {object} Holding
 * @property {string} text
 * @property {string | null} saved What a file that the page can change says for it.
 * @property {"piece" | "set" | null} override Whether that is an override, and for how many pieces.
 * @property {boolean} isOwn
 * @typedef {Column & Holding} FieldState
 * @typedef {{key: string, form: Form, text: string | null, saved: string | null}} Typed No text removes the override.
 * @typedef {{set: string, piece: string, row?: string | null}} Named `row` follows a spreadsheet's row if it moves.
 * @typedef {Named & {fields: Typed[], inAllVersions: boolean}} Edit
 *
 * @typedef {object} Crop Lengths are millimetres on the piece.
 * @property {string} key
 * @property {[number, number, number, number]} frame Left, top, width and height.
 * @property {[number, number]} size That of the whole picture at a zoom of 1.
 * @property {[number, number]} focus
 * @property {number} zoom
 * @property {Face} source The whole picture, as a face of the size `canvas`.
 * @property {[number, number]} canvas
 *
 * @typedef {object} Draft
 * @property {string} id
 * @property {string | null} row
 * @property {string} name
 * @property {FieldState[]} fields
 * @property {Face[]} faces
 * @property {boolean} isBlank
 * @property {Crop | null} crop
 * @property {Problem[]} problems
 * @property {{text: string, from_pt: number, to_pt: number}[]} shrunk
 * @property {string[]} versions
 * @property {string[]} atStake The fields in which another version has a wording of its own.
 * @property {string | null} file The file that the piece is written in, if it can be deleted from there.
 *
 * @typedef {{label: string, file: string, fields: {key: string, text: string | null}[]}} Replaced
 * @typedef {{undo: string | null, redo: string | null, replaced: Replaced[]}} TabHistory
 */

/** The tab keeps its name over a reload. It is not in storage meanwhile, so a duplicated tab gets another. */
function nameOfTab() {
  const key = "cardpress editing tab";
  const name = sessionStorage.getItem(key) ?? String(crypto.getRandomValues(new Uint32Array(2)));
  sessionStorage.removeItem(key);
  addEventListener("pagehide", () => sessionStorage.setItem(key, name));
  addEventListener("pageshow", () => sessionStorage.removeItem(key));
  return name;
}

export const tab = nameOfTab();

/** @param {Api} api @param {Edit} edit @returns {Promise<Draft>} */
export const draft = (api, edit) => api.post("piece", { ...edit, inGame: true });

/** @param {Api} api @param {Edit} edit @returns {Promise<{piece: string | null}>} Its id from now on. */
export const save = (api, edit) => api.post("save", { ...edit, inGame: true, tab });

/**
 * Makes one change that can be undone.
 * @param {Api} api @param {string} action @param {object} details
 * @returns {Promise<{set?: string, piece?: string, isGone?: boolean}>}
 */
export const act = (api, action, details) => api.post("edit", { ...details, action, tab });

/** @param {Api} api @param {"undo" | "redo"} direction @returns {Promise<string>} What was changed. */
export const step = async (api, direction) => (await api.post(direction, { tab })).label;

/** @param {Api} api @param {Named & {key?: string, inAllVersions?: boolean}} target @param {File} file */
export const putPicture = (api, target, file) =>
  api.upload("edit/picture", { ...target, tab }, [{ name: file.name, blob: file }]);

/** @param {Api} api @param {File[]} files @returns {Promise<{families: string[]}>} */
export function addFonts(api, files) {
  const named = files.map((blob) => ({ name: blob.name, blob }));
  return api.upload("edit/fonts", { tab }, named);
}

/**
 * The columns that `cells` would be the headers of.
 * @param {Api} api @param {string} set @param {string[]} cells
 * @returns {Promise<{areHeaders: boolean, columns: (Column | null)[]}>}
 */
export const columnsFor = (api, set, cells) => api.post("edit/headers", { set, cells });

/**
 * As in a spreadsheet, `3` is a number in any field but the name.
 * @param {{key: string, form: Form}} field @param {string} text @returns {Form}
 */
export const formFor = ({ key, form }, text) =>
  form === "text" && key !== "name" && /^-?\d+(\.\d+)?$/.test(text) ? "number" : form;

/** The first reason for a refusal, with its advice. @param {Problem[]} problems */
export function reason([problem]) {
  const piece = problem?.pieces?.[0]?.name;
  const message = piece && !problem.message.includes(piece) ? `${problem.message} (${piece})` : problem?.message;
  return [message, problem?.hint].filter(Boolean).join("; ");
}
