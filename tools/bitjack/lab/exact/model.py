"""Which house rules the exact calculation knows. Unlike calculate.py, this is quick to import."""

from bitjack.errors import UserError
from bitjack.lab.charts.chart import ACE
from bitjack.source.loader import load
from bitjack.source.rules import CHOICES, Rules

RULE = load("rules")

# List a new rule here only once calculate.py allows for it.
MODELLED = {"decks", "cut", "dealer", "soft", "payout", "double", "das", "hands", "resplit_aces"}
MODELLED |= {"surrender", "peek", "bet"}


class UnmodelledRule(UserError):
    """A chart or an edge would be for another game."""


def require_modelled(rules: Rules) -> None:
    for (key, spelling), byte in zip(rules.as_dict().items(), rules.code, strict=True):
        if byte and key not in MODELLED:
            off = next(word for word, code in CHOICES[key].items() if not code)
            raise UnmodelledRule(
                f"the lab cannot calculate the best play with {key}={spelling}: give {key}={off}, "
                "or measure it with `lab sim --play` and a chart file"
            )


def fresh_shoe(rules: Rules) -> Rules:
    """Tables that differ only in their cut, or in when you bet, share one chart."""
    return rules.changed({"cut": "0", "bet": "before"})


def offered(rules: Rules, total: int, pair: bool, after_split: bool) -> str:
    """The moves for two cards, which are a `pair` if they may be split. Not for split aces."""
    lowest = rules.code[RULE.DOUBLE_FROM]
    moves = "SH"
    if (not lowest or lowest <= total <= 11) and (
        not after_split or rules.code[RULE.DOUBLE_AFTER_SPLIT]
    ):
        moves += "D"
    if pair:
        moves += "P"
    if rules.code[RULE.MAY_SURRENDER] and not after_split:
        moves += "R"
    return moves


def most_hands(rules: Rules, value: int, hands: int = 1) -> int:
    """How many hands a pair of `value` can become, when it is one of `hands` already."""
    may_resplit = value != ACE or rules.code[RULE.RESPLIT_ACES]
    return rules.code[RULE.MOST_HANDS] - hands + 1 if may_resplit else 2
