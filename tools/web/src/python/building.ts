// Hexes and scripts for a real board. Each job has a Python of its own, so that play goes on.
import type { Files, Problem } from "./calls";
import { type Status, saveFile } from "../frame/dom";
import { Python, Refusal } from "./python";

export interface Build {
  options: string[];
  files: Files;
  boards: string[];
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
  async run(work: (python: Python) => Promise<string>): Promise<void> {
    this.python?.end();
    const python = new Python(this.status.progress);
    this.python = python;
    this.status.progress("Starting");
    try {
      this.status.say(await work(python));
    } catch (error) {
      if (python === this.python) this.status.warn(error);
      if (error instanceof Refusal) this.onProblem(error.problem);
    }
    python.end();
  }

  /** If `ask` is given, it chooses the boards for a program that may not suit a V1, or none. */
  downloadHex(build: Build, ask?: (why: Problem) => Promise<string[] | undefined>): Promise<void> {
    return this.run(async (python) => {
      const { options, files } = build;
      await python.call("workspace.write", { files });
      const why = ask && (await python.call("products.v1_problem", { options }));
      const boards = why ? await ask(why) : build.boards;
      if (why) this.onProblem(why);
      if (!boards) return "No hex was built.";
      const name = `${build.name}${boards.includes("v1") ? "" : "-v2"}.hex`;
      saveFile(name, await makeHex(python, { ...build, boards }));
      return `Built ${name}. Drag it from your downloads onto the MICROBIT drive.`;
    });
  }

  downloadScript({ options, files, name }: Build): Promise<void> {
    return this.run(async (python) => {
      await python.call("workspace.write", { files });
      saveFile(`${name}.py`, await python.call("products.make_script", { options }));
      return `Made ${name}.py, for a V2. Open it in the micro:bit Python Editor or Mu, and send it.`;
    });
  }
}

export async function makeHex(python: Python, build: Build, save: Files = {}): Promise<string> {
  const { options, files, boards } = build;
  await python.call("workspace.write", { files });
  return python.call("products.make_hex", { options, boards, save });
}
