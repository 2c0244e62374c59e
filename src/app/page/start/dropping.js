// Files and whole folders that are dropped anywhere on the page.

/** @typedef {{name: string, blob: Blob}} Dropped */

/** One more than the engine takes, so that it says why, and a whole disk is not searched first. */
const MOST_FILES = 2001;

/** @param {FileSystemEntry} entry @param {Dropped[]} files */
async function gather(entry, files) {
  if (entry.name.startsWith(".") || files.length >= MOST_FILES) return;
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    files.push({ name: entry.fullPath, blob: await new Promise((resolve, reject) => file.file(resolve, reject)) });
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} A folder is read in batches. */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return;
    for (const child of batch) await gather(child, files);
  }
}

/** @param {DataTransfer} transfer @returns {Promise<Dropped[]>} */
export async function filesOf(transfer) {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return named(transfer.files);
  /** @type {Dropped[]} */
  const files = [];
  for (const entry of entries) await gather(entry, files);
  return files;
}

/** @param {FileList | null} files @returns {Dropped[]} */
export const named = (files) =>
  [...(files ?? [])].map((blob) => ({ name: blob.webkitRelativePath || blob.name, blob }));

/** @param {HTMLElement} target Lights up while files are over the page. @param {(files: Promise<Dropped[]>) => void} take */
export function acceptDrops(target, take) {
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    target.classList.add("over");
  });
  addEventListener("dragleave", (event) => event.relatedTarget === null && target.classList.remove("over"));
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    target.classList.remove("over");
    take(filesOf(event.dataTransfer));
  });
}
