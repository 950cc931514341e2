"""Which rounds may be pooled: those at one table, with one way to play and to bet."""

from bitjack.build.presets import STANDARD
from bitjack.log.events import Event
from bitjack.source.rules import Rules

UNKNOWN = ""  # the label of rounds whose log does not say what they were
TABLES = {preset.name.lower().replace(" ", "-"): preset.rules for preset in STANDARD}


def table_name(rules: Rules) -> str:
    """As the log spells it, such as `bus-stop`. Any other table is known by its rules."""
    names = (name for name, usual in TABLES.items() if usual == rules)
    return next(names, f"custom ({rules.differences()})")


def by_hand_label(rules: Rules) -> str:
    return f"By hand: table {table_name(rules)}"


def autoplay_label(table: str, play: str, stakes: str, dealer: int) -> str:
    return f"Autoplay: table {table}, play {play}, bet {stakes}, dealer {dealer}"


def likely_rules(cut_line: Event) -> Rules:
    """From the start of a `rules` line: a standard table that matches it, if there is one."""
    matching = (one for one in TABLES.values() if cut_line.values.items() <= one.as_dict().items())
    return next(matching, None) or cut_line.rules()
