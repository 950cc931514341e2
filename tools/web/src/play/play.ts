// The Play tab.
import { find } from "../frame/dom";
import { FieldControl } from "../frame/fields";
import { keepForOffline } from "../frame/offline";
import { keysUnder, prefer, preference } from "../frame/storage";
import type { Tab } from "../frame/tabs";
import type { Choices } from "../python/calls";
import { sharedPython } from "../python/python";
import { Simulator } from "../simulator/simulator";

const BLACKJACK_SAVES = "save:blackjack:";

export function open(): Tab {
  const simulator = new Simulator(undefined, sharedPython);
  simulator.onSettled = keepForOffline;
  find("#play-tab").append(simulator.root);

  const lists = SITE.usual.fields
    .filter(({ name }) => name === "game" || name === "boards")
    .map((field) => new FieldControl(field));
  find(".game-bar").prepend(...lists.map((list) => list.control));
  for (const list of lists) list.show(SITE.usual.fields);

  const rules = find<HTMLDialogElement>("#how-to-play");
  find("#show-rules").onclick = () => rules.showModal();
  rules.onclose = () => simulator.focus();

  let playing: string | undefined;
  return {
    hide: () => rules.close(),
    show(choices) {
      const { game, options, isBlackjack, address } = choices;
      for (const list of lists) list.show(choices.fields);
      if (playing === address) return;
      playing = address;
      const summary = SITE.summaries[game] ?? "";
      find("#game-summary").textContent = summary;
      find("#blackjack-rules").hidden = find("#house").hidden = !isBlackjack;
      find("#house").textContent = choices.house || "House rules";
      const save = isBlackjack ? BLACKJACK_SAVES + bankroll(choices) : `save:${game}`;
      const saveKeys = Array.from({ length: choices.boards }, (_, n) => `${save}:board${n + 1}`);
      const offersRide = game === "blackjack";
      void simulator.run({ name: game, options, files: {}, saveKeys, summary, offersRide });
    },
  };
}

/**
 * A save outranks the starting chips, so each amount has a bankroll of its own, named after it.
 * If the site's usual amount has changed, the usual game keeps the bankroll that it had.
 */
function bankroll({ bank }: Choices): string {
  const saved = keysUnder(BLACKJACK_SAVES).map((key) => key.replace(/:.*/, ""));
  const usual = String(SITE.usual.bank);
  // Release 0.2.0 did not note its usual amount. That was 500, unless its publisher changed it.
  const last = preference("usual bank") ?? (saved.includes("500") ? "500" : saved[0]) ?? usual;
  const ofUsualGame = saved.includes(usual) || !saved.includes(last) ? usual : last;
  prefer("usual bank", ofUsualGame);
  return bank === SITE.usual.bank ? ofUsualGame : String(bank);
}
