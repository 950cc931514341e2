// Small helpers for the document. Strings given to them are always text, never markup.

export function find<Kind extends Element = HTMLElement>(
  selector: string,
  within: ParentNode = document,
): Kind {
  const found = within.querySelector<Kind>(selector);
  if (!found) throw new Error(`the page has no ${selector}`);
  return found;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function fromTemplate(id: string): HTMLElement {
  return find("*", find<HTMLTemplateElement>(`#${id}`).content).cloneNode(true) as HTMLElement;
}

export function saveFile(name: string, contents: BlobPart): void {
  const href = URL.createObjectURL(new Blob([contents], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A file's bytes, as JSON can carry them to Python. */
export function inBase64(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve((reader.result as string).replace(/^[^,]*,?/, ""));
    reader.onerror = () => reject(new Error(`${file.name} cannot be read. Is it a folder?`));
    reader.readAsDataURL(file);
  });
}

export const css = (colour: Colour) => `rgb(${colour.join(" ")})`;

/** A button's label, and what it does. */
export type Remedy = [label: string, act: () => void];

/** A place for one message at a time: progress, good news or trouble. */
export class Status {
  private words = element("span");
  private bar = element("progress");
  private button = element("button", { type: "button" });

  constructor(private box: HTMLElement) {
    box.classList.add("status");
    box.role = "status";
    box.append(this.words, this.bar, this.button);
    this.clear();
  }

  progress = (doing: string, share?: number): void => {
    this.show("busy", `${doing}…`);
    this.bar.ariaLabel = doing;
    if (share === undefined) this.bar.removeAttribute("value");
    else this.bar.value = share;
  };

  say(words: string, remedy?: Remedy): void {
    this.show("news", words, remedy);
  }

  warn(trouble: unknown, remedy?: Remedy): void {
    this.show("trouble", trouble instanceof Error ? trouble.message : String(trouble), remedy);
  }

  clear(): void {
    this.show("none", "");
  }

  private show(kind: string, words: string, remedy?: Remedy): void {
    this.box.dataset.kind = kind;
    if (this.words.textContent !== words) this.words.textContent = words;
    this.bar.hidden = kind !== "busy";
    this.button.hidden = !remedy;
    [this.button.textContent, this.button.onclick] = remedy ?? ["", null];
  }
}

/** Messages about the page as a whole. They float above it, so that nothing moves. */
export const toast = new Status(find("#toast"));
find("#toast").append(
  element("button", { type: "button", ariaLabel: "Dismiss", onclick: () => toast.clear() }, "×"),
);
// Good news must not stay in the way once the user carries on.
addEventListener("pointerdown", ({ target }) => {
  const box = find("#toast");
  if (box.dataset.kind === "news" && !box.contains(target as Node)) toast.clear();
});
