// The compiled C++, in the page or in a worker. web/exports.cpp has its functions.

/** @typedef {string | number | boolean} Argument */

/** Bad input, with the message that a person should see. */
export class Refusal extends Error {}

const glue = import(new URL("../campwatch.js", import.meta.url).href);

export async function compileEngine() {
  const [response] = await Promise.all([fetch(new URL("../campwatch.wasm", import.meta.url)), glue]);
  if (!response.ok) {
    throw new Error(`campwatch.wasm: status ${response.status}`);
  }
  // Not compileStreaming, which fails on a host that gives the wrong content type.
  return WebAssembly.compile(await response.arrayBuffer());
}

export class Engine {
  /** Called after anything that may change what is shown. */
  onChange = () => {};
  /** Called once if the C++ fails, after which nothing more is run. @type {(error: unknown) => void} */
  onCrash = () => {};
  /** @type {any} */
  #runtime;
  /** @type {unknown} */
  #crash;

  /** @param {WebAssembly.Module} module @param {object} services what the C++ may call */
  async start(module, services) {
    const { default: createCampwatch } = await glue;
    this.#runtime = await new Promise((resolve, reject) => {
      /** @param {WebAssembly.Imports} imports @param {(instance: WebAssembly.Instance) => void} receive */
      const instantiateWasm = (imports, receive) => WebAssembly.instantiate(module, imports).then(receive, reject);
      createCampwatch({ services, instantiateWasm }).then(resolve, reject);
    });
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
