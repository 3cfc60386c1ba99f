// Bundles the page into the folder given. `cargo xtask playground` has written the module to generated/ by then.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const [outdir, version] = process.argv.slice(2);
if (!outdir || !version) throw new Error("usage: build FOLDER VERSION");

const { metafile } = await build({
  entryPoints: {
    core: "generated/core_bg.wasm",
    index: "src/index.html",
    icon: "src/icon.svg",
    page: "src/main.tsx",
    style: "src/styles/index.css",
    worker: "src/core/worker.ts",
  },
  loader: { ".html": "copy", ".svg": "copy", ".java": "text", ".wasm": "copy" },
  define: { VERSION: JSON.stringify(version) },
  bundle: true,
  format: "esm",
  minify: true,
  metafile: true,
  outdir,
});

// The bundled packages ask that their licences travel with them.
const folders = Object.keys(metafile.inputs).flatMap((path) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
const licences = [...new Set(folders)].sort().flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => /^licen[cs]e/i.test(name))
    .map((name) => `# ${folder.replace("node_modules/", "")}\n\n${readFileSync(`${folder}/${name}`, "utf8")}`),
);
writeFileSync(`${outdir}/licences.txt`, licences.join("\n"));
