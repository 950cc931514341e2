// The left of the Make tab: which project and file are in the editor, and the buttons for them.
import { strToU8, zipSync } from "fflate";
import { ask, askForName, cancelQuestion } from "../frame/dialog";
import { element, find, Status, saveFile } from "../frame/dom";
import { askToPersist, prefer, preference } from "../frame/storage";
import type { Files, Problem } from "../python/calls";
import { Editor } from "./editor";
import { help, type Reference } from "./help";
import { type Project, type Projects, renamed, without } from "./projects";

const FIRST_PROJECT = "hello.py";
const FIRST_GAME_FILE = "firmware/main.py";
const NEW_PROGRAM = 'from microbit import *\n\ndisplay.scroll("Hello")\n';
const FILE_ENDINGS = [".py", ".txt", ".csv"];
const FOR_GOOD = "This cannot be undone.";
const NO_ROOM = "This browser's storage is full or blocked. Save your work to a file to keep it.";

export class Desk {
  project: Project;
  readonly status = new Status(find("#make-status"));
  onEdit = () => {};
  private file = "";
  private projectList = find<HTMLSelectElement>("#project");
  private fileList = find<HTMLSelectElement>("#file");
  private storageStatus = new Status(find("#work-status"));
  private editor: Editor;
  /** For each project, its edits as they were when it was last in a file on this computer. */
  private inFile = new Map<string, string>();

  /** `run` is called whenever another project is opened, and `runAndPlay` for Ctrl+Enter. */
  constructor(
    readonly projects: Projects,
    reference: Reference,
    private run: () => void,
    runAndPlay: () => void,
  ) {
    const handlers = {
      edited: (text: string) => this.edit({ ...this.project.edits, [this.file]: text }),
      run: runAndPlay,
      save: () => this.save(),
    };
    this.editor = new Editor(find("#editor"), handlers, help(reference));
    const last = preference("project") ?? "";
    this.project = projects.get(projects.has(last) ? last : FIRST_PROJECT);
    this.show(this.project, preference("file"));

    this.projectList.onchange = () => this.open(projects.get(this.projectList.value));
    this.fileList.onchange = () => {
      this.show(this.project, this.fileList.value);
      this.editor.focus();
    };
    const buttons = {
      new: () => this.create(),
      copy: () => this.copy(),
      rename: () => this.rename(),
      delete: () => this.delete(),
      save: () => this.save(),
      "add-file": () => this.addFile(),
      "rename-file": () => this.renameFile(),
      "delete-file": () => this.deleteFile(),
      revert: () => this.revert(),
    };
    for (const [id, act] of Object.entries(buttons)) find(`#${id}`).onclick = act;
    addEventListener("storage", () => {
      if (this.project.isStale) this.takeOtherTabsChange();
      else this.describe();
    });
    addEventListener("beforeunload", (event) => {
      if (projects.anyUnstored) event.preventDefault();
    });
  }

  open(project: Project, file = "", { isInFile = false } = {}): void {
    if (isInFile) this.inFile.set(project.name, JSON.stringify(project.edits));
    this.show(project, file);
    prefer("project", project.name);
    this.run();
  }

  /** Replace the project's edits. If another tab has changed it meanwhile, both versions live. */
  edit(edits: Files, file = this.file): void {
    const { project } = this;
    project.write(edits);
    if (project.outcome === "changed elsewhere") {
      this.projects.forget(project);
      this.project = this.projects.add(project.name, project.stored.files);
      this.open(this.project, file === project.name ? "" : file);
      this.status.say(`Another tab changed ${project.name}, so yours is ${this.project.name}.`);
      return;
    }
    askToPersist();
    prefer("project", project.name);
    prefer("file", file);
    this.status.clear();
    this.editor.clearError();
    this.onEdit();
    if (file === this.file && project.files[file] === this.editor.text) this.describe();
    else this.show(project, file);
  }

  /** The user may be typing, so neither the file on show nor the cursor changes unasked. */
  mark(problem?: Problem): void {
    this.editor.clearError();
    if (!problem || !Object.hasOwn(this.project.files, problem.file)) return;
    const { file, line, message } = problem;
    const goThere = () => {
      this.show(this.project, file);
      this.editor.showError(line, message);
      this.editor.goTo(line);
    };
    if (file === this.file) this.editor.showError(line, message);
    else this.status.say(`The error is in ${file}.`, ["Show me", goThere]);
  }

  /** Put the cursor where `lines` are in the file on show. */
  goTo(lines: string): void {
    const { text } = this.editor;
    this.editor.goTo(text.slice(0, text.indexOf(`\n${lines}`) + 1).split("\n").length);
  }

  private show(project: Project, file = ""): void {
    cancelQuestion(); // Back or another tab may have replaced what it asks about
    const { files, edits, isGame, name } = (this.project = project);
    const first = isGame ? (Object.keys(edits)[0] ?? FIRST_GAME_FILE) : name;
    this.file = Object.hasOwn(files, file) ? file : first;
    this.editor.show(`${name}/${this.file}`, files[this.file] ?? "");
    this.status.clear();
    this.describe();
  }

  private takeOtherTabsChange(): void {
    const { name, stored } = this.project;
    if (this.projects.has(name)) return this.show(this.projects.get(name), this.file);
    const keep = () => this.open(this.projects.add(name, stored.files));
    this.open(this.projects.get(FIRST_PROJECT));
    this.status.say(`Another tab renamed or deleted ${name}.`, ["Bring it back", keep]);
  }

