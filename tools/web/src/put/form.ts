// The form of choices. Whatever it holds is in the address too.
import { type Choices, gameTitle, readAddress, toAddress, usualChoices } from "../frame/choices";
import { element, find, Status } from "../frame/dom";

const RULE_LABELS: Record<string, string> = {
  decks: "Packs in the shoe",
  cut: "Shuffle after (% dealt)",
  dealer: "Dealer stands on",
  soft: "If that total is soft",
  payout: "Blackjack pays",
  double: "Double on",
  das: "Double after a split",
  hands: "Most hands, by splitting",
  resplit_aces: "Split aces again",
  surrender: "Surrender (needs the peek)",
  peek: "Dealer peeks for blackjack",
  bet: "When you bet",
};
const VALUE_LABELS: Record<string, string> = {
  before: "before the deal",
  first: "after your first card",
  ssd1306: "SSD1306 (0.96 inch)",
  sh1106: "SH1106 (1.3 inch)",
};
const MOST_IGNORED_SHOWN = 80;

const option = (value: string) => new Option(VALUE_LABELS[value] ?? value, value);

export class Form {
  choices: Choices;
  onChange = () => {};
  private form = find<HTMLFormElement>("#choices");

  constructor() {
    const { choices, ignored } = readAddress(location.search);
    this.choices = choices;
    if (ignored.length) {
      const status = new Status(find("#address-status"));
      const which = ignored.join(", ").slice(0, MOST_IGNORED_SHOWN);
      status.warn(`Part of the address made no sense, and was left out: “${which}”.`, [
        "OK",
        () => status.clear(),
      ]);
    }
    this.addFields();
    this.show();
    this.form.onsubmit = (event) => event.preventDefault();
    this.form.onchange = () => {
      if (this.isValid()) this.change(this.read());
    };
    find("#usual").onclick = () => this.change(usualChoices());
  }

  isValid(): boolean {
    return this.form.reportValidity();
  }

  change(changes: Partial<Choices>): void {
    this.choices = { ...this.choices, ...changes };
    this.show();
    this.onChange();
  }

  private field(name: string): HTMLInputElement {
    return find(`[name="${name}"]`, this.form);
  }

  private addFields(): void {
    for (const select of document.querySelectorAll("select.games")) {
      select.append(...Object.keys(SITE.games).map((game) => new Option(gameTitle(game), game)));
    }
    this.field("panel").append(...SITE.panel.values.map(option));
    Object.assign(this.field("bank"), { min: SITE.bank.lowest, max: SITE.bank.highest });
    for (const { key, values } of SITE.rules) {
      const select = element("select", { name: `rule-${key}` }, ...values.map(option));
      find("#rules").append(element("label", {}, RULE_LABELS[key] ?? key, select));
    }
  }

  private read(): Partial<Choices> {
    const rules = SITE.rules.map(({ key }) => [key, this.field(`rule-${key}`).value] as const);
    return {
      game: this.field("game").value,
      rules: Object.fromEntries(rules),
      bank: this.field("bank").valueAsNumber,
      panel: this.field("panel").value,
      mute: this.field("sound").value === "off",
    };
  }

  private show(): void {
    const { game, rules, bank, panel, mute } = this.choices;
    const values = { game, bank: String(bank), panel, sound: mute ? "off" : "on" };
    for (const [name, value] of Object.entries(values)) this.field(name).value = value;
    for (const [key, value] of Object.entries(rules)) this.field(`rule-${key}`).value = value;
    history.replaceState(null, "", location.pathname + toAddress(this.choices) + location.hash);
  }
}
