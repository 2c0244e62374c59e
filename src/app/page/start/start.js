// The start screen: choose a game, begin one, or bring files.

/** @import {Listed, Shelf} from "../shelf.js" */
import { Api, problemsOf } from "../api.js";
import { shelf } from "../chosen.js";
import { byId, setText } from "../dom.js";
import { inFull, toast } from "../notices.js";
import { askedFor, linkTo, readShelf, shelfApi } from "../shelf.js";
import { isServed } from "../transport.js";
import { acceptDrops, named } from "./dropping.js";
import { listed } from "./listed.js";

const root = byId("start", HTMLElement);

/** Does one thing at a time, and shows why if it fails. @param {() => Promise<void>} work */
async function attempt(work) {
  if (root.ariaBusy === "true") return;
  const problems = byId("start-problems", HTMLElement);
  root.ariaBusy = "true";
  problems.replaceChildren();
  await work().catch((error) => {
    problems.replaceChildren(...problemsOf(error).map((problem) => inFull(problem)));
    problems.scrollIntoView({ block: "nearest" });
  });
  root.ariaBusy = "false";
}

/** @param {() => Promise<Listed>} make */
const makeAndOpen = (make) =>
  attempt(async () => {
    const game = await make();
    location.assign(linkTo(game, game.kind === "proxies" ? "proxy" : ""));
  });

/** Whether the dialog was closed with its main button. @param {string} id @returns {Promise<boolean>} */
function confirmed(id) {
  const dialog = byId(id, HTMLDialogElement);
  dialog.returnValue = "";
  dialog.showModal();
  dialog.querySelector("[data-cancel]")?.addEventListener("click", () => dialog.close(), { once: true });
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}

async function newGame() {
  const title = byId("new-title", HTMLInputElement);
  if (await confirmed("new-game")) makeAndOpen(() => shelfApi.post("new", { kind: "game", title: title.value }));
}

/** @param {Listed} [game] */
function proxy(game) {
  const title = game ? `Proxies for ${game.title}` : "My proxies";
  makeAndOpen(() => shelfApi.post("new", { kind: "proxies", title, of: game?.id }));
}

/** @param {Listed} game */
async function remove(game) {
  setText(byId("doomed", HTMLElement), game.title);
  if (!(await confirmed("delete-game"))) return;
  attempt(async () => {
    await new Api(game).remove();
    show(await readShelf());
    byId("begin-game", HTMLElement).focus();
    toast(`${game.title} is deleted`);
  });
}

/** @param {Shelf} shelf */
function show({ games }) {
  for (const [id, isBuiltIn] of /** @type {const} */ ([
    ["own-games", false],
    ["built-in-games", true],
  ])) {
    const chosen = games.filter(({ kind }) => (kind === "built-in") === isBuiltIn);
    const section = byId(id, HTMLElement);
    section.hidden = chosen.length === 0;
    section.querySelector("ul")?.replaceChildren(...chosen.map((game) => listed(game, { proxy, remove })));
  }
}

const chooser = byId("chooser", HTMLInputElement);
chooser.addEventListener("change", () => {
  const files = named(chooser.files);
  chooser.value = "";
  if (files.length > 0) makeAndOpen(() => shelfApi.upload("import", {}, files));
});
acceptDrops(byId("drop", HTMLElement), (files) => makeAndOpen(async () => shelfApi.upload("import", {}, await files)));
byId("choose", HTMLElement).addEventListener("click", () => chooser.click());
byId("begin-game", HTMLElement).addEventListener("click", newGame);
byId("begin-proxies", HTMLElement).addEventListener("click", () => proxy());
// Back may bring this page out of the browser's memory, without the game that was made since.
addEventListener("pageshow", (event) => event.persisted && location.reload());

byId(isServed ? "kept-on-disk" : "kept-in-browser", HTMLElement).hidden = false;
show(shelf);
root.hidden = false;
if (askedFor !== null) toast(`there is no game called \`${askedFor}\` here`);
