// Changing cards in the Pieces view, as a person would.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { bothWays, eventually, visit } from "./visit.js";

const GAME_FILE = "market/game.toml";
const OVERRIDES = "market/overrides.toml";
const card = (name, text) => `\n[[deck.card]]\nname = "${name}"\ntext = "${text}" # to be tested\ncost = 1\n`;
const CARDS = card("Axe", "Chops wood.") + card("Bow", "Shoots far.");
const GAME = `# My game\ntitle = "Market"\n\n[[deck]]\nid = "goods"\n${CARDS}`;
const VERSIONS = `${GAME}\n[[deck.version]]\nid = "red"\n\n[[deck.version]]\nid = "blue"\n`;

const market = (t, files = {}, more = {}) =>
  visit(t, { game: "market", files: { [GAME_FILE]: GAME, ...files }, ...more });

/** Drops a wide photograph on `target`: green on the left, and magenta in its right quarter. */
async function dropPhoto(page, target) {
  const dataTransfer = await page.evaluateHandle(async () => {
    const canvas = new OffscreenCanvas(2400, 600);
    const pen = canvas.getContext("2d");
    for (const [colour, left] of [
      ["#00c000", 0],
      ["#ff00ff", 1800],
    ]) {
      pen.fillStyle = colour;
      pen.fillRect(left, 0, 2400, 600);
    }
    const carried = new DataTransfer();
    carried.items.add(new File([await canvas.convertToBlob()], "My Photo.png"));
    return carried;
  });
  await target.dispatchEvent("dragover", { dataTransfer });
  await target.dispatchEvent("drop", { dataTransfer });
}

/** Pastes into whatever has the focus, as from a spreadsheet. */
const paste = (page, rows) =>
  page.evaluate(
    (text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.activeElement.dispatchEvent(
        new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }),
      );
    },
    `${rows.map((row) => row.join("\t")).join("\r\n")}\r\n`,
  );

/** Downloads the PDF, and returns its words, its fonts, and how many pixels of its first page are near a colour. */
async function print(page, choose = async () => {}) {
  await page.getByRole("link", { name: "Print" }).click();
  await choose();
  await page.locator('#sheets[aria-busy="false"]').waitFor({ state: "attached" });
  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Download PDF").click()]);
  const file = await download.path();
  const picture = execFileSync("pdftoppm", ["-r", "30", "-singlefile", file], { maxBuffer: 1e8 });
  const pixels = picture.subarray(picture.indexOf("255\n") + 4);
  const isNear = (at, colour) => colour.every((part, index) => Math.abs(pixels[at + index] - part) < 40);
  return {
    text: execFileSync("pdftotext", ["-raw", file, "-"], { encoding: "utf8" }).replace(/\s+/g, " "),
    area: (...colour) => Array.from({ length: pixels.length / 3 }).filter((_, at) => isNear(at * 3, colour)).length,
  };
}

bothWays("cards of a built-in game are changed, copied, added and left out", async (t, way) => {
  const { page, editor, tile, field, button, settled, screenshot } = await visit(t, { way, game: "sewers-of-luna" });
  const save = async () => (await button("Save").click(), editor.getByText("Saved.", { exact: true }).waitFor());
  await tile("Bayonet").click();
  await field("Text").fill("Polish it with moonlight.");
  await save();
  await button("Copy").click();
  await eventually(() => field("Name").inputValue(), "Bayonet copy");
  await field("Name").fill("Spare Spike");
  await save();
  await settled();
  await screenshot("edit-built-in");
  await button("Close").click();

  await tile("Combat Armor").click();
  await button("Delete").click();
  await tile("Combat Armor").getByText("not printed").waitFor();
  await page.getByRole("group", { name: "Cache deck" }).getByRole("button", { name: "Add card" }).click();
  await field("Name").fill("Lucky Boot");
  await field("Text").fill("Kick the door in.");
  await dropPhoto(page, editor);
  await editor.getByText("The picture is saved").waitFor();
  await save();
  await button("Close").click();

  const { text, area } = await print(page, () => button("Only edited").click());
  assert.equal(text.match(/Polish it with moonlight/g).length, 2);
  assert.match(text, /Spare Spike.*Kick the door in.*Lucky Boot/i);
  assert.doesNotMatch(text, /Combat Armor/i);
  assert.ok(area(0, 192, 0) > 1000);
});

