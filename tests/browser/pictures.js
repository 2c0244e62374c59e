// Remakes the manual's pictures, by following its steps on the page and by command. Run it with `npm run pictures`.
// The gallery, the themes and the README's banner come from `cargo run --example gallery`.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { eventually, visit } from "./visit.js";

const inDocs = (name) => fileURLToPath(new URL(`../../docs/${name}`, import.meta.url));
const keep = (target, name) => target.screenshot({ path: inDocs(`pictures/${name}.jpg`), quality: 75 });

/** The files that a page of the manual tells its reader to save. */
function filesOf(name) {
  const blocks = fs.readFileSync(inDocs(name), "utf8").matchAll(/^```(?!diff)\w+ file=(\S+)\n(.*?)^```/gms);
  return Object.fromEntries([...blocks].map(([, file, text]) => [file, text]));
}

/** Keeps the page as it is once it has drawn all that is in view. */
async function keepPage(page, name) {
  const isDrawn = () =>
    !document.querySelector('.view:not([hidden]) [aria-busy="true"], .view[aria-busy="true"]:not([hidden])') &&
    [...document.images].every(
      (image) =>
        (image.complete && !("waiting" in image.dataset)) ||
        image.getBoundingClientRect().top > innerHeight ||
        !image.checkVisibility({ contentVisibilityAuto: true }),
    );
  await page.mouse.move(0, 0);
  // Time for the page to ask for its pictures, and for its fades to end.
  await page.waitForTimeout(2000);
  await eventually(() => page.evaluate(isDrawn), true);
  await keep(page, name);
}

/** Lays pages of PDFs side by side. Each is a caption, a file, a page, and perhaps the millimetres to crop it to. */
async function keepSheets(site, name, width, sheets) {
  const figure = ([caption, file, number, crop = []]) => {
    const area = crop.flatMap((length, index) => [["-x", "-y", "-W", "-H"][index], Math.round((length / 25.4) * 150)]);
    const words = ["-png", "-r", 150, "-f", number, "-l", number, ...area, site.inFolder(file)];
    const png = execFileSync("pdftoppm", words.map(String), { maxBuffer: 1e8 }).toString("base64");
    return `<div><img src="data:image/png;base64,${png}">${caption}</div>`;
  };
  const page = await site.page.context().newPage();
  await page.setContent(`
    <style>
      body { background: #3a3d44; color: white; font: 15px/2 sans-serif; text-align: center }
      main { display: flex; gap: 14px; width: ${width}px; padding: 14px 14px 6px }
      div { flex: 1 }
      img { display: block; width: 100% }
    </style>
    <main>${sheets.map(figure).join("")}</main>`);
  await keep(page.locator("main"), name);
  await page.close();
}

async function begin(test, height, files = {}) {
  const site = await visit(test, { files, viewport: { width: 1120, height } });
  const { page } = site;
  return {
    ...site,
    /** Runs a command on A4, with its PDFs in the folder `out`. */
    make: (out, line) => site.run(...line.split(" "), "--paper", "a4", "--out", out),
    game: (title) => page.locator("#built-in-games li", { hasText: title }),
  };
}

test("print a game", async (test) => {
  const site = await begin(test, 720);
  const { page, make } = site;
  await site.game("System Shock").waitFor();
  await keepPage(page, "start");
  await site.game("System Shock").getByText("Print", { exact: true }).click();
  await page.getByLabel("Paper", { exact: true }).selectOption({ label: "A4" });
  await page.locator("#sheet-zoom").fill("-2");
  await page.locator("#sheet-zoom").blur();
  await page.locator("#total", { hasText: "A4" }).waitFor();
  await keepPage(page, "print");

  make("plain", "build system-shock --set shodan");
  make("fold", "build system-shock --set shodan --backs fold");
  make("pale", "build system-shock --set shodan --low-ink");
  await keepSheets(site, "sheets", 1000, [
    ["Fronts", "plain/system-shock/shodan.pdf", 1],
    ["Their backs", "plain/system-shock/shodan.pdf", 2],
    ["To fold and glue", "fold/system-shock/shodan.pdf", 2],
    ["Low ink", "pale/system-shock/shodan.pdf", 1],
  ]);
});

test("change a card", async (test) => {
  const site = await begin(test, 610, filesOf("change-a-card.md"));
  const { page, make } = site;
  await site.game("Sewers of Luna").getByText("Sewers of Luna").click();
  await page.locator("#search").fill("bayonet");
  await site.tile("Bayonet").click();
  await site.field("Text").fill("Fix this to any weapon. It gives **+2 Fight** and never breaks.");
  await site.settled();
  await site.shown(page.locator("#editor-picture"));
  await keepPage(page, "page");

  make("old", "build sewers-of-luna --only bayonet");
  make("new", "build sewers-of-luna --only bayonet --with mine.toml");
  await keepSheets(site, "reworded", 620, [
    ["Before", "old/sewers-of-luna/cache.pdf", 1, [0, 2, 83, 111]],
    ["After", "new/sewers-of-luna/cache.pdf", 1, [0, 2, 83, 111]],
  ]);
});

test("make proxies", async (test) => {
  const site = await begin(test, 720, filesOf("make-proxies.md"));
  const { page, make } = site;
  await site.button("New proxies").click();
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), site.button("Choose files").click()]);
  await chooser.setFiles(site.inFolder("cards.csv"));
  await page.getByLabel("Cards to print").fill(site.read("deck.txt"));
  await page.locator("#proxy footer strong", { hasText: "9 cards" }).waitFor();
  await keepPage(page, "proxies");

  make("text", "proxy deck.txt --from cards.csv");
  make("cards", "proxy --from sewers-of-luna --except owned.txt");
  make("slips", "proxy --from sewers-of-luna --except owned.txt --slips");
  await keepSheets(site, "proxy-sheets", 960, [
    ["From a spreadsheet", "text/proxy.pdf", 1],
    ["From a built-in game", "cards/proxy.pdf", 1],
    ["The same cards as slips", "slips/proxy.pdf", 1],
  ]);
});

test("a PDF's cuts", async (test) => {
  const site = await begin(test, 720);
  const { page } = site;
  site.make("theirs", "build serberia-2177 --set items --vector --backs none");
  await page.locator("#start").waitFor();
  await page.locator("#chooser").setInputFiles(site.inFolder("theirs/serberia-2177/items.pdf"));
  await page.getByText("Cuts", { exact: true }).click();
  await page.getByText("Adjust the cuts").first().waitFor();
  await keepPage(page, "cuts");
});

test("games of one's own", async (test) => {
  const site = await begin(test, 720, filesOf("layout.md"));
  site.run("new", "night-market");
  site.make("out", "build night-market");
  await keepSheets(site, "night-market", 960, [
    ["cards.pdf, page 1", "out/night-market/cards.pdf", 1],
    ["cards.pdf, page 2", "out/night-market/cards.pdf", 2],
    ["tokens.pdf", "out/night-market/tokens.pdf", 1],
  ]);

  site.make("out", "build lantern");
  site.make("out", "build lantern --lang de");
  await keepSheets(site, "example", 1100, [
    ["English", "out/lantern/cards.pdf", 1, [0, 2, 210, 111]],
    ["German", "out/lantern/cards-de.pdf", 1, [0, 2, 210, 111]],
  ]);
});
