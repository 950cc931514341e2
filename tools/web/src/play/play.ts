// The Play tab.
import { type Choices, toAddress, toOptions } from "../frame/choices";
import { find } from "../frame/dom";
import type { Form } from "../put/form";
import { Simulator } from "../simulator/simulator";

export class Play {
  readonly simulator = new Simulator();
  private game = find<HTMLSelectElement>("#play-game");
  private boards = find<HTMLSelectElement>("#play-boards");
  private playing?: string;

  constructor(private form: Form) {
    find("#play-tab").append(this.simulator.root);
    this.game.onchange = () => form.change({ game: this.game.value });
    this.boards.onchange = () => form.change({ boards: Number(this.boards.value) });
    for (const select of [this.game, this.boards]) {
      // After a click, hand the keys back to the board. Arrow keys must stay with the list.
      let clicked = false;
      select.onpointerdown = select.onkeydown = ({ type }: Event) => {
        clicked = type === "pointerdown";
      };
      select.addEventListener("change", () => clicked && select.blur());
    }
    const rules = find<HTMLDialogElement>("#how-to-play");
    find("#show-rules").onclick = () => rules.showModal();
    rules.onclose = () => this.simulator.board.root.focus({ preventScroll: true });
  }

  /** Start the chosen game, unless it is the one being played. */
  show(): void {
    const { choices } = this.form;
    if (this.playing === toAddress(choices)) return;
    this.playing = toAddress(choices);
    this.game.value = choices.game;
    this.boards.value = String(choices.boards);
    this.boards.hidden = choices.game !== "radio";
    find("#game-summary").textContent = SITE.games[choices.game] ?? "";
    find("#blackjack-rules").hidden = !isBlackjack(choices);
    const changes = toOptions({ ...choices, game: "blackjack" }).join(" ");
    const house = find("#house");
    house.hidden = !isBlackjack(choices);
    house.textContent = changes.replace(/--(rules=)?/g, "").replaceAll(",", " ") || "House rules";
    void this.simulator.run({
      options: toOptions(choices),
      files: {},
      saveKeys: saveKeys(choices),
      summary: SITE.games[choices.game],
      announcesLog: !isBlackjack(choices),
      offersRide: choices.game === "blackjack",
    });
  }
}

const isBlackjack = ({ game }: Choices) => game === "blackjack" || game === "radio";

/** A save outranks the starting chips, so each amount needs a bankroll of its own. */
function saveKeys(choices: Choices): string[] {
  const name = isBlackjack(choices) ? `blackjack:${choices.bank}` : choices.game;
  const length = choices.game === "radio" ? choices.boards : 1;
  return Array.from({ length }, (_, index) => `save:${name}:board${index + 1}`);
}
