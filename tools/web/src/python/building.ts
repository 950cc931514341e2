// Hexes and scripts for a real board. Each job has a Python of its own, so that play goes on.
import type { Files, Problem } from "./calls";
import { type Status, saveFile } from "../frame/dom";
import { Python, Refusal } from "./python";

export interface Build {
  options: string[];
  /** The editor's files, if it is built from those. */
  files?: Files;
  name: string;
}

/** Runs one job at a time, and reports on it. */
export class Builder {
  onProblem = (_problem: Problem) => {};
  private python?: Python;

  constructor(readonly status: Status) {}

  get isBusy(): boolean {
    return !!this.python && !this.python.ended;
  }

  /** For when what is being built is no longer what the user has chosen. */
  cancel(): void {
    const { python } = this;
    this.python = undefined;
    python?.end();
  }

  /** `work` returns what to say when it is done. */
  private async run(files: Files = {}, work: (python: Python) => Promise<string>): Promise<void> {
    this.python?.end();
    const python = new Python(this.status.progress);
    this.python = python;
    this.status.progress("Starting");
    try {
      await python.call("workspace.write", { files });
      this.status.say(await work(python));
    } catch (error) {
      if (python === this.python) this.status.warn(error);
      if (error instanceof Refusal) this.onProblem(error.problem);
    }
    python.end();
  }

  /** `ask` chooses the boards for a program that may not suit a V1, or none. */
  downloadHex(
    { options, files, name }: Build,
    ask?: (why: Problem) => Promise<string[] | undefined>,
  ): Promise<void> {
    return this.run(files, async (python) => {
      const why = ask && (await python.call("products.v1_problem", { options }));
      const boards = why ? await ask(why) : ["v1", "v2"];
      if (why) this.onProblem(why);
      if (!boards) return "No hex was built.";
      const file = `${name}${boards.includes("v1") ? "" : "-v2"}.hex`;
      saveFile(file, await python.call("products.make_hex", { options, boards, save: {} }));
      return `Built ${file}. Drag it from your downloads onto the MICROBIT drive.`;
    });
  }

  downloadScript({ options, files, name }: Build): Promise<void> {
    return this.run(files, async (python) => {
      saveFile(`${name}.py`, await python.call("products.make_script", { options }));
      return `Made ${name}.py, for a V2. Open it in the micro:bit Python Editor or Mu, and send it.`;
    });
  }
}
