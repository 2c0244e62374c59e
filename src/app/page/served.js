// Requests to `cardpress serve`.

/** @import {Transport} from "./transport.js" */

/** Milliseconds between two questions about a job. */
const PAUSE = 250;

/** @type {Transport["send"]} */
export function send(path, body, signal) {
  if (body === undefined) return fetch(path, { signal });
  const headers = { "Content-Type": body instanceof Blob ? "application/octet-stream" : "application/json" };
  return fetch(path, { method: "POST", headers, body, signal });
}

/** @type {Transport["sendJob"]} */
export async function sendJob(path, body, { signal, tell }) {
  const name = crypto.randomUUID();
  const asking = setInterval(async () => {
    /** @type {[number, number] | null} */
    const progress = await send(`/jobs/${name}`).then(
      (response) => response.json(),
      () => null,
    );
    if (progress) tell(...progress);
  }, PAUSE);
  signal.addEventListener("abort", () => send(`/jobs/${name}`, "{}").catch(() => {}));
  try {
    return await send(`${path}${path.includes("?") ? "&" : "?"}job=${name}`, body, signal);
  } finally {
    clearInterval(asking);
  }
}

/** @type {Transport["loadPicture"]} */
export function loadPicture(image, address) {
  image.src = address;
}
