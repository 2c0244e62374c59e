// Puts the page together, and keeps it up to date with the game.

/** @import {Game} from "./api.js" */
import { Api } from "./api.js";
import { showBar, showOutage } from "./bar.js";
import { chosen, shelf } from "./chosen.js";
import { byId, setText } from "./dom.js";
import { toast } from "./notices.js";
import { Pieces } from "./pieces/view.js";
import { Print } from "./print/print.js";
import { ProxyView } from "./proxy/proxy.js";
import { readShelf } from "./shelf.js";

/** Each is the id of an element, and the first word of the hash that shows it. */
const VIEWS = ["pieces", "print"];

const api = new Api(chosen ?? { id: "", address: "" });

/** @type {(set: string, piece: string) => void} */
const open = (set, piece) => pieces.open(set, piece);
const pieces = new Pieces(api);
const print = new Print(api, open);
const proxy = chosen?.kind === "proxies" ? new ProxyView(api) : undefined;
if (proxy) VIEWS.unshift("proxy");
byId("to-proxy", HTMLElement).hidden = !proxy;

const viewInHash = () => VIEWS.find((view) => location.hash.split("/")[0] === `#${view}`) ?? VIEWS[0];

/** How far the gallery was scrolled, for coming back from another view. */
let galleryScroll = 0;
addEventListener("scroll", () => {
  if (viewInHash() === "pieces" && !byId("pieces", HTMLElement).hidden) galleryScroll = scrollY;
});

/** Left to the browser, a file that no view takes would open in place of the page. @param {DragEvent} event */
function refuseFiles(event) {
  if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  if (event.type !== "drop") return;
  const others = shelf.isOpen ? ", and other files on the start screen, under “All games”" : "";
  toast(proxy ? "drop files on the Proxies view" : `drop a picture on its piece, under Pieces${others}`);
}

function showView() {
  const wanted = viewInHash();
  for (const view of VIEWS) {
    byId(view, HTMLElement).hidden = view !== wanted;
    byId(`to-${view}`, HTMLElement).ariaCurrent = view === wanted ? "page" : null;
  }
  scrollTo(0, wanted === "pieces" ? galleryScroll : 0);
  print.refresh();
  proxy?.refresh();
}

/** @param {Game} game */
function show(game) {
  document.title = `${game.title} · cardpress`;
  setText(byId("title", HTMLElement), game.title);
  pieces.show(game);
  print.show(game);
  proxy?.show(game);
}

/** Each request is answered when the game changes. A hidden tab asks nothing, since a browser allows few connections. */
async function follow() {
  /** @type {Game | undefined} */
  let known;
  let waiting = new AbortController();
  document.addEventListener("visibilitychange", () => document.hidden && waiting.abort());
  for (;;) {
    while (document.hidden)
      await new Promise((wake) => document.addEventListener("visibilitychange", wake, { once: true }));
    waiting = new AbortController();
    const game = await api.gallery(known, waiting.signal).catch(showOutage);
    if (waiting.signal.aborted) continue;
    byId("offline", HTMLElement).hidden = game !== undefined;
    if (game !== null) known = game;
    if (game) show(game);
    if (game === undefined) await recover();
  }
}

/** The server may come back with another game. */
async function recover() {
  await new Promise((wake) => setTimeout(wake, 1000));
  const latest = await readShelf().catch(() => undefined);
  if (!latest || latest.games.some(({ address }) => address === chosen?.address)) return;
  // What is being typed stays, so that it can be copied.
  if (!document.querySelector("dialog[open]")) location.reload();
}

addEventListener("hashchange", showView);
addEventListener("dragover", refuseFiles);
addEventListener("drop", refuseFiles);
showBar(api);
showView();
follow();
