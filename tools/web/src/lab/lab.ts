// The Lab tab. Its Python is its own, since it runs a user's code and may have to be ended.
import { find, inBase64, saveFile, Status, toast } from "../frame/dom";
import { askToPersist, prefer, preference, Stored } from "../frame/storage";
import { downloadGame } from "../frame/download";
import { setDownload, setPart, type Tab } from "../frame/tabs";
import type { Editor } from "../make/editor";
import type { Files } from "../python/calls";
import { lazyPython, Refusal } from "../python/python";
import STARTER from "./mine.py";
import { picture, showResults } from "./results";
import { control, fillForm, form, PROGRAM, readForm } from "./settings";
import type { ChartCell, View } from "./view";

const STUCK_MS = 2500; // a step that goes on this long after it is unwanted ends its Python
const TYPING_MS = 800; // the class's results follow their box after a pause this long
const MOST_LOG_BYTES = 20e6;

const python = lazyPython();
const status = new Status(find("#lab-status"));
const button = (name: string) => find<HTMLButtonElement>(`#lab-${name}`);
/** Such a tool follows the form, and needs no press of Run. */
const isCalculated = () => ["hand", "chart", "class"].includes(control("tool").value);

let stored = new Stored("lab");
let isProgramKept = true;
/** The class's results stay while another experiment is on show. */
let typed = preference("class") ?? "";
let typing = 0;
let editor: Promise<Editor> | undefined;
let logs: Files = {};
let view: View | undefined;
let gameHex = "";
let shownSettings: string | undefined;
let wanted = 0; // which run the page is waiting for
let running = Promise.resolve();
let mayBeStuck = false;

const program = () => stored.files[PROGRAM] ?? STARTER;

export function open(): Tab {
  python()
    .call("lab.prepare", {})
    .catch(() => {}); // the first run reports it
  form.onsubmit = (event) => {
    event.preventDefault();
    run();
  };
  form.onchange = ({ target }) => {
    if (target === button("logs")) return void addLogs(find<HTMLInputElement>("#lab-logs").files);
    if (target !== control("experiment")) return changed();
    show(new URLSearchParams({ experiment: control("experiment").value }), true);
  };
  control("typed").oninput = () => {
    prefer("class", (typed = control("typed").value));
    showView(undefined);
    shownSettings = undefined;
    clearTimeout(typing);
    typing = setTimeout(() => find("#lab-tab").hidden || changed(), TYPING_MS);
  };
  for (const fold of form.querySelectorAll("details")) {
    fold.addEventListener("invalid", () => (fold.open = true), { capture: true });
  }
  addEventListener("beforeunload", (event) => {
    if (!isProgramKept) event.preventDefault();
  });
  button("stop").onclick = () => {
    stop();
    status.say(view ? `Stopped: these are the results so far.\n${view.verdict}` : "Stopped.");
  };
  button("undo").onclick = () => setCells([]);
  button("forget").onclick = () => setLogs({});
  button("csv").onclick = saveCsv;
  button("picture").onclick = async () => {
    const made = view && (await picture(view));
    if (made) saveFile(`${name()}.png`, made);
  };
  find("#lab-tab").ondragover = (event) => event.preventDefault();
  find("#lab-tab").ondrop = (event) => {
    // The editor takes a file that is dropped on it.
    if (event.defaultPrevented || !event.dataTransfer?.files.length) return;
    event.preventDefault();
    if (control("tool").value !== "class") show(new URLSearchParams("experiment=1"), true);
    void addLogs(event.dataTransfer.files);
  };
  return {
    show({ name }, part) {
      gameHex = `${name}.hex`;
      show(part);
      offerDownload();
    },
  };
}

function show(part: URLSearchParams, push = false): void {
  fillForm(part, (chosen) => {
    show(new URLSearchParams([...chosen, ["seed", control("seed").value]]), true);
    run();
    if (!isCalculated()) find("#lab-output").scrollIntoView({ block: "start" });
  });
  control("typed").value = typed = part.get("typed") ?? typed;
  changed(push);
}

/** Results never stay on show under other settings than their own. */
function changed(push = false): void {
  const settings = readForm();
  setPart(settings, { push });
  void showEditor([...settings.values()].includes(PROGRAM));
  button("undo").hidden = !settings.has("cells");
  button("run").hidden = isCalculated() && control("tool").value !== "class";
  if (String(settings) === shownSettings) return;
  const onlyCells = (text = "") => text.replace(/&cells=[^&]*/, "");
  if (onlyCells(String(settings)) !== onlyCells(shownSettings)) showView(undefined);
  shownSettings = String(settings);
  stop();
  status.say("Write down your guess, and then press Run.");
  if (isCalculated()) run();
}

