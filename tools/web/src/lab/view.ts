// What site/page/lab.py sends after each step of an experiment.

export type Cell = string | number | null;

export interface Plot {
  title: string;
  measure: string;
  logarithmic: boolean;
  bars: { name: string; value: number; margin: number | null; words: string; colour: string }[];
  curves: ({ name: string; colour: string; faint: boolean } & Record<Series, number[]>)[];
  /** The same numbers, under a row of headings. */
  table: Cell[][];
}
type Series = "x" | "y" | "low" | "high";

export interface ChartCell extends Record<"name" | "move" | "words" | "colour", string> {
  /** The best move comes first. */
  offered: string[];
  marked: boolean;
}

export interface Grid {
  ups: string[];
  rows: { kind: string; name: string; cells: ChartCell[] }[];
  note: string;
}

export interface View extends Record<"verdict" | "printed" | "csv", string> {
  share: number;
  title: string[];
  report: (string | [headings: string[], rows: string[][]])[];
  plots: Plot[];
  grid?: Grid;
}

declare module "../python/calls" {
  interface Calls {
    "lab.prepare"(given: object): null;
    "lab.start"(given: { settings: string; program: string; logs: Files }): null;
    "lab.step"(given: object): View;
  }
}
