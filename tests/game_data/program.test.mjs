import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { nativeProgram, nodeProgram, output, run, scratchFolder, shared, withoutShared } from "../support/program.mjs";

const point = (id, area_id, label_id = 70) => ({ id, label_id, x_pos: id, y_pos: 0, area_id, z_level: 0 });

// A folder to work in, with the program run inside it.
function workshop(t, program = nativeProgram) {
  const cwd = scratchFolder(t);
  const write = (name, value) => writeFileSync(join(cwd, name), JSON.stringify(value));
  const read = (name) => readFileSync(join(cwd, name), "utf8");
  return {
    cwd,
    write,
    read,
    succeed: (...args) => output([...program, ...args], { cwd }),
    attempt: (...args) => run([...program, ...args], { cwd }),
    importPoints(points, ...options) {
      write("points.json", points);
      return run([...program, "import", "puzzles", "points.json", "--out", "out", ...options], { cwd });
    },
    output: () => Object.fromEntries(readdirSync(join(cwd, "out")).map((name) => [name, read(`out/${name}`)])),
  };
}

for (const [name, program] of Object.entries({ natively: nativeProgram, "under Node": nodeProgram })) {
  test(`an import removes its own stale slices and nothing else, ${name}`, (t) => {
    const shop = workshop(t, program);
    assert.equal(shop.importPoints([point(1, 1), point(2, 2), point(3, 3)]).status, 0);
    shop.write("out/notes.json", "mine");
    shop.write("out/inazuma.json", "edited");
    const { stdout, stderr } = shop.importPoints([point(1, 1)]);
    const files = shop.output();
    const names = Object.keys(files).sort();
    assert.deepEqual(names, [".campwatch-import", "inazuma.json", "mondstadt.json", "notes.json", "report.txt"]);
    assert.equal(files["report.txt"], stdout);
    assert.match(stderr, /inazuma\.json .* kept/);
  });
}

test("a failed import leaves the earlier output as it was", (t) => {
  const shop = workshop(t);
  shop.importPoints([point(1, 1)]);
  shop.write("out/liyue.json", { my: "scenario" });
  const before = shop.output();
  for (const [points, message] of [
    [[point(5, 1), { ...point(6, 1), x_pos: null }], /points\.json: \[1\]/],
    [[point(5, 1), point(6, 2)], /liyue\.json: it is in the way/],
  ]) {
    const { status, stderr } = shop.importPoints(points);
    assert.equal(status, 1);
    assert.match(stderr, message);
    assert.deepEqual(shop.output(), before);
  }
});

test("the transform can be given, or fitted to the same result", (t) => {
  const shop = workshop(t);
  const statues = [[0, 0], [900, 100], [200, 1400], [-1100, 300], [500, -700]];
  const points = [point(10, 1), ...statues.map(([x_pos, y_pos], i) => ({ ...point(i, 1, 2), x_pos, y_pos }))];
  shop.write("game.json", statues.map(([x, y]) => [100 - y, x + 200]));
  for (const options of [["--fit", "game.json"], ["--turn", "90", "--scale", "1", "--offset", "100,200", "--no-mirror"]]) {
    assert.equal(shop.importPoints(points, "--origin", "0,0", ...options).status, 0);
    assert.deepEqual(JSON.parse(shop.read("out/mondstadt.json"))[0].position, { x: 100, z: -210 });
  }
  assert.equal(shop.importPoints(points, "--offset", "1;2").status, 2);
});

test("a 22 MB list of 89,000 points is imported", (t) => {
  const shop = workshop(t);
  const rest = { author_name: "丘丘人", ctime: "2026-01-01 00:00:00", display_state: 1, ext_attrs: "x".repeat(76) };
  const point_list = Array.from({ length: 89_000 }, (_, id) => ({ ...point(id, 1, id % 50 ? 17 : 70), ...rest }));
  const { stdout } = shop.importPoints({ retcode: 0, message: "OK", data: { point_list } });
  assert.match(stdout, /^mondstadt: 1780 /);
});

test("a link made with a slice needs no slice", (t) => {
  const shop = workshop(t);
  shop.importPoints([point(1, 2), point(2, 2, 9)]);
  const loaded = ["windrise", "--slice", "out/liyue.json", "--seconds", "2"];
  const played = shop.succeed("run", shop.succeed("link", ...loaded).trim(), "--json");
  assert.equal(played, shop.succeed("run", ...loaded, "--json"));
  assert.match(played, /puzzle-2/);
});

test("a link made with a catalog carries the rows it needs", { skip: withoutShared }, (t) => {
  const shop = workshop(t);
  shop.write("camp.json", { camps: [{ id: "c", members: [{ id: "a", kind: 21010103, level: 2, spawn: [0, 0] }] }] });
  assert.equal(shop.attempt("run", "camp.json").status, 1);
  shop.succeed("import", "enemies", join(shared, "samples/v5.4"), "--out", "catalog.json");
  const link = shop.succeed("link", "camp.json", "--catalog", "catalog.json", "--seconds", "1").trim();
  assert.ok(link.length < 1000, `the link has ${link.length} characters`);
  const [enemy] = JSON.parse(shop.succeed("run", link, "--json")).enemies;
  assert.ok(Math.abs(enemy.max_hp - 92.628) < 0.001);
});

test("a missing table is named, and the earlier catalog is kept", (t) => {
  const shop = workshop(t);
  mkdirSync(join(shop.cwd, "dump"));
  shop.write("dump/MonsterExcelConfigData.json", []);
  shop.write("catalog.json", "earlier");
  const { status, stderr } = shop.attempt("import", "enemies", "dump", "--out", "catalog.json");
  assert.equal(status, 1);
  assert.match(stderr, /dump\/MonsterCurveExcelConfigData\.json: cannot open/);
  assert.equal(shop.read("catalog.json"), '"earlier"');
});
