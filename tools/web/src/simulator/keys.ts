// The same keys as in the terminal, but here they can be held.
import type { Board } from "./board";

/** What the keys work: a simulator. */
interface Keyed {
  root: HTMLElement;
  onShow: boolean;
  boards: Board[];
  board: Board;
  choose(index: number): void;
  reset(): void;
  toggleOled(): void;
}

const BUTTONS: Record<string, string> = {
  a: "A",
  arrowleft: "A",
  b: "B",
  arrowright: "B",
  " ": "AB",
  l: "L",
};

export function listenForKeys(simulator: Keyed): void {
  addEventListener("keydown", (event) => {
    if (!simulator.onShow || isForSomethingElse(event)) return;
    const key = event.key.toLowerCase();
    const { controls } = simulator.board;
    if (controls.press(key) || (key === "enter" && controls.startTyping())) event.preventDefault();
    else if (Object.hasOwn(BUTTONS, key)) {
      event.preventDefault();
      if (!event.repeat) simulator.board.hold(event.code, BUTTONS[key]);
    } else if (event.repeat) return;
    else if (key === "r") simulator.reset();
    else if (key === "o") simulator.toggleOled();
    else if (/^[1-9]$/.test(key)) simulator.choose(Number(key) - 1);
  });
  addEventListener("keyup", (event) => {
    for (const board of simulator.boards) {
      board.hold(event.code);
      board.controls.release(event.key.toLowerCase());
    }
  });
  addEventListener("blur", () => {
    for (const board of simulator.boards) board.letGo();
  });
  // Take the focus off a clicked button, or the space bar would press it again and not A+B.
  simulator.root.addEventListener("click", ({ target, detail }) => {
    if (detail && target instanceof Element && target.closest("button[type=button]")) {
      simulator.board.root.focus({ preventScroll: true });
    }
  });
}

function isForSomethingElse({ ctrlKey, metaKey, altKey, key, target }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey || !(target instanceof Element)) return true;
  if (target.closest("input[type=range]")) return key.startsWith("Arrow");
  if (target.closest("input, select, dialog, .cm-editor")) return true;
  if (key === "Enter" && target.closest("a")) return true;
  return [" ", "Enter"].includes(key) && target.closest("button, [role=button]") !== null;
}
