// A set's rows while they are edited as a table: what is saved, and what has been typed or pasted over that.

/** @import {Column, Form, Typed} from "./calls.js" */
import { formFor } from "./calls.js";

/**
 * @typedef {{form: Form, text: string, saved: string | null}} Cell
 * @typedef {object} Row
 * @property {string | null} piece Null for a new one.
 * @property {string | null} row
 * @property {Map<string, Cell>} cells By the keys of their columns.
 * @property {Map<string, string>} typed
 * @property {boolean} isDeleted
 *
 * @typedef {{columns: Column[], rows: Row[]}} Sheet
 * @typedef {{columns: Column[], rows: {piece: string, row: string | null, cells: Cell[]}[], versions: string[]}} Saved
 */

/** Cells as a spreadsheet copies them: parted by tabs, and in quotation marks if they have several lines. */
const CELL = /(?:"((?:[^"]|"")*)"|([^\t\n]*))(\t|\n|$)/y;

/** @param {string} copied */
export function cellsOf(copied) {
  const text = copied.replace(/\r\n?/g, "\n").replace(/\n+$/, "");
  /** @type {string[][]} */
  const lines = [[]];
  CELL.lastIndex = 0;
  for (let found = CELL.exec(text); found; found = found[3] ? CELL.exec(text) : null) {
    const [, quoted, plain = "", end] = found;
    // Marks round one plain line are the cell's own, as round a saying.
    const isWrapped = quoted !== undefined && /[\t\n]|""/.test(quoted);
    lines.at(-1)?.push(isWrapped ? quoted.replaceAll('""', '"') : quoted === undefined ? plain : `"${quoted}"`);
    if (end === "\n") lines.push([]);
  }
  return lines;
}

/** @param {Saved} saved @returns {Sheet} */
export const sheetOf = ({ columns, rows }) => ({
  columns,
  rows: rows.map(({ piece, row, cells }) => ({
    ...newRow(),
    piece,
    row,
    cells: new Map(cells.map((cell, index) => [columns[index]?.key ?? "", cell])),
  })),
});

/** @returns {Row} */
export const newRow = () => ({ piece: null, row: null, cells: new Map(), typed: new Map(), isDeleted: false });

/** @param {Row} row @param {string} key */
export const textOf = (row, key) => row.typed.get(key) ?? row.cells.get(key)?.text ?? "";

/** @param {Row} row @param {string} key @param {string} text */
export function type(row, key, text) {
  if (text === (row.cells.get(key)?.text ?? "")) row.typed.delete(key);
  else row.typed.set(key, text);
}

/** An empty count is 1, as in a spreadsheet. @param {Row} row @param {Column} column @param {string} cell */
function put(row, { key }, cell) {
  type(row, key, cell.trim() || (key === "count" && row.piece !== null ? "1" : ""));
}

/**
 * Fills cells from that row and column on, and adds rows as they are needed.
 * @param {Sheet} sheet @param {string[][]} lines @param {number} top @param {number} left
 * @returns {number} How many columns there was no room for.
 */
export function pasteAt({ columns, rows }, lines, top, left) {
  lines.forEach((cells, down) => {
    const row = (rows[top + down] ??= newRow());
    columns.slice(left, left + cells.length).forEach((column, across) => put(row, column, cells[across] ?? ""));
  });
  return Math.max(0, lines.reduce((most, cells) => Math.max(most, cells.length), 0) + left - columns.length);
}

/**
 * Each line changes the row that has its name, or else becomes a new one.
 * @param {Sheet} sheet @param {(Column | null)[]} headers @param {string[][]} lines
 */
export function pasteUnder(sheet, headers, lines) {
  for (const column of headers)
    if (column && !sheet.columns.some(({ key }) => key === column.key)) sheet.columns.push(column);
  const names = headers.findIndex((column) => column?.key === "name");
  /** @type {Map<string, Row[]>} */
  const waiting = new Map();
  for (const row of sheet.rows.filter((row) => !row.isDeleted)) {
    const name = textOf(row, "name").trim().toLowerCase();
    if (name) waiting.set(name, [...(waiting.get(name) ?? []), row]);
  }
  for (const cells of lines.filter((cells) => cells.some((cell) => cell.trim()))) {
    const known = waiting.get(cells[names]?.trim().toLowerCase() ?? "")?.shift();
    const row = known ?? newRow();
    if (!known) sheet.rows.push(row);
    headers.forEach((column, index) => column && put(row, column, cells[index] ?? ""));
  }
}

/** What the engine needs to save it. @param {Sheet} sheet */
export function changesOf({ columns, rows }) {
  const changed = rows.filter((row) => (row.isDeleted ? row.piece !== null : row.typed.size > 0));
  return changed.map(({ piece, row, cells, typed, isDeleted }) => {
    /** @type {Typed[]} */
    const fields = columns.flatMap(({ key, form }) => {
      const [text, cell] = [typed.get(key), cells.get(key)];
      if (text === undefined || isDeleted) return [];
      const own = formFor({ key, form: cell?.form ?? form }, text);
      return { key, form: own, text: own === "flag" ? text.toLowerCase() : text, saved: cell?.saved ?? null };
    });
    return { piece, row, fields, isDeleted };
  });
}
