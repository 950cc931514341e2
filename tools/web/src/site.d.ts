type Colour = [number, number, number];

/** Filled in by `bitjack site`, from site/catalogue.py. */
declare const SITE: {
  usual: import("./python/calls").Choices;
  summaries: Record<string, string>;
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

declare module "*.py" {
  const source: string;
  export default source;
}
