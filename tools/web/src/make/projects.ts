// The user's work. A project is a program's files, or a set of edits to blackjack.
import { keysUnder, type Outcome, Stored, stored } from "../frame/storage";
import type { Files } from "../python/calls";

export interface Sources {
  examples: Record<string, Files>;
  game: Files;
  /** Changes whenever any of `game` does. */
  fingerprint: string;
}

export const GAME = "bitjack.zip";
/** Kept among the edits to blackjack. It holds the fingerprint of the game that was edited. */
const EDITED_FROM = "edited-from.txt";
/** Goes in a program's zip. It names the main file, since the zip itself may be renamed. */
const STARTS_WITH = "starts-with.txt";
const KEY = "project:";

export class Project {
  outcome: Outcome = "kept";
  readonly isGame: boolean;
  /** What came with the page. The user's own programs have none. */
  readonly originals: Files;
  readonly stored: Stored;

  /** A program is named after its main file. A name for edits to blackjack ends in .zip. */
  constructor(
    readonly name: string,
    private sources: Sources,
  ) {
    this.isGame = name.endsWith(".zip");
    this.originals = this.isGame ? sources.game : (sources.examples[name] ?? {});
    this.stored = new Stored(KEY + name);
  }

  get stem(): string {
    return this.name.replace(/\.\w+$/, "");
  }

  get edits(): Files {
    return without(this.stored.files, EDITED_FROM);
  }

  get files(): Files {
    return { ...this.originals, ...this.edits };
  }

  get isEdited(): boolean {
    return Object.keys(this.edits).length > 0;
  }

  /** Edits to another release of blackjack, which may not fit this one's other files. */
  get isOld(): boolean {
    return this.isGame && this.isEdited && this.editedFrom !== this.sources.fingerprint;
  }

  /** Storage has some version of it, though perhaps not the latest. */
  get isInStorage(): boolean {
    return keysUnder(KEY).includes(this.name);
  }

  get isStale(): boolean {
    return this.outcome === "kept" && this.stored.changedElsewhere;
  }

  /** Where its simulated boards keep their files. */
  get saveKey(): string {
    return `save:make:${this.name}:board`;
  }

  /** Marks edits as made to this release of blackjack. */
  get stamp(): Files {
    return { [EDITED_FROM]: this.sources.fingerprint };
  }

  private get editedFrom(): string {
    return this.isEdited ? (this.stored.files[EDITED_FROM] ?? "") : this.sources.fingerprint;
  }

  /** What Save writes, for site/page/uploads.py to read. Unedited, blackjack gives `shown` alone. */
  toSave(shown: string): Files {
    const { name, files } = this;
    if (!this.isGame)
      return Object.keys(files).length > 1 ? { ...files, [STARTS_WITH]: name } : files;
    return this.isEdited ? this.stored.files : { [shown]: files[shown] ?? "", ...this.stamp };
  }

  /** `edits` replaces all earlier ones. */
  write(edits: Files): void {
    // An example is stored whole, so that a new release never changes a part of it.
    const all = Object.entries({ ...this.originals, ...without(edits, EDITED_FROM) });
    const changed = all.filter(([file, text]) => text !== this.originals[file]);
    const from = [EDITED_FROM, edits[EDITED_FROM] ?? this.editedFrom] as const;
    const kept = !changed.length ? [] : this.isGame ? [...changed, from] : all;
    this.outcome = this.stored.write(Object.fromEntries(kept));
  }
}

export class Projects {
  private opened = new Map<string, Project>();

  constructor(readonly sources: Sources) {}

  /** What comes with the page. */
  get given(): string[] {
    return [...Object.keys(this.sources.examples), this.game.name];
  }

  /** Edits to an older release may have the usual name. */
  get game(): Project {
    return this.get(freeName(GAME, (name) => this.get(name).isOld));
  }

  get own(): string[] {
    const { given } = this;
    const unstored = [...this.opened.values()].filter(
      (one) => one.isEdited && one.outcome !== "kept",
    );
    const names = new Set([...keysUnder(KEY), ...unstored.map(({ name }) => name)]);
    return [...names].filter((name) => !given.includes(name)).sort();
  }

  get anyUnstored(): boolean {
    return [...this.opened.values()].some((project) => project.outcome !== "kept");
  }

  has(name: string): boolean {
    return this.given.includes(name) || this.own.includes(name);
  }

  get(name: string): Project {
    const known = this.opened.get(name);
    const project = known && !known.isStale ? known : new Project(name, this.sources);
    this.opened.set(name, project);
    return project;
  }

  /** A new project, so that nothing is overwritten. A program's file `main` gets its name. */
  add(wanted: string, files: Files, main = wanted): Project {
    const isTaken = (name: string) => this.has(name) || (name !== main && name in files);
    const project = this.get(freeName(wanted, isTaken));
    project.write(
      project.isGame ? { [EDITED_FROM]: "", ...files } : renamed(files, main, project.name),
    );
    return project;
  }

  copySaves(from: Project, to: Project): void {
    for (const board of keysUnder(from.saveKey)) {
      stored(to.saveKey + board).write(stored(from.saveKey + board).files);
    }
  }

  /** Its boards' files go to `heir`, or else go too. */
  remove(project: Project, heir?: Project): void {
    for (const board of keysUnder(project.saveKey)) {
      const save = stored(project.saveKey + board);
      if (!heir || stored(heir.saveKey + board).write(save.files) === "kept") save.write({});
    }
    project.write({});
    this.forget(project);
  }

  /** Give up this tab's copy of a project, once its edits are safe elsewhere. */
  forget({ name }: Project): void {
    this.opened.delete(name);
  }
}

export function without(files: Files, name: string): Files {
  return Object.fromEntries(Object.entries(files).filter(([file]) => file !== name));
}

export function renamed(files: Files, old: string, name: string): Files {
  return { ...without(files, old), [name]: files[old] ?? "" };
}

function freeName(wanted: string, isTaken: (name: string) => boolean): string {
  let name = wanted;
  for (let number = 2; isTaken(name); number++) {
    name = wanted.replace(/(_\d+)?(?=\.\w+$)/, `_${number}`);
  }
  return name;
}
