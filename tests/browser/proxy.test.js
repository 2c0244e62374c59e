// The job "make proxies", from the Proxies view to the downloaded PDF.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { bothWays, eventually, visit } from "./visit.js";

const CARDS = "Name,Cost,Text\nEmber Drake,5,Flies.\nSpark Bolt,1,Burns.\nOld Map,2,Digs.\nIron Ward,3,Blocks.\n";
const POINTS_PER_MM = 72 / 25.4;

/** Opens a folder of proxies, with helpers for its view. */
async function proxies(test, way, settings, files = {}, viewport = undefined) {
  const own = { "proxies.toml": `format = 1\n${settings}`, ...files };
  const inFolder = Object.fromEntries(Object.entries(own).map(([name, text]) => [`mine/${name}`, text]));
  const site = await visit(test, { way, game: "mine", files: inFolder, viewport });
  const { page } = site;
  const view = page.locator("#proxy");
  const saved = () => page.locator('#proxy[aria-busy="false"]').waitFor();
  await saved();
  return {
    ...site,
    view,
    saved,
    card: (name) => view.getByRole("checkbox", { name, exact: true }),
    control: (name) => view.getByLabel(name, { exact: true }),
    total: (expected) => eventually(() => view.locator("footer strong").textContent(), expected),

    async give(ask, ...files) {
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), ask()]);
      await chooser.setFiles(files.map(([name, bytes]) => ({ name, mimeType: "", buffer: Buffer.from(bytes) })));
    },

    /** The downloaded PDF's path. It comes back to the Proxies view. */
    async print() {
      await saved();
      await view.getByRole("button", { name: "Print…" }).click();
      await page.locator('#sheets[aria-busy="false"]').waitFor({ state: "attached" });
      const [file] = await Promise.all([page.waitForEvent("download"), page.getByText("Download PDF").click()]);
      await page.getByRole("link", { name: "Proxies" }).click();
      return file.path();
    },
  };
}

const textOf = (pdf) => execFileSync("pdftotext", ["-raw", pdf, "-"], { encoding: "utf8" }).replace(/\s+/g, " ");
/** How often each of the words is in the PDF. */
const tally = (pdf, ...words) => words.map((word) => textOf(pdf).split(word).length - 1);

/** The width and height in millimetres of the patch of each colour on a page, or null where there is none. */
function patches(pdf, page, colours) {
  const range = ["-f", String(page), "-l", String(page)];
  const ppm = execFileSync("pdftoppm", ["-r", "50.8", ...range, pdf], { maxBuffer: 1e8 });
  const [head, width] = ppm.toString("latin1", 0, 30).match(/^P6\s(\d+)\s\d+\s255\s/);
  return colours.map((colour) => {
    const [across, down] = [new Set(), new Set()];
    for (let at = head.length, pixel = 0; at < ppm.length; at += 3, pixel += 1) {
      if (colour.some((channel, index) => Math.abs(ppm[at + index] - channel) > 6)) continue;
      across.add(pixel % width);
      down.add(Math.floor(pixel / width));
    }
    return across.size > 20 ? [across.size / 2, down.size / 2] : null;
  });
}

