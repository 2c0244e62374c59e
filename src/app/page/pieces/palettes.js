// Picking an icon, a colour or a picture's file.

/** @import {Api, Face} from "../api.js" */
import { problemsOf } from "../api.js";
import { make } from "../dom.js";
import { showPicture } from "../transport.js";
import { reason } from "./calls.js";
import { button, moveInGrid, say, showDialog } from "./controls.js";

const HUES = ["red", "orange", "yellow", "green", "teal", "blue", "purple", "pink", "brown", "grey"];
/** A row for each shade, in the order of the hues. */
const SHADES = {
  Dark: "#5c1a2b #7a3a10 #6b5a12 #1f4a2e #12484b #232c63 #3e2859 #6d2547 #47311b #1e2226",
  Deep: "#a8322d #b3591c #b8901a #356e45 #1d6f73 #28598f #65428a #a83f6c #75522f #595c61",
  Bright: "#f04e3e #ff9220 #ffd426 #2fb863 #1cc2c2 #3d8bf2 #a070f0 #ff6fb0 #c08d5e #a3abb8",
  Pale: "#fbd5d0 #ffe2c2 #fff3c4 #d3f0dc #cdf1f1 #d5e6fd #e6dafb #ffdcec #f5e9cb #ffffff",
};

/**
 * @param {string} className @param {string} title @param {(pick: (choice: string) => void) => Node[]} content
 * @returns {Promise<string | null>} Null if nothing was picked.
 */
function pickFrom(className, title, content) {
  return new Promise((resolve) => {
    /** @type {string | null} */
    let picked = null;
    const body = make("div", { className: "body" });
    const dialog = showDialog(`palette ${className}`, title, [body]);
    body.append(...content((choice) => ((picked = choice), dialog.close())));
    /** @type {HTMLElement | null} */ (body.querySelector("input[type=search], [tabindex='0']"))?.focus();
    dialog.addEventListener("close", () => resolve(picked));
  });
}

/** A grid with one stop for the Tab key. @param {HTMLButtonElement[]} choices */
function gridOf(choices) {
  const grid = make("div", { className: "choices" }, ...choices);
  const stop = choices.find((choice) => choice.ariaPressed === "true") ?? choices[0];
  for (const choice of choices) choice.tabIndex = choice === stop ? 0 : -1;
  grid.addEventListener("keydown", (event) => moveInGrid(event, choices));
  return grid;
}

/** @param {string} current An empty choice is no colour. */
export const pickColour = (current) =>
  pickFrom("colours", "Pick a colour", (pick) => {
    const swatches = Object.entries(SHADES).flatMap(([shade, colours]) =>
      colours.split(" ").map((colour, index) => {
        const name = colour === "#ffffff" ? "White" : `${shade} ${HUES[index]}`;
        const swatch = Object.assign(
          button("", () => pick(colour)),
          { ariaLabel: name, title: name },
        );
        swatch.ariaPressed = String(colour === current.toLowerCase());
        swatch.style.background = colour;
        return swatch;
      }),
    );
    const other = make("input", { type: "color", value: /^#[0-9a-f]{6}$/i.test(current) ? current : "#28598f" });
    other.onchange = () => pick(other.value);
    const foot = make("footer", {}, make("label", { className: "check" }, other, "Another colour"));
    foot.append(button("No colour", () => pick("")));
    return [gridOf(swatches), foot];
  });

/** @param {Api} api @param {string | null} current With none, an icon has to be picked. */
export const pickIcon = (api, current) =>
  pickFrom("icons", "Pick an icon", (pick) => {
    const search = make("input", { type: "search", placeholder: "Search icons", ariaLabel: "Search icons" });
    const status = make("p", { className: "remark", role: "status" }, "Drawing the icons…");
    const holder = make("div", { className: "scroller" });
    /** @param {Face} icon */
    const choiceOf = ({ label, picture }) => {
      const image = make("img", { alt: "", loading: "lazy", draggable: false });
      const choice = Object.assign(
        button("", () => pick(label)),
        { title: label },
      );
      choice.append(image, make("span", {}, label));
      choice.ariaPressed = String(label === current);
      showPicture(image, api.picture(picture, 48));
      return choice;
    };
    /** @param {Face[]} icons */
    const offer = (icons) => {
      const choices = icons.map(choiceOf);
      const found = () => choices.filter(({ title }) => title.includes(search.value.trim().toLowerCase()));
      search.oninput = () => {
        holder.replaceChildren(gridOf(found()));
        say(status, found().length > 0 ? "" : "no icon has that name");
      };
      search.onkeydown = (event) => {
        if (event.key === "Enter") found()[0]?.click();
        else if (event.key === "ArrowDown") found()[0]?.focus();
        else return;
        event.preventDefault();
      };
      search.dispatchEvent(new Event("input"));
    };
    api.get("edit/icons").then(offer, (error) => say(status, reason(problemsOf(error)), true));
    return [search, holder, make("footer", {}, status, current !== null && button("No icon", () => pick("")))];
  });

/** @returns {Promise<File | undefined>} */
export function chooseFile() {
  const input = make("input", { type: "file", accept: "image/png,image/jpeg,image/webp,image/gif,image/svg+xml" });
  return new Promise((resolve) => {
    input.onchange = input.oncancel = () => resolve(input.files?.[0]);
    input.click();
  });
}

/**
 * Lets a file be dropped on whatever `targetOf` finds under the pointer, and marks that meanwhile.
 * @param {HTMLElement} area @param {(under: Element) => HTMLElement | null} targetOf
 * @param {(target: HTMLElement | null, file: File) => void} dropped
 */
export function acceptFiles(area, targetOf, dropped) {
  /** @type {HTMLElement | null} */
  let marked = null;
  /** @param {EventTarget | null} under */
  const mark = (under) => {
    marked?.classList.remove("dropping");
    marked = under instanceof Element ? targetOf(under) : null;
    marked?.classList.add("dropping");
    return marked;
  };
  area.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    mark(event.target);
  });
  area.addEventListener("dragleave", () => mark(null));
  area.addEventListener("drop", (event) => {
    const [file, target] = [event.dataTransfer?.files[0], mark(event.target)];
    mark(null);
    if (!file) return;
    // Left to the browser, the picture would take the place of the page.
    event.preventDefault();
    event.stopPropagation();
    dropped(target, file);
  });
}
