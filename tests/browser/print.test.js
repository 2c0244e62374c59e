// The Print view, used as a person would use it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { bothWays, eventually, visit } from "./visit.js";

const GAME = `title = "Market"
languages = ["en", "de"]
[[deck]]
id = "goods"
title = "Goods"
back = "plain-back.svg"
card = [
  { name = "Axe", name_de = "Beil", text = "Chops wood.", text_de = "Hackt Holz." },
  { name = "Bow", name_de = "Bogen", text = "Shoots far.", text_de = "Trifft weit.", count = 2 },
  { name = "Épée", name_de = "Degen", text = "Pierces.", text_de = "Sticht." },
]
[[rules]]
id = "rules"
title = "Rules"
file = "rules.md"
`;
const RULES = "# Trade\n\n![A tool](piece:goods/axe)\n\nSwap what you have.\n";
const OVERRIDES = "market/overrides.toml";
const TOO_LONG = GAME.replace("Chops wood.", "Far too much to say. ".repeat(120));

/** Opens the Print view of a small game, or of whichever `how` names. */
async function printing(t, files = {}, how = {}) {
  const own = { "market/game.toml": GAME, "market/rules.md": RULES, ...files };
  const visited = await visit(t, { game: "market", files: own, ...how });
  const { page, button } = visited;
  const ready = (tab = page) => tab.locator('#sheets[aria-busy="false"]').waitFor({ state: "attached" });
  if (how.among) await page.goto(`${page.url()}?game=${how.among}`);
  await page.getByRole("link", { name: "Print", exact: true }).click();
  await ready();
  return {
    ...visited,
    ready,
    option: (label) => page.getByLabel(label, { exact: true }).filter({ visible: true }),
    tick: (name) => page.getByRole("checkbox", { name, exact: true }),
    go: (name) => page.getByRole("link", { name, exact: true }).click(),
    unfold: () => page.getByText("More options").click(),
    total: () => page.locator("#total").textContent(),
    async save(label) {
      await ready();
      const [file] = await Promise.all([page.waitForEvent("download"), button(label).click()]);
      return { name: file.suggestedFilename(), path: await file.path() };
    },
  };
}

const output = (program, ...words) => execFileSync(program, words, { encoding: "utf8" });

/** Its paper in millimetres, and the words of each page. */
function readPdf({ path }) {
  const [, ...points] = output("pdfinfo", path).match(/Page size: +([\d.]+) x ([\d.]+)/);
  const pages = output("pdftotext", "-raw", path, "-").split("\f").slice(0, -1);
  return {
    size: points.map((side) => Math.round((side * 25.4) / 72)),
    pages: pages.map((text) => text.replace(/\s+/g, " ")),
  };
}

/** The names in a ZIP's index. */
function namesInZip({ path }) {
  const zip = fs.readFileSync(path);
  assert.equal(zip.toString("latin1", 0, 2), "PK");
  const names = [];
  for (let at = zip.readUInt32LE(zip.length - 6); zip.readUInt32LE(at) === 0x02014b50;) {
    const [name, extra, comment] = [28, 30, 32].map((offset) => zip.readUInt16LE(at + offset));
    names.push(zip.toString("utf8", at + 46, at + 46 + name));
    at += 46 + name + extra + comment;
  }
  return names;
}

const count = (text, words) => text.split(words).length - 1;

bothWays("a built-in game is printed", async (t, way) => {
  const { page, option, tick, button, unfold, total, save, shown, screenshot } = await printing(
    t,
    {},
    { way, game: "sewers-of-luna", files: {} },
  );
  await option("Paper").selectOption("A4");
  await button("None").click();
  await tick("Cache deck").check();
  await eventually(total, /^\d+ sheets of A4$/);
  const sheets = Number.parseInt(await total());
  await page.getByText(`Pages 1-${2 * sheets}`).waitFor();
  await shown(page.locator("#sheets"));
  await screenshot("print");
  await unfold();
  await option("Resolution").fill("72");
  await screenshot("print-options");

  const file = await save("Download PDF");
  const { size, pages } = readPdf(file);
  assert.deepEqual([file.name, size, pages.length], ["sewers-of-luna-cache.pdf", [210, 297], 2 * sheets]);
  assert.match(pages.filter((_, index) => index % 2 === 0).join(), /Bayonet/i);
  assert.match(pages.at(-1), new RegExp(`${sheets} of ${sheets}`));
});

