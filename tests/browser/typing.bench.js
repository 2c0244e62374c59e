// How long after a key is pressed in a card's text its new picture is on the screen: `npm run bench`.
//
// Each time runs from the key's event to the first frame after the new picture has been decoded. CARDPRESS should name
// a release build; SITE and WAYS are as for the tests.

import { crc32, deflateSync } from "node:zlib";
import { bothWays, visit } from "./visit.js";

const CARDS = 1000;
const CHANGED = 500;
const TYPED = " Then draw one more card";

function png(width, height, shade) {
  const chunk = (name, data) => {
    const [content, length, sum] = [Buffer.concat([Buffer.from(name), data]), Buffer.alloc(4), Buffer.alloc(4)];
    length.writeUInt32BE(data.length);
    sum.writeUInt32BE(crc32(content));
    return Buffer.concat([length, content, sum]);
  };
  const head = Buffer.from([0, 0, width >> 8, width, 0, 0, height >> 8, height, 8, 2, 0, 0, 0]);
  const row = (y) => [0, ...Array.from({ length: width }, (_, x) => [x + shade, y, x ^ y]).flat()];
  const rows = Buffer.concat(Array.from({ length: height }, (_, y) => Buffer.from(row(y))));
  const chunks = [chunk("IHDR", head), chunk("IDAT", deflateSync(rows)), chunk("IEND", Buffer.alloc(0))];
  return Buffer.concat([Buffer.from("\x89PNG\r\n\x1a\n", "latin1"), ...chunks]);
}

/** As in `benches/preview.rs`: each card has its own picture, and that of the card that changes is of real size. */
function largeGame() {
  const files = { "large/game.toml": "[[deck]]\nid = 'cards'\nback = 'plain-back.svg'\n" };
  for (let card = 0; card < CARDS; card++) {
    const text = `**Spend** ${card} :coin: to draw a card. Then each other player discards a card that costs ${card} or less.`;
    files["large/game.toml"] += `[[deck.card]]\nname = 'Card ${card}'\ncost = ${card % 9}\n`;
    files["large/game.toml"] += `art = '${card}.png'\ntext = '${text}'\n`;
    files[`large/art/${card}.png`] = card === CHANGED ? png(900, 660, card) : png(60, 44, card);
  }
  return files;
}

/** Runs in the page. Gives the time from the next key to the next picture. */
function timeNextKey(image) {
  const once = (target, type) => new Promise((wake) => target.addEventListener(type, wake, { once: true }));
  window.nextTime = (async () => {
    const { timeStamp } = await once(window, "keydown");
    await once(image, "load");
    await image.decode();
    await new Promise(requestAnimationFrame);
    return performance.now() - timeStamp;
  })();
}

function measure(name, piece, settings) {
  bothWays(name, async (t, way) => {
    const { page, editor, tile, field, shown, settled } = await visit(t, { way, ...settings() });
    await tile(piece).click();
    await settled();
    await shown(editor.locator("#editor-picture"));
    await field("Text").focus();
    await page.keyboard.press("Control+End");
    // The gallery behind the editor is still being drawn.
    await page.waitForTimeout(3000);
    const times = [];
    for (const key of TYPED) {
      // A space at the end of the text changes no picture.
      if (key !== " ") await editor.locator("#editor-picture img").first().evaluate(timeNextKey);
      await page.keyboard.type(key);
      if (key !== " ") times.push(await page.evaluate("nextTime"));
      await settled();
      await page.waitForTimeout(150);
    }
    times.sort((one, other) => one - other);
    const [median, longest] = [times[times.length >> 1], times.at(-1)].map(Math.round);
    t.diagnostic(`${name} (${way}): median ${median} ms, longest ${longest} ms, of ${times.length} keys`);
  });
}

measure("a built-in game", "Bayonet", () => ({ game: "sewers-of-luna" }));
measure(`a game of ${CARDS} cards`, `Card ${CHANGED}`, () => ({ game: "large", files: largeGame() }));
