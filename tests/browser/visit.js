// Opens the page in Chromium: from `cardpress serve` in an empty folder, or from the static site on a plain host.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { hostSite } from "./site.js";

/** No test times anything, so this only has to outlast a very busy machine. */
const PATIENCE = Number(process.env.PATIENCE ?? 120_000);

const cardpress = process.env.CARDPRESS
  ? path.resolve(process.env.CARDPRESS)
  : fileURLToPath(new URL("../../target/debug/cardpress", import.meta.url));

function findChromium() {
  const name = process.env.CHROMIUM || "chromium";
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const found = [...folders.map((folder) => path.join(folder, name)), name].find((file) => fs.existsSync(file));
  assert.ok(found, `there is no \`${name}\`: install Chromium, or give its path in CHROMIUM`);
  return found;
}

const browser = await chromium.launch({ executablePath: findChromium(), timeout: PATIENCE });
after(() => browser.close());

/** Waits until `read` gives `expected`, or something that matches it. */
export async function eventually(read, expected) {
  const end = Date.now() + PATIENCE;
  for (;;) {
    const value = await read();
    try {
      return expected instanceof RegExp ? assert.match(value ?? "", expected) : assert.deepEqual(value, expected);
    } catch (failure) {
      if (Date.now() > end) throw failure;
    }
    await new Promise((wake) => setTimeout(wake, 50));
  }
}

/** Runs a test under `cardpress serve`, and again on the static site. WAYS can name one of them. */
export function bothWays(name, body) {
  for (const way of (process.env.WAYS ?? "served,static").split(","))
    test(`${name} (${way})`, (test) => body(test, way));
}

/** Starts `cardpress serve`. */
async function serve(words, settings) {
  const server = spawn(cardpress, ["serve", ...words], settings);
  const stopped = once(server, "exit");
  const [line] = await Promise.race([once(createInterface(server.stdout), "line"), stopped]);
  const [address] = String(line).match(/http:\S+/) ?? assert.fail("cardpress serve did not start");
  return { address, stop: () => (server.kill(), stopped) };
}

/** Opens `game` from the start screen, as a person would: by its name if it is built in, or by dropping in its files. */
async function bringIn(page, game, files, folder) {
  if (Object.keys(files).length === 0) return game && page.goto(`${page.url()}?game=${game}`);
  const own = path.join(folder, game ?? "");
  await page.locator("#start").waitFor();
  await page
    .locator("#chooser")
    .evaluate((input, isFolder) => (input.webkitdirectory = isFolder), fs.statSync(own).isDirectory());
  await page.locator("#chooser").setInputFiles(own);
  await page.waitForURL(/game=/);
}

/**
 * `files` are written first. With neither them nor a `game`, it shows the start screen. The test fails if the page
 * throws, breaks its own policy, or asks another server.
 */
export async function visit(test, { way = "served", game, files = {}, viewport = { width: 1360, height: 860 } }) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "cardpress-"));
  const inFolder = (name) => path.join(folder, name);
  const write = (name, text) => {
    fs.mkdirSync(path.dirname(inFolder(name)), { recursive: true });
    fs.writeFileSync(inFolder(".saving"), text);
    fs.renameSync(inFolder(".saving"), inFolder(name));
  };
  Object.entries(files).forEach(([name, text]) => write(name, text));

  const settings = { cwd: folder, env: { ...process.env, LC_ALL: "C", CARDPRESS_CONFIG_DIR: inFolder("settings") } };
  const server = await (way === "static" ? hostSite() : serve([...(game ? [game] : []), "--port", "0"], settings));
  const { address } = server;
  const context = await browser.newContext({ viewport });
  const faults = [];
  test.after(async () => {
    await context.close();
    await server.stop();
    fs.rmSync(folder, { recursive: true });
    assert.deepEqual(faults, []);
  });

  // With PAGE set, a change to the page's own files needs no new program.
  if (process.env.PAGE && way === "served") {
    const own = (url) => (url.pathname === "/" ? "/page/index.html" : url.pathname);
    const source = (url) => fileURLToPath(new URL(`../../src/app${own(url)}`, import.meta.url));
    const fulfil = (route) => route.fulfill({ path: source(new URL(route.request().url())) });
    await context.route((url) => url.origin === new URL(address).origin && own(url).startsWith("/page/"), fulfil);
  }

  const page = await context.newPage();
  const pictures = [];
  page.setDefaultTimeout(PATIENCE);
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  page.on("request", (request) => {
    if (request.url().startsWith("http") && !request.url().startsWith(address)) faults.push(request.url());
    if (request.url().includes("/picture/")) pictures.push(request.url());
  });
  await page.goto(address);
  if (way === "static") await bringIn(page, game, files, folder);

  const editor = page.getByRole("dialog");
  const tile = (name) => page.locator("button.tile", { has: page.locator(".name").getByText(name, { exact: true }) });
  const pdfText = (file) => execFileSync("pdftotext", ["-raw", file, "-"], { encoding: "utf8" }).replace(/\s+/g, " ");
  return {
    page,
    editor,
    tile,
    write,
    /** The addresses of the pictures that the page has asked for. */
    pictures,
    read: (name) => (fs.existsSync(inFolder(name)) ? fs.readFileSync(inFolder(name), "utf8") : null),
    field: (label) => editor.getByLabel(label, { exact: true }),
    button: (name) => page.getByRole("button", { name, exact: true }).filter({ visible: true }).last(),
    stop: server.stop,
    /** Serves another game at the same address. */
    async serveInstead(other) {
      await server.stop();
      server.stop = (await serve([other, "--port", new URL(address).port], settings)).stop;
    },
    /** What the static site's host has sent. */
    downloads: server.downloads,
    inFolder,
    run: (...words) => execFileSync(cardpress, words, settings),
    textOfPdf: (name) => pdfText(inFolder(name)),

    /** The address of the picture inside `holder`, once it is on the screen. */
    async shown(holder) {
      const image = holder.locator("img").first();
      await image.scrollIntoViewIfNeeded();
      await eventually(
        () => image.evaluate((image) => image.complete && image.naturalWidth > 0 && !("waiting" in image.dataset)),
        true,
      );
      return image.getAttribute("data-address");
    },

    /** Waits until the editor shows the answer to all that has been typed. */
    settled: () => page.locator('dialog[open][aria-busy="false"]').waitFor(),

    async download() {
      await page.locator('#sheets[aria-busy="false"]').waitFor({ state: "attached" });
      const [file] = await Promise.all([page.waitForEvent("download"), page.getByText("Download PDF").click()]);
      return { name: file.suggestedFilename(), text: pdfText(await file.path()) };
    },

    /** Keeps a picture of the page if SCREENSHOTS names a folder. */
    async screenshot(name) {
      if (!process.env.SCREENSHOTS) return;
      const isReady = (image) =>
        (image.complete && !("waiting" in image.dataset)) ||
        image.y > innerHeight ||
        !image.checkVisibility({ contentVisibilityAuto: true });
      await eventually(() => page.evaluate(`[...document.images].every(${isReady})`), true);
      await page.screenshot({ path: path.join(process.env.SCREENSHOTS, `${name}.png`) });
    },
  };
}
