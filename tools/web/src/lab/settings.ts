// The Lab's form. Whatever it holds is in the address too.
import { element, find } from "../frame/dom";
import EXPERIMENTS from "./experiments.json";

export const PROGRAM = "mine.py";
export const form = find<HTMLFormElement>("#lab-form");

const STRATEGIES: Record<string, Record<string, string>> = {
  play: {
    basic: "the best chart",
    dealer: "copy the dealer",
    "never-bust": "never risk a bust",
    "stick:15": "stop at 15",
    [PROGRAM]: "my own play()",
  },
  bet: {
    flat: "always 10",
    martingale: "double after a loss",
    "hi-lo": "count the cards",
    "first-card:A=100": "100 on an ace",
    "first-card:A=100,T=50": "and 50 on a ten",
    [PROGRAM]: "my own bet()",
  },
};
const RULES = SITE.usual.fields.filter(({ name }) => name.startsWith("rule-"));

type Control = HTMLInputElement | HTMLSelectElement;
export const control = (name: string) => find<Control>(`[name="${name}"]`, form);

function addCheckbox(name: string, value: string, words = "", defaultChecked = false): void {
  const box = element("input", { type: "checkbox", name, value, defaultChecked });
  const label = element(
    "label",
    {},
    box,
    value,
    element("span", { className: "note" }, ` ${words}`),
  );
  find(`[data-name="${name}"]`, form).append(label);
}

control("experiment").append(...EXPERIMENTS.map(({ title }, at) => new Option(title, `${at + 1}`)));
for (const select of form.querySelectorAll(".cards")) {
  select.append(..."A 2 3 4 5 6 7 8 9 10".split(" ").map((card) => new Option(card)));
}
for (const [name, offered] of Object.entries(STRATEGIES)) {
  Object.entries(offered).forEach(([value, words], at) => addCheckbox(name, value, words, !at));
}
for (const { name, label, value, options } of RULES) {
  const choices = options.map(([one, words]) => new Option(words, one, one === value));
  find("#lab-rules").append(element("label", {}, label, element("select", { name }, ...choices)));
}

export function readForm(): URLSearchParams {
  const isUsual = (name: string, value: string) =>
    !value || RULES.some((rule) => rule.name === name && rule.value === value);
  const pairs = [...new FormData(form)] as [string, string][];
  return new URLSearchParams(pairs.filter((pair) => !isUsual(...pair)));
}

/** With no tool, it is the experiment's first run. Python judges any value that is not on offer. */
export function fillForm(part: URLSearchParams, onRun: (part: URLSearchParams) => void): void {
  const number = EXPERIMENTS[Number(part.get("experiment")) - 1] ? part.get("experiment") : "1";
  const { title = "", about = "", runs = {} } = EXPERIMENTS[Number(number) - 1] ?? {};
  const parts = Object.entries<string>(runs).map(
    ([label, run]) => [label, new URLSearchParams(`experiment=${number}&${run}`)] as const,
  );
  if (!part.has("tool")) part = parts[0]?.[1] ?? part;
  form.reset();
  for (const name of new Set(part.keys())) {
    if (name !== "experiment") setValues(name, part.getAll(name));
  }
  control("experiment").value = number ?? "";
  for (const group of form.querySelectorAll<HTMLElement>("[data-for]")) {
    group.hidden = !group.dataset.for?.split(" ").includes(control("tool").value);
  }
  for (const one of form.querySelectorAll<Control>("[name]")) {
    one.disabled = Boolean(one.closest("[data-for][hidden]"));
  }
  find("#lab-about").replaceChildren(element("b", {}, title), element("br"), about);
  const buttons = parts.map(([label, run]) => {
    const isChosen = [...run].every(([name, value]) => part.has(name, value));
    const about = {
      type: "button" as const,
      ariaPressed: `${isChosen}`,
      onclick: () => onRun(run),
    };
    return element("button", about, label);
  });
  const focused = [...find("#lab-runs").children].indexOf(document.activeElement as Element);
  find("#lab-runs").replaceChildren(...buttons);
  buttons[focused]?.focus();
}

function setValues(name: string, values: string[]): void {
  const named = () =>
    [...form.querySelectorAll<Control>("[name]")].filter((one) => one.name === name);
  const [first, value = ""] = [named()[0], values.at(-1)];
  if (first?.type === "checkbox") {
    for (const one of values) if (!named().some((box) => box.value === one)) addCheckbox(name, one);
    for (const box of named() as HTMLInputElement[]) box.checked = values.includes(box.value);
  } else if (first) {
    if ("options" in first && ![...first.options].some((option) => option.value === value)) {
      first.add(new Option(value));
    }
    first.value = value;
  }
}
