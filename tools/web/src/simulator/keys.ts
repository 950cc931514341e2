// The same keys as in the terminal, but here they can be held.
import type { Board } from "./board";

/** What the keys work: a simulator. */
interface Keyed {
  root: HTMLElement;
  onShow: boolean;
  boards: Board[];
  board: Board;
  focus(): void;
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
const LIST_KEYS = ["ArrowUp", "ArrowDown", "Home", "End"];

export function listenForKeys(simulator: Keyed): void {
  let isStepping = false; // through a closed list, which changes at each key
  addEventListener("pointerdown", () => (isStepping = false));
  addEventListener("keydown", (event) => {
    isStepping = LIST_KEYS.includes(event.key) && !event.altKey;
    if (simulator.onShow && !isForSomethingElse(event) && press(simulator, event)) {
      event.preventDefault();
      if (event.target instanceof HTMLSelectElement) simulator.focus();
    }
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

  // A list or a button that has been used gives up the focus, or the space bar would use it again.
  addEventListener("change", ({ target }) => {
    const isList = target instanceof HTMLSelectElement && target === document.activeElement;
    if (isList && simulator.onShow && !isStepping) simulator.focus();
  });
  simulator.root.addEventListener("click", ({ target, detail }) => {
    if (!(target instanceof Element) || !target.closest("button[type=button]")) return;
    // From the keyboard, a program's own inputs keep it, so that a switch can be turned back.
    if (detail || !target.closest(".controls")) simulator.focus();
  });
}

/** Returns whether the board has a use for the key. */
function press(simulator: Keyed, { key: typed, code, repeat }: KeyboardEvent): boolean {
  const key = typed.toLowerCase();
  const { board } = simulator;
  if (board.controls.press(key) || (key === "enter" && board.controls.startTyping())) return true;
  if (!Object.hasOwn(BUTTONS, key) && !/^[ro1-9]$/.test(key)) return false;
  if (repeat) return true;
  if (key === "r") simulator.reset();
  else if (key === "o") simulator.toggleOled();
  else if (Object.hasOwn(BUTTONS, key)) board.hold(code, BUTTONS[key]);
  else simulator.choose(Number(key) - 1);
  return true;
}

function isForSomethingElse({ ctrlKey, metaKey, altKey, key, target }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey || !(target instanceof Element)) return true;
  if (target.closest("input[type=range]")) return key.startsWith("Arrow");
  if (target.closest("input, textarea, dialog, .cm-editor")) return true;
  if (target.closest("select")) return [...LIST_KEYS, " ", "Enter"].includes(key);
  if (key === "Enter" && target.closest("a")) return true;
  return [" ", "Enter"].includes(key) && target.closest("button, summary, [role=button]") !== null;
}
