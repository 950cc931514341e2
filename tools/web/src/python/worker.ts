// Runs Python, away from the page. It answers one call at a time, in order.
import { unzipSync } from "fflate";
import { loadPyodide } from "pyodide";
import type { PyCallable } from "pyodide/ffi";
import createPyodideModule from "pyodide/pyodide.asm.mjs";
import { type Answer, canSwitchStacks, type FromWorker, type ToWorker } from "./calls";
import { fetchOurs, NO_DOWNLOAD } from "../frame/fetching";

const MOST_MEMORY = 600e6;
const SERIAL_WAIT_MS = 20;
const PACKAGES = "/packs";

const tell = (message: FromWorker) => postMessage(message);

let serialHeard = "";
const pageLink = {
  progress: (doing: string, share: number) => tell({ doing, share }),
  serial_write: (serial: string) => tell({ serial }),
  async serial_read() {
    if (!serialHeard) await new Promise((wake) => setTimeout(wake, SERIAL_WAIT_MS));
    const heard = serialHeard;
    serialHeard = "";
    return heard;
  },
};

function download(names: string[], doing: string): Promise<Blob[]> {
  const size = names.reduce((sum, name) => sum + (SITE.sizes[name] ?? 0), 0);
  let arrived = 0;
  let told = 0;
  const counter = () =>
    new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, next) {
        arrived += chunk.length;
        if (arrived - told > size / 100) {
          told = arrived;
          tell({ doing, share: arrived / size });
        }
        next.enqueue(chunk);
      },
    });
  return Promise.all(
    names.map(async (name) => {
      const body = (await fetchOurs(name)).body?.pipeThrough(counter());
      const blob = await new Response(body).blob().catch(() => undefined);
      if (!blob || blob.size !== SITE.sizes[name]) throw new Error(NO_DOWNLOAD);
      return blob;
    }),
  );
}

async function start() {
  const names = ["pyodide.asm.wasm", "library.zip", "play.zip"];
  const [wasm, library, play] = (await download(names, "Fetching Python")) as [Blob, Blob, Blob];
  tell({ doing: "Starting Python" });
  // Pyodide would fetch this itself, with no progress, and wait for ever if that failed.
  const realFetch = fetch;
  globalThis.fetch = async (url) =>
    !(url instanceof Request) && String(url).endsWith(".wasm")
      ? new Response(wasm, { headers: { "Content-Type": "application/wasm" } })
      : realFetch(url);
  const python = await loadPyodide({
    indexURL: new URL(".", import.meta.url).href,
    stdLibURL: URL.createObjectURL(library),
    lockFileContents: PYODIDE_LOCK,
    createPyodideModule,
    env: { PYTHONPATH: PACKAGES },
  });
  // The user's files go in the current folder, where a numbers.py would hide Python's own.
  python.runPython("import sys; sys.path.remove('')");
  const disk = python.FS as unknown as Disk;
  // Pyodide's unpackArchive does this in Python, which takes several times as long.
  const unpack = async (pack: Blob) => {
    const files = unzipSync(new Uint8Array(await pack.arrayBuffer()));
    for (const [name, data] of Object.entries(files)) {
      disk.mkdirTree(`${PACKAGES}/${name}`.replace(/[^/]*$/, ""));
      disk.writeFile(`${PACKAGES}/${name}`, data);
    }
    python.runPython("import importlib; importlib.invalidate_caches()");
  };
  await unpack(play);
  python.registerJsModule("page_link", pageLink);
  const answer = python.pyimport("bitjack.site.page.calls.answer") as PyCallable;
  const unpacked = new Set(["play"]);

  return async function call(name: string, given: object): Promise<Answer> {
    const words = [name, JSON.stringify(given)];
    const text: unknown = canSwitchStacks ? await answer.callPromising(...words) : answer(...words);
    const reply = JSON.parse(text as string) as Answer | { lacks: string };
    if ((python as unknown as WithMemory)._module.HEAPU8.length > MOST_MEMORY) {
      throw new Error("The program used far more memory than a micro:bit has, so it was stopped.");
    }
    if (!("lacks" in reply)) return reply;
    const pack = SITE.packs[reply.lacks];
    if (!pack || unpacked.has(pack)) throw new Error(`This page's Python lacks ${reply.lacks}.`);
    const doing = pack === "numpy" ? "the maths" : "the builder";
    for (const blob of await download([`${pack}.zip`], `Fetching ${doing}`)) await unpack(blob);
    unpacked.add(pack);
    tell({ doing: `Starting ${doing}` });
    return call(name, given);
  };
}

interface Disk {
  mkdirTree(path: string): void;
  writeFile(path: string, data: Uint8Array): void;
}

interface WithMemory {
  _module: { HEAPU8: Uint8Array };
}

function giveUp(error: Error): void {
  console.error(error);
  const lastLine = error.message.trim().split("\n").at(-1)?.slice(0, 200);
  tell({ fatal: error.constructor === Error ? error.message : `Python stopped: ${lastLine}` });
}

const started = start();
let queue: Promise<unknown> = started.catch(giveUp);

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if ("serial" in data) serialHeard += data.serial;
  else {
    queue = queue
      .then(async () => tell({ answer: await (await started)(data.call, data.given) }))
      .catch(giveUp);
  }
};
