// A Web Lock, so that a board runs in only one browser tab at a time.
import { PREFIX } from "../frame/storage";

const BUSY_AFTER_MS = 300; // a free lock is granted far sooner

export class TabLock {
  held = false;
  private name?: string;
  private request = new AbortController();

  /** `changed` is called when the lock is gained, and when another tab turns out to have it. */
  constructor(private changed: () => void) {}

  /** Waits in line for the lock called `name`, and gives up any other. */
  want(name?: string): void {
    if (name !== this.name) this.ask(name, false);
  }

  takeOver(): void {
    this.ask(this.name, true);
  }

  private ask(name: string | undefined, steal: boolean): void {
    this.request.abort();
    const { signal } = (this.request = new AbortController());
    [this.name, this.held] = [name, false];
    if (!name) return;
    const hold = async () => {
      if (signal.aborted) return;
      const released = new Promise((release) => (signal.onabort = release));
      this.held = true;
      this.changed();
      await released;
    };
    setTimeout(() => signal.aborted || this.held || this.changed(), BUSY_AFTER_MS);
    // There are no locks without https, or with storage blocked. Stored still guards the save.
    (async () =>
      navigator.locks.request(PREFIX + name, steal ? { steal } : { signal }, hold))().catch(
      (error: Error) => {
        if (error.name !== "AbortError") void hold();
        else if (!signal.aborted) this.ask(name, false); // another tab has taken over
      },
    );
  }
}
