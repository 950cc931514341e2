// The Make tab: runs and builds the project that is on the desk, with a guide beside it.
import { find, Status } from "../frame/dom";
import { fetchOurs } from "../frame/fetching";
import { readHash, setDownload, setPart, type Tab } from "../frame/tabs";
import { type Change, Guide, type GuideAction } from "../guide/guide";
import { type Build, Builder } from "../python/building";
import type { Choices, Files } from "../python/calls";
import { Simulator } from "../simulator/simulator";
import { Desk } from "./desk";
import { choose } from "./dialog";
import type { Reference } from "./help";
import { GAME, Projects, type Sources } from "./projects";

type Catalogue = Sources & { reference: Reference };

const LARGEST_UPLOAD = 8_000_000;
const ONLY_BLACKJACK = /^--(ride|table|rules|bank)=/;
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
  private stack = find<HTMLInputElement>("#stack");
  private rules = find<HTMLInputElement>("#extra-rules");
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
    this.stack.onchange = this.rules.onchange = runAndPlay;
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
    if (name) {
      // A link between guides names no program, and leaves these alone.
      this.stack.value = part.get("stack") ?? "";
      this.rules.value = part.get("rules") ?? "";
    }
    if (name !== desk.project.name && desk.projects.has(name)) desk.open(desk.projects.get(name));
    else if (this.ran !== this.build().options.join(" ")) this.run();
    else this.describe();
  }

  private showGuide(part: URLSearchParams): void {
    const page = part.get("guide");
    find("#make-guide").hidden = !page;
    find("#show-guide").ariaPressed = String(!!page);
    if (page) this.guide.show(page, part.get("at"));
  }

  private remember(values: Record<string, string>): void {
    const all = Object.entries({ ...Object.fromEntries(readHash()[1]), ...values });
    setPart(Object.fromEntries(all.filter(([, value]) => value)));
  }

  /** Make the address and the header's button agree with what is on the desk. */
  private describe(): void {
    if (find("#make-tab").hidden) return;
    const { name } = this.desk.project;
    this.remember({ program: name, stack: this.stack.value, rules: this.rules.value });
    setDownload(`${this.build().name}.hex`, () => this.downloadHex());
  }

  private build(): Build {
    const { isGame, isEdited, name, stem, edits, files } = this.desk.project;
    const game = !isGame ? name : this.choices.game === "radio" ? "radio" : "blackjack";
    const [stack, rules] = [this.stack.value.trim(), isGame ? this.rules.value.trim() : ""];
    const chosen = this.choices.options.filter((one) => isGame || !ONLY_BLACKJACK.test(one));
    const options = [...chosen, `--game=${game}`];
    if (stack) options.push(`--stack=${stack}`);
    if (rules) options.push(`--rules=${rules}`); // the last one given counts
    const remarks = [
      name === GAME && isEdited && "edited",
      rules && "own-rules",
      stack && "stacked",
    ];
    const title = [stem, ...remarks.filter(Boolean)].join("-");
    return { options, files: isGame ? edits : files, boards: ["v1", "v2"], name: title };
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
    find("#rules-field").hidden = !isGame;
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
      const boards = { "Build for a V2 only": ["v2"], "Try both anyway": ["v1", "v2"] };
      const words = `This may not run on a V1, the older micro:bit. ${message}`;
      return new Map(Object.entries(boards)).get(await choose(words, Object.keys(boards)));
    });
  }

  private follow(action: GuideAction): void {
    const { desk } = this;
    if ("program" in action) {
      desk.open(desk.projects.add(Object.keys(action.program)[0] ?? "", action.program));
    } else if ("changes" in action) this.change(action.changes);
    else {
      this.stack.value = action.trial.stack;
      this.rules.value = action.trial.rules;
      if (action.trial.isBlackjack && !desk.project.isGame) desk.open(desk.projects.game);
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
    const bytes = new Uint8Array(await file.arrayBuffer());
    const encoded = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    const python = this.simulator.ensurePython();
    const { name, main, files } = await python.call("uploads.read", { name: file.name, encoded });
    const isSheet = main.endsWith(".txt"); // a sheet of art stands alone, and suits any release
    const project = desk.projects.add(
      name,
      isSheet ? { ...files, ...desk.project.stamp } : files,
      main,
    );
    desk.open(project, "", { isInFile: true });
    desk.status.say(`Opened as ${project.name}. Your other work is still in the list.`);
  }
}