bothWays("a game of one's own gets cards, a cropped picture, a theme and pasted rows", async (t, way) => {
  const { page, editor, tile, field, button, settled, read, screenshot } = await market(t, {}, { way });
  await button("Add card").click();
  await eventually(() => field("Name").evaluate((box) => box === document.activeElement), true);
  await page.keyboard.type("Lantern");
  await field("Text").fill("Lights the way for 2 ");
  await button("Put an icon in Text").click();
  await page.getByLabel("Search icons").fill("coi");
  await button("coin").click();
  await button("Pick a colour for Color").click();
  await screenshot("edit-colours");
  await button("Deep teal").click();
  await button("Pick an icon for Icon").click();
  await button("fire").waitFor();
  await screenshot("edit-icons");
  await button("fire").click();
  await eventually(() => field("Icon").inputValue(), "fire");
  assert.equal(await field("Text").inputValue(), "Lights the way for 2 :coin:");
  await editor.getByText("More fields").click();
  await field("New field").fill("Hit points");
  await page.keyboard.press("Enter");
  await field("Hit points").fill("4");
  await button("Save").click();
  await editor.getByText("Saved.").waitFor();
  await settled();
  await screenshot("edit-new-card");
  await button("Close").click();

  await dropPhoto(page, tile("Axe"));
  const cropper = editor.getByLabel("Crop the picture");
  await cropper.hover();
  await page.mouse.down();
  await page.mouse.move(430, 300, { steps: 2 });
  await screenshot("edit-crop");
  await page.mouse.move(0, 300, { steps: 2 });
  await page.mouse.up();
  await settled();
  for (const key of [...Array(20).fill("ArrowLeft"), ...Array(5).fill("+")]) await cropper.press(key);
  await button("Save").click();
  await editor.getByText("Saved.").waitFor();
  await button("Close").click();

  await button("Game settings").click();
  await button("Fantasy").click();
  await eventually(() => button("Fantasy").getAttribute("aria-pressed"), "true");
  await field("Behind the text").fill("#ffff00");
  await field("Title").fill("Night Fair");
  await page.keyboard.press("Tab");
  await eventually(() => page.title(), /^Night Fair/);
  await settled();
  await screenshot("edit-game-settings");
  await button("Done").click();

  await button("Table").click();
  await field("Cost, row 1").fill("7");
  const headers = ["Title", "Qty", "Rules", "Attack"];
  await paste(page, [headers, ["Bow", 1, "Twangs.", 4], ["Rope", 2, '"Ties\n""knots""."', ""]]);
  await editor.getByText("2 rows pasted").waitFor();
  await field("Name, row 4").press("Enter");
  await paste(page, [
    ["Torch", 1, "Burns."],
    ["Net", 1, "Catches."],
  ]);
  await eventually(() => field("Text, row 6").inputValue(), "Catches.");
  await button("Delete row 5").click();
  await screenshot("edit-table");
  await button("Save").click();
  await editor.getByText("Saved.").waitFor();
  await button("Close").click();
  await tile("Net").waitFor();
  await screenshot("edit-gallery");

  const { text, area } = await print(page);
  for (const words of [/Night Fair/, /Lights the way/, /Twangs/, /(Ties .knots..*){2}/, /Catches/])
    assert.match(text, words);
  assert.doesNotMatch(text, /Shoots far|Burns/);
  assert.ok(area(255, 0, 255) > 1000 && area(0, 192, 0) < 50, "the picture is cropped to its right end");
  assert.ok(area(255, 255, 0) > 1000, "the theme's colour is behind the text");
  if (way !== "served") return;
  assert.equal(read(OVERRIDES), null);
  assert.match(read(GAME_FILE), /\nhit_points = 4\n/);
  assert.match(
    read(GAME_FILE),
    /^# My game\ntitle = "Night Fair"\ntheme = { name = "fantasy".*"Twangs." # to be tested/s,
  );
  assert.match(read(GAME_FILE), /art = "my-photo.png"\nart_focus = "100% 50%"\nart_zoom = 1.5\n/);
});

