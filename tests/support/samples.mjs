// The samples under tests/replays/edition-N/, and what it means for one to end as recorded.
import assert from "node:assert/strict";
import { existsSync, globSync } from "node:fs";
import { join } from "node:path";
import { readLines } from "../../tools/samples/recorder.mjs";
import { root } from "./program.mjs";

// Each has its `name` and `folder`; `samples`, each with the arguments to `run` and the `state` that it ended in; and
// `reports`, each with a `command` and the `report` that it printed.
export const editions = globSync("tests/replays/edition-*/", { cwd: root })
  .sort()
  .map((path) => {
    const folder = join(root, path);
    const [samples, reports] = ["end-states", "reports"].map((list) => readLines(join(folder, `${list}.jsonl`)));
    return { name: path.match(/edition-\d+/)[0], folder, samples, reports };
  });

export const isExcused = (folder, [input]) => existsSync(join(folder, `${input}.differs`));

export function assertReached(wanted, found) {
  assert.ok(wanted.length > 0);
  assert.deepEqual([...new Set(wanted).difference(new Set(found))], []);
}

// Where a state is not the recorded one. A later release may add keys, and change nothing else.
export function differences(recorded, now, path = "state") {
  const kindOf = (value) => (Array.isArray(value) ? `a list of ${value.length}` : value && typeof value === "object" ? "an object" : null);
  // The keys of these are data: one more is another aura, status, item or changed constant.
  const isTally = /\.(auras|statuses|bag|tuning)$/.test(path);
  if (kindOf(recorded) && kindOf(recorded) === kindOf(now)) {
    const keys = Object.keys(isTally ? { ...recorded, ...now } : recorded);
    return keys.flatMap((key) => differences(recorded[key], now[key], `${path}.${key}`));
  }
  const [was, is] = [recorded, now].map((value) => kindOf(value) ?? JSON.stringify(value));
  return was === is ? [] : [`${path}: was ${was}, is ${is}`];
}
