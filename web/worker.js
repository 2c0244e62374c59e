// Runs the engine beside the page, one request at a time. `src/app/page/hosted/engine.js` is the other side.

/** @import {Asked, Told} from "../src/app/page/hosted/messages.js" */
import start, { answer } from "./engine.js";
import { Files, Overtaken } from "./files.js";

/** @type {Files | undefined} */
let files;
/** Why this engine can no longer be trusted, and what to do. @type {[string, string] | undefined} */
let failure;

/** @param {Told} message */
const send = (message) => postMessage(message);

/** What the engine calls, besides `files`. */
const host = {
  /** @param {string} path */
  download(path) {
    // The engine cannot wait for a promise, and a worker may block.
    const request = new XMLHttpRequest();
    request.open("GET", path, false);
    request.responseType = "arraybuffer";
    try {
      request.send();
      if (request.status === 200) return new Uint8Array(request.response);
    } catch {
      // The network is down, which is told like any other failure.
    }
    failure = [`cannot download \`${path}\` from this site`, "check your connection, and try again"];
    return undefined;
  },
  /** @param {number} done @param {number} total */
  tell: (done, total) => send({ progress: [done, total] }),
  /** @param {string} why */
  crashed(why) {
    failure ??= [`cardpress has met a fault of its own: ${why}`, "what you saved is kept; please report it"];
  },
};

/** @param {string} message @param {string} hint @returns {Told} */
function refusal(message, hint) {
  const body = new Blob([JSON.stringify({ problems: [{ severity: "error", message, hint }] })]);
  return { status: 409, body, hasWritten: false, isSpent: failure !== undefined };
}

/** @param {Asked} request @param {Files} files @returns {Promise<Told>} */
async function respond({ path, body }, files) {
  const bytes = new Uint8Array(await new Blob([body ?? ""]).arrayBuffer());
  await files.refresh();
  const [route = "", query = ""] = path.split("?");
  let response;
  try {
    const answered = answer(body === undefined ? "GET" : "POST", route, query, bytes);
    const [status, type] = [answered.status(), answered.mediaType()];
    response = { status, body: new Blob([answered.intoBody()], { type }) };
  } catch {
    failure ??= ["that needs more memory than the browser gives", "try fewer pieces at a time, or smaller pictures"];
  }
  if (failure || !response) return refusal(...(failure ?? ["", ""]));
  return { ...response, hasWritten: await files.store(), isSpent: false };
}

onmessage = async (/** @type {MessageEvent<Asked>} */ { data }) => {
  try {
    files ??= await Files.open();
    Object.assign(globalThis, { host: { ...host, files } });
    await start({ module_or_path: data.module });
    send(await respond(data, files));
  } catch (error) {
    // The engine believes that what it wrote is there.
    failure =
      error instanceof Overtaken
        ? ["another tab saved at the same moment, so this was not saved", "try again"]
        : ["the browser will not keep your work", "free some space, or allow this site to store data"];
    send(refusal(...failure));
  }
};
