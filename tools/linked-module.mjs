// Finds which of the page's modules each function pointer and each constant belongs in. Only the linker's relocations
// tell an address from any other number, so this reads its output from before wasm-opt. Their format is in
// https://github.com/WebAssembly/tool-conventions/blob/main/Linking.md
import { functionNamesOf, Reader, readerOf, sectionIds, tableOf } from "./wasm-binary.mjs";

/** @import { Section, Segment } from "./wasm-binary.mjs" */

/**
 * A function, a function's address, or a piece of data.
 * @typedef {object} Item
 * @property {Item[]} uses
 * @property {number} earliest the first module that it may be in
 * @property {number} [home] the one that it is in
 */
/** @typedef {{ kind: number, name: string, index: number, offset: number, size: number }} LinkedSymbol */

const kinds = { function: 0, data: 1, section: 3 };
const relocations = { call: 0, typeIndex: 6, withAddend: [3, 4, 5], others: [1, 2, 7, 10, 20] };
/** `module_entry` in core/model/modules.hpp, and the number of its `Module`. */
const entryName = /^_ZN9campwatch12module_entryILNS_6ModuleE(\d)E/;

/** @returns {Item} */
const newItem = () => ({ uses: [], earliest: 0 });

/** `index` is a function's, or that of the data's segment. @param {Section[]} sections @returns {LinkedSymbol[]} */
function symbolsOf(sections) {
  const [symbolTable, isUndefined, hasOwnName] = [8, 0x10, 0x40];
  const linking = readerOf(sections, "linking");
  linking.number();
  const reader = new Reader(linking.parts().filter(({ id }) => id === symbolTable)[0].body);
  return reader.list(() => {
    const [kind, flags] = [reader.number(), reader.number()];
    if (kind === kinds.data) {
      const name = `${reader.sized()}`;
      const [index, offset, size] = flags & isUndefined ? [0, 0, 0] : [reader.number(), reader.number(), reader.number()];
      return { kind, name, index, offset, size };
    }
    const index = reader.number();
    const isNamed = kind !== kinds.section && (!(flags & isUndefined) || flags & hasOwnName);
    return { kind, name: isNamed ? `${reader.sized()}` : "", index, offset: 0, size: 0 };
  });
}

/**
 * @param {Buffer} relocated a section
 * @param {Reader} reader of its relocations
 * @param {(symbol: number, isCall: boolean) => Item | undefined} itemOf
 * @returns {(bytes: Buffer) => Item[]} what a part of the section refers to
 */
function referencesIn(relocated, reader, itemOf) {
  /** @type {Map<number, Item | undefined>} */
  const targets = new Map();
  reader.number();
  reader.list(() => {
    const [type, offset, symbol] = [reader.number(), reader.number(), reader.number()];
    if (relocations.withAddend.includes(type)) {
      reader.number();
    } else if (![relocations.call, relocations.typeIndex, ...relocations.others].includes(type)) {
      throw new Error(`a relocation has the unknown type ${type}`);
    }
    targets.set(relocated.byteOffset + offset, type === relocations.typeIndex ? undefined : itemOf(symbol, type === relocations.call));
  });
  return (bytes) => Array.from(bytes, (_, at) => targets.get(bytes.byteOffset + at)).filter((item) => item !== undefined);
}

/** Gives each item that the roots lead to the first module that can reach it. @param {Item[]} roots @param {number} moduleCount */
function settle(roots, moduleCount) {
  for (let module = 0; module < moduleCount; module++) {
    const reached = new Set(roots);
    // A set's loop also visits what is added on the way.
    for (const item of reached) {
      if (item.earliest <= module) {
        item.home = Math.min(item.home ?? module, module);
        item.uses.forEach((used) => reached.add(used));
      }
    }
  }
}

/** @param {Segment} segment @param {Uint8Array} homes of its bytes @param {number} module @returns {Segment[]} */
function partsIn({ address, bytes }, homes, module) {
  // Zeros compress better than the gaps' bounds would. A later module must not write over what is in use.
  if (module === 0) {
    return [{ address, bytes: Buffer.from(bytes.map((byte, at) => (homes[at] === 0 ? byte : 0))) }];
  }
  const parts = [];
  for (let start = homes.indexOf(module), end; start >= 0; start = homes.indexOf(module, end)) {
    for (end = start; homes[end] === module; ) {
      end++;
    }
    parts.push({ address: address + start, bytes: bytes.subarray(start, end) });
  }
  return parts;
}

/**
 * @param {Section[]} sections of a module that was linked with --emit-relocs
 * @param {number} moduleCount
 * @returns {{ slotHomes: number[], data: Segment[][] }} the module of each slot of `tableOf`, and each module's data
 */
export function divide(sections, moduleCount) {
  const symbols = symbolsOf(sections);
  const [code, data, exports] = [sectionIds.code, sectionIds.data, sectionIds.export].map((id) => readerOf(sections, id));
  const bodies = code.list(() => code.sized());
  const segments = data.list(() => ({ address: data.segmentStart(), bytes: data.sized() }));
  const table = tableOf(sections);

  const functions = Array.from(functionNamesOf(sections), newItem);
  // Imports are numbered first.
  const firstBody = functions.length - bodies.length;
  const addresses = new Map(table.map((index) => [index, { ...newItem(), uses: [functions[index]] }]));
  const pieces = new Map(symbols.filter(({ size }) => size > 0).map((symbol) => [symbol, newItem()]));
  /** @param {number} number @param {boolean} isCall */
  const itemOf = (number, isCall) => {
    const symbol = symbols[number];
    return symbol.kind !== kinds.function ? pieces.get(symbol) : isCall ? functions[symbol.index] : addresses.get(symbol.index);
  };

  const usedByCode = referencesIn(code.bytes, readerOf(sections, "reloc.CODE"), itemOf);
  bodies.forEach((body, index) => (functions[firstBody + index].uses = usedByCode(body)));
  const usedByData = referencesIn(data.bytes, readerOf(sections, "reloc.DATA"), itemOf);
  for (const [{ index, offset, size }, piece] of pieces) {
    piece.uses = usedByData(segments[index].bytes.subarray(offset, offset + size));
  }
  for (const { kind, name, index } of symbols) {
    const address = kind === kinds.function ? addresses.get(index) : undefined;
    if (address) {
      address.earliest = Number(name.match(entryName)?.[1] ?? 0);
    }
  }

  const exported = exports.list(() => ({ name: exports.sized(), kind: exports.number(), index: exports.number() }));
  settle(exported.filter(({ kind }) => kind === kinds.function).map(({ index }) => functions[index]), moduleCount);
  // The linker has its own reasons for the rest, such as static constructors.
  settle([...functions, ...addresses.values(), ...pieces.values()].filter(({ home }) => home === undefined), moduleCount);

  // A string may be the end of another, so a byte can have several owners.
  const byteHomes = segments.map(({ bytes }) => new Uint8Array(bytes.length));
  for (const [{ index, offset, size }, { home = 0 }] of [...pieces].sort(([, a], [, b]) => Number(b.home) - Number(a.home))) {
    byteHomes[index].fill(home, offset, offset + size);
  }
  return {
    slotHomes: table.map((index) => addresses.get(index)?.home ?? 0),
    data: Array.from({ length: moduleCount }, (_, module) => segments.flatMap((segment, index) => partsIn(segment, byteHomes[index], module))),
  };
}
