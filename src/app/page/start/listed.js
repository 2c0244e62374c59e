// One game on the start screen: its picture and title, and what can be done with it.

/** @import {Listed} from "../shelf.js" */
import { make } from "../dom.js";
import { linkTo } from "../shelf.js";
import { showPicture } from "../transport.js";

const KINDS = { "built-in": "", game: "Your game", proxies: "Proxies", spreadsheet: "Spreadsheet" };

/** @param {Listed} game @param {{proxy: (game: Listed) => void, remove: (game: Listed) => void}} actions */
export function listed(game, { proxy, remove }) {
  const image = make("img", { alt: "", loading: "lazy", className: game.hasThumbnail ? "whole" : "piece" });
  image.addEventListener("error", () => (image.hidden = true));
  showPicture(image, `${game.address}/thumbnail`);
  /** @param {string} label @param {(game: Listed) => void} act */
  const button = (label, act) =>
    make("button", { className: "link", ariaLabel: `${label}: ${game.title}`, onclick: () => act(game) }, label);
  return make(
    "li",
    { className: "listed" },
    make(
      "a",
      { className: "open", href: linkTo(game, game.kind === "proxies" ? "proxy" : "") },
      make("span", { className: "cover" }, image),
      make("h3", { dir: "auto" }, game.title),
    ),
    make("p", { className: "remark", dir: "auto" }, game.author ? `by ${game.author}` : KINDS[game.kind]),
    make(
      "p",
      { className: "deeds" },
      make("a", { href: linkTo(game, "print"), ariaLabel: `Print: ${game.title}` }, "Print"),
      game.kind === "built-in" && button("Make proxies", proxy),
      game.canRemove && button("Delete", remove),
    ),
  );
}
