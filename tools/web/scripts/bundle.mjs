// Usage: bundle.mjs SITE.json RELEASE. Bundles src/, and prints the folders of the packages used.
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { build } from "esbuild";

const [facts, release] = process.argv.slice(2);
const read = (path) => readFileSync(path, "utf8");

const shared = { bundle: true, minify: true, outdir: release, target: "es2022", metafile: true };
const pyodideLock = JSON.parse(read("node_modules/pyodide/pyodide-lock.json"));
const { metafile } = await build({
  ...shared,
  entryPoints: { main: "src/main.ts", worker: "src/python/worker.ts", style: "src/style.css" },
  format: "esm",
  splitting: true,
  loader: { ".py": "text" },
  external: ["node:*", "ws"], // Pyodide imports these only under Node
  define: { SITE: read(facts), PYODIDE_LOCK: JSON.stringify({ ...pyodideLock, packages: {} }) },
});
await build({ ...shared, entryPoints: ["src/service-worker.ts", "src/release-check.ts"] });

// A comment that names an .html or .svg file is replaced by that file.
const withIncludes = (path) =>
  read(path).replace(/<!-- (\S+\.(?:html|svg)) -->/g, (_, name) =>
    withIncludes(join(dirname(path), name)),
  );
writeFileSync(join(release, "index.html"), withIncludes("src/index.html"));
copyFileSync("src/frame/icon.svg", join(release, "icon.svg"));

const folders = Object.keys(metafile.inputs).map(
  (path) => path.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0],
);
console.log([...new Set(folders)].filter(Boolean).sort().join("\n"));
