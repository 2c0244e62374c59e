// Making and keeping elements. Text only ever goes in as text nodes, so that a card's words cannot become markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<Omit<HTMLElementTagNameMap[Tag], "innerHTML" | "outerHTML">>} properties
 * @param {...(Node | string | null | undefined | false)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flatMap((child) => child || []));
  return element;
}

/**
 * @template {HTMLElement} Kind
 * @param {string} id @param {new () => Kind} kind @returns {Kind}
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new Error(`the page has no #${id}`);
}

/** Leaves the same text alone, so that it is not read aloud again. @param {Node} node @param {string} text */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/**
 * Children that stay from one update to the next, with their focus and their pictures.
 * @template {{root: HTMLElement}} Child
 */
export class KeyedList {
  /** @type {Map<string, Child>} */
  children = new Map();
  #parent;

  /** @param {HTMLElement} parent */
  constructor(parent) {
    this.#parent = parent;
  }

  /**
   * @template Item
   * @param {Item[]} items
   * @param {(item: Item, index: number) => string} keyOf
   * @param {(item: Item) => Child} create
   * @param {(child: Child, item: Item) => void} update
   */
  show(items, keyOf, create, update) {
    const old = this.children;
    this.children = new Map();
    items.forEach((item, index) => {
      const key = keyOf(item, index);
      const child = this.children.get(key) ?? old.get(key) ?? create(item);
      old.delete(key);
      this.children.set(key, child);
      update(child, item);
    });
    old.forEach((child) => child.root.parentNode === this.#parent && child.root.remove());
    let place = this.#parent.firstChild;
    for (const { root } of this.children.values()) {
      if (root === place) place = root.nextSibling;
      else this.#parent.insertBefore(root, place);
    }
  }
}

/**
 * Returns a function that runs `work`, but never twice at once: calls made meanwhile become one more run.
 * @param {() => Promise<void>} work
 */
export function oneAtATime(work) {
  let isRunning = false;
  let isWanted = false;
  return async () => {
    isWanted = true;
    if (isRunning) return;
    isRunning = true;
    try {
      while (isWanted) {
        isWanted = false;
        await work();
      }
    } finally {
      isRunning = false;
    }
  };
}

/** A button that is on or off. @param {HTMLButtonElement} button @param {(isOn: boolean) => void} changed */
export function toggle(button, changed) {
  button.addEventListener("click", () => {
    const isOn = button.getAttribute("aria-pressed") !== "true";
    button.setAttribute("aria-pressed", String(isOn));
    changed(isOn);
  });
}

/** For searching: the same whatever the case, accents or markup. @param {string} text */
export const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\p{M}*_]/gu, "")
    .replace(/’/g, "'")
    .toLowerCase();