function stop(): void {
  const [stopped, earlier] = [python(), running];
  wanted++;
  button("stop").disabled = true;
  const timer = setTimeout(() => mayBeStuck && stopped.end(), STUCK_MS);
  void earlier.then(() => clearTimeout(timer));
}

function run(): void {
  stop();
  const mine = wanted;
  button("stop").disabled = false;
  status.progress("Starting");
  running = running.then(async () => {
    try {
      await follow(() => mine === wanted);
    } catch (error) {
      if (mine !== wanted) return;
      showView(undefined);
      status.warn(error, error instanceof Refusal ? undefined : ["Try again", run]);
      if (error instanceof Refusal && error.problem.file === PROGRAM) {
        (await editor)?.showError(error.problem.line, error.message);
      }
    } finally {
      mayBeStuck = false;
      if (mine === wanted) button("stop").disabled = true;
    }
  });
}

async function follow(isWanted: () => boolean): Promise<void> {
  const progress = (doing: string, share?: number) => isWanted() && status.progress(doing, share);
  if (!isWanted()) return;
  (await editor)?.clearError();
  const given = { settings: String(readForm()), program: program(), logs };
  await python().call("lab.start", given, progress);
  for (let share = 0; share < 1 && isWanted();) {
    progress(isCalculated() ? "Calculating" : "Playing", share || undefined);
    mayBeStuck = !isCalculated();
    const next = await python().call("lab.step", {});
    if (!isWanted()) return;
    showView(next);
    share = next.share;
    if (share === 1) status.say(next.verdict || "Finished.");
  }
}

function showView(next: View | undefined): void {
  view = next;
  showResults(view, changeCell);
  button("csv").disabled = button("picture").disabled = !view?.csv;
  if (!find("#lab-tab").hidden) offerDownload();
}

const name = () => `lab-${control("experiment").value}-${control("tool").value}`;
const saveCsv = () => saveFile(`${name()}.csv`, `\ufeff${view?.csv}`); // the mark is for Excel

function offerDownload(): void {
  if (view?.csv) setDownload(`${name()}.csv`, saveCsv);
  else setDownload(gameHex, downloadGame);
}

function changeCell({ name, offered }: ChartCell): void {
  const edits = control("cells").value.split(";").filter(Boolean);
  const edit = edits.find((one) => one.startsWith(`${name}=`));
  const next = offered[edit ? offered.indexOf(edit.slice(name.length + 1)) + 1 : 1];
  setCells([...edits.filter((one) => one !== edit), ...(next ? [`${name}=${next}`] : [])]);
}

function setCells(edits: string[]): void {
  control("cells").value = edits.join(";");
  changed();
}

async function showEditor(shown: boolean): Promise<void> {
  find("#lab-editor").hidden = !shown;
  if (!shown) return;
  editor ??= import("../make/editor").then(({ Editor }) => {
    const save = () => saveFile(PROGRAM, program());
    return new Editor(find("#lab-editor"), { edited, run, save });
  });
  (await editor).show(PROGRAM, program());
}

function edited(text: string): void {
  askToPersist();
  const keep = () => {
    const { files } = stored;
    stored = new Stored("lab");
    isProgramKept = stored.write(files) === "kept";
    if (isProgramKept) toast.clear();
  };
  const outcome = stored.write({ [PROGRAM]: text });
  isProgramKept = outcome === "kept";
  if (outcome === "no room") toast.warn("This browser cannot keep your program. Ctrl+S saves it.");
  if (outcome === "changed elsewhere") {
    toast.warn("Another tab has changed your program, so this one is not kept.", [
      "Keep this one",
      keep,
    ]);
  }
}

async function addLogs(chosen: FileList | null): Promise<void> {
  const [files, added] = [[...(chosen ?? [])], { ...logs }];
  find<HTMLInputElement>("#lab-logs").value = "";
  if (files.reduce((sum, file) => sum + file.size, 0) > MOST_LOG_BYTES) {
    return status.warn(`Those files come to over ${MOST_LOG_BYTES / 1e6} MB: add only the logs.`);
  }
  for (const file of files) {
    const data = await inBase64(file).catch((error) => status.warn(error));
    if (data === undefined) return;
    let name = file.name;
    for (let copy = 2; (added[name] ?? data) !== data; copy++) name = `${copy} ${file.name}`;
    added[name] = data;
  }
  setLogs(added);
}

function setLogs(next: Files): void {
  logs = next;
  const count = Object.keys(logs).length;
  button("forget").hidden = !count;
  button("forget").textContent = `Take away ${count === 1 ? "the log" : `the ${count} logs`}`;
  run();
}
