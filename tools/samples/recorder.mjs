// Writes samples into an edition's folder with a release's program. What is there already is never made again.
import { spawnSync } from "node:child_process";
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { root, samplesFolder } from "../editions.mjs";
import { slug } from "./inventory.mjs";

/** @import { Json } from "./inventory.mjs" */
/** @typedef {{scenario: Json, commands?: Json[], seconds: number}} Plan A fight to record. */

export const sources = join(root, "tests/replays/sources");
export const pageAddress = "https://example.org/";

// A later release may lay its state out afresh and reword its sentences.
const unpinned = ["hash", "driver_status", "not_modelled", "comes", "words", "warning"];

// A horde's list would be larger than all the rest, and its link's digests cover every enemy.
const mostPinnedEnemies = 500;

/** @param {string} text @returns {Json} */
export const pinnedPart = (text) => JSON.parse(text, (key, value) => (unpinned.includes(key) ? undefined : value));

/** @param {string} path @returns {any[]} */
export const readLines = (path) => (existsSync(path) ? readFileSync(path, "utf8").trim().split("\n").map((line) => JSON.parse(line)) : []);

export class Recorder {
  /** @param {number} edition @param {string} checkout */
  constructor(edition, checkout) {
    this.checkout = checkout;
    this.folder = samplesFolder(edition);
    this.inEdition = ["--edition", String(edition)];
    mkdirSync(this.folder, { recursive: true });
  }

  /** The program's output. Paths start at the edition's folder. @param {string[]} args @param {Json} [input] */
  call(args, input) {
    const options = { cwd: this.folder, input: input && JSON.stringify(input), maxBuffer: 1 << 28 };
    const { status, stdout, stderr, error } = spawnSync(join(this.checkout, "build/bin/campwatch"), args, options);
    if (status !== 0) {
      throw new Error(`campwatch ${args.join(" ")}: ${error ?? stderr}`);
    }
    return stdout.toString();
  }

  /** What a command prints for a fight. @param {string} command @param {Plan} plan @param {string[]} options */
  callOn(command, { scenario, commands = [], seconds }, ...options) {
    const replay = { format: "campwatch-replay", version: 1, scenario, commands, length: seconds * 60 };
    return this.call([command, "-", ...this.inEdition, ...options], replay);
  }

  /** @param {string} name @param {() => string} make */
  keep(name, make) {
    const path = join(this.folder, name);
    if (!existsSync(path)) {
      mkdirSync(dirname(path), { recursive: true });
      writeFileSync(path, make());
    }
  }

  /** Adds a line to a list, unless one starts with the same `head`. @param {string} list @param {Json} head @param {() => Json} make */
  #list(list, head, make) {
    const path = join(this.folder, list);
    if (!existsSync(path) || !readFileSync(path, "utf8").includes(`${JSON.stringify(head).slice(0, -1)},`)) {
      appendFileSync(path, `${JSON.stringify({ ...head, ...make() })}\n`);
    }
  }

  /** Records where `campwatch run ARGS` ends. @param {string[]} args */
  pin(...args) {
    this.#list("end-states.jsonl", { run: args }, () => {
      const state = pinnedPart(this.call(["run", ...args, "--json"]));
      return { state: { ...state, enemies: state.enemies.length > mostPinnedEnemies ? undefined : state.enemies } };
    });
  }

  /** Records the JSON that another command prints. @param {string[]} command */
  pinReport(...command) {
    this.#list("reports.jsonl", { command }, () => ({ report: pinnedPart(this.call(command)) }));
  }

  /** Keeps a link to an input. @param {string} path @param {string[]} args */
  keepLink(path, ...args) {
    this.keep(path, () => this.call(["link", ...args, ...this.inEdition, "--base", pageAddress]));
  }

  /** Keeps a fight's link, and where it ends. @param {string} name @param {Plan} plan */
  fight(name, plan) {
    const path = `fights/${slug(name)}.link`;
    this.keep(path, () => this.callOn("link", plan, "--base", pageAddress));
    this.pin(path);
  }
}
