// A serial log: its latest lines on show, and all of them for saving.
import { element, find, fromTemplate, saveFile } from "../frame/dom";

const SHOWN_LINES = 300;
const KEPT_CHARACTERS = 10_000_000;

export class SerialLog {
  readonly root = fromTemplate("log-template");
  private box = find("[role=log]", this.root);
  private list = find(".lines", this.root);
  private text = "";

  constructor(title: string) {
    find("h2", this.root).textContent = this.box.ariaLabel = title;
    find("button", this.root).onclick = () => saveFile("bitjack.log", this.text);
  }

  /** Have a screen reader read out each new line, or not. */
  announce(aloud: boolean): void {
    this.box.ariaLive = aloud ? "polite" : "off";
  }

  clear(): void {
    this.text = "";
    this.list.replaceChildren();
    this.add([], "");
  }

  add(lines: string[], unfinished?: string): void {
    this.text += lines.map((line) => `${line}\n`).join("");
    if (this.text.length > KEPT_CHARACTERS) {
      this.text = this.text.slice(this.text.indexOf("\n", KEPT_CHARACTERS / 2) + 1);
    }
    this.list.append(...lines.slice(-SHOWN_LINES).map((line) => element("div", {}, line)));
    while (this.list.childElementCount > SHOWN_LINES) this.list.firstElementChild?.remove();
    if (unfinished !== undefined) find(".unfinished", this.root).textContent = unfinished;
  }
}
