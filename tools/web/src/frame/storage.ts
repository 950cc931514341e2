// What the browser keeps between visits. Later releases must read these keys and shapes.
import type { Files } from "../python/calls";

const PREFIX = "bitjack:";

export type Outcome = "kept" | "changed elsewhere" | "no room";

function readText(key: string): string | null {
  try {
    return localStorage.getItem(PREFIX + key);
  } catch {
    return null; // storage is blocked, which the first write reports
  }
}

export function keysUnder(start: string): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => key.slice(PREFIX.length + start.length)).sort();
  } catch {
    return [];
  }
}

/** A set of files. A tab may replace only what it has seen, so it cannot undo another's work. */
export class Stored {
  files: Files = {};
  private seen: string | null;

  constructor(readonly key: string) {
    this.seen = readText(key);
    try {
      const entries = Object.entries(JSON.parse(this.seen ?? "{}") as Record<string, unknown>);
      this.files = Object.fromEntries(entries.filter(([, t]) => typeof t === "string")) as Files;
    } catch {
      // It is not our JSON. Treat it as empty, and leave it until the next write.
    }
  }

  get changedElsewhere(): boolean {
    return readText(this.key) !== this.seen;
  }

  write(files: Files): Outcome {
    this.files = files;
    if (this.changedElsewhere) return "changed elsewhere";
    const text = Object.keys(files).length ? JSON.stringify(files) : null;
    try {
      if (text === null) localStorage.removeItem(PREFIX + this.key);
      else localStorage.setItem(PREFIX + this.key, text);
    } catch {
      return "no room";
    }
    this.seen = text;
    return "kept";
  }
}

export function preference(name: string): string | undefined {
  return new Stored("preferences").files[name];
}

export function prefer(name: string, value: string): void {
  const stored = new Stored("preferences");
  stored.write({ ...stored.files, [name]: value });
}
