// A real micro:bit, through the Foundation's WebUSB library: its serial line, its log, its flash.
import { createUSBConnection } from "@microbit/microbit-connection/usb";
import { SerialLog } from "../simulator/log";

const LONGEST_LINE = 4096;
const SERIAL_STOP_MS = 20;
const UNPLUGGED = "The micro:bit was unplugged. Plug it in, and send again.";
/** By the library's code for a failure, or else by the browser's own words. */
const CURES: [RegExp, string][] = [
  [/no-device-selected/, "No micro:bit was chosen. If none was listed, try another USB cable."],
  [/device-in-use/, "Another tab or program is using the micro:bit. Close it, and send again."],
  [/device-disconnected/, UNPLUGGED],
  [/firmware-update-required/, "This micro:bit's firmware is too old. Update it at microbit.org."],
  [/user gesture/, "The browser wants a fresh click before it lists boards. Press Send again."],
  [
    /Access denied/,
    "This computer does not let the browser open the micro:bit. On Linux, add a udev rule for " +
      "USB vendor 0d28, and replug it. Elsewhere, close any other program that uses it.",
  ],
];

export class Cable {
  /** Each board has its own log, which is kept while the page is open. */
  log?: SerialLog;
  /** Gets what the board says, in place of the log. */
  listener?: (text: string) => void;
  onLine = (_line: string) => {};
  onChange = () => {};
  readonly usb = createUSBConnection({
    pauseOnHidden: false,
    logging: { log() {}, event() {}, error() {} },
  });
  private logs = new Map<number, SerialLog>();
  private unfinished = "";
  private holding = Promise.resolve();

  constructor() {
    void this.usb.initialize();
    this.usb.addEventListener("serialdata", ({ data }) => this.hear(data));
    this.usb.addEventListener("status", () => this.onChange());
  }

  /** Whether a board has been chosen, and not unplugged or let go since. */
  get hasBoard(): boolean {
    return this.usb.getDevice() !== undefined;
  }

  /** Always asks which board, since in a classroom the next one is another. */
  async connect(): Promise<void> {
    await this.release();
    this.listener = () => {}; // until the board restarts: a log that begins mid-line cannot be replayed
    await this.open();
    const id = this.usb.getDeviceId();
    this.log = this.logs.get(id) ?? new SerialLog("The real board's log", "microbit");
    this.logs.set(id, this.log);
    this.unfinished = "";
    this.onChange();
  }

  async release(): Promise<void> {
    const device = this.usb.getDevice() as { close(): Promise<void> } | undefined;
    await this.usb.clearDevice();
    await device?.close().catch(() => {}); // the library leaves it open if it never connected
  }

  /** A hidden tab lets go of the board, so that another tab or program can have it. */
  holdWhileVisible(): Promise<void> {
    // One at a time, since the tab may be hidden again while it is reconnecting.
    return (this.holding = this.holding.then(() => this.followVisibility()));
  }

  private async followVisibility(): Promise<void> {
    const isHeld = this.usb.status === "Connected";
    if (document.hidden && isHeld) await this.usb.disconnect();
    else if (!document.hidden && !isHeld && this.hasBoard) {
      await this.open().catch(() => this.release());
    }
  }

  /** Puts one of the library's errors in words that give its cure. */
  explain(error: Error & { code?: unknown }, wasConnected: boolean): string {
    // After an unplugging, the library's clean-up can fail too, and hide the first error.
    if (wasConnected && !this.hasBoard) return UNPLUGGED;
    if (typeof error.code !== "string") return error.message;
    const known = CURES.find(([sign]) => sign.test(`${error.code as string} ${error.message}`));
    return (
      known?.[1] ?? `The micro:bit did not answer (${error.message}). Replug it, and send again.`
    );
  }

  /**
   * After a disconnection, the library's serial loop stops on a short timer. A connection made before
   * then gets no loop of its own, and the board seems silent. A longer timer always fires later.
   */
  private async open(): Promise<void> {
    await new Promise((wake) => setTimeout(wake, SERIAL_STOP_MS));
    await this.usb.connect();
  }

  private hear(text: string): void {
    if (this.listener) return this.listener(text);
    const lines = (this.unfinished + text).replace(/[^\P{Cc}\n\t]/gu, "").split("\n");
    this.unfinished = lines.pop() ?? "";
    if (this.unfinished.length > LONGEST_LINE) {
      lines.push(this.unfinished);
      this.unfinished = "";
    }
    this.log?.add(lines, this.unfinished);
    lines.forEach(this.onLine);
  }
}
