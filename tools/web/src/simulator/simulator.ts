// Boards that run a program: keeps Python in step with the screen, and the saves in storage.
import { element, find, fromTemplate, Status, saveFile } from "../frame/dom";
import { prefer, preference, type Stored, stored } from "../frame/storage";
import type { Action, Files, Problem, Report } from "../python/calls";
import { canSwitchStacks } from "../python/calls";
import { lazyPython, type Python, Refusal } from "../python/python";
import { Board } from "./board";
import { listenForKeys } from "./keys";
import { TabLock } from "./lock";
import { SerialLog } from "./log";
import { restAudio } from "./speaker";

export interface Program {
  /** For the files that are downloaded from it, such as its log. */
  name: string;
  options: string[];
  files: Files;
  /** Where each board keeps its files. There is a board for each. */
  saveKeys: string[];
  /** Otherwise a board's log carries on from the last time that it ran this program. */
  freshLog?: boolean;
  offersRide?: boolean;
  /** Shown while there is no caption. */
  summary?: string;
}

// A tick usually takes a few milliseconds, but a slow computer may need seconds for the first.
const LONG_TICK_MS = 5000;
const LONGEST_TICK_MS = 120_000;
// source/loader.py keeps what it imports from these, so an edit to one needs a new Python.
const IMPORTED_ONCE = /^firmware\/(main\.py|core\/|device\/|full\/ride\/)/;

const TOO_OLD =
  "This browser cannot run the board. That needs WebAssembly stack switching, as in Chrome or " +
  "Edge 137, Firefox 153 or Safari 27. You can still download the hex.";
const BUSY = "The program is busy with one very long step. If it is stuck, reset it.";
const STUCK = "The program was stuck in one very long step, so it was stopped.";
const OTHER_TAB = "This board is running in another tab.";
const NO_ROOM =
  "This browser's storage is full or blocked, so the board's files will not be saved.";

export class Simulator {
  readonly root = fromTemplate("simulator-template");
  boards: Board[] = [];
  onProblem = (_problem: Problem) => {};
  /** Called whenever it has started, or failed to. */
  onSettled = () => {};
  private status = new Status(find(".board-status", this.root));
  private storageStatus = new Status(find(".storage-status", this.root));
  private lock = new TabLock(() => this.followLock());
  private python?: Python;
  private program?: Program;
  private saves: Stored[] = [];
  private logs = new Map<string, SerialLog>();
  private actions: Action[] = [];
  private chosen = 0;
  private runs = 0;
  private running = false;
  private starting = false;
  private ticking = false;
  private busy = false;
  private muted = preference("muted") === "yes";

  /** If `restart` is given, Reset calls it. An editor uses that to run its latest text. */
  constructor(
    private restart?: () => void,
    readonly ensurePython = lazyPython(),
  ) {
    this.setBoards(1);
    this.tool("reset").onclick = () => this.reset();
    this.tool("oled").onclick = () => this.toggleOled();
    this.tool("ride").onclick = () => this.board.state.mayRide && this.board.tap("L");
    this.tool("sound").onclick = () => this.toggleSound();
    this.tool("data").onclick = () => void this.saveData();
    listenForKeys(this);
    document.addEventListener("visibilitychange", () => this.wake());
    new ResizeObserver(() => this.wake()).observe(this.root); // it has no size while it is hidden
  }

  get board(): Board {
    return this.boards[this.chosen] as Board;
  }

  get onShow(): boolean {
    return !document.hidden && !this.root.closest("[hidden]");
  }

  /** Hands the keys to the board. */
  focus(): void {
    this.board.root.focus({ preventScroll: true });
  }

