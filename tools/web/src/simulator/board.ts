// One micro:bit on the page, with its OLED, its caption and its buttons.
import type { Report } from "../python/calls";
import { Controls } from "./controls";
import { css, element, find, fromTemplate } from "../frame/dom";
import { SerialLog } from "./log";
import { Speaker } from "./speaker";

const OLED_WIDTH = 128;
const OLED_HEIGHT = 64;
const SMALLEST_CAPTION = 60; // per cent
const ANNOUNCE_AFTER_MS = 500; // wait for the caption to settle, so that a deal is read out once

export type Act = (name: string, value: string | number) => void;

export class Board {
  readonly root = fromTemplate("board-template");
  readonly speaker = new Speaker();
  log = new SerialLog("Serial log", "bitjack");
  readonly controls: Controls;
  /** Everything that has been reported so far. */
  state: Report = {};
  private leds = this.root.querySelectorAll<SVGElement>(".led");
  private canvas = find<HTMLCanvasElement>("canvas", this.root);
  private caption = find(".caption", this.root);
  private holders = new Map<string, string>(); // the buttons under each finger or key
  private announcement = 0;

  constructor(
    name: string,
    private act: Act,
  ) {
    this.controls = new Controls(act);
    this.root.ariaLabel = name || "micro:bit";
    find(".name", this.root).textContent = name;
    for (const button of this.root.querySelectorAll<HTMLElement>("[data-press]")) {
      this.listenTo(button, button.dataset.press ?? "");
    }
    this.controls.root.onkeydown = ({ key }) => {
      if (key === "Escape") this.root.focus({ preventScroll: true });
    };
    const slot = find(".oled-slot", this.root);
    new ResizeObserver(() => this.fitOled(slot)).observe(slot);
    new ResizeObserver(() => this.fitCaption()).observe(this.root);
    this.blank(this.log);
  }

  /** A key or a pointer, named by `holder`, holds `buttons` down. With no buttons, it lets go. */
  hold(holder: string, buttons = ""): void {
    if ((this.holders.get(holder) ?? "") === buttons) return;
    if (buttons) this.holders.set(holder, buttons);
    else this.holders.delete(holder);
    this.root.dataset.held = [...new Set([...this.holders.values()].join(""))].sort().join("");
    this.act("hold", this.root.dataset.held);
  }

  tap(buttons: string): void {
    this.hold("tap", buttons);
    this.hold("tap");
  }

  letGo(): void {
    for (const holder of [...this.holders.keys()]) this.hold(holder);
    this.controls.letGo();
  }

  /** Ready for a new program. `summary` is shown while that has no caption. */
  blank(log: SerialLog, summary = ""): void {
    this.log = log;
    log.announce(!summary); // what a user's own program prints may be all that it says
    this.caption.dataset.summary = summary;
    this.speaker.silence();
    this.controls.clear();
    find(".saying", this.root).classList.remove("used");
    const oled = this.state.oled === "" ? "" : "0".repeat(OLED_WIDTH * OLED_HEIGHT);
    this.state = {};
    this.show({ leds: "0".repeat(25), oled, caption: [], strips: [], saying: "" });
  }

  show(report: Report): void {
    Object.assign(this.state, report);
    const { leds, oled, caption, controls, strips, saying, lines, unfinished } = report;
    if (leds) this.showLeds(leds);
    if (oled !== undefined) this.showOled(oled);
    if (caption) this.showCaption(caption);
    if (controls) this.controls.show(controls);
    if ("prompting" in report) this.controls.prompt(report.prompting ? this.state.unfinished : "");
    if (report.prompting && document.activeElement === this.root) this.controls.startTyping();
    if (strips) this.showStrips(strips);
    if (saying !== undefined) this.showSaying(saying);
    if (lines || unfinished !== undefined) this.log.add(lines ?? [], unfinished);
  }

