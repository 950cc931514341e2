// Questions that must be answered before the work goes on.
import { element } from "../frame/dom";

const LONGEST_NAME = 40;

let latest: HTMLDialogElement | undefined;

/** As if Cancel had been pressed. It does nothing once the question has been answered. */
export function cancelQuestion(): void {
  latest?.close();
}

/** The label of the button pressed, or "" for Cancel. */
export function choose(words: string, labels: string[], ...fields: Node[]): Promise<string> {
  const buttons = labels.map((value) => element("button", { value }, value));
  const cancel = element("button", { formNoValidate: true }, "Cancel");
  const row = element("div", { className: "row" }, ...buttons, cancel);
  const form = element("form", { method: "dialog" }, element("p", {}, words), ...fields, row);
  const dialog = element("dialog", { className: "card" }, form);
  latest = dialog;
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue);
    };
  });
}

/** A file's name that a program can import, or "" for Cancel. The first ending is the usual one. */
export async function askForName(
  words: string,
  value: string,
  endings: string[],
  isTaken: (name: string) => boolean,
): Promise<string> {
  const field = element("input", { value, ariaLabel: "Name", maxLength: LONGEST_NAME });
  const name = () => {
    const typed = field.value.trim().replace(/[ -]/g, "_");
    return endings.some((ending) => typed.endsWith(ending)) ? typed : typed + endings[0];
  };
  const check = () => {
    const isPlain = /^[a-z]\w*\.\w+$/i.test(name());
    const misspelt = isPlain ? "" : "Start with a letter, and use only A to Z, digits and _.";
    field.setCustomValidity(misspelt || (isTaken(name()) ? "That name is taken." : ""));
  };
  field.oninput = check;
  check();
  const answer = choose(words, ["OK"], element("p", {}, field));
  field.select();
  return (await answer) && name();
}
