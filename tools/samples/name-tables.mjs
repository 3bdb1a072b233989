// Reads the core's tables of names from its source, for lists that the program never prints whole.
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";

/**
 * The texts in `constexpr auto TABLE = ...;`.
 * @param {string} checkout @param {string} table @param {string} [files] Where under core/ it stands.
 */
export function namesIn(checkout, table, files = "model/*.hpp") {
  const source = globSync(join(checkout, "core", files)).map((path) => readFileSync(path, "utf8")).join("");
  const rows = source.match(new RegExp(`constexpr auto ${table} =[^;]*`))?.[0];
  if (!rows) {
    throw new Error(`core/${files} has no table ${table}`);
  }
  return [...rows.matchAll(/"([^"]+)"/g)].map((match) => match[1]);
}
