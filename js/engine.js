// The compiled C++, whose functions are in cli/package.cpp. The module is the program's for Node, but Emscripten's
// script for that needs Node's files, so the few imports that the package reaches are given here.
import { Refusal } from "./calls.js";

const pageBytes = 65_536;
const mostPages = 32_768;

/** @returns {Promise<BufferSource>} */
async function moduleBytes() {
  const url = new URL("campwatch.wasm", import.meta.url);
  if (url.protocol === "file:") {
    return process.getBuiltinModule("node:fs/promises").readFile(url);
  }
  const response = await fetch(url).catch((/** @type {Error} */ error) => error);
  if (response instanceof Error || !response.ok) {
    throw new Error(`${url} could not be downloaded (${response instanceof Error ? response.message : `status ${response.status}`})`);
  }
  return response.arrayBuffer();
}

/** @param {() => WebAssembly.Memory} memory */
function importsOver(memory) {
  /** @type {Record<string | symbol, (...values: number[]) => unknown>} */
  const given = {
    emscripten_resize_heap(bytes) {
      const pages = memory().buffer.byteLength / pageBytes;
      const needed = Math.ceil((bytes >>> 0) / pageBytes);
      try {
        return memory().grow(Math.max(needed, Math.min(Math.ceil(pages * 1.25), mostPages)) - pages) > 0;
      } catch {
        return false;
      }
    },
    // It has no environment variables.
    environ_sizes_get(count, bytes) {
      new DataView(memory().buffer).setUint32(count, 0);
      new DataView(memory().buffer).setUint32(bytes, 0);
      return 0;
    },
    environ_get: () => 0,
  };
  const missing = (/** @type {string | symbol} */ name) => () => {
    throw new Error(`it called ${String(name)}`);
  };
  const all = new Proxy(given, { get: (_, name) => given[name] ?? missing(name) });
  return { env: all, wasi_snapshot_preview1: all };
}

export class Engine {
  /** Set if the C++ has failed, after which nothing more is run. @type {Error | undefined} */
  crash;
  /** @type {any} */
  #exports;

  async start() {
    const { instance } = await WebAssembly.instantiate(await moduleBytes(), importsOver(() => this.#exports.memory));
    this.#exports = instance.exports;
    this.#exports.__wasm_call_ctors();
    return this;
  }

  /** Growing the memory empties every earlier view of it. */
  get #bytes() {
    return new Uint8Array(this.#exports.memory.buffer);
  }

  /** @param {string} text @returns {number} */
  #copyIn(text) {
    // A zero would end the text early and hide whatever follows it.
    const encoded = new TextEncoder().encode(`${text.replaceAll("\0", "\uFFFD")}\0`);
    const pointer = this.#exports.malloc(encoded.length);
    if (pointer === 0) {
      throw new Refusal("out of memory");
    }
    this.#bytes.set(encoded, pointer);
    return pointer;
  }

  /** @param {string} name @param {import("./calls.js").Argument[]} values @returns {number} */
  #call(name, values) {
    try {
      return this.#exports[`package_${name}`](...values);
    } catch (cause) {
      this.crash = new Error(`Campwatch has stopped on an error of its own (${cause}), and its open fights are lost`, { cause });
      throw this.crash;
    }
  }

  /** What package_NAME replies, or throws its `Refusal`. @param {string} name @param {import("./calls.js").Argument[]} values */
  ask(name, ...values) {
    if (this.crash) {
      throw this.crash;
    }
    /** @type {number[]} */
    const copies = [];
    const pointerTo = (/** @type {string} */ text) => {
      const pointer = this.#copyIn(text);
      copies.push(pointer);
      return pointer;
    };
    try {
      const start = this.#call(name, values.map((each) => (typeof each === "string" ? pointerTo(each) : each)));
      const bytes = this.#bytes;
      const { value, error } = JSON.parse(new TextDecoder().decode(bytes.subarray(start, bytes.indexOf(0, start))));
      if (error !== undefined) {
        throw new Refusal(error);
      }
      return value;
    } finally {
      if (!this.crash) {
        copies.forEach((pointer) => this.#exports.free(pointer));
      }
    }
  }
}
