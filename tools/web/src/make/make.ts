// The Make tab.
import { strToU8, zipSync } from "fflate";
import { Builder, type Build } from "../python/building";
import type { Choices, Problem } from "../python/calls";
import { element, find, Status, saveFile } from "../frame/dom";
import { Editor } from "./editor";
import { fetchOurs } from "../frame/fetching";
import { setDownload, type Tab } from "../frame/tabs";
import { GAME, type Project, Projects, type Sources } from "./projects";
import { Simulator } from "../simulator/simulator";
import { prefer, preference } from "../frame/storage";

const LARGEST_UPLOAD = 2_000_000;
const FIRST_PROJECT = "hello.py";
const FIRST_GAME_FILE = "firmware/main.py";
const NO_ROOM = "This browser's storage is full or blocked. Save your work to a file to keep it.";

export async function open(): Promise<Tab> {
  const loading = new Status(find("#make-loading"));
  loading.progress("Fetching the editor");
  const reply = await fetchOurs("sources.json").finally(() => loading.clear());
  return new Make((await reply.json()) as Sources);
}

class Make implements Tab {
  private choices?: Choices;
  private builder = new Builder(new Status(find("#make-status")));
  readonly simulator = new Simulator(() => this.run());
  private projects: Projects;
  private project: Project;
  private file = "";
  private projectList = find<HTMLSelectElement>("#project");
  private fileList = find<HTMLSelectElement>("#file");
  private status = this.builder.status;
  private workStatus = new Status(find("#work-status"));
  private editor = new Editor(find("#editor"), {
    edited: (text) => this.edited(text),
    run: () => this.run(),
    save: () => this.save(),
  });

  constructor(sources: Sources) {
    find("#make-board").append(this.simulator.root);
    this.projects = new Projects(sources);
    const last = preference("project") ?? "";
    this.project = this.projects.get(this.projects.names.includes(last) ? last : FIRST_PROJECT);
    this.open(this.project, preference("file"));

    const { builder } = this;
    builder.onProblem = this.simulator.onProblem = (problem) => this.point(problem);
    this.projectList.onchange = () => {
      this.open(this.projects.get(this.projectList.value));
      this.run();
    };
    this.fileList.onchange = () => this.showFile(this.fileList.value);
    find("#run").onclick = ({ detail }) => {
      this.run();
      this.simulator.board.root.focus({ preventScroll: !detail });
    };
    find("#save").onclick = () => this.save();
    find("#revert").onclick = () => this.revert();
    find("#make-hex").onclick = () => builder.downloadHex(this.build());
    find("#make-script").onclick = () => builder.downloadScript(this.build());
    const picker = find<HTMLInputElement>("#upload");
    find("#open").onclick = () => picker.click();
    picker.onchange = async () => {
      const file = picker.files?.[0];
      if (file) await this.upload(file).catch((error) => this.status.warn(error));
      picker.value = "";
    };
    addEventListener("storage", () => {
      if (this.project.isStale) this.open(this.projects.get(this.project.name), this.file);
    });
    addEventListener("beforeunload", (event) => {
      if (this.projects.anyUnstored) event.preventDefault();
    });
    find("#workbench").hidden = false;
  }

  show(choices: Choices): void {
    const isNew = choices.address !== this.choices?.address;
    this.choices = choices;
    this.offerDownload();
    if (isNew) this.run();
  }

  private offerDownload(): void {
    setDownload(`${this.build().name}.hex`, () => this.builder.downloadHex(this.build()));
  }

  private open(project: Project, file = ""): void {
    this.project = project;
    const title = (name: string) => (name === GAME ? "Blackjack's own source and art" : name);
    const names = this.projects.names;
    this.projectList.replaceChildren(...names.map((name) => new Option(title(name), name)));
    this.projectList.value = project.name;
    this.listFiles();
    const first = project.isGame
      ? (Object.keys(project.edits)[0] ?? FIRST_GAME_FILE)
      : project.name;
    this.showFile(Object.hasOwn(project.files, file) ? file : first);
    this.status.clear();
    this.showOutcome();
  }

