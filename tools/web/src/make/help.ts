// Completion and help on hover, from what tools/bitjack/site/reference.py has gathered.
import type { CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { pythonLanguage } from "@codemirror/lang-python";
import { syntaxTree } from "@codemirror/language";
import type { EditorState, Extension } from "@codemirror/state";
import { hoverTooltip } from "@codemirror/view";
import { element } from "../frame/dom";

interface Entry {
  signature: string;
  doc: string;
  scope: string;
}
export type Reference = Record<string, Record<string, Entry>>;

export function help(reference: Reference): Extension {
  const members = (scope: string) => new Map(Object.entries(reference[scope] ?? {}));

  /** What can follow names such as ["microbit", "display"] and a dot. */
  function after(state: EditorState, [first, ...rest]: string[]): Map<string, Entry> {
    if (first === undefined) return members("");
    // After `deck = Deck()`, `deck` has the members of a Deck.
    const made = state.doc.toString().match(new RegExp(`\\b${first} *= *([\\w.]+)\\(`));
    let found = members("");
    for (const name of [...(made?.[1] ?? first).split("."), ...rest]) {
      const scope = found.get(name)?.scope;
      found = scope ? members(scope) : new Map<string, Entry>();
    }
    return found;
  }

  /** The name that ends at `end`, and the names that it could have been. */
  function nameAt(state: EditorState, end: number) {
    const line = state.doc.lineAt(end);
    const before = line.text.slice(0, end - line.from);
    const path = (before.match(/[\w.]*$/)?.[0] ?? "").split(".");
    const name = path.pop() ?? "";
    const module = before.match(/^\s*from (\w+) import /)?.[1];
    const isProse = /Comment|String/.test(syntaxTree(state).resolveInner(end, -1).name);
    const known = isProse ? new Map<string, Entry>() : after(state, module ? [module] : path);
    return { name, known, followsDot: path.length > 0 };
  }

  const explain = (name: string, { signature, doc }: Entry) =>
    element("div", { className: "help" }, element("b", {}, name + signature), doc && `\n${doc}`);

  function complete({ state, pos, explicit }: CompletionContext): CompletionResult | null {
    const { name, known, followsDot } = nameAt(state, pos);
    if (!name && !followsDot && !explicit) return null;
    const options = [...known].map(([label, entry]) => ({
      label,
      type: entry.signature ? "function" : "variable",
      info: entry.doc ? () => explain(label, entry) : undefined,
    }));
    return { from: pos - name.length, options, validFor: /^\w*$/ };
  }

  const hover = hoverTooltip(({ state }, pos) => {
    const word = state.wordAt(pos);
    if (!word) return null;
    const { name, known } = nameAt(state, word.to);
    const entry = known.get(name);
    if (!entry?.doc && !entry?.signature) return null;
    return { pos: word.from, end: word.to, create: () => ({ dom: explain(name, entry) }) };
  });

  return [pythonLanguage.data.of({ autocomplete: complete }), hover];
}