  private listenTo(button: HTMLElement, buttons: string): void {
    button.onpointerdown = (event) => {
      if (event.button) return;
      button.setPointerCapture(event.pointerId);
      this.hold(`pointer ${event.pointerId}`, buttons);
    };
    button.onlostpointercapture = (event) => this.hold(`pointer ${event.pointerId}`);
    button.oncontextmenu = (event) => event.preventDefault(); // a long touch is a hold
    button.onmousedown = (event) => {
      event.preventDefault(); // if this button got the focus, space would press it and not A+B
      this.root.focus({ preventScroll: true });
    };
    button.onkeydown = button.onkeyup = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      this.hold("focus", event.type === "keydown" ? buttons : "");
    };
    button.onblur = () => this.hold("focus");
    button.onclick = (event) => {
      if (!event.detail) this.tap(buttons); // from a screen reader or a switch
    };
  }

  private showSaying(words: string): void {
    const line = find(".saying", this.root);
    line.textContent = words;
    if (words) line.classList.add("used");
  }

  private showLeds(digits: string): void {
    this.leds.forEach((led, place) => {
      const brightness = Number(digits[place]);
      led.style.fill = css(SITE.ledColours[brightness] as Colour);
      led.style.setProperty("--glow", `${brightness / 9}`);
    });
    find(".microbit", this.root).dataset.leds = digits;
  }

  private showOled(digits: string): void {
    this.root.classList.toggle("no-oled", !digits);
    const image = new ImageData(OLED_WIDTH, OLED_HEIGHT);
    image.data.fill(255);
    for (let place = 0; place < digits.length; place++) {
      image.data.set(SITE.oledColours[digits[place] === "1" ? 1 : 0], place * 4);
    }
    this.canvas.getContext("2d")?.putImageData(image, 0, 0);
  }

  /** Scales the OLED by a whole number of screen pixels, so that its picture stays sharp. */
  private fitOled(slot: HTMLElement): void {
    const { canvas } = this;
    const frame = find(".oled", slot);
    const across = (slot.clientWidth - frame.offsetWidth + canvas.clientWidth) / OLED_WIDTH;
    const down = (slot.clientHeight - frame.offsetHeight + canvas.clientHeight) / OLED_HEIGHT;
    const scale = Math.floor(Math.min(across, down) * devicePixelRatio);
    const width = (Math.max(1, scale) * OLED_WIDTH) / devicePixelRatio;
    requestAnimationFrame(() => canvas.style.setProperty("width", `${width}px`));
  }

  private showCaption(caption: string[][]): void {
    const paragraphs = caption.map((phrases) => element("p", {}, ...phrases.map(phraseElement)));
    this.caption.replaceChildren(...paragraphs);
    this.fitCaption();
    clearTimeout(this.announcement);
    this.announcement = window.setTimeout(() => {
      find(".announcer", this.root).textContent = caption.flat().join(". ").replaceAll("  ", ", ");
    }, ANNOUNCE_AFTER_MS);
  }

  /** The caption's box never grows, so that the buttons stay still. Long text shrinks instead. */
  private fitCaption(): void {
    for (let size = 100; size >= SMALLEST_CAPTION; size -= 5) {
      this.caption.style.fontSize = `${size}%`;
      if (this.caption.scrollHeight <= this.caption.clientHeight) return;
    }
  }

  private showStrips(strips: Colour[][]): void {
    const pixel = (colour: Colour) => {
      const dot = element("i");
      dot.style.color = css(colour);
      return dot;
    };
    const rows = strips.map((strip) =>
      element("div", { role: "img", ariaLabel: "NeoPixels" }, ...strip.map(pixel)),
    );
    find(".strips", this.root).replaceChildren(...rows);
  }
}

function phraseElement(phrase: string): HTMLElement {
  const jobs = phrase.split(/ {2}| (?=(?:AB|A|B):\S)/); // as in "A hit  B stand", or "A:Hit B:Stand"
  if (jobs.length > 1) return element("span", { className: "jobs" }, ...jobs.map(phraseElement));
  const [, button, job] =
    phrase.match(/^(A\+B|AB|A or B|A|B|Logo)(?: (?=[a-z0-9])|:(?=\S))(.*)$/) ?? [];
  if (button) return element("span", {}, element("kbd", {}, button), ` ${job}`);
  const parts = phrase.split(/([♥♦])/);
  return element("span", {}, ...parts.map((part, n) => (n % 2 ? element("em", {}, part) : part)));
}
