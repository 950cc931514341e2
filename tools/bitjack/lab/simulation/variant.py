"""One thing to try: a table's rules, a way to play and a way to bet. `--vary` makes several."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from bitjack.errors import UserError
from bitjack.lab.simulation.bettor import FIRST_CARD
from bitjack.lab.simulation.seat import Seat
from bitjack.lab.simulation.strategy import Betting, Player, strategies
from bitjack.lab.simulation.user_functions import UserFunction
from bitjack.source.rules import Rules, split_pairs


@dataclass(frozen=True)
class Variant:
    rules: Rules
    player: Player
    betting: Betting
    varied: dict[str, str]  # the settings in which it differs from the other variants

    @classmethod
    def of(cls, rules: str = "", play: str = "basic", bet: str = "flat") -> "Variant":
        return variants(rules, [], *strategies([play], [bet]), most=1)[0]

    @property
    def label(self) -> str:
        names = (
            setting if key in ("play", "bettor") else f"{key}={setting}"
            for key, setting in self.varied.items()
        )
        return " ".join(names) or self.player.name

    @property
    def prefix(self) -> str:
        """What begins a line about this variant, if there are others."""
        return f"{self.label}: " if self.varied else ""

    @property
    def functions(self) -> dict[str, UserFunction]:
        return self.player.functions | self.betting.functions

    def seat(self) -> Seat:
        return Seat(self.rules, self.player.chart(self.rules), self.betting.bettor)


def variants(
    rules: str, vary: Sequence[str], players: list[Player], bettings: list[Betting], most: int
) -> list[Variant]:
    """Every combination of the rules that vary, the players and the bettors."""
    fixed, choices = split_pairs(rules), _choices(vary)
    count = len(players) * len(bettings) * math.prod(map(len, choices.values()))
    if count > most:
        raise UserError(f"that makes {count} variants: compare at most {most} at a time")
    found = []
    for values, player, betting in product(product(*choices.values()), players, bettings):
        varied = dict(zip(choices, values, strict=True))
        table = Rules().changed(fixed | varied)
        if betting.bettor.kind == FIRST_CARD and table.as_dict()["bet"] != "first":
            raise UserError("first-card must see a card before it bets: add bet=first to the rules")
        if len(players) > 1:
            varied["play"] = player.name
        if len(bettings) > 1:
            varied["bettor"] = betting.name
        found.append(Variant(table, player, betting, varied))
    return found


def _choices(vary: Sequence[str]) -> dict[str, list[str]]:
    choices: dict[str, list[str]] = {}
    for text in vary:
        key, _, listed = (part.strip() for part in text.lower().partition("="))
        values = list(dict.fromkeys(listed.replace(",", " ").split()))
        if key == "play" or key == "bet" and not set(values) <= {"before", "first"}:
            raise UserError(f"--vary takes a rule: to compare strategies, repeat --{key}")
        if not values or "=" in listed:
            raise UserError(
                f"cannot read --vary {text[:40]}: write it like dealer=15,16,17, once for each rule"
            )
        if key in choices:
            raise UserError(f"--vary gives {key[:20]} twice: list all of its values in one")
        choices[key] = values
    return choices
