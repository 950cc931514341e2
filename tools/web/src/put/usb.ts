// Sends a hex to a real micro:bit, keeping its save, and then shows its log.
import type { MicrobitUSBConnection } from "@microbit/microbit-connection/usb";
import { type Builder, makeHex, type Build } from "../python/building";
import { canSwitchStacks, type Files, type Question } from "../python/calls";
import { element, find } from "../frame/dom";
import { NO_DOWNLOAD } from "../frame/fetching";
import { SerialLog } from "../simulator/log";
import { type Python, Refusal } from "../python/python";
import { Stored } from "../frame/storage";

const NO_USB =
  "This browser has no WebUSB. Download the hex instead, or use Chrome, Edge or a Chromebook.";
const TROUBLES: Record<string, string> = {
  "no-device-selected": "No micro:bit was chosen. If none was listed, try another USB cable.",
  "device-in-use": "Another tab or program is using the micro:bit. Close it, and try again.",
  "device-disconnected": "The micro:bit was unplugged. Plug it in, and send again.",
  "firmware-update-required": "This micro:bit's firmware is too old. Download the hex instead.",
};
const LONGEST_LINE = 4096;

export class Usb {
  private button = find<HTMLButtonElement>("#send");
  private log = new SerialLog("The real board's log");
  private connection?: MicrobitUSBConnection;
  private spareCopies = new Map<number, Stored>();
  private reader?: Python; // while the save is being read, it gets what the board says
  private unfinished = "";

  constructor(
    private builder: Builder,
    build: () => Build | undefined,
  ) {
    this.button.onclick = async () => {
      const chosen = build();
      if (!chosen) return;
      if (!("usb" in navigator)) return builder.status.warn(NO_USB);
      this.button.disabled = true;
      await builder.run((python) => this.send(python, chosen).catch(explain));
      this.button.disabled = false;
    };
  }

  private async send(python: Python, build: Build): Promise<string> {
    const { progress } = this.builder.status;
    const connection = await this.connect();
    progress("Reading the board's save");
    const board = connection.getBoardVersion().toLowerCase();
    // The copy lasts until a flash succeeds, since one that fails has erased the original.
    const id = connection.getDeviceId();
    const known = this.spareCopies.get(id);
    const spare = known && !known.changedElsewhere ? known : new Stored(`usb:${id}`);
    this.spareCopies.set(id, spare);
    const found = await this.readSave(python, connection);
    const question = await python.call("usb.which_save", { found, copy: spare.files });
    const save = question ? await ask(question) : (found as Files);
    if (!save) return "Nothing was sent, and nothing was erased.";
    const hex = await makeHex(python, { ...build, boards: [board] }, save);
    spare.write(save);
    await connection.flash(() => Promise.resolve(hex), {
      partial: false,
      progress: (_, share) => progress("Sending to the micro:bit", share),
    });
    spare.write({});
    const kept = isEmpty(save) ? "" : ", and kept its save";
    return `Sent to the micro:bit ${board.toUpperCase()}${kept}.`;
  }

  private async connect(): Promise<MicrobitUSBConnection> {
    if (this.connection) {
      await this.connection.clearDevice(); // in a classroom, the next board is another one
    } else {
      const library = await import("./connection").catch(() => {
        throw new Error(NO_DOWNLOAD);
      });
      this.connection = library.createUSBConnection({ pauseOnHidden: false });
      await this.connection.initialize();
      this.connection.addEventListener("serialdata", ({ data }) => this.hear(data));
    }
    await this.connection.connect();
    find("#usb-log").append(this.log.root);
    return this.connection;
  }

  /** Returns the reason if it cannot be read. */
  private async readSave(
    python: Python,
    connection: MicrobitUSBConnection,
  ): Promise<Files | string> {
    if (!canSwitchStacks) return "this browser lacks WebAssembly stack switching";
    this.reader = python;
    // A write that fails shows as a board that does not answer.
    python.onSerial = (text) => void connection.serialWrite(text).catch(() => {});
    try {
      return await python.call("usb.read_save", {});
    } catch (error) {
      if (error instanceof Refusal) return error.message;
      throw error;
    } finally {
      this.reader = undefined;
    }
  }

  private hear(text: string): void {
    if (this.reader) {
      this.reader.send({ serial: text });
      return;
    }
    const lines = (this.unfinished + text).replace(/[^\P{Cc}\n\t]/gu, "").split("\n");
    this.unfinished = lines.pop() ?? "";
    if (this.unfinished.length > LONGEST_LINE) {
      lines.push(this.unfinished);
      this.unfinished = "";
    }
    this.log.add(lines, this.unfinished);
  }
}

const isEmpty = (save: Files) => !Object.keys(save).length;

/** Returns nothing if the user would rather not go on. */
function ask({ title, words, answers }: Question): Promise<Files | undefined> {
  const dialog = find<HTMLDialogElement>("#which-save");
  find("h2", dialog).textContent = title;
  find("p", dialog).textContent = words;
  const labels = ["Leave it alone", ...Object.keys(answers)];
  find("form", dialog).replaceChildren(
    ...labels.map((value) => element("button", { value }, value)),
  );
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => resolve(answers[dialog.returnValue]);
  });
}

function explain(error: Error & { code?: unknown }): never {
  if (typeof error.code !== "string") throw error;
  const unknown = `The micro:bit did not answer (${error.code}). Replug it, and send again.`;
  throw new Error(TROUBLES[error.code] ?? unknown);
}
