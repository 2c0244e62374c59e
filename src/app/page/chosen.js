// The game that this page is for, if it is for one. Another game is another page, so Back and reload just work.

import { askedFor, readShelf } from "./shelf.js";

export const shelf = await readShelf();
export const chosen = shelf.isOpen ? shelf.games.find(({ id }) => id === askedFor) : shelf.games[0];
