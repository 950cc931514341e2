"""`lab hand`: reads a hand as people write it, and says why its best move is the best."""

import re
from collections.abc import Mapping
from typing import Any

from bitjack.errors import UserError
from bitjack.lab import HIT, INSURE
from bitjack.lab.charts.chart import ACE, MOVE_WORDS, value_name
from bitjack.lab.charts.words import CARD_WORDS
from bitjack.lab.exact.draws import Hand
from bitjack.lab.exact.hand import bust_chance, dealer_ends, insurance_gains, move_gains
from bitjack.lab.reports.text import Report, TextTable, paragraphs, table_name
from bitjack.source.rules import Rules


def read_cards(text: str) -> list[int]:
    """Reads `10 6`, `K,6`, `A7` or `AH 7♠`. Suits make no difference."""
    cards = []
    for word in re.findall(r"[^\s,+/;♠♥♦♣\ufe0f-]+", text.lower()):
        joined = re.fullmatch(r"(?:(?:10|[2-9atjqk])[shdc]?)+", word)
        if word not in CARD_WORDS and not joined:
            raise UserError(
                f'there is no card {word[:20]!r}: give each card, not their total, like "10 6" or '
                '"A 7"; the cards are A, 2 to 10, J, Q and K'
            )
        names = [word] if word in CARD_WORDS else re.findall("10|[2-9atjqk]", word)
        cards += [CARD_WORDS[name] for name in names]
    return cards


def data(rules: Rules, cards_text: str, up_text: str, after_split: bool) -> dict[str, Any]:
    cards, ups = read_cards(cards_text), read_cards(up_text)
    hand = Hand().plus(*cards)
    if len(ups) != 1:
        raise UserError("the dealer shows one card: give it like --up 10")
    if len(cards) < 2:
        raise UserError('a hand has two cards or more: give them like "10 6"')
    if hand.total > 21:
        raise UserError(f"those cards total {hand.total}, which is bust: there is no move to make")
    if after_split and rules.as_dict()["hands"] == "1":
        raise UserError("hands=1 allows no split: leave out that rule, or --after-split")
    if after_split and cards[0] == ACE and len(cards) > 2:
        raise UserError("a split ace gets only one more card: give the card that was split first")
    up, others = ups[0], cards[:1] if after_split else []
    gains = move_gains(rules, cards, up, hands=2 if after_split else 1)
    may_hit = HIT in gains
    may_insure = up == ACE and len(cards) == 2 and not after_split
    ends = dealer_ends(rules, up, cards + others)
    return {
        "rules": rules.text(),
        "cards": list(map(value_name, cards)),
        "up": value_name(up),
        "after_split": after_split,
        "total": hand.total,
        "soft": hand.soft,
        "best": MOVE_WORDS[next(iter(gains))],
        "gains": {MOVE_WORDS[move]: gain for move, gain in gains.items()},
        "insurance_gain": insurance_gains(rules, cards)[INSURE] if may_insure else None,
        "bust_on_hit_pct": 100 * bust_chance(rules, cards, up, others) if may_hit else None,
        "dealer_ends_pct": {end: 100 * chance for end, chance in ends.items()},
    }


def _title(found: Mapping[str, Any]) -> str:
    kind = f"{'soft' if found['soft'] else 'hard'} {found['total']}"
    kind += ", after a split" if found["after_split"] else ""
    table = table_name(Rules.parse(found["rules"]))
    return f"{' '.join(found['cards'])} ({kind}) against the dealer's {found['up']}, with {table}"


def _assumptions(found: Mapping[str, Any]) -> str:
    if found["up"] in ("A", "10") and "peek=yes" in found["rules"]:
        return "From a fresh shoe, once the dealer has peeked and has no blackjack"
    return "From a fresh shoe"


def report(found: Mapping[str, Any]) -> Report:
    best = found["gains"][found["best"]]
    moves = [
        [move, f"{gain:+.4f}", "best" if move == found["best"] else f"{best - gain:.4f}"]
        for move, gain in found["gains"].items()
    ]
    headings = ["Move", "player's average\ngain, in bets", "cost against\nthe best"]
    facts = []
    if (bust := found["bust_on_hit_pct"]) is not None:
        facts.append(f"A hit busts the player {bust:.1f}% of the time.")
    if (insurance := found["insurance_gain"]) is not None:
        facts.append(f"Insuring first adds {insurance:+.4f} bets to the player's gain.")
    ends = found["dealer_ends_pct"]
    chances = ["Chance", *(f"{chance:.1f}%" for chance in ends.values())]
    return paragraphs(
        [_title(found), _assumptions(found)],
        [TextTable(headings, moves)],
        facts,
        [TextTable(["Dealer ends on", *ends], [chances])],
    )
