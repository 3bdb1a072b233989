// A static file server on loopback. Usage: node tools/serve.mjs FOLDER [PORT]
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, posix } from "node:path";

const usualPort = 8080;

/** @type {Record<string, string>} */
const contentTypes = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".md": "text/plain; charset=utf-8",
  ".mjs": "text/javascript",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".woff2": "font/woff2",
};

/** The file in `folder` that a request names, if it lies under `base`. @param {string} folder @param {string} base @param {string} url */
function requestedFile(folder, base, url) {
  const path = posix.normalize(decodeURIComponent(new URL(url, "http://localhost").pathname));
  if (!path.startsWith(base)) {
    throw new Error("outside the site");
  }
  return join(folder, path.slice(base.length), path.endsWith("/") ? "index.html" : "");
}

/**
 * Serves `folder` under the path `base`. Port 0 takes any free one.
 * @param {string} folder @param {{port?: number, base?: string}} [options]
 * @returns {Promise<{url: string, close: () => void}>}
 */
export async function serve(folder, { port = 0, base = "/" } = {}) {
  const server = createServer(async (request, response) => {
    try {
      const file = requestedFile(folder, base, request.url ?? "/");
      const body = await readFile(file);
      const type = contentTypes[extname(file)] ?? "application/octet-stream";
      response.writeHead(200, { "Content-Type": type, "Cache-Control": "no-cache" }).end(body);
    } catch {
      response.writeHead(404, { "Content-Type": "text/plain" }).end("Not found\n");
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${address.port}${base}`, close: () => server.close().closeAllConnections() };
}

if (import.meta.main) {
  const [folder, port] = process.argv.slice(2);
  try {
    const { url } = await (port
      ? serve(folder, { port: Number(port) })
      : serve(folder, { port: usualPort }).catch(() => serve(folder)));
    console.log(`Campwatch is at ${url} (Ctrl+C stops it)`);
  } catch (error) {
    console.error(`Cannot serve on port ${port}: ${/** @type {Error} */ (error).message}`);
    process.exitCode = 1;
  }
}
