// Boards that run a program: keeps Python in step with the screen, and the saves in storage.
import { Board } from "./board";
import {
  type Action,
  canSwitchStacks,
  type Files,
  type Problem,
  type Report,
} from "../python/calls";
import { find, fromTemplate, Status, saveFile } from "../frame/dom";
import { listenForKeys } from "./keys";
import { Python, Refusal } from "../python/python";
import { restAudio } from "./speaker";
import { prefer, preference, Stored } from "../frame/storage";

export interface Program {
  options: string[];
  files: Files;
  /** Where each board keeps its files. There is a board for each. */
  saveKeys: string[];
  offersRide?: boolean;
  /** Shown while there is no caption. */
  summary?: string;
  /** Have a screen reader read the log aloud, for a program that has no caption. */
  announcesLog?: boolean;
}

// A tick usually takes a few milliseconds, but a slow computer may need seconds for the first.
const LONG_TICK_MS = 5000;
const LONGEST_TICK_MS = 120_000;
const RULES_FILE = "firmware/core/rules.py"; // imported once, so an edit needs a new Python

const TOO_OLD =
  "This browser cannot run the board, because it lacks WebAssembly stack switching. " +
  "Try a recent Chrome or Edge. You can still download the hex.";
const BUSY = "The program is busy with one very long step. If it is stuck, reset it.";
const STUCK = "The program was stuck in one very long step, so it was stopped.";
const OTHER_TAB = "This game has moved on in another tab, so it has stopped here.";
const NO_ROOM = "This browser's storage is full or blocked, so your chips will not be saved.";

export class Simulator {
  readonly root = fromTemplate("simulator-template");
  boards: Board[] = [];
  onProblem = (_problem: Problem) => {};
  /** Called whenever it has started, or failed to. */
  onSettled = () => {};
  private status = new Status(find(".board-status", this.root));
  private storageStatus = new Status(find(".storage-status", this.root));
  private python?: Python;
  private program?: Program;
  private saves: Stored[] = [];
  private actions: Action[] = [];
  private chosen = 0;
  private runs = 0;
  private running = false;
  private starting = false;
  private ticking = false;
  private busy = false;
  private muted = preference("muted") === "yes";

  /** If `restart` is given, Reset calls it. An editor uses that to run its latest text. */
  constructor(private restart?: () => void) {
    this.setBoards(1);
    this.tool("reset").onclick = () => this.reset();
    this.tool("oled").onclick = () => this.toggleOled();
    this.tool("ride").onclick = () => this.board.tap("L");
    this.tool("sound").onclick = () => this.toggleSound();
    this.tool("data").onclick = () => void this.saveData();
    this.showTools();
    listenForKeys(this);
    document.addEventListener("visibilitychange", () => this.wake());
    addEventListener("storage", () => {
      if (this.running && this.saves.some((save) => save.changedElsewhere)) this.giveWay();
    });
  }

  get board(): Board {
    return this.boards[this.chosen] as Board;
  }

  get onShow(): boolean {
    return !document.hidden && !this.root.closest("[hidden]");
  }

  /** A Python that is fit to use, started if need be. */
  ensurePython(): Python {
    if (!this.python || this.python.ended) {
      this.python = new Python((doing, share) => {
        if (this.starting) this.status.progress(doing, share);
      });
    }
    return this.python;
  }

  async run(program: Program): Promise<void> {
    const run = ++this.runs;
    const hasNewRules = program.files[RULES_FILE] !== this.program?.files[RULES_FILE];
    if (hasNewRules || this.busy) this.python?.end();
    this.program = program;
    this.halt();
    this.setBoards(program.saveKeys.length);
    for (const board of this.boards) {
      board.blank();
      board.log.announce(!!program.announcesLog);
      find(".caption", board.root).dataset.summary = program.summary ?? "";
    }
    this.showTools();
    try {
      if (!canSwitchStacks) throw new Error(TOO_OLD);
      this.starting = true;
      this.status.progress("Switching on");
      const python = this.ensurePython();
      await python.call("workspace.write", { files: program.files });
      if (run !== this.runs) return;
      this.saves = program.saveKeys.map((key) => this.saveFor(key));
      const saves = this.saves.map((save) => save.files);
      const oled = this.board.state.oled !== "";
      await python.call("boards.start", { options: program.options, saves, oled });
      if (run !== this.runs) return;
      this.actions = [];
      this.running = true;
      this.status.clear();
      this.wake();
    } catch (error) {
      if (run !== this.runs) return;
      this.fail(error);
    }
    this.starting = false;
    this.onSettled();
  }

  /** Call when the boards may have come into view, or gone out of it. */
  wake(): void {
    if (!this.onShow) {
      for (const board of this.boards) {
        board.speaker.silence();
        board.letGo();
      }
      if (document.hidden) restAudio();
    } else if (this.running && !this.ticking) {
      this.ticking = true;
      requestAnimationFrame(() => void this.tick());
    }
  }

  reset(): void {
    if (this.restart) this.restart();
    else if (this.running && !this.busy) this.actions.push([this.chosen, "reset", 1]);
    else if (this.program && !this.starting) void this.run(this.program);
  }

  toggleOled(): void {
    this.actions.push([this.chosen, "oled", this.board.state.oled ? 0 : 1]);
  }

  choose(index: number): void {
    if (index >= this.boards.length) return;
    this.chosen = index;
    this.boards.forEach((board, place) => {
      board.root.classList.toggle("chosen", place === index);
      board.log.root.hidden = place !== index;
      find(".announcer", board.root).ariaLive = place === index ? "polite" : "off";
    });
    this.showTools();
  }

  private tool(name: string): HTMLButtonElement {
    return find(`[data-tool=${name}]`, this.root);
  }

  private setBoards(count: number): void {
    if (count === this.boards.length) return;
    this.boards = Array.from({ length: count }, (_, index) => {
      const board = new Board(count > 1 ? `Board ${index + 1}` : "", (name, value) => {
        if (this.running) this.actions.push([index, name, value]);
      });
      for (const event of ["pointerdown", "focusin"]) {
        board.root.addEventListener(event, () => this.choose(index));
      }
      return board;
    });
    this.root.dataset.boards = String(count);
    find(".boards", this.root).replaceChildren(...this.boards.map((board) => board.root));
    find(".logs", this.root).replaceChildren(...this.boards.map((board) => board.log.root));
    this.choose(0);
  }

  /** Reuses the save in memory, since that is the only copy when storage is blocked. */
  private saveFor(key: string): Stored {
    return this.saves.find((save) => save.key === key && !save.changedElsewhere) ?? new Stored(key);
  }

  private async tick(): Promise<void> {
    const { python, runs } = this;
    if (python && this.running && this.onShow) {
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
    else if (this.program && python === this.python) void this.run(this.program);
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
      if (outcome === "changed elsewhere") this.giveWay();
      else if (outcome === "no room") this.storageStatus.warn(NO_ROOM);
      else this.storageStatus.clear();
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
    saveFile("data.csv", await this.ensurePython().call("boards.data_log", { index: this.chosen }));
  }

  private halt(): void {
    this.running = false;
    for (const board of this.boards) board.speaker.silence();
  }

  private giveWay(): void {
    this.halt();
    this.status.say(OTHER_TAB, ["Carry on here", () => this.reset()]);
  }

  private fail(error: unknown): void {
    this.halt();
    if (error instanceof Refusal) this.onProblem(error.problem);
    const mayPass = canSwitchStacks && !(error instanceof Refusal);
    this.status.warn(error, mayPass ? ["Try again", () => this.reset()] : undefined);
  }
}
