// The inputs that a program uses, such as tilt. Python says which they are.
import type { Control } from "../python/calls";
import { element } from "../frame/dom";

type Send = (name: string, value: string | number) => void;

const ON_THE_BOARD = ["buttons", "logo"]; // worked on the picture of the board instead
const TYPE_HERE = "Type to the board";
const ARROWS = ["arrowleft", "arrowright", "arrowup", "arrowdown"];

export class Controls {
  readonly root = element("div", { className: "controls" });
  private updaters = new Map<string, (value: number) => void>();
  private groups = new Map<string, HTMLElement>();
  private tiltPad?: TiltPad;
  private byKey = new Map<string, Control>();
  private held = new Set<string>();

  constructor(private send: Send) {}

  show(controls: Control[]): void {
    for (const control of controls.filter(({ part }) => !ON_THE_BOARD.includes(part))) {
      if (!this.updaters.has(control.name)) this.add(control);
      this.updaters.get(control.name)?.(control.value);
      if (control.part === "tilt") this.tiltPad?.show(control);
    }
  }

  /** Returns whether a control that is on show has this key. */
  press(key: string): boolean {
    const isOurs = this.byKey.has(key) || (!!this.tiltPad && ARROWS.includes(key));
    if (isOurs && !this.held.has(key)) {
      this.held.add(key);
      this.follow(key);
    }
    return isOurs;
  }

  release(key: string): void {
    if (this.held.delete(key)) this.follow(key);
  }

  letGo(): void {
    for (const key of [...this.held]) this.release(key);
  }

  /** Shows the question of `input()` in the typing box, since the log may be out of sight. */
  prompt(question?: string): void {
    this.root.querySelector("form input")?.setAttribute("placeholder", question || TYPE_HERE);
  }

  /** Returns whether the program takes typing. */
  startTyping(): boolean {
    const box = this.root.querySelector<HTMLElement>("form input");
    box?.focus();
    return box !== null;
  }

  clear(): void {
    this.root.closest(".simulator")?.removeAttribute("style"); // its tilt
    this.root.replaceChildren();
    this.byKey.clear();
    this.held.clear();
    this.updaters.clear();
    this.groups.clear();
    this.tiltPad = undefined;
  }

  private follow(key: string): void {
    const isDown = (one: string) => Number(this.held.has(one));
    const control = this.byKey.get(key);
    if (!control) {
      const x = isDown("arrowright") - isDown("arrowleft");
      this.tiltPad?.tilt(x, isDown("arrowdown") - isDown("arrowup"));
    } else if (control.kind === "switch" || isDown(key)) this.send(control.name, isDown(key));
  }

  private add(control: Control): void {
    const { part } = control;
    let group = this.groups.get(part);
    if (!group) {
      group = this.root.appendChild(element("div", { className: `part ${part}` }));
      this.groups.set(part, group);
      if (part === "tilt") this.tiltPad = new TiltPad(group, control.high, this.send);
    }
    const [widget, update] = WIDGETS[control.kind](control, (v) => this.send(control.name, v));
    const key = SITE.controlKeys[control.name];
    if (key) {
      this.byKey.set(key, control);
      widget.ariaKeyShortcuts = key;
      widget.append(element("small", { className: "key", ariaHidden: "true" }, key));
    }
    group.append(widget);
    this.updaters.set(control.name, update);
  }
}

type Widget = (
  control: Control,
  set: (value: string | number) => void,
) => [HTMLElement, (value: number) => void];

const WIDGETS: Record<Control["kind"], Widget> = {
  slider({ label, low, high, step, unit }, set) {
    const input = element("input", { type: "range", min: `${low}`, max: `${high}` });
    const reading = element("span", { ariaHidden: "true" });
    input.oninput = () => set(input.valueAsNumber);
    input.onkeydown = (event) => {
      const sign = { ArrowLeft: -1, ArrowDown: -1, ArrowRight: 1, ArrowUp: 1 }[event.key];
      if (!sign) return;
      event.preventDefault();
      input.valueAsNumber += sign * step;
      set(input.valueAsNumber);
    };
    const update = (value: number) => {
      if (!input.matches(":active")) input.valueAsNumber = value;
      input.ariaValueText = reading.textContent = `${value} ${unit}`.trim();
    };
    return [element("label", { className: "slider" }, label, input, reading), update];
  },
  switch({ label }, set) {
    const button = element("button", { type: "button" }, label);
    button.onclick = () => set(button.ariaPressed === "true" ? 0 : 1);
    return [button, (value) => button.setAttribute("aria-pressed", String(value > 0))];
  },
  action({ label }, set) {
    return [element("button", { type: "button", onclick: () => set(1) }, label), () => {}];
  },
  text(_, set) {
    const input = element("input", {
      ariaLabel: TYPE_HERE,
      placeholder: TYPE_HERE,
      maxLength: 1000,
    });
    Object.assign(input, { autocapitalize: "off", autocomplete: "off", spellcheck: false });
    const form = element("form", {}, input, element("button", {}, "Send"));
    form.onsubmit = (event) => {
      event.preventDefault();
      set(input.value);
      input.value = "";
    };
    return [form, () => {}];
  },
};

/** Tilts the board while it is dragged or an arrow key is held, and then springs back to flat. */
class TiltPad {
  private pad = element("div", { className: "tilt-pad", title: "Drag, or hold an arrow, to tilt" });

  constructor(
    group: HTMLElement,
    private most: number,
    private send: Send,
  ) {
    const pad = group.appendChild(this.pad);
    pad.append(element("small", { className: "key" }, "← ↑ → ↓"));
    const follow = (event: PointerEvent) => {
      if (!pad.hasPointerCapture(event.pointerId)) return;
      const { x, y, width, height } = pad.getBoundingClientRect();
      this.tilt((2 * (event.clientX - x)) / width - 1, (2 * (event.clientY - y)) / height - 1);
    };
    pad.onpointerdown = (event) => {
      pad.setPointerCapture(event.pointerId);
      follow(event);
    };
    pad.onpointermove = follow;
    pad.onlostpointercapture = () => this.tilt(0, 0);
  }

  /** Each is from -1 to 1. */
  tilt(x: number, y: number): void {
    this.send("tilt_x", Math.round(x * this.most));
    this.send("tilt_y", Math.round(y * this.most));
  }

  show({ name, value, high }: Control): void {
    this.pad.closest<HTMLElement>(".simulator")?.style.setProperty(`--${name}`, `${value / high}`);
  }
}
