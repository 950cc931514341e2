"""The cards of one round, as the log deals them. The firmware's own `Table` adds them up."""

from typing import Any

from bitjack.game.cards import pretty
from bitjack.game.loader import load

DEALER = 0
MOST_HANDS = 4
LONGEST_HAND = 22  # twenty-one aces would stand by themselves


class Hands:
    def __init__(self) -> None:
        self._cards: list[list[int]] = [[], []]  # the dealer's, and then the player's
        self._turn = 1

    def deal(self, hand: int, card: int) -> None:
        if hand < len(self._cards) and len(self._cards[hand]) < LONGEST_HAND:
            self._cards[hand].append(card)
            self._turn = hand or self._turn  # a split hand gets its second card as its turn comes

    def split(self) -> None:
        pair = self._cards[self._turn]
        if len(pair) == 2 and len(self._cards) <= MOST_HANDS:
            self._cards.append([pair.pop()])

    def phrases(self, hole_card: bool) -> list[str]:
        """One for each hand that has a card, such as "You A♥ 7♣ soft 18"."""
        firmware = load("main")
        phrases = []
        for hand, cards in enumerate(self._cards):
            table = firmware.Table(firmware.Deck())
            table.hands = len(self._cards) - 1
            for card in cards:
                table.give(hand, card)
            words = [self._owner(hand), *map(pretty, cards)]
            if len(cards) > 1:
                words.append(_total(table, hand))
            elif hand == DEALER and hole_card:
                words.append("??")
            if cards:
                phrases.append(" ".join(words))
        return phrases

    def _owner(self, hand: int) -> str:
        if hand == DEALER:
            return "Dealer"
        if len(self._cards) == 2:
            return "You"
        playing = hand == self._turn and len(self._cards[DEALER]) < 2
        return f"▶ Hand {hand}:" if playing else f"Hand {hand}:"


def _total(table: Any, hand: int) -> str:
    total = table.total(hand)
    if table.score(hand) == load("moves").BLACKJACK:
        return "blackjack"
    if total > 21:
        return f"bust {total}"
    return f"soft {total}" if table.soft(hand) else f"= {total}"
