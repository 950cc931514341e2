// The Make tab: runs and builds the project that is on the desk, with a guide beside it.
import { ask } from "../frame/dialog";
import { find, inBase64, Status } from "../frame/dom";
import { fetchOurs } from "../frame/fetching";
import { readHash, setDownload, setPart, type Tab } from "../frame/tabs";
import { type Change, Guide, type GuideAction } from "../guide/guide";
import { type Build, Builder } from "../python/building";
import type { Choices, Files, Values } from "../python/calls";
import { Simulator } from "../simulator/simulator";
import { Desk } from "./desk";
import type { Reference } from "./help";
import { GAME, Projects, type Sources } from "./projects";

type Catalogue = Sources & { reference: Reference };

const LARGEST_UPLOAD = 8_000_000;
const ONLY_BLACKJACK = /^--(ride|table|rules|bank)=/;
/** What a filled box adds to a download's name. */
const REMARKS: Values = { stack: "stacked", rules: "own-rules", ride: "ride" };
const FIRST_GUIDE = "your-own-game";
const OLD_EDITS =
  "You made these edits to an older bitjack, and they may not fit this one. They are kept as they are.";

export async function open(): Promise<Tab> {
  const loading = new Status(find("#make-loading"));
  loading.progress("Fetching the editor");
  const [sources, guide] = await Promise.all([
    fetchOurs("sources.json").then((reply) => reply.json() as Promise<Catalogue>),
    Guide.open(find("#make-guide"), "#make"),
  ]).finally(() => loading.clear());
  return new Make(sources, guide);
}

class Make implements Tab {
  private choices = SITE.usual;
  private simulator = new Simulator(() => this.run());
  private builder = new Builder(new Status(find("#build-status")));
  private oldStatus = new Status(find("#old-edits"));
  /** Each is named after the flag of `bitjack play` that it stands for. */
  private boxes = [...document.querySelectorAll<HTMLInputElement>(".desk input[name]")];
  private desk: Desk;
  /** The options of the last run. */
  private ran = "";

  constructor(
    sources: Catalogue,
    private guide: Guide,
  ) {
    find("#make-board").append(this.simulator.root);
    const runAndPlay = () => {
      this.run();
      this.simulator.focus();
    };
    this.desk = new Desk(new Projects(sources), sources.reference, () => this.run(), runAndPlay);
    this.desk.onEdit = () => this.forgetBuild();
    this.builder.onProblem = this.simulator.onProblem = (problem) => this.desk.mark(problem);
    guide.onAction((action) => this.follow(action));
    find("#run").onclick = () => {
      runAndPlay();
      this.simulator.root.scrollIntoView({ block: "nearest" });
    };
    for (const box of this.boxes) box.onchange = runAndPlay;
    find("#make-hex").onclick = () => this.downloadHex();
    find("#make-script").onclick = () => this.builder.downloadScript(this.build());
    find("#show-guide").onclick = () => {
      this.remember({ guide: readHash()[1].has("guide") ? "" : FIRST_GUIDE, at: "" });
      this.showGuide(readHash()[1]);
    };
    const picker = find<HTMLInputElement>("#upload");
    find("#open").onclick = () => picker.click();
    picker.onchange = async () => {
      const file = picker.files?.[0];
      if (file) await this.upload(file).catch((error) => this.desk.status.warn(error));
      picker.value = "";
    };
    find("#workbench").hidden = false;
  }

  show(choices: Choices, part: URLSearchParams): void {
    const { desk } = this;
    this.choices = choices;
    this.showGuide(part);
    const name = part.get("program") ?? "";
    // A link between guides names no program, and leaves the boxes alone.
    if (name) this.fillBoxes(Object.fromEntries(part));
    if (name !== desk.project.name && desk.projects.has(name)) desk.open(desk.projects.get(name));
    else if (this.ran !== this.build().options.join(" ")) this.run();
    else this.describe();
  }

  private fillBoxes(values: Values): void {
    for (const box of this.boxes) box.value = values[box.name] ?? "";
  }

  private showGuide(part: URLSearchParams): void {
    const page = part.get("guide");
    find("#make-guide").hidden = !page;
    find("#show-guide").ariaPressed = String(!!page);
    if (page) this.guide.show(page, part.get("at"));
  }

  private remember(values: Values): void {
    const all = Object.entries({ ...Object.fromEntries(readHash()[1]), ...values });
    setPart(Object.fromEntries(all.filter(([, value]) => value)));
  }

  /** Make the address and the header's button agree with what is on the desk. */
  private describe(): void {
    if (find("#make-tab").hidden) return;
    const typed = Object.fromEntries(this.boxes.map(({ name, value }) => [name, value]));
    this.remember({ program: this.desk.project.name, ...typed });
    setDownload(`${this.build().name}.hex`, () => this.downloadHex());
  }

  /** Whether a box means anything to the project on the desk. */
  private takes({ name }: HTMLInputElement): boolean {
    const { isGame } = this.desk.project;
    if (name === "ride") return isGame && this.choices.game !== "radio";
    return isGame || name === "stack";
  }

