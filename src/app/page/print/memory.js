// What the browser remembers. A tab has its own copy, and a new tab starts from the last that was changed.

/** @template Kept */
export class Remembered {
  #key;
  /** @type {Map<string, Kept>} */
  #values = new Map();

  /** @param {string} key */
  constructor(key) {
    this.#key = `cardpress print ${key}`;
    try {
      this.#values = new Map(JSON.parse(sessionStorage.getItem(this.#key) ?? localStorage.getItem(this.#key) ?? "[]"));
      sessionStorage.setItem(this.#key, JSON.stringify([...this.#values]));
    } catch {
      // A browser that keeps nothing starts afresh.
    }
  }

  /** @param {string} name */
  get(name) {
    return this.#values.get(name);
  }

  /** @param {string} name @param {Kept | undefined} value */
  set(name, value) {
    this.change((values) => (value === undefined ? values.delete(name) : values.set(name, value)));
  }

  /** @param {(values: Map<string, Kept>) => unknown} edit */
  change(edit) {
    edit(this.#values);
    const text = JSON.stringify([...this.#values]);
    try {
      sessionStorage.setItem(this.#key, text);
      localStorage.setItem(this.#key, text);
    } catch {
      // The choices still hold until the page is left.
    }
  }
}
