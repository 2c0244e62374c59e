// Pictures from the engine, one at a time and only when in sight, so that typing never waits behind a whole deck.

/** Pictures that are kept for showing again. */
const MOST_KEPT = 600;

export class PictureQueue {
  #fetch;
  /** The images that lack their pictures, with the addresses. @type {Map<HTMLImageElement, string>} */
  #waiting = new Map();
  /** @type {Set<Element>} */
  #inSight = new Set();
  /** Object URLs by address, with the last used at the end. @type {Map<string, string>} */
  #kept = new Map();
  #isWorking = false;
  #lookout = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) this.#inSight[isIntersecting ? "add" : "delete"](target);
      this.#work();
    },
    { rootMargin: "300px" },
  );

  /** @param {(address: string) => Promise<Blob | undefined>} fetch */
  constructor(fetch) {
    this.#fetch = fetch;
  }

  /** @param {HTMLImageElement} image @param {string} address */
  load(image, address) {
    this.#waiting.set(image, address);
    image.dataset.waiting = "";
    if (this.#kept.has(address)) return this.#deliver(address);
    if (image.loading === "lazy") this.#lookout.observe(image);
    // After the rest of this update, so that the most pressing picture is known.
    queueMicrotask(() => this.#work());
  }

  /** What cannot wait, or else the first in sight. */
  #next() {
    const waiting = [...this.#waiting];
    const pressing = waiting.findLast(([image]) => image.loading !== "lazy");
    return (pressing ?? waiting.find(([image]) => this.#inSight.has(image)))?.[1];
  }

  async #work() {
    if (this.#isWorking) return;
    this.#isWorking = true;
    for (let address; (address = this.#next());) {
      const blob = await this.#fetch(address).catch(() => undefined);
      if (blob) this.#kept.set(address, URL.createObjectURL(blob));
      this.#deliver(address);
    }
    this.#isWorking = false;
  }

  /** @param {string} address */
  #deliver(address) {
    const source = this.#kept.get(address);
    for (const [image, wanted] of this.#waiting) {
      if (wanted !== address) continue;
      this.#waiting.delete(image);
      this.#inSight.delete(image);
      this.#lookout.unobserve(image);
      delete image.dataset.waiting;
      if (source) image.src = source;
      else image.dispatchEvent(new Event("error"));
    }
    if (source && this.#kept.delete(address)) this.#kept.set(address, source);
    for (const [oldest, old] of this.#kept) {
      if (this.#kept.size <= MOST_KEPT) break;
      URL.revokeObjectURL(old);
      this.#kept.delete(oldest);
    }
  }
}
