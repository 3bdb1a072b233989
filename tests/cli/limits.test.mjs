// Input past a limit is refused by name, without the memory that reading it whole would take.
import assert from "node:assert/strict";
import { test } from "node:test";
import { constants, crc32, deflateRawSync } from "node:zlib";
import { nativeProgram, run } from "../support/program.mjs";

const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789";

// A well-formed link, as docs/formats.md has it, that unpacks to 1,000 MiB of zeros.
function bomb() {
  const mebibyte = deflateRawSync(Buffer.alloc(1 << 20), { finishFlush: constants.Z_FULL_FLUSH });
  const packed = Buffer.concat([...Array(1000).fill(mebibyte), deflateRawSync("")]);
  const length = [];
  for (let rest = packed.length; rest > 0; rest >>= 7) {
    length.push((rest & 127) | (rest > 127 ? 128 : 0));
  }
  const frame = Buffer.concat([Buffer.from(length), packed, Buffer.alloc(4)]);
  frame.writeUInt32LE(crc32(frame.subarray(0, -4)), frame.length - 4);
  const bits = Array.from(frame, (byte) => byte.toString(2).padStart(8, "0")).join("");
  const letter = (code) => {
    const whole = code.padEnd(6, "0");
    return letters[whole.startsWith("1111") ? 60 + Number(whole[4]) : parseInt(whole, 2)];
  };
  return `https://example.org/#cw1-${bits.replace(/1111.|.{1,6}/g, letter)}`;
}

const camp = (keys) => JSON.stringify({ camps: [{ id: "c", ...keys }] });
const cases = [
  ["a compression bomb", bomb, /unpacks to more than the limit of 32 MiB/],
  ["a file over 32 MiB", () => `${" ".repeat(2 ** 25)}{}`, /limit of 32 MiB/],
  ["deep nesting", () => "[".repeat(1e6), /limit of 64 levels/],
  ["16 million values", () => `[${"0,".repeat(16e6)}0]`, /limit of 4 million values/],
  ["200,001 enemies", () => camp({ fill: { kind: "Hilichurl", count: 200_001 } }), /limit of 200,000 enemies/],
  ["a far position", () => camp({ members: [{ id: "a", kind: "Hilichurl", spawn: [100_001, 0] }] }), /100 km/],
  [
    "a replay over 4 hours",
    () => JSON.stringify({ format: "campwatch-replay", version: 1, edition: 1, scenario: "leash", length: 864_001 }),
    /4 hours/,
  ],
];

const skip = process.platform !== "linux" && "only Linux enforces ulimit -v";
for (const [name, input, message] of cases) {
  test(`${name} is refused within 512 MiB of memory`, { skip }, () => {
    const capped = ["bash", "-c", 'ulimit -v 524288 && cat | "$0" check -', ...nativeProgram];
    const { status, stderr } = run(capped, { input: input() });
    assert.match(stderr, message);
    assert.equal(status, 1);
  });
}
