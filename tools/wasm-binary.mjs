// As much of WebAssembly's binary format as splitting a module takes.

export const sectionIds = { custom: 0, export: 7, element: 9, code: 10, data: 11, dataCount: 12 };
const functionNames = 1;
const emptyModule = Buffer.of(0, 97, 115, 109, 1, 0, 0, 0);

/** @typedef {{ id: number, name: string, body: Buffer }} Section Only a custom one has a name. */
/** @typedef {{ address: number, bytes: Buffer }} Segment */

export class Reader {
  at = 0;

  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  /** In LEB128. A negative one is passed over, but misread. */
  number() {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = this.bytes.readUInt8(this.at++);
      value += (byte & 127) * scale;
      if (byte < 128) {
        return value;
      }
    }
  }

  /** As many bytes as the number before them says. */
  sized() {
    const size = this.number();
    return this.bytes.subarray(this.at, (this.at += size));
  }

  /** @template T @param {() => T} readItem */
  list(readItem) {
    return Array.from({ length: this.number() }, readItem);
  }

  /** The sections, or subsections, from here to the end. */
  parts() {
    const parts = [];
    while (this.at < this.bytes.length) {
      parts.push({ id: this.number(), body: this.sized() });
    }
    return parts;
  }

  /** Where an active segment of the only memory or table starts. */
  segmentStart() {
    const [flags, opcode, start] = [this.number(), this.number(), this.number(), this.number()];
    const i32Const = 0x41;
    if (flags !== 0 || opcode !== i32Const) {
      throw new Error("a segment has no constant place");
    }
    return start;
  }
}

/** @param {Buffer} module @returns {Section[]} */
export function sectionsOf(module) {
  return new Reader(module.subarray(emptyModule.length)).parts().map(({ id, body }) => {
    const reader = new Reader(body);
    const name = id === sectionIds.custom ? `${reader.sized()}` : "";
    return { id, name, body: body.subarray(reader.at) };
  });
}

/** @param {Section[]} sections @param {number | string} which an id, or a custom section's name */
export function readerOf(sections, which) {
  const found = sections.find(({ id, name }) => id === which || name === which);
  if (!found) {
    throw new Error(`the module has no section ${which}`);
  }
  return new Reader(found.body);
}

/** The index of the function in each slot of the table that has one. @param {Section[]} sections */
export function tableOf(sections) {
  const reader = readerOf(sections, sectionIds.element);
  return reader.list(() => (reader.segmentStart(), reader.list(() => reader.number()))).flat();
}

/** By index. @param {Section[]} sections */
export function functionNamesOf(sections) {
  const reader = new Reader(readerOf(sections, "name").parts().filter(({ id }) => id === functionNames)[0].body);
  return new Map(reader.list(() => /** @type {const} */ ([reader.number(), `${reader.sized()}`])));
}

/** LEB128 that reads the same signed as unsigned. @param {number} value @returns {Buffer} */
const number = (value) => (value < 64 ? Buffer.of(value) : Buffer.concat([Buffer.of((value & 127) | 128), number(value >> 7)]));
/** @param {Buffer} bytes */
const sized = (bytes) => Buffer.concat([number(bytes.length), bytes]);

/** @param {Segment[]} segments @returns {Section} */
export function dataSection(segments) {
  const items = segments.flatMap(({ address, bytes }) => [Buffer.of(0, 0x41), number(address), Buffer.of(0x0b), sized(bytes)]);
  return { id: sectionIds.data, name: "", body: Buffer.concat([number(segments.length), ...items]) };
}

/** @param {string[]} names of the functions @returns {Section} */
export function nameSection(names) {
  const map = Buffer.concat([number(names.length), ...names.flatMap((name, index) => [number(index), sized(Buffer.from(name))])]);
  return { id: sectionIds.custom, name: "name", body: Buffer.concat([Buffer.of(functionNames), sized(map)]) };
}

/** @param {Section[]} sections */
export function moduleOf(sections) {
  const written = sections.flatMap(({ id, name, body }) => [
    Buffer.of(id),
    sized(id === sectionIds.custom ? Buffer.concat([sized(Buffer.from(name)), body]) : body),
  ]);
  return Buffer.concat([emptyModule, ...written]);
}
