// The games that there are, and the one that this page's address names.

import { Api } from "./api.js";

/**
 * @typedef {object} Listed
 * @property {string} id
 * @property {string} address
 * @property {"built-in" | "game" | "proxies" | "spreadsheet"} kind
 * @property {string} title
 * @property {string | null} author
 * @property {boolean} hasThumbnail Otherwise its first piece stands for it.
 * @property {boolean} canZip
 * @property {boolean} canRemove
 *
 * @typedef {{isOpen: boolean, games: Listed[]}} Shelf It is open unless the page was started for one game.
 */

export const shelfApi = new Api({ id: "", address: "/api/start" });

/** @returns {Promise<Shelf>} */
export const readShelf = () => shelfApi.get("games");

export const askedFor = new URLSearchParams(location.search).get("game");

/** @param {Listed} game @param {string} [view] */
export const linkTo = ({ id }, view = "") => `?game=${encodeURIComponent(id)}${view && `#${view}`}`;
