// How a request reaches the engine: over HTTP under `cardpress serve`, or in a worker on the static site.

/**
 * @typedef {object} Transport Paths start with `/`. A request with a body is a POST.
 * @property {(path: string, body?: string | Blob, signal?: AbortSignal) => Promise<Response>} send
 * @property {(path: string, body: string | Blob, watch: Watch) => Promise<Response>} sendJob
 * @property {(image: HTMLImageElement, address: string) => void} loadPicture
 *
 * @typedef {{signal: AbortSignal, tell: (done: number, total: number) => void}} Watch
 */

/** `web/build` marks the page that it writes. */
export const isServed = !("hosted" in document.documentElement.dataset);

/** @type {Transport} */
export const transport = await (isServed ? import("./served.js") : import("./hosted/transport.js"));

/** Leaves alone a picture that it has, or is waiting for. @param {HTMLImageElement} image @param {string} address */
export function showPicture(image, address) {
  if (image.dataset.address === address) return;
  image.dataset.address = address;
  // So that the next call tries again.
  image.onerror = () => delete image.dataset.address;
  transport.loadPicture(image, address);
}
