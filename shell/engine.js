// The compiled C++, in the page or in a worker. web/exports.cpp has its functions.
import { Refusal } from "../js/calls.js";
import { fetchBlob } from "./fetching.js";

/** @typedef {import("../js/calls.js").Argument} Argument */

export { Refusal };

const glue = import(new URL("../campwatch.js", import.meta.url).href);

/** Stands for each function of a later module until that is added. */
const placeholder = new Proxy(
  {},
  {
    get: () => () => {
      throw new Error("a function was called before its module had arrived");
    },
  },
);

export async function compileModule(file = "campwatch.wasm") {
  const [body] = await Promise.all([fetchBlob(file), glue]);
  // Not compileStreaming, which fails on a host that gives the wrong content type.
  return WebAssembly.compile(await body.arrayBuffer());
}

/** @type {Map<string, Promise<WebAssembly.Module>>} */
const compiledAhead = new Map();

/** Starts on a later module before the first has come to ask for it. @param {string} file */
export function compileAhead(file) {
  const compiled = compileModule(file);
  compiled.catch(() => {});
  compiledAhead.set(file, compiled);
}

export class Engine {
  /** Called after anything that may change what is shown. */
  onChange = () => {};
  /** Called once if the C++ fails, after which nothing more is run. @type {(error: unknown) => void} */
  onCrash = () => {};
  /** The modules after the first that have been added, in order. @type {WebAssembly.Module[]} */
  added = [];
  /** The files of all those. The first module names them, so that parts of two builds never meet. @type {string[]} */
  laterFiles = [];
  /** The last module's, which the next one imports. @type {WebAssembly.Exports} */
  #exports = {};
  /** @type {any} */
  #runtime;
  /** @type {unknown} */
  #crash;

  /** @param {WebAssembly.Module} module @param {object} services what the C++ may call */
  async start(module, services) {
    const { default: createCampwatch } = await glue;
    this.laterFiles = WebAssembly.Module.customSections(module, "later").map((name) => new TextDecoder().decode(name));
    this.#runtime = await new Promise((resolve, reject) => {
      /** @param {WebAssembly.Imports} imports @param {(instance: WebAssembly.Instance) => void} receive */
      const instantiateWasm = (imports, receive) =>
        WebAssembly.instantiate(module, { ...imports, placeholder }).then((instance) => {
          this.#exports = instance.exports;
          receive(instance);
        }, reject);
      createCampwatch({ services, instantiateWasm }).then(resolve, reject);
    });
  }

  /** tools/split-module.mjs makes them. @param {WebAssembly.Module} module the next of `laterFiles` */
  async add(module) {
    this.#exports = (await WebAssembly.instantiate(module, { primary: this.#exports, placeholder })).exports;
    this.request("add_module", this.added.push(module));
  }

  /** Downloads the next of `laterFiles`, and adds it. */
  async addNext() {
    const file = this.laterFiles[this.added.length];
    const compiled = compiledAhead.get(file) ?? compileModule(file);
    compiledAhead.delete(file);
    await this.add(await compiled);
  }

  /** @returns {Uint8Array} */
  get memory() {
    return this.#runtime.HEAPU8;
  }

  /** Calls page_NAME, and leaves the page as it is. @param {string} name @param {Argument[]} values @returns {number} */
  call(name, ...values) {
    if (this.#crash) {
      throw this.#crash;
    }
    const runtime = this.#runtime;
    // A zero would end the text early and hide whatever follows it.
    const passed = values.map((value) =>
      typeof value === "string" ? runtime.stringToNewUTF8(value.replaceAll("\0", "\uFFFD")) : value,
    );
    try {
      const result = runtime[`_page_${name}`](...passed);
      passed.forEach((pointer, index) => typeof values[index] === "string" && runtime._free(pointer));
      return result;
    } catch (error) {
      this.#crash = error;
      this.onCrash(error);
      throw error;
    }
  }

  /** Calls it, and has the page drawn again. @param {string} name @param {Argument[]} values */
  tell(name, ...values) {
    this.onChange();
    return this.call(name, ...values);
  }

  /** The value that it replies with, or throws its `Refusal`. @param {string} name @param {Argument[]} values @returns {any} */
  ask(name, ...values) {
    const { value, error } = JSON.parse(this.#runtime.UTF8ToString(this.call(name, ...values)));
    if (error !== undefined) {
      throw new Refusal(error);
    }
    return value;
  }

  /** `ask`, and has the page drawn again. @param {string} name @param {Argument[]} values */
  request(name, ...values) {
    this.onChange();
    return this.ask(name, ...values);
  }
}
