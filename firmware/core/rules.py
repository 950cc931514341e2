"""The house rules. A table keeps a byte for each, and these name the bytes: `rules[DECKS]` is 6.

This is the only place where a rule is declared. `--rules`, the log, the save and the radio follow
from it. `bitjack` gives a board just the numbers, so the spellings cost it no memory.
"""

DECLARED: list[tuple[str, str, dict[str, int]]] = []
YES_NO = {"yes": 1, "no": 0}


def rule(key: str, default: str, choices: dict[str, int]) -> int:
    """Declare a rule, and return the index of its byte. `choices` maps each spelling to a value."""
    if default not in choices:
        raise ValueError("the default %r is not one of the choices" % default)
    DECLARED.append((key, default, choices))
    return len(DECLARED) - 1


def numbers(lowest: int, highest: int) -> dict[str, int]:
    return {str(number): number for number in range(lowest, highest + 1)}


DECKS = rule("decks", "6", numbers(1, 8))
CUT = rule("cut", "75", numbers(0, 90))  # reshuffle between rounds once this percentage is dealt
DEALER_STANDS = rule("dealer", "17", numbers(12, 19))  # on this total
HITS_SOFT = rule("soft", "stand", {"stand": 0, "hit": 1})  # what to do if that total is soft
PAYOUT = rule("payout", "3:2", {"3:2": 15, "6:5": 12, "1:1": 10})  # a blackjack's win for 10 chips
# You may double on totals from this number up to 11, so 12 means never. 0 means on any total.
DOUBLE_FROM = rule("double", "any", {"any": 0, "9-11": 9, "10-11": 10, "no": 12})
DOUBLE_AFTER_SPLIT = rule("das", "yes", YES_NO)
MOST_HANDS = rule("hands", "4", numbers(1, 4))
RESPLIT_ACES = rule("resplit_aces", "no", YES_NO)
MAY_SURRENDER = rule("surrender", "yes", YES_NO)
PEEK = rule("peek", "yes", YES_NO)  # the dealer takes a hole card, and checks it for a blackjack
BET_ON_FIRST = rule("bet", "before", {"before": 0, "first": 1})  # see your first card, then bet
# Add a new rule here, after the others. Its byte must be 0 for the game without it.

DEFAULTS = bytes([choices[default] for _, default, choices in DECLARED])
ORIGINAL_RULES = 12  # how many every save, log and radio packet has; the rest are "added rules"