  private listFiles(): void {
    const folders = new Map<string, HTMLOptGroupElement>();
    for (const path of Object.keys(this.project.files)) {
      const [, label = "", name = ""] = path.match(/^(.*?)([^/]*)$/) ?? [];
      const group = folders.get(label) ?? element("optgroup", { label });
      group.append(new Option(path in this.project.edits ? `${name} (edited)` : name, path));
      folders.set(label, group);
    }
    const labels = [...folders.keys()].sort();
    this.fileList.replaceChildren(...labels.flatMap((label) => folders.get(label) ?? []));
    this.fileList.value = this.file;
    this.fileList.hidden = !this.project.isGame;
  }

  private showFile(file: string): void {
    this.file = this.fileList.value = file;
    this.editor.show(`${this.project.name}/${file}`, this.project.files[file] ?? "");
  }

  private remember(): void {
    prefer("project", this.project.name);
    prefer("file", this.file);
  }

  private edited(text: string): void {
    const wasEdited = this.file in this.project.edits;
    this.project.edit({ [this.file]: text });
    if (this.project.outcome === "changed elsewhere") {
      const { name, edits } = this.project;
      this.projects.forget(name);
      queueMicrotask(() => {
        this.open(this.projects.add(name, edits), this.file);
        this.status.say(`Another tab changed ${name}, so your version is ${this.project.name}.`);
        this.remember();
      });
      return;
    }
    if (wasEdited !== this.file in this.project.edits) this.listFiles();
    this.remember();
    this.showOutcome();
  }

  private showOutcome(): void {
    if (this.project.outcome === "kept") this.workStatus.clear();
    else this.workStatus.warn(NO_ROOM, ["Save to a file", () => this.save()]);
  }

  private build(): Build {
    const { isGame, name, edits, files } = this.project;
    const choices = this.choices ?? SITE.usual;
    const game = !isGame ? name : choices.game === "radio" ? "radio" : "blackjack";
    return {
      options: [...choices.options, `--game=${game}`],
      files: isGame ? edits : files,
      boards: find<HTMLSelectElement>("#make-boards").value.split(" "),
      name: name.replace(/\.\w+$/, ""),
    };
  }

  private run(): void {
    this.editor.clearError();
    this.offerDownload();
    this.remember();
    const { name, options, files } = this.build();
    const length = this.project.isGame ? (this.choices?.boards ?? 1) : 1;
    const key = (_: unknown, index: number) => `save:make:${this.project.name}:board${index + 1}`;
    void this.simulator.run({
      name,
      options,
      files,
      saveKeys: Array.from({ length }, key),
      freshLog: true,
    });
  }

  private point({ file, line, message }: Problem): void {
    if (!Object.hasOwn(this.project.files, file)) return;
    if (file !== this.file) this.showFile(file);
    this.editor.showError(line, message);
  }

  private revert(): void {
    this.editor.replace(this.project.originals[this.file] ?? "");
    this.status.say("Started again. To get your text back, press Ctrl+Z in the editor.");
  }

  private save(): void {
    const { name, isGame, edits, files } = this.project;
    const shown = files[this.file] ?? "";
    if (!isGame) {
      saveFile(name, shown);
      return;
    }
    const entries = Object.entries({ ...edits, [this.file]: shown });
    const zip = zipSync(Object.fromEntries(entries.map(([path, text]) => [path, strToU8(text)])));
    saveFile(name, zip);
  }

  private async upload(file: File): Promise<void> {
    if (file.size > LARGEST_UPLOAD) {
      const most = SITE.largestSource.toLocaleString("en");
      throw new Error(`${file.name} is too big: a program can have ${most} bytes at most.`);
    }
    this.status.progress(`Opening ${file.name}`);
    const bytes = new Uint8Array(await file.arrayBuffer());
    const encoded = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    const python = this.simulator.ensurePython();
    const edits = await python.call("workspace.read_upload", { name: file.name, encoded });
    const [first = ""] = Object.keys(edits);
    this.open(this.projects.add(first.includes("/") ? GAME : first, edits));
    this.status.say(`Opened as ${this.project.name}. Your other work is still in the list.`);
    this.run();
  }
}
