// The live preview, used as a person would use it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, visit } from "./visit.js";

const card = (name, text) =>
  `[[deck.card]]\nname = ${JSON.stringify(name)}\ntext = ${JSON.stringify(text)}\ncost = 1\n`;
const deck = (...cards) => `title = "Market"\n[[deck]]\nid = "goods"\nback = "plain-back.svg"\n${cards.join("")}`;
const GAME = deck(card("Axe", "Chops wood."), card("Bow", "Shoots far."), card("Épée", "Pierces."));
const OVERRIDES = "market/overrides.toml";

const market = (t, files = {}, more = {}) =>
  visit(t, { game: "market", files: { "market/game.toml": GAME, ...files }, ...more });

test("a Cache card's new text is in the downloaded PDF", async (t) => {
  const { page, editor, tile, field, button, shown, settled, read, download, run, textOfPdf, screenshot } = await visit(
    t,
    {
      game: "sewers-of-luna",
    },
  );
  await page.getByRole("button", { name: /^Cache deck/ }).click();
  const before = await shown(tile("Bayonet"));
  await screenshot("gallery");
  await tile("Bayonet").click();
  await settled();
  const unchanged = await shown(editor);
  await field("Text").fill("Polish it with moonlight for **+3 Fight**.");
  await settled();
  assert.notEqual(await shown(editor), unchanged);
  assert.equal(read("sewers-of-luna-overrides.toml"), null);
  await screenshot("editor");

  await button("Save").click();
  await editor.getByText("Saved.").waitFor();
  assert.equal(
    read("sewers-of-luna-overrides.toml"),
    '[cache.bayonet]\ntext = "Polish it with moonlight for **+3 Fight**."\n',
  );
  const command = await editor.locator(".destination pre").textContent();
  await button("Close").click();
  await tile("Bayonet").getByText("edited").waitFor();
  assert.notEqual(await shown(tile("Bayonet")), before);

  await page.getByRole("link", { name: "Print" }).click();
  await button("None").click();
  await page.getByRole("checkbox", { name: "Cache deck" }).check();
  await page.getByLabel("Paper").selectOption("A4");
  await page.getByText("5 sheets of A4").waitFor();
  await page.getByText("long edge. Cut from the front").waitFor();
  await shown(page.locator("#sheets"));
  await screenshot("print");
  const pdf = await download();
  assert.equal(pdf.name, "sewers-of-luna-cache.pdf");
  assert.match(pdf.text, /Polish it with moonlight for \+3 Fight/);
  assert.doesNotMatch(pdf.text, /Fix this to one of the finder/);

  run(...command.split(" ").slice(1), "--only", "bayonet");
  assert.match(textOfPdf("output/sewers-of-luna/cache.pdf"), /Polish it with moonlight/);
});

