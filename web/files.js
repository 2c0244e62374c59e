// The user's files, in the browser's database. The engine cannot wait for that, so it works on a list of them, and
// what it has changed is stored once it has answered.

/** @typedef {{path: string, blob: Blob, revision: number}} StoredFile */

/** The database's format. A later one must bring this one's files along. */
const FORMAT = 1;

/** Another tab stored something after this one had read the list. */
export class Overtaken extends Error {}

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function result(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Files {
  #database;
  /** Of the database, when the list was read. It goes up with each change. @type {number | undefined} */
  #revision;
  /** @type {Map<string, StoredFile>} */
  #files = new Map();
  /** The names in each folder, once they have been asked for. @type {Map<string, Set<string>> | undefined} */
  #folders;
  /** The paths that have been written or removed, and are not stored yet. @type {Set<string>} */
  #changed = new Set();

  /** @param {IDBDatabase} database */
  constructor(database) {
    this.#database = database;
  }

  /** Two copies of the site on one host each have their own. */
  static async open() {
    const request = indexedDB.open(`cardpress ${new URL(".", location.href).pathname}`, FORMAT);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("files", { keyPath: "path" });
      request.result.createObjectStore("state").put(0, "revision");
    };
    return new Files(await result(request));
  }

  /** Takes in what other tabs have stored, and drops what this one has not. */
  async refresh() {
    const transaction = this.#database.transaction(["files", "state"]);
    const revision = await result(transaction.objectStore("state").get("revision"));
    if (revision === this.#revision && this.#changed.size === 0) return;
    /** @type {StoredFile[]} */
    const files = await result(transaction.objectStore("files").getAll());
    this.#files = new Map(files.map((file) => [file.path, file]));
    this.#revision = revision;
    this.#folders = undefined;
    this.#changed.clear();
  }

  /** Stores every change or none. @returns {Promise<boolean>} Whether there was any. */
  async store() {
    if (this.#changed.size === 0) return false;
    const transaction = this.#database.transaction(["files", "state"], "readwrite", { durability: "strict" });
    const state = transaction.objectStore("state");
    const revision = await result(state.get("revision"));
    if (revision !== this.#revision) throw new Overtaken();
    for (const path of this.#changed) {
      const file = this.#files.get(path);
      if (file) transaction.objectStore("files").put(file);
      else transaction.objectStore("files").delete(path);
    }
    state.put(revision + 1, "revision");
    await new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    this.#revision = revision + 1;
    this.#changed.clear();
    return true;
  }

  // The rest is what `src/worker/volume.rs` calls.

  /** @param {string} path */
  facts(path) {
    const file = this.#files.get(path);
    return file && Float64Array.of(file.revision, file.blob.size);
  }

  /** @param {string} folder */
  children(folder) {
    this.#folders ??= foldersOf(this.#files.keys());
    return [...(this.#folders.get(folder) ?? [])];
  }

  /** @param {string} path */
  read(path) {
    const file = this.#files.get(path);
    if (!file) throw new Error(`there is no ${path}`);
    return new Uint8Array(new FileReaderSync().readAsArrayBuffer(file.blob));
  }

  /** @param {string} path @param {Uint8Array<ArrayBuffer>} bytes */
  write(path, bytes) {
    // Not a count, which a change that was never stored would share with the next.
    const revision = Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
    this.#files.set(path, { path, blob: new Blob([bytes]), revision });
    this.#changed.add(path);
    this.#folders = undefined;
  }

  /** @param {string} path */
  remove(path) {
    this.#files.delete(path);
    this.#changed.add(path);
    this.#folders = undefined;
  }
}

/** @param {Iterable<string>} paths */
function foldersOf(paths) {
  /** @type {Map<string, Set<string>>} */
  const folders = new Map();
  for (const path of paths) {
    const parts = path.split("/");
    parts.forEach((name, depth) => {
      const folder = parts.slice(0, depth).join("/");
      folders.set(folder, (folders.get(folder) ?? new Set()).add(name));
    });
  }
  return folders;
}