/** A PDF of A4 pages. Each is a list of boxes: left, top, width and height in millimetres, and a colour. */
function pdfOf(...pages) {
  const box = ([left, top, width, height, colour]) =>
    `${colour.map((channel) => channel / 255).join(" ")} rg ${left} ${297 - top - height} ${width} ${height} re f`;
  const objects = [
    "<< /Type /Catalog /Pages 2 0 R >>",
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, page) => `${3 + 2 * page} 0 R`).join(" ")}] >>`,
    ...pages.flatMap((boxes, page) => {
      const content = [`${POINTS_PER_MM} 0 0 ${POINTS_PER_MM} 0 0 cm`, ...boxes.map(box)].join("\n");
      return [
        `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595.276 841.89] /Resources << >> /Contents ${4 + 2 * page} 0 R >>`,
        `<< /Length ${content.length} >>\nstream\n${content}\nendstream`,
      ];
    }),
  ];
  let text = "%PDF-1.4\n";
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((object, index) => {
    table += `${String(text.length).padStart(10, "0")} 00000 n \n`;
    text += `${index + 1} 0 obj\n${object}\nendobj\n`;
  });
  return `${text}${table}trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${text.length}\n%%EOF\n`;
}

const COLOURS = [
  [200, 30, 30],
  [30, 150, 30],
  [30, 30, 200],
  [220, 160, 0],
];
const BACK = [120, 0, 140];
/** Two by two, and off centre. */
const sheet = (left, colours) =>
  colours.map((colour, slot) => [left + (slot % 2) * 69, 25 + Math.floor(slot / 2) * 94, 63, 88, colour]);
const RULES = Array.from({ length: 12 }, (_, line) => [20, 30 + line * 8, 170 - ((line * 37) % 60), 2, [60, 60, 60]]);
const near = (found, expected, slack = 1.1) =>
  assert.ok(
    expected.every((length, index) => Math.abs(found?.[index] - length) <= slack),
    `${found} is not ${expected}`,
  );

bothWays("a pasted list is mended by its suggestions, and printed", async (test, way) => {
  const site = await proxies(test, way, 'from = ["cards.csv"]\n', { "cards.csv": CARDS });
  const { page, view, button, control, card, total } = site;
  await total("4 cards");
  await control("Cards to print").fill("3 Spark Blot # burn\n2x old map\n1 Zyzzyva <b>\n");
  await button("Use Spark Bolt").waitFor();
  await site.screenshot("proxy-unknown");
  await button("Use Spark Bolt").click();
  await site.view.getByRole("button", { name: /^Leave out Zyzzyva/ }).click();
  const mended = "3 Spark Bolt # burn\n2x old map\n# 1 Zyzzyva <b>\n";
  await eventually(() => control("Cards to print").inputValue(), mended);
  await total("5 cards");
  await button("Undo").and(page.locator('[aria-disabled="false"]')).click();
  await view.getByText("1 unknown name", { exact: true }).waitFor();
  await button("Redo").and(page.locator('[aria-disabled="false"]')).click();
  await eventually(() => control("Cards to print").inputValue(), mended);

  await page.reload();
  await eventually(() => control("Cards to print").inputValue(), mended);
  assert.equal(await control("Copies of Spark Bolt").inputValue(), "3");
  await card("Iron Ward").check();
  await control("Copies of Old Map").press("ArrowDown");
  await site.view.getByText("Fields Automatic").click();
  await card("Text").check();
  await eventually(() => control("Cards to print").inputValue(), /# burn\n1 Old Map\n# 1 Zyzzyva <b>\n1 Iron Ward\n$/);
  assert.deepEqual(tally(await site.print(), "Burns.", "Digs.", "Blocks.", "Flies."), [3, 1, 1, 0]);
});

bothWays("the cards that are not ticked as owned print as slips", async (test, way) => {
  const site = await proxies(test, way, "from = []\n[print]\nvector = true\n");
  const { view, button, control, card, total } = site;
  await site.screenshot("proxy-empty");
  await view.getByRole("button", { name: /Sewers of Luna/ }).click();
  await total("37 cards");
  await view.getByRole("link", { name: "I own these" }).click();
  await card("Bayonet").check();
  await control("Search the cards").fill("puker");
  await eventually(() => view.locator(".offer").count(), 1);
  await card("Gehenna Puker").check();
  await control("Search the cards").fill("");
  await total("35 cards");
  await site.shown(view.locator(".offer").nth(3));
  await site.screenshot("proxy-owned");
  const cards = await site.print();
  assert.deepEqual(tally(cards, "Bayonet", "Gehenna Puker"), [0, 0]);
  assert.match(textOf(cards), /Amulet.*Back · Sheet/is);

  await button("Slips").click();
  await total("35 slips");
  const slips = await site.print();
  assert.deepEqual(tally(slips, "Bayonet", "Gehenna Puker", "Back · Sheet"), [0, 0, 0]);
  assert.match(textOf(slips), /Amulet/i);
});

bothWays("a deck file waits for its cards, and pictures get a size and a back", async (test, way) => {
  const deck = '<cockatrice_deck><zone name="main"><card number="1" name="Red Ant"/></zone></cockatrice_deck>';
  const site = await proxies(test, way, 'list_file = "my.cod"\n', { "my.cod": deck }, { width: 820, height: 1100 });
  const { button, control, card, total } = site;
  const picture = (colour) =>
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63 88"><path d="M0 0H63V88H0Z" fill="rgb(${colour})"/></svg>`;
  await site.give(() => button("Choose files").click(), ["notes.doc", "words"]);
  await site.view.getByText("There are no cards to be read in notes.doc").waitFor();
  await site.give(
    () => button("Choose files").click(),
    ["red_ant.svg", picture(COLOURS[0])],
    ["green_bee.svg", picture(COLOURS[1])],
  );
  await total("1 card");
  assert.deepEqual([await card("red ant").isChecked(), await card("green bee").isChecked()], [true, false]);
  await control("Size").selectOption("mini");
  await site.give(() => control("Backs").selectOption("/other"), ["mine.svg", picture(BACK)]);
  await button("Show backs").waitFor();
  await site.screenshot("proxy-tablet");
  const pdf = await site.print();
  const [ant, bee] = patches(pdf, 1, COLOURS);
  // With its bleed.
  near(ant, [41 + 6.35, 63 + 6.35]);
  assert.equal(bee, null);
  assert.ok(patches(pdf, 2, [BACK])[0]);
});

