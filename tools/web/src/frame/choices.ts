// The game and its options, and their spelling in the address, which is the command line's.

export interface Choices {
  game: string;
  boards: number; // at a radio table
  rules: Record<string, string>;
  bank: number;
  panel: string;
  mute: boolean;
}

export const BOARD_COUNTS = ["2", "3", "4"];

export function usualChoices(): Choices {
  return {
    game: "blackjack",
    boards: 2,
    rules: Object.fromEntries(SITE.rules.map((rule) => [rule.key, rule.usual])),
    bank: SITE.bank.usual,
    panel: SITE.panel.usual,
    mute: SITE.mute,
  };
}

/** Every value is checked against those on offer, so the address can bring nothing of its own. */
export function readAddress(search: string): { choices: Choices; ignored: string[] } {
  const choices = usualChoices();
  const ignored: string[] = [];
  for (const [name, value] of new URLSearchParams(search)) {
    if (name === "rules") {
      for (const pair of value.toLowerCase().split(/[, ]+/).filter(Boolean)) {
        const [, key = "", choice = ""] = pair.match(/^(.*?)=(.*)$/) ?? [];
        if (SITE.rules.find((rule) => rule.key === key)?.values.includes(choice)) {
          choices.rules[key] = choice;
        } else ignored.push(pair);
      }
    } else if (name === "game" && Object.hasOwn(SITE.games, value)) choices.game = value;
    else if (name === "boards" && BOARD_COUNTS.includes(value)) choices.boards = Number(value);
    else if (name === "bank" && isBank(value)) choices.bank = Number(value);
    else if (name === "panel" && SITE.panel.values.includes(value)) choices.panel = value;
    else if (name === "mute" && ["yes", "no"].includes(value)) choices.mute = value === "yes";
    else if (!/^utm_|clid$|^authuser$/.test(name)) ignored.push(`${name}=${value}`); // added by trackers
  }
  return { choices, ignored };
}

function isBank(text: string): boolean {
  return /^\d+$/.test(text) && +text >= SITE.bank.lowest && +text <= SITE.bank.highest;
}

/** The choices that differ from the usual ones. */
function differences(choices: Choices): [string, string][] {
  const spell = (these: Choices): Record<string, string> => ({
    game: these.game,
    boards: these.game === "radio" ? String(these.boards) : String(usualChoices().boards),
    rules: SITE.rules
      .filter(({ key, usual }) => these.rules[key] !== usual)
      .map(({ key }) => `${key}=${these.rules[key]}`)
      .join(","),
    bank: String(these.bank),
    panel: these.panel,
    mute: these.mute ? "yes" : "no",
  });
  const usual = spell(usualChoices());
  return Object.entries(spell(choices)).filter(([name, value]) => value !== usual[name]);
}

export function toAddress(choices: Choices): string {
  const pairs = differences(choices).map(([name, value]) => `${name}=${value.replace("+", "%2B")}`);
  return pairs.length ? `?${pairs.join("&")}` : "";
}

/** As `bitjack build` takes them. */
export function toOptions(choices: Choices): string[] {
  return differences(choices).flatMap(([name, value]) => {
    if (name === "mute") return choices.mute ? "--mute" : "--no-mute";
    return name === "boards" ? [] : `--${name}=${value}`;
  });
}

export function gameTitle(game: string): string {
  return game === "radio" ? "Radio table" : game.replace(/^./, (first) => first.toUpperCase());
}
