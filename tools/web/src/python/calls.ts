// What the page can ask of Python (tools/bitjack/site/page/), and the worker's messages.

/** Each file's text, by its name. */
export type Files = Record<string, string>;

/** What the form's fields hold, by name. */
export type Values = Record<string, string>;

export interface Field {
  name: string;
  label: string;
  value: string;
  /** With none, it takes a number. */
  options: [value: string, label: string][];
  offered: boolean;
}

/** The chosen game, as Python has checked it. */
export interface Choices {
  /** Only those that are not the usual ones. */
  values: Values;
  address: string;
  /** As `bitjack build` takes them. */
  options: string[];
  game: string;
  boards: number;
  bank: number;
  isBlackjack: boolean;
  needsV2: boolean;
  /** The unusual choices, in a few words. */
  house: string;
  /** For a file that holds this game. */
  name: string;
  fields: Field[];
  /** Why parts of the address were not taken. */
  leftOut: string[];
}

export interface Problem {
  message: string;
  file: string;
  line: number;
}

export interface Control {
  name: string;
  label: string;
  kind: "slider" | "switch" | "action" | "text";
  part: string;
  low: number;
  high: number;
  step: number;
  unit: string;
  value: number;
}

/** Board time in milliseconds, and the pitch from then on. 0 Hz is silence. */
export type Note = [ms: number, hz: number];

/** Only what has changed since the last report. Pictures have a digit for each pixel. */
export type Report = Partial<{
  leds: string;
  oled: string;
  caption: string[][];
  notice: string;
  problem: Problem | null;
  unfinished: string;
  mayRide: boolean;
  controls: Control[];
  strips: Colour[][];
  saying: string;
  prompting: boolean;
  hasData: boolean;
  files: Files;
  lines: string[];
  notes: Note[];
}>;

export type Action = [board: number, name: string, value: string | number];

/** Which save a real board should get. Each answer has a label. */
export interface Question {
  title: string;
  words: string;
  answers: Record<string, Files>;
}

/** A project, from a file that the user has opened. */
export interface Upload {
  name: string;
  main: string;
  files: Files;
  leftOut: string[];
}

export interface Calls {
  "choices.read"(given: { address: string }): Choices;
  "choices.change"(given: { values: Values }): Choices;
  "workspace.write"(given: { files: Files }): null;
  "uploads.read"(given: { name: string; encoded: string }): Upload;
  "products.v1_problem"(given: { options: string[] }): Problem | null;
  "boards.start"(given: { options: string[]; saves: Files[]; oled: boolean }): null;
  "boards.tick"(given: { actions: Action[] }): { ms: number; boards: Report[] };
  "boards.data_log"(given: { index: number }): string;
  "products.make_hex"(given: { options: string[]; boards: string[]; save: Files }): string;
  "products.make_script"(given: { options: string[] }): string;
  "usb.read_save"(given: { restart: boolean }): Files;
  "usb.which_save"(given: {
    found: Files | string;
    copy: Files;
    fresh: boolean;
    bank: number;
  }): Question | null;
  "usb.confirm"(given: { sent: Files; found: Files | string }): string;
}

export type Answer = { value: unknown } | { problem: Problem };

export type ToWorker = { call: keyof Calls; given: object } | { serial: string };

export type FromWorker =
  { answer: Answer } | { fatal: string } | { doing: string; share?: number } | { serial: string };

export const canSwitchStacks = typeof WebAssembly === "object" && "Suspending" in WebAssembly;
