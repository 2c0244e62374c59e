// Requests to the engine of the static site.

/** @import {Transport} from "../transport.js" */
/** @import {Answered} from "./messages.js" */
import { Engine, prepare } from "./engine.js";
import { PictureQueue } from "./pictures.js";

const engine = new Engine();
const pictures = new PictureQueue(async (address) => {
  const { status, body } = await engine.ask(address);
  return status === 200 ? body : undefined;
});

/** Settles when the game may next have changed. */
let change = Promise.withResolvers();
function announce() {
  change.resolve(undefined);
  change = Promise.withResolvers();
}
/** Also the name of the database in `web/files.js`. */
const SITE = `cardpress ${new URL(".", location.href).pathname}`;
const otherTabs = new BroadcastChannel(SITE);
otherTabs.onmessage = announce;

/** Whether this is the start screen of someone with no games, which is the same for all and needs no engine. */
const isFirstScreen = async () =>
  !new URLSearchParams(location.search).has("game") && (await indexedDB.databases()).every(({ name }) => name !== SITE);

/** @param {Answered} answer */
const asResponse = ({ status, body }) => new Response(body, { status });

/** @type {Transport["send"]} */
export async function send(path, body, signal) {
  if (path === "/api/start/games" && (await isFirstScreen())) {
    for (const sign of ["pointermove", "keydown"])
      addEventListener(sign, () => prepare().catch(() => {}), { once: true });
    return fetch("games/first-visit.json");
  }
  const changed = change.promise;
  const answer = await engine.ask(path, body);
  if (answer.hasWritten) {
    otherTabs.postMessage("written");
    // Or the browser may clear the files to make room. A host without HTTPS cannot ask.
    navigator.storage?.persist?.();
  }
  // A draft changes nothing, and its picture should not wait behind a look at every file.
  if ((body !== undefined && !path.endsWith("/piece")) || answer.isSpent) announce();
  // The server holds back "no change" until there is one, but a worker has other things to answer.
  if (path.includes("/gallery?") && answer.body.size === "null".length) {
    await Promise.race([changed, new Promise((wake) => signal?.addEventListener("abort", wake))]);
  }
  return asResponse(answer);
}

/**
 * A job has a worker of its own, so that the page goes on drawing, and so that it can be stopped.
 * @type {Transport["sendJob"]}
 */
export async function sendJob(path, body, { signal, tell }) {
  const own = new Engine();
  try {
    return asResponse(await own.ask(path, body, tell, signal));
  } finally {
    own.stop();
  }
}

/** @type {Transport["loadPicture"]} */
export function loadPicture(image, address) {
  if (address.startsWith("/api/")) pictures.load(image, address);
  else image.src = address;
}