bothWays("sets and languages are managed, and it can all be undone, on a tablet", async (t, way) => {
  const { page, editor, tile, field, button, settled, screenshot } = await market(
    t,
    {},
    { way, viewport: { width: 820, height: 1100 } },
  );
  const titles = () => page.locator(".set h2").allTextContents();
  await button("Add a set").click();
  await field("Title").fill("Coins");
  await field("Kind").selectOption("Tokens");
  await button("Add the set").click();
  await tile("New token").waitFor();
  await page.getByRole("group", { name: "Goods" }).getByRole("button", { name: "Settings" }).click();
  await field("Size").selectOption("tarot");
  await field("Back").selectOption("plain-back.svg");
  await field("Words on the back").waitFor();
  await settled();
  await screenshot("edit-set-settings");
  await button("Copy set").click();
  await eventually(titles, ["Goods", "Coins", "Goods copy"]);
  await page.getByRole("group", { name: "Goods", exact: true }).getByRole("button", { name: "Settings" }).click();
  await button("Delete set").click();
  await eventually(titles, ["Coins", "Goods copy"]);

  await button("Game settings").click();
  await field("Languages").selectOption("English");
  await button("Remove English").waitFor();
  await field("Languages").selectOption("German");
  await button("Remove German").waitFor();
  await button("Done").click();
  await page.getByLabel("Shown in").selectOption("German");
  await page.getByText("no translation").first().waitFor({ state: "attached" });
  await tile("Axe").click();
  await field("Text").fill("Hackt Holz.");
  await button("Keep these words Name").click();
  await editor.getByText("no translation").first().waitFor({ state: "detached" });
  await settled();
  await screenshot("edit-tablet");
  await button("Save").click();
  await editor.getByText("Saved.").waitFor();
  await button("Close").click();
  await screenshot("edit-tablet-gallery");
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)) <= 0);
  assert.match((await print(page)).text, /Hackt Holz/);

  await page.getByRole("link", { name: "Pieces" }).click();
  for (let step = 0; step < 8; step++)
    await Promise.all([page.locator("#toast").getByText("undone").waitFor(), button("Undo").click()]);
  await eventually(titles, ["Goods"]);
  await page.getByText("63.5 x 88.9 mm").filter({ visible: true }).waitFor();
});

test("the other deck gets earlier changes too, and only for the card that it was ticked for", async (t) => {
  const files = { [GAME_FILE]: VERSIONS, [OVERRIDES]: '[red.axe]\ncost = 7\n\n[blue.bow]\ntext = "Its own."\n' };
  const { editor, tile, field, button, settled, read } = await market(t, files);
  const box = editor.getByLabel(/Save in Blue too/);
  await tile("Axe").first().click();
  await field("Text").fill("Hews.");
  await box.check();
  await button("Save").click();
  await editor.getByText("Saved.").waitFor();
  assert.match(read(OVERRIDES), /\[blue.axe\]\ncost = 7/);
  await button("Next piece").click();
  await eventually(() => field("Name").inputValue(), "Bow");
  await field("Text").fill("Twangs.");
  await settled();
  await editor.getByText("in place of its own Text").waitFor();
  assert.equal(await box.isChecked(), false);
  await button("Save").click();
  await eventually(() => read(OVERRIDES), /Its own.*\[red.bow\]\ntext = "Twangs."/s);
});

test("a deck-wide override has Use original", async (t) => {
  const { tile, field, button, read } = await market(t, { [OVERRIDES]: '[goods."*"]\ncost = 9\n' });
  await tile("Axe").click();
  await button("Use original in the whole set Cost").click();
  await eventually(() => field("Cost").inputValue(), "1");
  await button("Save").click();
  await eventually(() => read(OVERRIDES), "");
});

test("an edit whose card was renamed is moved or dropped, and the gallery goes on", async (t) => {
  const edits = '[goods.axe]\ntext = "Hews."\n\n[goods.bow]\ncost = 9\n';
  const { page, tile, button, read, write, screenshot } = await market(t, { [OVERRIDES]: edits });
  await tile("Axe").waitFor();
  write(GAME_FILE, GAME.replace("Axe", "Battle axe").replace("Bow", "Sling"));
  await tile("Sling").waitFor();
  await page.getByText("This edit was for “bow”").waitFor();
  await screenshot("edit-strays");
  await button("Drop the edit").click();
  await page.getByText("This edit was for “bow”").waitFor({ state: "detached" });
  await button("Move the edit").click();
  await tile("Battle axe").getByText("edited").waitFor();
  assert.equal(read(OVERRIDES), '[goods.battle-axe]\ntext = "Hews."\n');
});

