// What the engine tells the Print view.

/** @import {Problem} from "../api.js" */

/**
 * @typedef {"home" | "export" | "calibrate"} Mode
 * @typedef {string | boolean} Value What a control holds.
 *
 * @typedef {object} Offer What a game starts with.
 * @property {string[]} papers
 * @property {string} paper
 * @property {string[]} letterCountries Where Letter is usual, and not A4.
 * @property {Record<string, Value>} stated What the game or the command line has chosen.
 * @property {string[]} languages
 * @property {string} language
 *
 * @typedef {object} Selection Everything is by the id of its set.
 * @property {string[]} sets
 * @property {Record<string, string[]>} pieces Of the sets that are not wanted whole.
 * @property {Record<string, Record<string, number>>} copies Where they differ from the game's.
 * @typedef {Selection & {[option: string]: unknown}} Order
 *
 * @typedef {{set: string, pieces: string[] | null}} Faulty With no pieces, the whole set is.
 * @typedef {object} Verdict
 * @property {Problem[]} problems The errors.
 * @property {Problem[]} warnings
 * @property {Faulty[]} faulty
 * @property {boolean} canDraft Whether there are errors, and they can be printed with a mark.
 * @property {boolean} isBroken Whether an error stops the whole game.
 *
 * @typedef {{label: string, picture: string, number: number, cutFile: number | null}} Page
 * @typedef {object} SetOnPaper
 * @property {string} id
 * @property {string} title
 * @property {string} summary
 * @property {number} sheets
 * @property {string} advice
 * @property {string[]} remarks What was done to fit it to the paper.
 * @property {Page[]} pages
 * @property {number} morePages
 * @property {[number, number][]} pageRuns The first and last numbers of its pages in the PDF.
 * @property {string} file
 *
 * @typedef {object} Layout
 * @property {string} paper
 * @property {[number, number]} size
 * @property {SetOnPaper[]} sets
 * @property {number} pdfs
 * @property {number} sheetsSaved
 * @property {number} cutFiles
 * @property {boolean} isCalibrated
 *
 * @typedef {{id: string, title: string, contents: string, product: string | null}} ExportedSet
 */

export {};