  /** Bring the lists, the buttons and the note under the editor up to date. */
  private describe(): void {
    const { projects, project, file } = this;
    const { edits, originals, isGame, isEdited } = project;
    const group = (label: string, names: string[], title: (name: string) => string) =>
      element("optgroup", { label }, ...names.map((name) => new Option(title(name), name)));
    const givenTitle = (name: string) => (name.endsWith(".zip") ? "Blackjack itself" : name);
    // A zip of blackjack with no changes in it is stored nowhere, but is listed while it is open.
    const own = projects.has(project.name) ? projects.own : [...projects.own, project.name];
    this.projectList.replaceChildren(
      ...(own.length ? [group("Yours", own, String)] : []),
      group("Examples", projects.given, givenTitle),
    );
    this.projectList.value = project.name;

    const paths = Object.keys(project.files).sort();
    const folder = (path: string) => path.replace(/[^/]*$/, "");
    const fileTitle = (path: string) =>
      path.slice(folder(path).length) + (isGame && path in edits ? " (edited)" : "");
    const inFolder = (name: string) => paths.filter((path) => folder(path) === name);
    const folders = [...new Set(paths.map(folder))].sort();
    this.fileList.replaceChildren(
      ...folders.map((name) => group(name || "Files", inFolder(name), fileTitle)),
    );
    this.fileList.value = file;

    const isOwn = own.includes(project.name);
    const isAdded = !(file in originals) && file !== project.name;
    find<HTMLButtonElement>("#rename").disabled = !isOwn;
    find<HTMLButtonElement>("#delete").disabled = !isEdited;
    find<HTMLButtonElement>("#copy").disabled = isGame && !isEdited;
    find("#add-file").hidden = isGame;
    find("#rename-file").hidden = find("#delete-file").hidden = !isAdded || isGame;
    find("#revert").hidden = !(file in originals) || project.files[file] === originals[file];
    find("#unsaved").hidden = !isEdited || this.inFile.get(project.name) === JSON.stringify(edits);
    if (project.outcome === "kept") this.storageStatus.clear();
    else this.storageStatus.warn(NO_ROOM, ["Save to a file", () => this.save()]);
  }

  private askForProjectName(words: string, stem: string, ending: string): Promise<string> {
    const { files, name: main } = this.project;
    const isTaken = (name: string) => this.projects.has(name) || (name !== main && name in files);
    return askForName(words, stem, [ending], isTaken);
  }

  private async create(): Promise<void> {
    const name = await this.askForProjectName("What is the new program called?", "", ".py");
    if (!name) return;
    this.open(this.projects.add(name, { [name]: NEW_PROGRAM }));
    this.editor.focus();
  }

  private async duplicate(words: string, stem: string): Promise<Project | undefined> {
    const { name, isGame, files, stored } = this.project;
    const wanted = await this.askForProjectName(words, stem, isGame ? ".zip" : ".py");
    return wanted ? this.projects.add(wanted, isGame ? stored.files : files, name) : undefined;
  }

  private async copy(): Promise<void> {
    const copy = await this.duplicate("What is the copy called?", `my_${this.project.stem}`);
    if (copy) this.open(copy, this.file);
  }

  private async rename(): Promise<void> {
    const { project } = this;
    const heir = await this.duplicate(`What should ${project.name} be called?`, project.stem);
    if (!heir) return;
    if (heir.outcome === "kept" || !project.isInStorage) this.projects.remove(project, heir);
    this.open(heir, this.file);
  }

  private async delete(): Promise<void> {
    const { project } = this;
    const isOwn = this.projects.own.includes(project.name);
    const what = isOwn ? project.name : `your changes to ${project.name}`;
    if (!(await ask(`Delete ${what}?`, ["Delete"], FOR_GOOD))) return;
    this.projects.remove(project);
    this.open(this.projects.get(isOwn ? FIRST_PROJECT : project.name));
  }

  private askForFileName(words: string, value: string): Promise<string> {
    return askForName(words, value, FILE_ENDINGS, (name) => name in this.project.files);
  }

  private async addFile(): Promise<void> {
    const name = await this.askForFileName("What is the new .py, .txt or .csv file called?", "");
    if (!name) return;
    this.edit({ ...this.project.edits, [name]: "" }, name);
    this.editor.focus();
  }

  private async renameFile(): Promise<void> {
    const { file } = this;
    const name = await this.askForFileName(`What should ${file} be called?`, file);
    if (name) this.edit(renamed(this.project.edits, file, name), name);
  }

  private async deleteFile(): Promise<void> {
    const { file } = this;
    if (await ask(`Delete the file ${file}?`, ["Delete"], FOR_GOOD)) {
      this.edit(without(this.project.edits, file));
    }
  }

  private async revert(): Promise<void> {
    const { file } = this;
    if (await ask(`Undo all your changes to ${file}?`, ["Start again"])) {
      this.editor.replace(this.project.originals[file] ?? "");
    }
  }

  private save(): void {
    const { name, stem, edits } = this.project;
    const files = Object.entries(this.project.toSave(this.file));
    if (files.length === 1) saveFile(name, this.editor.text);
    else
      saveFile(
        `${stem}.zip`,
        zipSync(Object.fromEntries(files.map(([at, text]) => [at, strToU8(text)]))),
      );
    this.inFile.set(name, JSON.stringify(edits));
    this.describe();
  }
}