test("what is typed for a spreadsheet's row stays with it when a row is inserted", async (t) => {
  const rows = (...texts) => `Name,Text\n${texts.map((text) => `Imp,${text}\n`).join("")}`;
  const { page, editor, tile, field, button, write } = await visit(t, {
    game: "cards.csv",
    files: { "cards.csv": rows("Bites.", "Hides.") },
  });
  await tile("Imp").last().click();
  await field("Text").fill("Lurks.");
  write("cards.csv", rows("Flies.", "Bites.", "Hides."));
  await eventually(() => tile("Imp").count(), 3);
  await button("Save").click();
  await editor.getByText("Saved.").waitFor();
  await button("Close").click();
  assert.match((await print(page)).text, /Flies.*Bites.*Lurks/);
});

test("a save elsewhere that replaces a saved change is told of, and Undo is each tab's own", async (t) => {
  const { page, editor, tile, field, button, read, write, screenshot } = await market(t);
  await tile("Axe").click();
  await field("Text").fill("Hews.");
  await button("Save").click();
  await editor.getByText("Saved.").waitFor();
  write(GAME_FILE, GAME.replace("far", "true"));
  await editor.getByText("has replaced your change to Axe").waitFor();
  await screenshot("edit-replaced");
  await button("Put mine back").click();
  await eventually(() => field("Text").inputValue(), "Hews.");
  await button("Close").click();

  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.locator("button.tile").last().click();
  assert.equal(await other.locator("#undo").getAttribute("aria-disabled"), "true");
  await other.getByLabel("Cost", { exact: true }).fill("5");
  await other.keyboard.press("Control+s");
  await other.getByText("Saved.", { exact: true }).waitFor();
  await page.bringToFront();
  await page.reload();
  await button("Undo").click();
  await eventually(() => read(GAME_FILE), GAME.replace("far", "true").replace(/1\n$/, "5\n"));
});

test("the search finds only what is printed, and a template's mistake shows its line", async (t) => {
  const template = (field) =>
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9">
    <text x="8" y="20" font-size="4">{{ ${field} }}</text></svg>`;
  const game = GAME.replace('"goods"', '"goods"\ntemplate = "card.svg"\ndefaults = { notes = "wood" }');
  const { page, tile, shown, write } = await market(t, { [GAME_FILE]: game, "market/card.svg": template("text") });
  const good = await shown(tile("Axe"));
  await page.getByLabel("Search", { exact: true }).fill("wood");
  assert.deepEqual(await page.locator(".tile:visible .name").allTextContents(), ["Axe"]);
  write("market/card.svg", template("wording"));
  await page.locator("#notices").getByText("card.svg, line 2").first().waitFor();
  await tile("Axe").getByText("last good picture").waitFor();
  assert.equal(await shown(tile("Axe")), good);
});

bothWays("a font is added for letters that the built-in ones lack", async (t, way) => {
  const files = { "fair/game.toml": '[[deck]]\nid = "goods"\n[[deck.card]]\nname = "Axe"\ntext = "فأس"\n' };
  const { page, button, download } = await visit(t, { way, game: "fair", files });
  await button("Game settings").click();
  const chooser = page.getByLabel("Font files");
  await chooser.setInputFiles({ name: "notes.ttf", mimeType: "", buffer: Buffer.from("no font") });
  await page.getByText("is not a font that can be read").waitFor();
  const font = new URL("../references/features/fonts/NotoSansArabic-Regular.ttf", import.meta.url);
  await chooser.setInputFiles(fileURLToPath(font));
  await page.getByText("Added Noto Sans Arabic").waitFor();
  await page.getByLabel("Font of text").locator("option", { hasText: "Noto Sans Arabic" }).waitFor({ state: "attached" });
  await button("Done").click();
  await page.getByRole("link", { name: "Print", exact: true }).click();
  assert.match((await download()).text, /س/);
});
