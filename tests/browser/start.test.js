// The start screen, and what is particular to the static site.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { bothWays, eventually, visit } from "./visit.js";

const onStaticSite = { skip: process.env.WAYS === "served" };
const GAME = 'title = "Fair"\n[[deck]]\nid = "goods"\n[[deck.card]]\nname = "Axe"\ntext = "Chops."\n';

const choose = (page, name, content) =>
  page.locator("#chooser").setInputFiles({ name, mimeType: "", buffer: Buffer.from(content) });
const goTo = (page, name) => page.getByRole("link", { name, exact: true }).click();

async function save(page, press) {
  const [file] = await Promise.all([page.waitForEvent("download"), press()]);
  return file.path();
}

async function retitle({ tile, field, button, settled, editor }, name, text) {
  await tile(name).click();
  await field("Text").fill(text);
  await settled();
  await button("Save").click();
  await editor.getByText(/^Saved/).waitFor();
  await button("Close").click();
}

bothWays("the built-in games are offered by title and picture", async (t, way) => {
  const { page, shown, downloads, screenshot } = await visit(t, { way });
  for (const name of ["Serberia 2177", "Sewers of Luna", "System Shock: The Card Game"])
    await shown(page.getByRole("link", { name, exact: true }));
  await screenshot(`start-${way}`);
  if (way === "served") return;
  const bytes = downloads.reduce((sum, { bytes }) => sum + bytes, 0);
  t.diagnostic(`${bytes} bytes before the first screen`);
  assert.ok(bytes <= 5_000_000, `${bytes} bytes`);
  const fetched = (pattern) => [...new Set(downloads.map(({ name }) => name).filter((name) => pattern.test(name)))];
  assert.deepEqual(fetched(/\.pack$|^fonts\//), []);
  const firstVisit = await page.locator("#start").innerText();
  await goTo(page, "Sewers of Luna");
  await shown(page.locator("button.tile").first());
  assert.deepEqual(fetched(/\.pack$/), ["games/labels.pack", "games/sewers-of-luna.pack"]);
  assert.deepEqual(fetched(/Emoji/), []);
  // From now on the engine lists the games.
  await goTo(page, "All games");
  await eventually(() => page.locator("#start").innerText(), firstVisit);
});

bothWays("a new game outlasts a reload, and its ZIP builds and opens again", async (t, way) => {
  const visitor = await visit(t, { way });
  const { page, tile, field, button, run, textOfPdf, inFolder, screenshot, shown } = visitor;
  await button("New game").click();
  await page.getByLabel("Title", { exact: true }).filter({ visible: true }).fill("Night Market");
  await page.keyboard.press("Enter");
  await retitle(visitor, "Rusty Key", "Opens the cellar.");
  await page.reload();
  await tile("Rusty Key").click();
  await eventually(() => field("Text").inputValue(), "Opens the cellar.");
  await button("Close").click();

  fs.copyFileSync(await save(page, () => button("Save as ZIP").click()), inFolder("saved.zip"));
  run("build", "saved.zip", "--dpi", "50");
  assert.match(textOfPdf("output/night-market/cards.pdf"), /Opens the cellar/);

  await goTo(page, "All games");
  await shown(page.getByRole("link", { name: "Night Market", exact: true }));
  await screenshot(`start-own-${way}`);
  await page.locator("#chooser").setInputFiles(inFolder("saved.zip"));
  await page.waitForURL(/game=night-market-2/);
  await goTo(page, "Print");
  assert.match((await visitor.download()).text, /Opens the cellar/);
});

bothWays("a dropped spreadsheet becomes a deck, and a useless file is explained", async (t, way) => {
  const { page, tile, download } = await visit(t, { way });
  await page.locator("#start").waitFor();
  await choose(page, "notes.docx", "");
  await page.getByText("cannot make cards from").waitFor();
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["Name,Qty,Text\nAxe,2,Chops wood.\n"], "goods.csv"));
    return transfer;
  });
  await page.dispatchEvent("#drop", "drop", { dataTransfer });
  await tile("Axe").waitFor();
  await goTo(page, "Print");
  assert.equal((await download()).text.match(/Chops wood/g).length, 2);
});

test("a page left open does not save into another game of the same folder name", async (t) => {
  const files = { "one/fair/game.toml": GAME, "two/fair/game.toml": GAME };
  const { editor, tile, field, button, read, settled, serveInstead } = await visit(t, { game: "one/fair", files });
  await tile("Axe").click();
  await field("Text").fill("Mine.");
  await settled();
  await serveInstead("two/fair");
  await button("Save").click();
  await editor.getByText("game is no longer here").first().waitFor();
  assert.equal(await field("Text").inputValue(), "Mine.");
  assert.deepEqual([read("two/fair/game.toml"), read("two/fair/overrides.toml")], [GAME, null]);
});

test("the static site's PDF looks the same as the command's", onStaticSite, async (t) => {
  const { page, run, inFolder, button } = await visit(t, { way: "static" });
  const rows = "Name,Cost,Type,Icon,Text\nAxe,2,Tool,axe,**Chops** wood ♠ for :coin:.\nBow,3,Arm,bow,*Shoots* 🎯\n";
  await page.locator("#start").waitFor();
  await choose(page, "goods.csv", rows);
  await page.waitForURL(/game=goods/);
  fs.copyFileSync(await save(page, () => button("Save as ZIP").click()), inFolder("goods.zip"));
  await goTo(page, "Print");
  await page.locator('#sheets[aria-busy="false"] img').first().waitFor();
  const fromPage = await save(page, () => page.getByText("Download PDF").click());
  run("build", "goods.zip", "--paper", "letter");
  const pixels = (pdf) => execFileSync("pdftoppm", ["-r", "100", pdf], { maxBuffer: 1e8 });
  const [ours, theirs] = [pixels(fromPage), pixels(inFolder("output/goods/goods.pdf"))];
  assert.equal(ours.length, theirs.length);
  assert.equal(ours.filter((value, index) => Math.abs(value - theirs[index]) > 12).length, 0);
});

