// CodeMirror, set up for Python. Each file keeps its own undo history.
import { indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import { indentUnit } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension, Prec } from "@codemirror/state";
import { oneDark } from "@codemirror/theme-one-dark";
import { EditorView, keymap } from "@codemirror/view";
import { basicSetup } from "codemirror";

interface Handlers {
  edited: (text: string) => void;
  run: () => void;
  save: () => void;
}

export class Editor {
  private view: EditorView;
  private states = new Map<string, EditorState>();
  private shown = "";

  constructor(
    parent: HTMLElement,
    private handlers: Handlers,
    private extras: Extension = [],
  ) {
    this.view = new EditorView({ parent });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  focus(): void {
    this.view.focus();
  }

  goTo(line: number): void {
    const anchor = this.line(line).from;
    const effects = EditorView.scrollIntoView(anchor, { y: "center" });
    this.view.dispatch({ selection: { anchor }, effects });
    this.focus();
  }

  show(id: string, text: string): void {
    this.clearError();
    this.states.set(this.shown, this.view.state);
    this.shown = id;
    const earlier = this.states.get(id);
    this.view.setState(earlier?.doc.toString() === text ? earlier : this.newState(id, text));
  }

  /** As an edit, which can be undone. */
  replace(text: string): void {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text } });
  }

  showError(number: number, message: string): void {
    const { state } = this.view;
    const { from, to } = this.line(number);
    const scroll = EditorView.scrollIntoView(from, { y: "nearest", yMargin: 80 });
    this.view.dispatch(setDiagnostics(state, [{ from, to, severity: "error", message }]), {
      effects: this.view.hasFocus ? [] : scroll, // never away from somebody's typing
    });
  }

  clearError(): void {
    this.view.dispatch(setDiagnostics(this.view.state, []));
  }

  private line(number: number) {
    const { doc } = this.view.state;
    return doc.line(Math.max(1, Math.min(number, doc.lines)));
  }

  private newState(id: string, doc: string): EditorState {
    const { edited, run, save } = this.handlers;
    const key = (key: string, act: () => void) => ({
      key,
      run() {
        act();
        return true;
      },
    });
    return EditorState.create({
      doc,
      extensions: [
        basicSetup,
        oneDark,
        lintGutter(),
        id.endsWith(".py") ? [python(), this.extras] : [],
        indentUnit.of("    "),
        Prec.high(keymap.of([indentWithTab, key("Mod-Enter", run), key("Mod-s", save)])),
        EditorView.contentAttributes.of({
          "aria-label": "Program",
          "aria-describedby": "tab-help",
        }),
        EditorView.updateListener.of((update) => {
          if (update.docChanged) queueMicrotask(() => edited(this.text));
        }),
      ],
    });
  }
}
