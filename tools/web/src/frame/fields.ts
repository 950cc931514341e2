// The controls for the choices. Python says which there are, and what each holds.
import type { Field } from "../python/calls";
import { choose } from "./choices";
import { element } from "./dom";

export class FieldControl {
  readonly control: HTMLSelectElement | HTMLInputElement;
  private shown?: string;

  constructor({ name, label, options }: Field) {
    this.control = options.length
      ? element("select", {}, ...options.map(([value, words]) => new Option(words, value)))
      : element("input", { type: "text", inputMode: "numeric", autocomplete: "off" });
    Object.assign(this.control, { name, ariaLabel: label });
    this.control.onchange = () => {
      this.shown = undefined;
      choose({ [name]: this.control.value.trim() });
    };
  }

  /** What is being typed is left alone, unless the choice itself has changed. */
  show(fields: Field[]): void {
    const field = fields.find(({ name }) => name === this.control.name);
    if (field && field.value !== this.shown) this.control.value = this.shown = field.value;
    (this.control.closest("label") ?? this.control).hidden = !field?.offered;
  }
}