test("a long job on the static site shows its progress, and can be cancelled", onStaticSite, async (t) => {
  const { page, button, tile, shown } = await visit(t, { way: "static" });
  const rows = Array.from({ length: 600 }, (_, number) => `Card ${number},Gain ${number}.`);
  await page.locator("#start").waitFor();
  await choose(page, "many.csv", `Name,Text\n${rows.join("\n")}\n`);
  await goTo(page, "Print");
  await page.locator('#sheets[aria-busy="false"] img').first().waitFor();
  page.on("download", () => assert.fail("the job went on"));
  await page.getByText("Download PDF").click();
  await eventually(() => page.locator("#job-progress").evaluate((bar) => bar.value > 0), true);
  await button("Cancel").click();
  await eventually(() => page.workers().length, 1);
  await goTo(page, "Pieces");
  await shown(tile("Card 1"));
});

test("tabs of the static site share their work, and a game can be deleted", onStaticSite, async (t) => {
  const visitor = await visit(t, { way: "static", game: "fair", files: { "fair/game.toml": GAME } });
  const { page, button } = visitor;
  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.locator("button.tile").click();
  await page.bringToFront();
  await retitle(visitor, "Axe", "Splits.");
  await other.bringToFront();
  await eventually(() => other.getByRole("dialog").getByLabel("Text", { exact: true }).inputValue(), "Splits.");
  await other.close();

  await goTo(page, "All games");
  await button("Delete: Fair").click();
  await button("Delete").click();
  await page.getByText("Fair is deleted").waitFor();
  await page.reload();
  await page.getByText("Ready to print").waitFor();
  assert.equal(await page.getByRole("link", { name: "Fair", exact: true }).count(), 0);
});

test("the static site says when a game cannot be downloaded, and then carries on", onStaticSite, async (t) => {
  const { page } = await visit(t, { way: "static" });
  await page.context().route("**/serberia-2177.pack", (route) => route.abort());
  await goTo(page, "Serberia 2177");
  await page.getByText("Check your connection").waitFor();
  await page.context().unrouteAll();
  await page.locator("button.tile").first().waitFor();
});

bothWays("a file that is dropped where nothing takes it does not replace the page", async (t, way) => {
  const { page, tile } = await visit(t, { way, game: "fair", files: { "fair/game.toml": GAME } });
  await tile("Axe").waitFor();
  await goTo(page, "Print");
  const isLeftToBrowser = (element, type) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([""], "photo.png"));
    return element.dispatchEvent(new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }));
  };
  for (const part of ["#top", "#sheets"])
    for (const type of ["dragover", "drop"])
      assert.equal(await page.locator(part).evaluate(isLeftToBrowser, type), false);
  await page.getByText("Drop a picture on its piece").waitFor();
});

bothWays("Back from Print returns to the same place among the pieces", async (t, way) => {
  const rows = Array.from({ length: 60 }, (_, number) => `Card ${number}\n`);
  const files = { "many.csv": `Name\n${rows.join("")}` };
  const { page, tile, shown } = await visit(t, { way, game: "many.csv", files });
  await shown(tile("Card 40"));
  await goTo(page, "Print");
  await page.locator("#sheets img").first().waitFor();
  await page.goBack();
  const isInSight = (tile) => tile.checkVisibility() && Math.abs(tile.getBoundingClientRect().y) < innerHeight;
  await eventually(() => tile("Card 40").evaluate(isInSight), true);
});

test("the static site names no file for what the page mends, and languages by name", onStaticSite, async (t) => {
  const game = `languages = ["en", "de"]\n${GAME.replace("Chops.", "Chops :coinz:.")}`;
  const { page } = await visit(t, { way: "static", game: "fair", files: { "fair/game.toml": game } });
  await page.getByLabel("Shown in").selectOption("German");
  const notices = () => page.locator("#notices").textContent();
  await eventually(notices, /no translation into German, so it is printed in English/);
  assert.match(await notices(), /no icon :coinz:/);
  assert.doesNotMatch(await notices(), /toml|cards\//);
});

test("a deleted game's namesake gets neither its print choices nor its page's save", onStaticSite, async (t) => {
  const files = { "goods.csv": "Name,Text\nAxe,Chops.\n" };
  const { page, editor, tile, field, button, settled } = await visit(t, { way: "static", game: "goods.csv", files });
  await goTo(page, "Print");
  await page.locator("#sheets img").first().waitFor();
  await button("None").click();
  await goTo(page, "Pieces");
  await tile("Axe").click();
  await field("Text").fill("Stale.");
  await settled();

  const other = await page.context().newPage();
  await other.goto(new URL(".", page.url()).href);
  await other.getByRole("button", { name: "Delete: Goods" }).click();
  await other.getByRole("button", { name: "Delete", exact: true }).click();
  await other.getByText("Goods is deleted").waitFor();
  await choose(other, "goods.csv", files["goods.csv"]);
  await goTo(other, "Print");
  await other.locator("#picks").getByText("1 of 1").waitFor();
  await page.bringToFront();
  await page.locator("#save").click();
  await editor.getByText("game is no longer here").first().waitFor();
});
