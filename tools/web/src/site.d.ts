type Colour = [number, number, number];

/** Filled in by `bitjack site`, from site/catalogue.py. */
declare const SITE: {
  rules: { key: string; values: string[]; usual: string }[];
  bank: { lowest: number; highest: number; usual: number };
  panel: { values: string[]; usual: string };
  mute: boolean;
  games: Record<string, string>;
  largestSource: number;
  controlKeys: Record<string, string>;
  ledColours: Colour[];
  oledColours: [Colour, Colour];
  sizes: Record<string, number>;
  packs: Record<string, string>;
};

declare const PYODIDE_LOCK: import("pyodide").Lockfile;

declare module "pyodide/pyodide.asm.mjs" {
  const create: NonNullable<import("pyodide").PyodideConfig["createPyodideModule"]>;
  export default create;
}