test("a save keeps the user's comments, and can be undone and redone", async (t) => {
  const mine = '# House rules\r\n[goods.bow]\r\ncost = 3 # too cheap\r\n\r\n[goods.axe]\r\ntext = "Hews."\r\n';
  const { page, editor, tile, field, button, read } = await market(t, { [OVERRIDES]: mine });
  await tile("Bow").click();
  await field("Cost").fill("4");
  await field("Copies").fill("2");
  await button("Save").click();
  const saved = mine.replace("3 # too cheap", "4 # too cheap");
  await eventually(() => read(OVERRIDES), saved);
  await eventually(() => read("market/game.toml"), /far."\ncost = 1\ncount = 2\n/);
  await editor.getByRole("button", { name: "Undo" }).click();
  await eventually(() => field("Cost").inputValue(), "3");
  assert.deepEqual([read(OVERRIDES), read("market/game.toml")], [mine, GAME]);

  await button("Close").click();
  await button("Redo").click();
  await tile("Bow").getByText("×2").waitFor();
  assert.equal(read(OVERRIDES), saved);
  await page.keyboard.press("Control+z");
  await eventually(() => read(OVERRIDES), mine);

  await tile("Axe").click();
  await button("Use original Text").click();
  await eventually(() => field("Text").inputValue(), "Chops wood.");
  await button("Save").click();
  await eventually(() => read(OVERRIDES), "# House rules\r\n[goods.bow]\r\ncost = 3 # too cheap\r\n");
});

test("a saved change can still be given to the deck's other version", async (t) => {
  const versions = '[[deck.version]]\nid = "red"\n[[deck.version]]\nid = "blue"\n';
  const files = { "market/game.toml": GAME + versions, [OVERRIDES]: "[red.axe]\ncost = 7\n" };
  const { editor, tile, button, settled, read } = await market(t, files);
  await tile("Axe").first().click();
  await settled();
  await editor.getByLabel(/Save in .* too/).check();
  await button("Save").click();
  await eventually(() => read(OVERRIDES), /\[blue.axe\]\ncost = 7/);
});

test("a problem appears beside its field, and stops the download", async (t) => {
  const { page, editor, tile, field, button, settled, download, screenshot } = await market(t);
  await tile("Axe").click();
  await field("Text").fill("Far too much to say. ".repeat(120));
  await settled();
  assert.equal(await field("Text").getAttribute("aria-invalid"), "true");
  assert.match(await page.locator(`#${await field("Text").getAttribute("aria-describedby")}`).textContent(), /fit/);
  await screenshot("problem");
  await button("Save anyway").click();
  await editor.getByText("Saved.").waitFor();
  await button("Close").click();
  await tile("Axe").getByText("error").waitFor();

  await page.getByRole("link", { name: "Print" }).click();
  await page.getByText("Mend the errors").waitFor();
  assert.ok(await button("Download PDF").isDisabled());
  await screenshot("print-problem");
  await page.getByRole("button", { name: /choose pieces/ }).click();
  await page.getByRole("checkbox", { name: "Axe" }).uncheck();
  const { text } = await download();
  assert.ok(text.includes("Shoots far") && !text.includes("Far too much"));
  await button("All").click();
  await page.getByLabel("Print despite errors").check();
  assert.match((await download()).text, /FAULTY/);
});

test("an edit made elsewhere is neither lost nor allowed to replace what is being typed", async (t) => {
  const { editor, tile, field, button, read, write, screenshot } = await market(t);
  await tile("Axe").click();
  await field("Text").fill("Mine.");
  const theirs = '[goods.axe]\ncost = 8 # from my editor\ntext = "Theirs."\n';
  write(OVERRIDES, theirs);
  await editor.getByText("Theirs.").waitFor();
  assert.deepEqual([await field("Cost").inputValue(), await field("Text").inputValue()], ["8", "Mine."]);
  await button("Save").click();
  await editor.getByText("Not saved:").waitFor();
  assert.equal(read(OVERRIDES), theirs);
  await screenshot("conflict");

  write(OVERRIDES, `${theirs}[broken`);
  await editor.getByText("no edit can be added").waitFor();
  assert.equal(await field("Text").inputValue(), "Mine.");
  write(OVERRIDES, theirs);
  await editor.getByText("no edit can be added").waitFor({ state: "detached" });
  await button("Keep mine").click();
  await button("Save").click();
  await eventually(() => read(OVERRIDES), theirs.replace("Theirs", "Mine"));
});

test("a broken game shows its errors over the last good pictures", async (t) => {
  const { page, tile, shown, write, stop, screenshot } = await market(t, { "market/game.toml": "title = Market\n" });
  await page.getByText("Text needs quotation marks").waitFor();
  await screenshot("broken-at-start");
  write("market/game.toml", GAME);
  const good = await shown(tile("Bow"));
  assert.equal(await page.locator("#notices").textContent(), "");

  write("market/game.toml", GAME.replace('"Bow"', '"Bow'));
  await page.getByText("game.toml, line 10").waitFor();
  assert.equal(await shown(tile("Bow")), good);
  await screenshot("broken");
  write("market/game.toml", GAME.replace("Shoots far", "Shoots true"));
  await page.getByText("last good").waitFor({ state: "detached" });
  assert.notEqual(await shown(tile("Bow")), good);
  stop();
  await page.getByText("cardpress has stopped").waitFor();
});

test("everything works by keyboard", async (t) => {
  const { page, editor, tile, settled, read, shown } = await market(t);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const focused = (locator) =>
    eventually(
      () => locator.evaluate((it) => it === document.activeElement && getComputedStyle(it).outlineStyle),
      "solid",
    );
  const front = await shown(tile("Axe"));
  await press("/");
  await page.keyboard.type("EPEE pierc");
  assert.deepEqual(await page.locator(".tile:visible .name").allTextContents(), ["Épée"]);
  await press("Control+a", "Delete", "Tab", "Space");
  assert.notEqual(await shown(tile("Axe")), front);
  await press("Tab", "Enter");
  await page.getByText("Safe for text").waitFor();
  const width = (await tile("Axe").boundingBox()).width;
  await press("Tab", "ArrowRight");
  assert.ok((await tile("Axe").boundingBox()).width > width);

  await press("Tab", "Tab", "Tab", "Tab", "Home", "ArrowRight");
  await focused(tile("Bow"));
  await press("Enter");
  await settled();
  await focused(editor.getByLabel("Name", { exact: true }));
  await press("End", "s", "Escape", "Escape");
  await editor.getByText("Save or discard").waitFor();
  await press("Control+s");
  await focused(tile("Bows"));
  assert.equal(read("market/game.toml"), GAME.replace("Bow", "Bows"));

  const unnamed = (controls) => controls.filter((it) => !(it.labels.length || it.ariaLabel || it.textContent.trim()));
  assert.deepEqual(await page.locator("button, input, select, textarea").evaluateAll(unnamed), []);
});

test("markup in a game stays text", async (t) => {
  const markup = '<img src=x onerror="document.title=1"><script>document.title=1</script>';
  const game = deck(card(markup, markup)).replace('"Market"', JSON.stringify(markup));
  const { page, editor, tile, field, settled, write } = await market(t, { "market/game.toml": game });
  await tile(markup).click();
  await field("Copies").fill(markup);
  await settled();
  assert.equal(await editor.getByRole("heading").textContent(), markup);
  assert.equal(await field("Text").inputValue(), markup);
  await editor.locator(".problem.error", { hasText: "<img src=x" }).waitFor();
  write("market/game.toml", `${markup}\n${game}`);
  await page.locator("#notices pre", { hasText: "<img src=x" }).first().waitFor();
  assert.equal(await page.title(), `${markup} · cardpress`);
  assert.equal(await page.locator('body script, img[src="x"]').count(), 0);
});

test("of 1,000 cards, only those in sight are fetched, and only the one that changed is fetched again", async (t) => {
  const game = deck(...Array.from({ length: 1000 }, (_, number) => card(`Card ${number}`, `Draw ${number}.`)));
  const { page, tile, shown, write, pictures } = await market(t, { "market/game.toml": game });
  await shown(tile("Card 999"));
  await shown(tile("Card 1"));
  assert.ok(pictures.length < 300, `${pictures.length} pictures were fetched`);

  const addresses = () => page.locator(".tile img").evaluateAll((images) => images.map((image) => image.src));
  const before = await addresses();
  write("market/game.toml", game.replace('"Draw 1."', '"Draw none."'));
  const changed = async () => (await addresses()).flatMap((address, index) => (address === before[index] ? [] : index));
  await eventually(changed, [1]);
  await shown(tile("Card 1"));
});

test("several games can be chosen from, on a narrow screen too", async (t) => {
  const files = { "cards/fair/game.toml": GAME.replace("Market", "Fair"), "cards/market/game.toml": GAME };
  const { page, tile, field, button, read, screenshot } = await visit(t, {
    files,
    viewport: { width: 390, height: 780 },
  });
  await page.getByRole("link", { name: "Fair", exact: true }).click();
  await eventually(() => page.title(), /^Fair/);
  await page.getByRole("link", { name: "All games" }).click();
  await page.getByRole("link", { name: "Market", exact: true }).click();
  await page.waitForURL(/game=market/);
  await tile("Axe").waitFor();
  const overflow = () => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  assert.ok((await overflow()) <= 0);
  await screenshot("narrow-gallery");
  await tile("Axe").click();
  await field("Cost").fill("2");
  await screenshot("narrow-editor");
  await button("Next piece").click();
  await button("Save").click();
  await eventually(() => field("Name").inputValue(), "Bow");
  assert.equal(read("cards/market/game.toml"), GAME.replace("cost = 1", "cost = 2"));
  await button("Close").click();
  await page.getByRole("link", { name: "Print" }).click();
  await page.getByText("Sheet 1, back").waitFor();
  assert.ok((await overflow()) <= 0);
  await screenshot("narrow-print");
});
