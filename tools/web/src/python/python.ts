// The page's end of a worker.
import type { Calls, FromWorker, Problem, ToWorker } from "./calls";
import { NO_DOWNLOAD } from "../frame/fetching";

const NO_WEBASSEMBLY = "That needs WebAssembly, which is turned off here, as in Lockdown Mode.";

/** `share` is from 0 to 1, if it is known. */
export type Progress = (doing: string, share?: number) => void;

/** An expected failure, after which the same Python can be used again. */
export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.message);
  }
}

export class Python {
  ended?: Error;
  onSerial = (_text: string) => {};
  private worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  private waiting: {
    resolve(value: never): void;
    reject(error: Error): void;
    progress: Progress;
  }[] = [];

  /** `progress` is told how a call is going, unless the call has its own. */
  constructor(private progress: Progress = () => {}) {
    this.worker.onmessage = ({ data }: MessageEvent<FromWorker>) => this.hear(data);
    if (typeof WebAssembly !== "object") this.end(NO_WEBASSEMBLY);
    this.worker.onerror = ({ message }) =>
      this.end(message ? `Python stopped: ${message}` : NO_DOWNLOAD);
  }

  call<Name extends keyof Calls>(
    call: Name,
    given: Parameters<Calls[Name]>[0],
    progress = this.progress,
  ): Promise<ReturnType<Calls[Name]>> {
    if (this.ended) return Promise.reject(this.ended);
    this.send({ call, given });
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject, progress }));
  }

  send(message: ToWorker): void {
    this.worker.postMessage(message);
  }

  end(reason = "Stopped."): void {
    this.worker.terminate();
    this.ended ??= new Error(reason);
    for (const caller of this.waiting.splice(0)) caller.reject(this.ended);
  }

  private hear(message: FromWorker): void {
    if (this.ended) return;
    if ("doing" in message) this.waiting[0]?.progress(message.doing, message.share);
    else if ("serial" in message) this.onSerial(message.serial);
    else if ("fatal" in message) this.end(message.fatal);
    else if ("value" in message.answer) {
      this.waiting.shift()?.resolve(message.answer.value as never);
    } else this.waiting.shift()?.reject(new Refusal(message.answer.problem));
  }
}

/** Gives a Python that is fit to use. It starts one when first asked, and if the last has ended. */
export function lazyPython(): () => Python {
  let python: Python | undefined;
  return () => (python && !python.ended ? python : (python = new Python()));
}

/** For Play and for checking the choices. It never runs a user's code or edits. */
export const sharedPython = lazyPython();
