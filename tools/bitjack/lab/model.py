"""Which house rules the exact calculation knows. Unlike calculate.py, this is quick to import."""

from bitjack.errors import UserError
from bitjack.rules import CHOICES, Rules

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
