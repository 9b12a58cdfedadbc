// Usage: node bundle.mjs ENGINE.wasm PLAYER.js
// Makes one script of the page's code, its worker's and the engine, so that a page has nothing to fetch.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const [engine, outfile] = process.argv.slice(2);
const common = { bundle: true, minify: true, target: "es2020", logLevel: "warning" };
const worker = buildSync({ ...common, entryPoints: ["page/worker.ts"], write: false }).outputFiles[0].text;
buildSync({
  ...common,
  entryPoints: ["page/main.ts"],
  outfile,
  banner: { js: "// The player of Impetus, under the GNU General Public License, version 3." },
  define: {
    WORKER_SCRIPT: JSON.stringify(worker),
    PACKED_ENGINE: JSON.stringify(gzipSync(readFileSync(engine), { level: 9 }).toString("base64")),
  },
});