bothWays("a PDF's cuts are shown, chosen from and adjusted", async (test, way) => {
  const game = pdfOf(RULES, sheet(20, COLOURS), sheet(210 - 20 - 132, [BACK, BACK, BACK, BACK]));
  const site = await proxies(test, way, "from = []\n");
  const { page, view, button, control, card, total } = site;
  await site.give(() => button("Choose files").click(), ["Their game.pdf", game]);
  await view.getByText(/Found 8 cards in Their game.pdf: 2 x 2 of 63 x 88 mm on pages 2-3/).waitFor();
  await control("Backs in the PDF").selectOption("last");
  await total("4 cards");
  const paper = await view.locator(".pdf-paper").nth(1).boundingBox();
  const cut = await view.locator(".cut").nth(1).boundingBox();
  const inMm = (lengths) => lengths.map((length) => (length * 210) / paper.width);
  near(inMm([cut.x - paper.x, cut.y - paper.y, cut.width, cut.height]), [89, 25, 63, 88], 0.5);
  await card("Print card 2").uncheck();
  await total("3 cards");
  await site.screenshot("proxy-cuts");
  const found = await site.print();
  assert.deepEqual(patches(found, 1, COLOURS).map(Boolean), [true, false, true, true]);
  assert.ok(patches(found, 2, [BACK])[0]);

  await button("Adjust the cuts").click();
  const corner = button("Bottom right corner");
  await corner.scrollIntoViewIfNeeded();
  const pixelsPerMm = (await view.locator(".adjusted .pdf-paper").boundingBox()).width / 210;
  const { x, y, width } = await corner.boundingBox();
  await page.mouse.move(x + width / 2, y + width / 2);
  await page.mouse.down();
  await page.mouse.move(x + width / 2 - 20 * pixelsPerMm, y + width / 2 - 40 * pixelsPerMm, { steps: 3 });
  await page.mouse.up();
  await eventually(() => control("Card width").inputValue(), "53");
  assert.deepEqual([await control("Card height").inputValue(), await control("Pages").inputValue()], ["68", "2-3"]);
  await button("Move the cuts").press("Shift+ArrowRight");
  await eventually(() => control("Left margin").inputValue(), "21");
  await site.screenshot("proxy-adjusted");
  for (const [name, value] of [
    ["Gap across", "16"],
    ["Gap down", "26"],
  ]) {
    await control(name).fill(value);
    await control(name).press("Enter");
  }
  const [, , third] = patches(await site.print(), 1, COLOURS);
  // It lies between two others, with bleed above and below.
  near(third, [53, 68 + 6.35]);

  await button("Find the cuts again").click();
  await eventually(() => control("Card width").inputValue(), "");
  assert.equal(await control("Card width").getAttribute("placeholder"), "63");
});