bothWays("the options, the language and the copies reach the PDF", async (t, way) => {
  const { page, option, tick, button, unfold, total, save } = await printing(t, {}, { way });
  await option("Paper").selectOption("Other size…");
  await option("Size of a sheet").fill("320 by 450");
  await page.getByText("is not a size").waitFor();
  assert.equal(await option("Size of a sheet").getAttribute("aria-invalid"), "true");
  assert.ok(await button("Download PDF").isDisabled());
  await option("Size of a sheet").fill("300 x 280 mm");
  await option("Backs").selectOption("No backs");
  await option("Language").selectOption("German");
  await unfold();
  await option("Vector drawing").check();
  await option("Spare slots on the last sheet").selectOption("More of Axe");

  await option("Find a piece").fill("EPEE pierc");
  assert.deepEqual(await page.locator("#picks .pieces .check").allTextContents(), ["Épée"]);
  await button("None").click();
  await option("Find a piece").fill("shoots");
  await option("How many of Bow").fill("5");
  await option("Find a piece").fill("");
  await eventually(total, "2 sheets of 300 x 280 mm");
  const file = await save("Download PDF");
  const { size, pages } = readPdf(file);
  assert.deepEqual([file.name, size, pages.length], ["market-de.pdf", [300, 280], 2]);
  const copies = ["Hackt Holz", "Trifft weit", "Sticht"].map((text) => count(pages[0], text));
  assert.deepEqual(copies, [7, 5, 0]);
  assert.match(pages[1], /Swap what you have/);
  assert.match(await page.locator("figcaption").last().textContent(), /^Page 2 Sheet 1/);

  await tick("A PDF for each set").check();
  await option("Cutting machine").selectOption("Silhouette");
  const names = namesInZip(await save("Download ZIP"));
  assert.deepEqual(names, ["goods-de.pdf", "rules-de.pdf", "goods-de-cut-1.svg", "goods-de-cut-1.dxf"]);
  await tick("A PDF for each set").uncheck();
  assert.equal(namesInZip(await save("Download cut files")).length, 2);
  await button("Reset these options").click();
  await button("Download cut files").waitFor({ state: "hidden" });
});

bothWays("a reload and Back keep the choices and the place", async (t, way) => {
  const { page, option, tick, unfold, total, ready } = await printing(t, {}, { way });
  await option("Paper").selectOption("A4");
  await unfold();
  await option("Gap between pieces").fill("3");
  await tick("Rules").uncheck();
  await page.getByRole("button", { name: /choose pieces/ }).click();
  await tick("Axe").uncheck();
  await option("How many of Bow").fill("70");
  await ready();
  const before = await total();
  const scrolled = () => page.evaluate(() => new Promise((then) => requestAnimationFrame(() => then(scrollY))));
  await page.evaluate(() => scrollTo(0, 1500));
  await eventually(scrolled, 1500);
  const isAsLeft = async () => {
    await eventually(total, before);
    await eventually(scrolled, 1500);
    const values = ["Paper", "Gap between pieces", "How many of Bow"].map((label) => option(label).inputValue());
    assert.deepEqual([...(await Promise.all(values)), await tick("Axe").isChecked()], ["A4", "3", "70", false]);
  };
  await page.reload();
  await isAsLeft();
  for (const elsewhere of ["Pieces", "Export"]) {
    // Playwright's own click would scroll first.
    await page.getByRole("link", { name: elsewhere, exact: true }).dispatchEvent("click");
    await eventually(scrolled, 0);
    await page.goBack();
    await isAsLeft();
  }
});

test("another game starts with the same paper, and the first keeps its choices", async (t) => {
  const files = {};
  for (const name of ["fair", "market"]) {
    files[`cards/${name}/game.toml`] = GAME;
    files[`cards/${name}/rules.md`] = RULES;
  }
  const { page, option, tick, total } = await printing(t, {}, { game: undefined, among: "fair", files });
  await option("Paper").selectOption("A3");
  await tick("Rules").uncheck();
  const first = page.url();
  const second = new URL(first);
  second.search = "?game=market";
  await page.goto(second.href);
  await eventually(total, "2 sheets of A3");
  await page.goBack();
  await eventually(total, "1 sheet of A3");
  assert.equal(page.url(), first);
});

