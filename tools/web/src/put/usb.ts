// Sends the chosen game to a real micro:bit, with its save, and checks that both arrived.
import { choices } from "../frame/choices";
import { ask } from "../frame/dialog";
import { find, Status } from "../frame/dom";
import { askToPersist, keysUnder, type Stored, stored } from "../frame/storage";
import { canSwitchStacks, type Choices, type Files, type Question } from "../python/calls";
import { Python, Refusal } from "../python/python";
import { Cable } from "./cable";

const COPIES = "usb:";
const START_MS = 20_000; // a game asks its first question within about 3 s

const NO_USB =
  "This browser has no WebUSB. Download the hex instead, or use Chrome, Edge or a Chromebook.";
const ONLY_COPY =
  "A send did not finish, so this browser may hold the only copy of a board's save. " +
  "Send to that board again to put it back. Dragging a hex will not.";
const NO_ROOM =
  "This browser's storage is full or blocked, so it cannot keep a copy of the board's save. " +
  "If the send fails and this page is closed, the save is lost.";
const NOT_SENT = "Nothing was sent, and nothing was erased.";

export class Usb {
  private cable = new Cable();
  private status = new Status(find("#usb-status"));
  private copyStatus = new Status(find("#usb-copies"));
  private sending = false;
  private address?: string;

  constructor() {
    find("#send").onclick = () => void this.run(false);
    find("#send-fresh").onclick = () => void this.run(true);
    find("#disconnect").onclick = () => void this.cable.release();
    this.cable.onChange = () => this.update();
    addEventListener("storage", () => this.update());
    document.addEventListener("visibilitychange", () => {
      if (!this.sending) void this.cable.holdWhileVisible();
    });
    addEventListener("beforeunload", (event) => {
      if (this.sending) event.preventDefault();
    });
    this.update();
  }

  show({ address }: Choices): void {
    if (address !== this.address && !this.sending) this.status.clear();
    this.address = address;
  }

  private update(): void {
    const { sending, cable } = this;
    for (const id of ["#send", "#send-fresh"]) find<HTMLButtonElement>(id).disabled = sending;
    find("#disconnect").hidden = sending || !cable.hasBoard;
    if (cable.log && !cable.log.root.isConnected) find("#usb-log").replaceChildren(cable.log.root);
    if (keysUnder(COPIES).length && !sending) this.copyStatus.say(ONLY_COPY);
    else this.copyStatus.clear();
  }

  private async run(fresh: boolean): Promise<void> {
    if (!("usb" in navigator)) return this.status.warn(NO_USB);
    let python: Python | undefined;
    this.sending = true;
    this.update();
    try {
      this.status.progress("Connecting");
      await this.cable.connect(); // first, since the browser lists boards only just after a click
      python = new Python(this.status.progress);
      this.status.say(await this.send(python, await choices(), fresh));
    } catch (error) {
      this.status.warn(this.cable.explain(error as Error, python !== undefined));
      await this.cable.release();
    }
    python?.end();
    this.sending = false;
    this.update();
    await this.cable.holdWhileVisible();
  }

  private async send(python: Python, chosen: Choices, fresh: boolean): Promise<string> {
    const { usb } = this.cable;
    const { progress } = this.status;
    const board = usb.getBoardVersion();
    if (chosen.needsV2 && board !== "V2") {
      throw new Error(`This game needs a micro:bit V2, and this is a ${board}. ${NOT_SENT}`);
    }
    // The slow part comes first. From the reading of its save to the flash, the board is stopped.
    const build = { options: chosen.options, boards: [board.toLowerCase()] };
    const makeHex = (save: Files) => python.call("products.make_hex", { ...build, save });
    await makeHex({});
    const copy = stored(COPIES + usb.getDeviceId());
    let save, hex;
    try {
      save = await this.chooseSave(python, chosen, fresh, copy.files);
      hex = save && (await makeHex(save));
      if (save && !(await this.keep(copy, save))) hex = undefined;
    } finally {
      if (!hex && this.cable.hasBoard) await usb.softwareReset();
    }
    if (!save || !hex) return NOT_SENT;

    await usb.flash(() => Promise.resolve(hex), {
      partial: false,
      progress: (_, share) => progress("Sending to the micro:bit", share),
    });
    // The library ignores errors in writing, so only the board itself can say that all is well.
    progress("Waiting for the game to start");
    if (!(await this.gameStarts())) {
      throw new Error("The game did not start, so it cannot have arrived whole. Send it again.");
    }
    const sent = `Sent ${chosen.name} to the micro:bit ${board}`;
    if (isEmpty(save)) return `${sent}.`;
    progress("Checking the save");
    const found = await this.readSave(python, true);
    const kept = await python.call("usb.confirm", { sent: save, found });
    copy.write({});
    return `${sent}, and kept its save (${kept}).`;
  }

  /** Returns nothing if the user would rather not go on. */
  private async chooseSave(python: Python, chosen: Choices, fresh: boolean, copy: Files) {
    this.status.progress("Reading the board's save");
    const found = await this.readSave(python, false);
    const bank = "bank" in chosen.values ? chosen.bank : 0;
    const question = await python.call("usb.which_save", { found, copy, fresh, bank });
    return question ? askWhichSave(question) : (found as Files);
  }

  /** A flash erases the save, so a copy stays here until the board is seen to have it again. */
  private async keep(copy: Stored, save: Files): Promise<boolean> {
    const earlier = copy.files;
    if (!isEmpty(save)) askToPersist();
    if (copy.write(save) === "kept" || isEmpty(save)) return true;
    const answers = { "Send anyway": save };
    if (await askWhichSave({ title: "Send with no copy?", words: NO_ROOM, answers })) return true;
    copy.files = earlier;
    return false;
  }

  /** Returns the reason if it cannot be read. */
  private async readSave(python: Python, restart: boolean): Promise<Files | string> {
    if (!canSwitchStacks) return "reading it needs Chrome or Edge 137, or later";
    const { cable } = this;
    cable.listener = (serial) => python.send({ serial });
    // A write that fails shows as a board that does not answer.
    python.onSerial = (text) => void (async () => cable.usb.serialWrite(text))().catch(() => {});
    try {
      return await python.call("usb.read_save", { restart });
    } catch (error) {
      if (error instanceof Refusal && cable.hasBoard) return error.message;
      throw error;
    } finally {
      cable.listener = undefined;
    }
  }

  private gameStarts(): Promise<boolean> {
    return new Promise((resolve) => {
      this.cable.onLine = (line) => line.startsWith("ask ") && resolve(true);
      setTimeout(() => resolve(false), START_MS);
    });
  }
}

const isEmpty = (save: Files) => !Object.keys(save).length;

/** Returns nothing if the user would rather not go on. */
async function askWhichSave({ title, words, answers }: Question): Promise<Files | undefined> {
  return answers[await ask(title, Object.keys(answers), words, "Leave it alone")];
}
