// The engine in a worker, which is started when it is needed and replaced if it fails.

/** @import {Answered, Asked, Told} from "./messages.js" */
import { byId } from "../dom.js";

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/** Downloads and compiles the engine, once. After a failure, the next call tries again. */
export function prepare() {
  compiled ??= compile().catch((error) => {
    compiled = undefined;
    throw error;
  });
  return compiled;
}

/** Moves the bar that shows while the page loads. */
async function download() {
  const response = await fetch("engine.wasm.gz");
  if (!response.ok) throw new Error(`the site has no engine: ${response.status}`);
  const bar = byId("loading-progress", HTMLProgressElement);
  const total = Number(response.headers.get("Content-Length"));
  let done = 0;
  const counter = new TransformStream({
    transform(chunk, next) {
      done += chunk.length;
      if (done <= total) bar.value = done / total;
      next.enqueue(chunk);
    },
  });
  return new Response(response.body?.pipeThrough(counter)).blob();
}

async function compile() {
  const packed = await download();
  // A host that knows this ending may have the browser unpack it on the way.
  const isPacked = (await packed.slice(1, 4).text()) !== "asm";
  const stream = isPacked ? packed.stream().pipeThrough(new DecompressionStream("gzip")) : packed.stream();
  return WebAssembly.compileStreaming(new Response(stream, { headers: { "Content-Type": "application/wasm" } }));
}

export class Engine {
  /** @type {Worker | undefined} */
  #worker;
  /** Settles once every request so far has its answer. @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {string} path @param {string | Blob} [body] @param {(done: number, total: number) => void} [tell]
   * @param {AbortSignal} [signal] Stops the worker in the middle of its work. @returns {Promise<Answered>}
   */
  ask(path, body, tell, signal) {
    const answered = this.#queue.then(async () => {
      const module = await prepare();
      signal?.throwIfAborted();
      return this.#post({ module, path, body }, tell, signal);
    });
    this.#queue = answered.then(
      ({ isSpent }) => isSpent && this.stop(),
      () => this.stop(),
    );
    return answered;
  }

  /**
   * @param {Asked} request @param {(done: number, total: number) => void} [tell] @param {AbortSignal} [signal]
   * @returns {Promise<Answered>}
   */
  #post(request, tell, signal) {
    const worker = (this.#worker ??= new Worker("worker.js", { type: "module" }));
    return new Promise((resolve, reject) => {
      signal?.addEventListener("abort", () => reject(signal.reason));
      worker.onerror = reject;
      worker.onmessage = (/** @type {MessageEvent<Told>} */ { data }) =>
        "progress" in data ? tell?.(...data.progress) : resolve(data);
      worker.postMessage(request);
    });
  }

  stop() {
    this.#worker?.terminate();
    this.#worker = undefined;
  }
}