bothWays("on A5, the advice is a button, and names no flag or file", async (t, way) => {
  const mats = '[[tiles]]\nid = "mats"\ntitle = "Mats"\nsize = "160 x 200 mm"\ntile = [{ name = "Mat" }]\n';
  const { page, option, button, total, screenshot } = await printing(t, { "market/game.toml": GAME + mats }, { way });
  await option("Paper").selectOption("A5");
  await button("Use A4").waitFor();
  await screenshot("print-a5");
  assert.doesNotMatch(await page.locator("#print-problems").textContent(), /--|toml|`|\[\[|size =/);
  assert.ok(await page.getByLabel("Print despite errors").isHidden());
  await button("Use A4").click();
  await eventually(total, "3 sheets of A4");
  await option("Paper").selectOption("A5");
  await button("Leave out Mats").click();
  await eventually(total, "2 sheets of A5");
  await page.getByText("To fit A5 paper").waitFor();
});

bothWays("a box and a folded booklet say how they are made, and on which pages", async (t, way) => {
  const files = { "market/game.toml": `${GAME}binding = "saddle"\n[[box]]\nid = "box"\nholds = "goods"\n` };
  const { page, option, unfold, save, ready } = await printing(t, files, { way });
  await unfold();
  await option("Vector drawing").check();
  await ready();
  const { pages } = readPdf(await save("Download PDF"));
  assert.equal(await page.locator("#sheets figure").count(), pages.length);
  for (const [advice, words] of [
    ["Fold the sheet in half", /Swap what you have/],
    ["Score the dashed lines", /Market/i],
  ]) {
    const section = page.locator("#sheets section", { hasText: advice });
    const [first] = (await section.locator(".range").textContent()).match(/\d+/);
    assert.match(pages[first - 1], words);
  }
});

bothWays("a picture that fails only as it is drawn is named, and can be left out", async (t, way) => {
  const whole = fs.readFileSync(new URL("../references/pictures/booklet-covers-and-columns.png", import.meta.url));
  const damaged = Buffer.from(whole).fill(0x55, whole.length >> 1, (whole.length >> 1) + 40);
  const files = { "market/game.toml": GAME.replace("count = 2", 'art = "bow.png"'), "market/bow.png": damaged };
  const { page, button, save } = await printing(t, files, { way });
  await button("Download PDF").dispatchEvent("click");
  await button("Leave out the faulty piece").click();
  await page.getByText("2 cards on 1 sheet").waitFor();
  assert.doesNotMatch(readPdf(await save("Download PDF")).pages[0], /Shoots far/);
});

test("a slip in the overrides file cannot be printed over", async (t) => {
  const { page, button, write, total, save } = await printing(t, { "market/game.toml": TOO_LONG });
  const despite = page.getByLabel("Print despite errors");
  await despite.check();
  await eventually(total, "2 sheets of Letter");
  write(OVERRIDES, '[goods.bow]\ntext = "Twangs."\n[goods.axe\n');
  await despite.waitFor({ state: "hidden" });
  assert.ok(await button("Download PDF").isDisabled());
  write(OVERRIDES, '[goods.bow]\ntext = "Twangs."\n');
  await despite.check();
  assert.match(readPdf(await save("Download PDF")).pages[0], /FAULTY.*Twangs/);
});

bothWays("a faulty card is marked, and once left out does not stop the booklet that pictures it", async (t, way) => {
  const { page, button, tick, save, screenshot } = await printing(t, { "market/game.toml": TOO_LONG }, { way });
  await page.getByRole("button", { name: /choose pieces/ }).click();
  assert.deepEqual(await page.locator("#picks .pick:has(.flaw.error) .check").allTextContents(), ["Goods", "Axe"]);
  await screenshot("print-faulty");
  await button("Leave out the faulty piece").click();
  await page.getByText("empty frame").waitFor();
  assert.ok(!(await tick("Axe").isChecked()));
  const text = readPdf(await save("Download PDF")).pages.join();
  assert.match(text, /Shoots far.*Swap what you have/);
  assert.doesNotMatch(text, /Far too much|FAULTY/);
});

test("Only edited follows the edits", async (t) => {
  const { page, button, write, total, save } = await printing(t, { [OVERRIDES]: '[goods.axe]\ntext = "Hews."\n' });
  await button("Only edited").click();
  await page.getByText("1 card on 1 sheet").waitFor();
  write(OVERRIDES, '[goods.bow]\ntext = "Twangs."\n');
  await page.getByText("2 cards on 1 sheet").waitFor();
  const [front] = readPdf(await save("Download PDF")).pages;
  assert.deepEqual([count(front, "Twangs"), count(front, "Axe")], [2, 0]);
  write(OVERRIDES, "");
  await eventually(total, "Tick at least one piece.");
});

test("other tabs change neither the sheets nor the choices of the first", async (t) => {
  const game = GAME.replace("count = 2", "count = 300");
  const { page, option, shown, ready, total } = await printing(t, { "market/game.toml": game });
  const before = await total();
  const second = await page.context().newPage();
  // Each reload is a new tab to the engine, which keeps the sheets of only so many.
  for (let turn = 0; turn < 10; turn += 1) {
    await (turn === 0 ? second.goto(page.url()) : second.reload());
    await ready(second);
    await second.getByLabel("Paper", { exact: true }).selectOption(turn % 2 ? "A3" : "A4");
    await ready(second);
  }
  await second.close();
  await shown(page.locator("#sheets figure").nth(60));
  await page.reload();
  await eventually(total, before);
  assert.equal(await option("Paper").inputValue(), "Letter");
});

bothWays("a printer's corrections are kept, and go into the PDF", async (t, way) => {
  const { page, option, button, go, unfold, save, screenshot } = await printing(t, {}, { way });
  await unfold();
  await option("Vector drawing").check();
  /** Where the first word on the first back is, in millimetres. */
  const backAt = async () => {
    const words = output("pdftotext", "-bbox", "-f", "2", "-l", "2", (await save("Download PDF")).path, "-");
    const [, ...points] = words.match(/xMin="([\d.]+)" yMin="([\d.]+)"/);
    return points.map((at) => (at * 25.4) / 72);
  };
  const plain = await backAt();
  await go("Calibrate");
  await page.getByLabel("X mm").fill("0.5");
  await page.getByLabel("Y mm").fill("-1");
  await button("Save the readings").click();
  await page.getByText("Saved. These corrections").waitFor();
  await page.reload();
  await eventually(() => page.getByLabel("Y mm").inputValue(), "-1");
  await screenshot("calibrate");
  const sheet = readPdf(await save("Download the test sheet")).pages.join();
  assert.match(sheet, /X 0.5 mm, Y -1 mm/);
  assert.doesNotMatch(sheet, /--/);

  await go("At home");
  await page.getByText("Corrected for your printer").waitFor();
  const moved = (await backAt()).map((at, axis) => Number((at - plain[axis]).toFixed(1)));
  assert.deepEqual(moved, [0.5, -1]);
  await go("Calibrate");
  await button("Forget them").click();
  await page.getByText("No correction is in use").waitFor();
});

bothWays("an export comes as a ZIP", async (t, way) => {
  const { page, option, button, go, unfold, save, screenshot } = await printing(t, {}, { way });
  await go("Export");
  await option("Format").selectOption("MakePlayingCards");
  await page.getByRole("cell", { name: /Poker Cards/ }).waitFor();
  await page.getByText("Left out, to print at home: Rules.").waitFor();
  await screenshot("export");
  const order = await save("Download ZIP");
  assert.equal(order.name, "market-mpc.zip");
  assert.ok(["goods/counts.csv", "goods/fronts/002-bow-front.png"].every((name) => namesInZip(order).includes(name)));

  await option("Format").selectOption("PDF for a print shop");
  await unfold();
  await option("Resolution").fill("40");
  await option("Colour profile").setInputFiles({ name: "shop.icc", mimeType: "", buffer: Buffer.alloc(200) });
  await page.getByText("is not an ICC colour profile").waitFor();
  await screenshot("export-profile");
  await button("Remove").click();
  assert.deepEqual(namesInZip(await save("Download ZIP")), ["goods.pdf", "rules.pdf"]);

  await option("Format").selectOption("Tabletop Simulator");
  await page.getByText("See “Where the pictures will be”").waitFor();
  await option("Where the pictures will be").fill("https://example.com/market");
  assert.ok(namesInZip(await save("Download ZIP")).includes("market.json"));
});

bothWays("a long download shows its progress, and can be cancelled", async (t, way) => {
  const cards = Array.from({ length: 400 }, (_, number) => `{ name = "Card ${number}" }`);
  const files = { "market/game.toml": `[[deck]]\nid = "goods"\ncard = [${cards}]\n` };
  const { page, option, button, unfold, ready, save, screenshot } = await printing(t, files, { way });
  const downloads = [];
  page.on("download", (file) => downloads.push(file));
  await unfold();
  await option("Resolution").fill("1200");
  await ready();
  await button("Download PDF").click();
  await eventually(() => page.getByRole("progressbar").evaluate((bar) => bar.value > 0 && bar.value < 1), true);
  await screenshot("print-progress");
  await button("Cancel").click();
  await option("Vector drawing").check();
  assert.equal(readPdf(await save("Download PDF")).pages.length, 45);
  assert.equal(downloads.length, 1);
});

test("the view works by keyboard, and fits a tablet", async (t) => {
  const { page, option, tick, total, go, shown, screenshot } = await printing(
    t,
    {},
    { viewport: { width: 820, height: 1100 } },
  );
  const tabTo = async (control) => {
    for (let presses = 0; !(await control.evaluate((it) => it === document.activeElement)); presses += 1) {
      assert.ok(presses < 60, "Tab does not reach it");
      await page.keyboard.press("Tab");
    }
  };
  await tabTo(option("Paper"));
  await page.keyboard.type("A3");
  await tabTo(page.getByText("More options"));
  await page.keyboard.press("Enter");
  await tabTo(tick("Rules"));
  await page.keyboard.press("Space");
  await eventually(total, "1 sheet of A3");
  await tabTo(page.locator("#download"));
  await Promise.all([page.waitForEvent("download"), page.keyboard.press("Enter")]);
  await shown(page.locator("#sheets"));
  for (const part of ["At home", "Export", "Calibrate"]) {
    await go(part);
    await screenshot(`tablet-${part}`);
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)) <= 0);
  }
});
