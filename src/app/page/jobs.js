// Long work, with its progress and a way to cancel it, and the file that it makes.

/** @import {Api} from "./api.js" */
import { byId, make, setText } from "./dom.js";
import { toast } from "./notices.js";

/** Work that ends sooner, in milliseconds, gets no dialog, which would only flash. */
const QUICK = 300;

/**
 * The file that `action` makes, or null if it is cancelled. It throws what `problemsOf` reads.
 * @param {Api} api @param {string} action @param {object} body JSON, or the Blob that `bundle` makes.
 * @param {string} title @returns {Promise<Blob | null>}
 */
export async function runJob(api, action, body, title) {
  const dialog = byId("job", HTMLDialogElement);
  const bar = byId("job-progress", HTMLProgressElement);
  const cancel = new AbortController();
  setText(byId("job-title", HTMLElement), title);
  bar.removeAttribute("value");
  /** @type {(done: number, total: number) => void} */
  const tell = (done, total) => total > 0 && (bar.value = done / total);
  const opening = setTimeout(() => dialog.showModal(), QUICK);
  // The button and the Escape key both close it.
  dialog.onclose = () => cancel.abort();
  try {
    return await (await api.job(action, body, { signal: cancel.signal, tell })).blob();
  } catch (error) {
    if (cancel.signal.aborted) return null;
    throw error;
  } finally {
    clearTimeout(opening);
    dialog.onclose = null;
    dialog.close();
  }
}

/** @param {Blob} blob @param {string} name */
export function saveFile(blob, name) {
  const href = URL.createObjectURL(blob);
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  toast(`\`${name}\` is in your downloads`);
}
