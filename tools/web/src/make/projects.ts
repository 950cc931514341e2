// The user's work. A project is one program, or a set of edits to the game. Only edits are stored.
import type { Files } from "../python/calls";
import { keysUnder, type Outcome, Stored } from "../frame/storage";

export interface Sources {
  examples: Files;
  game: Files;
}

export const GAME = "bitjack.zip";
const KEY = "project:";

export class Project {
  outcome: Outcome = "kept";
  readonly isGame: boolean;
  readonly originals: Files;
  private stored: Stored;

  /** Its name is that of the file that it is saved as. */
  constructor(
    readonly name: string,
    sources: Sources,
  ) {
    this.isGame = name.endsWith(".zip");
    this.originals = this.isGame ? sources.game : { [name]: sources.examples[name] ?? "" };
    this.stored = new Stored(KEY + name);
  }

  get edits(): Files {
    return this.stored.files;
  }

  get files(): Files {
    return { ...this.originals, ...this.edits };
  }

  get isStale(): boolean {
    return this.outcome === "kept" && this.stored.changedElsewhere;
  }

  edit(changes: Files): void {
    const all = Object.entries({ ...this.edits, ...changes });
    const edits = all.filter(([file, text]) => text !== this.originals[file]);
    this.outcome = this.stored.write(Object.fromEntries(edits));
  }
}

export class Projects {
  private opened = new Map<string, Project>();

  constructor(readonly sources: Sources) {}

  get names(): string[] {
    const given = [...Object.keys(this.sources.examples), GAME];
    return [...new Set([...given, ...keysUnder(KEY), ...this.opened.keys()])];
  }

  get anyUnstored(): boolean {
    return [...this.opened.values()].some((project) => project.outcome !== "kept");
  }

  get(name: string): Project {
    const known = this.opened.get(name);
    const project = known && !known.isStale ? known : new Project(name, this.sources);
    this.opened.set(name, project);
    return project;
  }

  /** A new project, so that nothing is overwritten. `edits` holds one program, or game files. */
  add(wanted: string, edits: Files): Project {
    let name = wanted;
    for (let number = 2; this.names.includes(name); number++) {
      name = wanted.replace(/(_\d+)?(?=\.\w+$)/, `_${number}`);
    }
    const project = this.get(name);
    project.edit(project.isGame ? edits : { [name]: Object.values(edits)[0] ?? "" });
    return project;
  }

  /** Give up this tab's copy of a project, once its edits are safe elsewhere. */
  forget(name: string): void {
    this.opened.delete(name);
  }
}