  async run(program: Program): Promise<void> {
    const run = ++this.runs;
    const rules = (files: Files = {}) =>
      JSON.stringify(Object.entries(files).filter(([name]) => IMPORTED_ONCE.test(name)));
    const hasNewRules = rules(program.files) !== rules(this.program?.files);
    if (hasNewRules || this.busy) this.python?.end();
    this.program = program;
    this.halt();
    if (!this.lock.held) this.lock.want(); // ask again, so that a refusal is reported again
    this.setBoards(program.saveKeys.length);
    this.boards.forEach((board, index) =>
      board.blank(this.logFor(program, index), program.summary),
    );
    this.choose(this.chosen);
    try {
      if (!canSwitchStacks) throw new Error(TOO_OLD);
      this.starting = true;
      const progress = (doing: string, share?: number) =>
        this.starting && this.status.progress(doing, share);
      progress("Switching on");
      const python = (this.python = this.ensurePython());
      await python.call("workspace.write", { files: program.files }, progress);
      if (run !== this.runs) return;
      this.saves = program.saveKeys.map(stored);
      const saves = this.saves.map((save) => save.files);
      const oled = this.board.state.oled !== "";
      await python.call("boards.start", { options: program.options, saves, oled }, progress);
      if (run !== this.runs) return;
      this.actions = [];
      this.running = true;
      this.status.clear();
    } catch (error) {
      if (run !== this.runs) return;
      this.fail(error);
    }
    this.starting = false;
    this.wake();
    this.onSettled();
  }

  reset(): void {
    if (this.restart) this.restart();
    else if (this.running && !this.busy) this.act(this.chosen, "reset", 1);
    else if (!this.starting) this.runAgain();
  }

  toggleOled(): void {
    this.act(this.chosen, "oled", this.board.state.oled ? 0 : 1);
  }

  choose(index: number): void {
    if (index >= this.boards.length) return;
    this.chosen = index;
    this.boards.forEach((board, place) => {
      board.root.classList.toggle("chosen", place === index);
      find(".announcer", board.root).ariaLive = place === index ? "polite" : "off";
      find(`.picker :nth-child(${place + 1})`, this.root).ariaPressed = String(place === index);
    });
    this.place(".inputs", this.board.controls.root);
    this.place(".logs", this.board.log.root);
    this.showTools();
  }

  private place(slot: string, part: HTMLElement): void {
    if (!part.isConnected) find(slot, this.root).replaceChildren(part);
  }

  private runAgain(): void {
    if (this.program) void this.run(this.program);
  }

  private act(...action: Action): void {
    const letsGo = action[1] === "hold" && !action[2];
    if (this.running && (this.lock.held || letsGo)) this.actions.push(action);
  }

  /** Boards run, and hold their lock, only while they can be seen. */
  private wake(): void {
    if (!this.onShow) {
      for (const board of this.boards) {
        board.speaker.silence();
        board.letGo();
      }
      if (document.hidden) restAudio();
    }
    if (!this.onShow || !this.starting) {
      this.lock.want(this.onShow && this.running ? this.program?.saveKeys[0] : undefined);
    }
    if (this.running && this.lock.held && !this.ticking) {
      this.ticking = true;
      requestAnimationFrame(() => void this.tick());
    }
  }

  private followLock(): void {
    if (!this.running) return;
    if (!this.lock.held) {
      for (const board of this.boards) board.speaker.silence();
      this.status.say(OTHER_TAB, ["Play here", () => this.lock.takeOver()]);
    } else if (this.saves.some((save) => save.changedElsewhere)) this.runAgain();
    else {
      this.showNotice();
      this.wake();
    }
  }

  private tool(name: string): HTMLButtonElement {
    return find(`[data-tool=${name}]`, this.root);
  }

  private setBoards(count: number): void {
    if (count === this.boards.length) return;
    const hadFocus = this.root.contains(document.activeElement);
    const names = Array.from({ length: count }, (_, index) => `Board ${index + 1}`);
    this.boards = names.map((name, index) => {
      const board = new Board(count > 1 ? name : "", (...action) => this.act(index, ...action));
      for (const event of ["pointerdown", "focusin"]) {
        board.root.addEventListener(event, () => this.choose(index));
      }
      return board;
    });
    const pickers = names.map((name, index) =>
      element("button", { type: "button", onclick: () => this.choose(index) }, name),
    );
    this.root.dataset.boards = String(count);
    find(".boards", this.root).replaceChildren(...this.boards.map((board) => board.root));
    find(".picker", this.root).replaceChildren(...pickers);
    this.choose(0);
    if (hadFocus) this.focus();
  }

