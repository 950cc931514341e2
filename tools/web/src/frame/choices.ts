// The chosen game and its options. The address holds them, and Python checks them.
import type { Choices, Values } from "../python/calls";
import { sharedPython } from "../python/python";
import { toast } from "./dom";

/** Fires "change" once the latest change has been accepted, or the address has been read. */
export const choiceEvents = new EventTarget();

let accepted = SITE.usual;
/** What the user has picked, even if it does nothing in this game: it may in the next. */
let picked: Values = {};
let typed: Values = {}; // picks that Python has not accepted yet
let latest = Promise.resolve(accepted);

/** The choices, once they are checked. It fails while the form holds something that is refused. */
export const choices = (): Promise<Choices> => latest;

/** Each change is a step in the browser's history, so Back undoes it. */
export function choose(changes: Values): void {
  inTurn(async () => {
    const values = { ...picked, ...Object.assign(typed, changes) };
    accepted = await sharedPython().call("choices.change", { values }, toast.progress);
    [picked, typed] = [values, {}];
    toast.clear();
    if (accepted.address !== location.search) history.pushState(null, "", address());
  });
}

export function followAddress(): void {
  inTurn(async () => {
    typed = {};
    const { search } = location;
    if (search === accepted.address) return;
    accepted = search
      ? await sharedPython().call("choices.read", { address: search }, toast.progress)
      : SITE.usual;
    picked = accepted.values;
    if (search === location.search) history.replaceState(null, "", address());
    if (!accepted.leftOut.length) toast.clear();
    else toast.warn(`Part of the address was left out: ${accepted.leftOut.join("; ")}.`);
  });
}

const address = () => location.pathname + accepted.address + location.hash;

/** Steps run in order, so a click straight after a change sees that change. */
function inTurn(step: () => Promise<void>): void {
  const turn = (latest = latest.then(step, step).then(() => accepted));
  turn.then(
    () => turn === latest && choiceEvents.dispatchEvent(new Event("change")),
    (error) => toast.warn(error),
  );
}
