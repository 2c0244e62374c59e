// The plainest of file hosts, with the static site in a sub-folder: it compresses nothing, and takes only GET.

import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { fileURLToPath } from "node:url";

const site = process.env.SITE ?? fileURLToPath(new URL("../../target/site", import.meta.url));
const FOLDER = "/people/me/cards/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export async function hostSite() {
  assert.ok(fs.existsSync(site), "there is no static site: run `web/build target/site`, or set WAYS=served");
  const downloads = [];
  const strays = [];
  const server = http.createServer((request, response) => {
    const { pathname } = new URL(request.url, "http://host");
    const name = pathname.slice(FOLDER.length) || "index.html";
    const file = path.join(site, name);
    if (request.method !== "GET" || !pathname.startsWith(FOLDER) || !fs.existsSync(file)) {
      strays.push(`${request.method} ${request.url}`);
      return response.writeHead(404).end();
    }
    const bytes = fs.readFileSync(file);
    downloads.push({ name, bytes: bytes.length });
    response.writeHead(200, { "Content-Type": TYPES[path.extname(name)] ?? "application/octet-stream" }).end(bytes);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    address: `http://127.0.0.1:${server.address().port}${FOLDER}`,
    downloads,
    stop() {
      server.close();
      server.closeAllConnections();
      assert.deepEqual(strays, []);
    },
  };
}