  /** No log is dropped when another game is chosen, and no two games share one. */
  private logFor({ name, saveKeys, freshLog }: Program, index: number): SerialLog {
    const key = `${name} ${index}`;
    const [title, file] =
      saveKeys.length > 1
        ? [`Serial log: board ${index + 1}`, `${name}-board${index + 1}`]
        : ["Serial log", name];
    const log = (!freshLog && this.logs.get(key)) || new SerialLog(title, file);
    this.logs.set(key, log);
    return log;
  }

  private async tick(): Promise<void> {
    const { python, runs } = this;
    if (python && this.running && this.onShow && this.lock.held) {
      const watchdogs = [
        setTimeout(() => this.warnBusy(python, runs), LONG_TICK_MS),
        setTimeout(() => python.end(STUCK), LONGEST_TICK_MS),
      ];
      try {
        const { ms, boards } = await python.call("boards.tick", {
          actions: this.actions.splice(0),
        });
        for (const [index, report] of boards.entries()) {
          if (runs === this.runs) this.show(index, report, ms);
        }
      } catch (error) {
        if (runs === this.runs) this.fail(error);
      }
      for (const watchdog of watchdogs) clearTimeout(watchdog);
      if (this.busy && this.running && runs === this.runs) this.showNotice();
      this.busy = false;
    }
    this.ticking = false;
    this.wake();
  }

  private warnBusy(python: Python, run: number): void {
    this.busy = true;
    if (run === this.runs) this.status.say(BUSY, ["Reset", () => this.reset()]);
    // A newer run is waiting behind the stuck one. Running it again replaces the stuck Python.
    else if (python === this.python) this.runAgain();
  }

  private show(index: number, report: Report, ms: number): void {
    const board = this.boards[index];
    if (!board || !this.running) return;
    board.show(report);
    if (report.notes && !this.muted) board.speaker.play(report.notes, ms);
    if (report.problem) this.onProblem(report.problem);
    if ("problem" in report || "notice" in report) this.showNotice();
    if ("oled" in report || "mayRide" in report || "hasData" in report) this.showTools();
    if (report.files) {
      const outcome = this.saves[index]?.write(report.files);
      if (outcome === "no room") this.storageStatus.warn(NO_ROOM);
      else this.storageStatus.clear();
      if (outcome === "changed elsewhere") {
        this.halt();
        this.status.say(OTHER_TAB, ["Play here", () => this.runAgain()]);
      }
    }
  }

  private showNotice(): void {
    const problem = this.boards.find((board) => board.state.problem)?.state.problem;
    const notice = this.boards.find((board) => board.state.notice)?.state.notice;
    if (problem) this.status.warn(problem.message);
    else if (notice) this.status.say(notice);
    else this.status.clear();
  }

  private showTools(): void {
    const { oled, mayRide, hasData } = this.board.state;
    this.tool("ride").hidden = !this.program?.offersRide;
    this.tool("ride").ariaDisabled = String(!mayRide);
    this.tool("data").hidden = !hasData;
    this.tool("oled").ariaPressed = String(oled !== "");
    this.tool("sound").ariaPressed = String(!this.muted);
  }

  private toggleSound(): void {
    this.muted = !this.muted;
    prefer("muted", this.muted ? "yes" : "no");
    for (const board of this.boards) board.speaker.silence();
    this.showTools();
  }

  private async saveData(): Promise<void> {
    if (!this.running) return;
    const csv = await this.ensurePython().call("boards.data_log", { index: this.chosen });
    saveFile(`${this.program?.name}-data.csv`, csv);
  }

  private halt(): void {
    this.running = false;
    for (const board of this.boards) board.speaker.silence();
  }

  private fail(error: unknown): void {
    this.halt();
    if (error instanceof Refusal) this.onProblem(error.problem);
    const mayPass = canSwitchStacks && !(error instanceof Refusal);
    this.status.warn(error, mayPass ? ["Try again", () => this.reset()] : undefined);
  }
}
