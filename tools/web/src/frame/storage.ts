// What the browser keeps between visits. Later releases must read these keys and shapes.
import type { Files } from "../python/calls";

/** Sites on one host share its storage, so each key starts with this site's folder. */
export const PREFIX = `bitjack:${location.pathname.replace(/[^/]*$/, "")}:`;
/** Release 0.2.0 left the folder out. Its keys are read, and never changed. */
const OLD_PREFIX = "bitjack:";
const EMPTY = "{}";

export type Outcome = "kept" | "changed elsewhere" | "no room";

const opened = new Map<string, Stored>();

function readText(key: string): string {
  try {
    return localStorage.getItem(PREFIX + key) ?? localStorage.getItem(OLD_PREFIX + key) ?? EMPTY;
  } catch {
    return EMPTY; // storage is blocked, which the first write reports
  }
}

function storedKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** The rest of each key that begins with `start`, and has any files. */
export function keysUnder(start: string): string[] {
  const keys = [...storedKeys(), ...[...opened.keys()].map((key) => PREFIX + key)];
  const rests = [PREFIX + start, OLD_PREFIX + start].flatMap((whole) =>
    keys.filter((key) => key.startsWith(whole)).map((key) => key.slice(whole.length)),
  );
  const hasFiles = (rest: string) => Object.keys(stored(start + rest).files).length > 0;
  return [...new Set(rests)].filter(hasFiles).sort();
}

/** This tab's copy of a key's files. If storage is full or blocked, there is no other. */
export function stored(key: string): Stored {
  const known = opened.get(key);
  if (known && !known.changedElsewhere) return known;
  const fresh = new Stored(key);
  opened.set(key, fresh);
  return fresh;
}

/** A set of files. A tab may replace only what it has seen, so it cannot undo another's work. */
export class Stored {
  files: Files = {};
  private seen: string;

  constructor(private key: string) {
    this.seen = readText(key);
    try {
      const entries = Object.entries(JSON.parse(this.seen) as Record<string, unknown>);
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
    const text = JSON.stringify(files);
    try {
      // An empty set is stored only to hide what 0.2.0 left under its key.
      if (text === EMPTY && !localStorage.getItem(OLD_PREFIX + this.key)) {
        localStorage.removeItem(PREFIX + this.key);
      } else localStorage.setItem(PREFIX + this.key, text);
    } catch {
      return "no room";
    }
    this.seen = text;
    return "kept";
  }
}

/** Asks the browser never to clear our storage by itself. Firefox passes the question on. */
export function askToPersist(): void {
  navigator.storage?.persist?.().catch(() => {});
}

export function preference(name: string): string | undefined {
  return stored("preferences").files[name];
}

export function prefer(name: string, value: string): void {
  const preferences = stored("preferences");
  preferences.write({ ...preferences.files, [name]: value });
}
