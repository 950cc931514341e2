// Usage: pack-python.mjs PACKS RELEASE. Runs site/page/precompile.py under Pyodide.
import { copyFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { loadPyodide } from "pyodide";

const [packs, release] = process.argv.slice(2);
copyFileSync("node_modules/pyodide/pyodide.asm.wasm", join(release, "pyodide.asm.wasm"));

const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
python.mountNodeFS("/packs", packs);
python.mountNodeFS("/release", release);
python.registerJsModule("page_link", { progress() {}, serial_read() {}, serial_write() {} });
try {
  const path = python.pyimport("sys").path;
  for (const pack of readdirSync(packs)) path.append(`/packs/${pack}`);
  const Path = python.pyimport("pathlib").Path;
  python.pyimport("bitjack.site.page.precompile").write_zips(Path("/packs"), Path("/release"));
} catch (error) {
  const last = error.message.trim().split("\n").slice(-4).join(" ");
  console.error(`Error in the page's Python: ${last.replace(/\s+/g, " ")}`);
  process.exit(1);
}