bothWays("a PDF with no cuts to be found gets a grid, which a finger moves", async (test, way) => {
  const files = { "game.pdf": pdfOf(RULES) };
  const site = await proxies(test, way, 'from = ["game.pdf"]\n', files, { width: 820, height: 1100 });
  const { page, view, button, control, total } = site;
  await view.getByText("Cannot tell where the cards are in game.pdf").waitFor();
  assert.doesNotMatch(await view.textContent(), /--|cardpress serve/);
  await site.screenshot("proxy-no-cuts");
  await button("Lay a grid over the pages").click();
  for (const [name, value] of [
    ["Columns", "2"],
    ["Rows", "1"],
    ["Card width", "60"],
    ["Card height", "90"],
    ["Left margin", "20"],
    ["Top margin", "30"],
  ]) {
    await control(name).fill(value);
    await control(name).press("Enter");
  }
  await site.saved();
  await total("2 cards");
  await button("Adjust the cuts").click();
  const pixelsPerMm = (await view.locator(".adjusted .pdf-paper").boundingBox()).width / 210;
  const { x, y } = await button("Move the cuts").boundingBox();
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => screen.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", { x: x + 50, y: y + 50 });
  await touch("touchMove", { x: x + 50 + 15 * pixelsPerMm, y: y + 50 + 10 * pixelsPerMm });
  await touch("touchEnd");
  await eventually(() => control("Left margin").inputValue(), "35");
  assert.equal(await control("Top margin").inputValue(), "40");
});

bothWays("the start screen makes proxies of a built-in game's one deck", async (test, way) => {
  const site = await visit(test, { way });
  const { page } = site;
  await page
    .locator("li", { hasText: "System Shock" })
    .getByRole("button", { name: /Make proxies/ })
    .click();
  const view = page.locator("#proxy");
  await view.getByLabel("Deck", { exact: true }).selectOption("resistance");
  await site.button("Untick all").click();
  await view.getByText("Nothing to print").waitFor();
  await view.getByLabel("Cards to print").fill("3 Power");
  await site.button("Only ticked").click();
  await eventually(() => view.locator(".offer-name").allTextContents(), ["Power"]);
  assert.equal(await view.locator("footer strong").textContent(), "3 cards");
});

test("a list that is saved elsewhere while it is typed is not overwritten unasked", async (test) => {
  const settings = (list) => `format = 1\nfrom = ["cards.csv"]\nlist = "${list}"\n`;
  const site = await proxies(test, "served", 'from = ["cards.csv"]\nlist = "1 Old Map"\n', { "cards.csv": CARDS });
  // The other save comes just before this one arrives.
  const overtake = (route) => (site.write("mine/proxies.toml", settings("4 Iron Ward")), route.continue());
  await site.page.route(/proxy\/save/, overtake, { times: 1 });
  await site.control("Cards to print").fill("2 Old Map");
  await site.button("Keep mine").waitFor();
  assert.equal(site.read("mine/proxies.toml"), settings("4 Iron Ward"));
  assert.equal(await site.control("Cards to print").inputValue(), "2 Old Map");
  await site.button("Keep mine").click();
  await eventually(() => site.read("mine/proxies.toml"), settings("2 Old Map"));
});

bothWays("a proxy whose text is changed under Pieces prints so", async (test, way) => {
  const site = await proxies(test, way, 'from = ["cards.csv"]\nlist = "2 Old Map"\n', { "cards.csv": CARDS });
  await site.page.getByRole("link", { name: "Pieces" }).click();
  await site.tile("Old Map").click();
  await site.field("Text").fill("Tunnels.");
  await site.settled();
  await site.button("Save").click();
  await site.editor.getByText(/^Saved/).waitFor();
  await site.page.keyboard.press("Escape");
  await site.page.getByRole("link", { name: "Proxies" }).click();
  assert.deepEqual(tally(await site.print(), "Tunnels.", "Digs."), [2, 0]);
});