  private build(): Required<Build> {
    const { isGame, isEdited, name, stem, edits, files } = this.desk.project;
    const game = !isGame ? name : this.choices.game === "radio" ? "radio" : "blackjack";
    const chosen = this.choices.options.filter((one) => isGame || !ONLY_BLACKJACK.test(one));
    const filled = this.boxes.filter((box) => this.takes(box) && box.value.trim());
    const typed = filled.map((box) => `--${box.name}=${box.value.trim()}`);
    const title = name === GAME && isEdited ? `${stem}-edited` : stem;
    const isVaried = isGame && this.choices.isBlackjack && this.choices.name !== SITE.usual.name;
    const remarks = filled.map((box) => REMARKS[box.name]);
    return {
      options: [...chosen, `--game=${game}`, ...typed], // the last of a flag counts, and of a rule
      files: isGame ? edits : files,
      name: [title, ...(isVaried ? [this.choices.name] : []), ...remarks].join("-"),
    };
  }

  private forgetBuild(): void {
    this.builder.cancel();
    this.builder.status.clear();
    this.describe();
  }

  private run(): void {
    const { desk, simulator } = this;
    const { isOld, isGame, saveKey } = desk.project;
    const { name, options, files } = this.build();
    this.ran = options.join(" ");
    this.forgetBuild();
    desk.mark();
    for (const box of this.boxes) (box.parentElement as HTMLElement).hidden = !this.takes(box);
    find<HTMLButtonElement>("#make-script").disabled = simulator.root.hidden = isOld;
    if (isOld) return this.oldStatus.say(OLD_EDITS, ["Try a copy here", () => this.tryOldEdits()]);
    this.oldStatus.clear();
    const length = isGame ? this.choices.boards : 1;
    const saveKeys = Array.from({ length }, (_, index) => `${saveKey}${index + 1}`);
    void simulator.run({ name, options, files, saveKeys, freshLog: true });
  }

  private tryOldEdits(): void {
    const { projects, project } = this.desk;
    const fitting = Object.entries(project.edits).filter(([file]) => file in project.originals);
    const gone = Object.keys(project.edits).filter((file) => !(file in project.originals));
    const edits = { ...Object.fromEntries(fitting), ...project.stamp };
    const copy = projects.add(`${project.stem}_copy.zip`, edits);
    projects.copySaves(project, copy);
    this.desk.open(copy);
    if (gone.length) this.desk.status.say(`Left out, as bitjack has none now: ${gone.join(", ")}.`);
  }

  private async downloadHex(): Promise<void> {
    if (this.desk.project.isOld) return this.builder.status.warn(OLD_EDITS);
    await this.builder.downloadHex(this.build(), async ({ message }) => {
      const boards: Record<string, string[]> = {
        "Build for a V2 only": ["v2"],
        "Try both anyway": ["v1", "v2"],
      };
      const title = "This may not run on a V1, the older micro:bit";
      return boards[await ask(title, Object.keys(boards), message)];
    });
  }

  private follow(action: GuideAction): void {
    const { desk } = this;
    if ("program" in action) {
      desk.open(desk.projects.add(Object.keys(action.program)[0] ?? "", action.program));
    } else if ("changes" in action) this.change(action.changes);
    else {
      this.fillBoxes(action.trial);
      if (action.isBlackjack && !desk.project.isGame) desk.open(desk.projects.game);
      else this.run();
      this.simulator.focus();
    }
    find("trial" in action ? "#make-board" : "#editor").scrollIntoView({ block: "nearest" });
  }

  /** Make a recipe's changes to blackjack: all of them, or none. */
  private change(changes: Change[]): void {
    const { desk } = this;
    const project = desk.project.isGame && !desk.project.isOld ? desk.project : desk.projects.game;
    const before = project.edits;
    const edits: Files = { ...before };
    for (const [file, old, fresh] of changes) {
      const text = edits[file] ?? project.originals[file] ?? "";
      if (text.includes(`\n${fresh}`) || !text.includes(`\n${old}`)) {
        desk.open(project, file);
        return desk.status.say(`Those lines of ${file} have been changed already.`);
      }
      edits[file] = text.replace(`\n${old}`, () => `\n${fresh}`);
    }
    const [file = "", , fresh = ""] = changes[0] ?? [];
    const put = (files: Files) => {
      desk.open(project, file);
      desk.edit(files);
      this.run();
    };
    put(edits);
    desk.goTo(fresh);
    const names = new Set(changes.map(([name]) => name));
    desk.status.say(`Changed ${[...names].join(", ")}.`, ["Undo", () => put(before)]);
  }

  private async upload(file: File): Promise<void> {
    const { desk } = this;
    if (file.size > LARGEST_UPLOAD) throw new Error(`${file.name} is over the limit of 8 MB.`);
    desk.status.progress(`Opening ${file.name}`);
    const given = { name: file.name, encoded: await inBase64(file) };
    const python = this.simulator.ensurePython();
    const { name, main, files, leftOut } = await python.call("uploads.read", given);
    const isSheet = main.endsWith(".txt"); // a sheet of art stands alone, and suits any release
    const stamp = isSheet ? desk.project.stamp : {};
    const project = desk.projects.add(name, { ...files, ...stamp }, main);
    desk.open(project, "", { isInFile: true });
    const opened = `Opened as ${project.name}.`;
    if (leftOut.length) desk.status.warn(`${opened} Left out: ${leftOut.join("; ")}.`);
    else desk.status.say(`${opened} Your other work is still in the list.`);
  }
}
