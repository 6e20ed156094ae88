/** Writes dist/yukon-solver-VERSION.tgz: the three modules, the engine, and their declarations. */

import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";

const SCRIPTS = "yukon_solver/site/static/js";
const FOLDER = "build/npm";
const MODULES = ["solitaire", "engine", "pool"];

const run = (program, ...options) => execFileSync(program, options, { stdio: "inherit" });
const [, version] = /^__version__ = "(.+)"/m.exec(readFileSync("yukon_solver/__init__.py", "utf8"));

rmSync(FOLDER, { recursive: true, force: true });
for (const folder of [FOLDER, "dist"]) mkdirSync(folder, { recursive: true });
for (const name of [...MODULES.map((module) => `${module}.js`), "engine.wasm"]) {
  copyFileSync(`${SCRIPTS}/${name}`, `${FOLDER}/${name}`);
}
copyFileSync("LICENSE", `${FOLDER}/LICENSE`);
copyFileSync("npm/README.md", `${FOLDER}/README.md`);

const entry = (name) => [`./${name}`, { types: `./${name}.d.ts`, default: `./${name}.js` }];
const manifest = {
  name: "yukon-solver",
  version,
  description: "Solitaire rules, a solver in WebAssembly, and a reader for pools of winnable deals",
  license: "MIT",
  type: "module",
  sideEffects: false,
  engines: { node: ">=20" },
  exports: Object.fromEntries(MODULES.map(entry)),
};
writeFileSync(`${FOLDER}/package.json`, `${JSON.stringify(manifest, null, 2)}\n`);

run("node_modules/.bin/tsc", "--project", "npm/tsconfig.json");
run("npm", "pack", "--silent", "--pack-destination", "dist", `./${FOLDER}`);
