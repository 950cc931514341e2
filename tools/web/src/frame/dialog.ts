// Questions that must be answered before the work goes on.
import { element } from "./dom";

const LONGEST_NAME = 40;

let latest: HTMLDialogElement | undefined;

/** As if Cancel had been pressed. It does nothing once the question has been answered. */
export function cancelQuestion(): void {
  latest?.close();
}

/** The label of the button pressed, or "" for the last one, which changes nothing. */
export function ask(
  title: string,
  labels: string[],
  details: Node | string = "",
  no = "Cancel",
): Promise<string> {
  const buttons = labels.map((value) => element("button", { value }, value));
  const cancel = element(
    "button",
    { formNoValidate: true, autofocus: typeof details === "string" },
    no,
  );
  const row = element("div", { className: "row" }, ...buttons, cancel);
  const parts = [element("h2", {}, title), element("p", {}, details), row];
  const form = element("form", { method: "dialog" }, ...parts);
  const dialog = element("dialog", { className: "card", ariaLabel: title }, form);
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
  title: string,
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
  const answer = ask(title, ["OK"], field);
  field.select();
  return (await answer) && name();
}
