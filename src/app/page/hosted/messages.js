// What the page and `web/worker.js` say to each other.

/**
 * @typedef {{module: WebAssembly.Module, path: string, body: string | Blob | undefined}} Asked
 *
 * @typedef {object} Answered
 * @property {number} status
 * @property {Blob} body
 * @property {boolean} hasWritten Whether a file changed.
 * @property {boolean} isSpent Whether the worker must be replaced.
 *
 * @typedef {Answered | {progress: [number, number]}} Told
 */

export {};
