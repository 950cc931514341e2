// A serial log: its latest lines on show, and all of them for saving.
import { element, find, fromTemplate, saveFile } from "../frame/dom";

const SHOWN_LINES = 300;
const LONGEST_TEXT = 1_000_000; // then it joins the blob, which the browser may keep on disk

export class SerialLog {
  readonly root = fromTemplate("log-template");
  private box = find("[role=log]", this.root);
  private list = find(".lines", this.root);
  private older = new Blob();
  private text = "";

  constructor(title: string, fileName: string) {
    find("h2", this.root).textContent = this.box.ariaLabel = title;
    find("button", this.root).onclick = () =>
      saveFile(`${fileName}.log`, new Blob([this.older, this.text]));
  }

  /** Have a screen reader read out each new line, or not. */
  announce(aloud: boolean): void {
    this.box.ariaLive = aloud ? "polite" : "off";
  }

  add(lines: string[], unfinished?: string): void {
    this.text += lines.map((line) => `${line}\n`).join("");
    if (this.text.length > LONGEST_TEXT) {
      [this.older, this.text] = [new Blob([this.older, this.text]), ""];
    }
    this.list.append(...lines.slice(-SHOWN_LINES).map((line) => element("div", {}, line)));
    while (this.list.childElementCount > SHOWN_LINES) this.list.firstElementChild?.remove();
    if (unfinished !== undefined) find(".unfinished", this.root).textContent = unfinished;
  }
}
