"""The cards of one round, as the log deals them. The firmware's own `Table` holds them."""

from bitjack.source.cards import pretty
from bitjack.source.loader import load
from bitjack.source.rules import Rules

journal, main, moves, texts = map(load, ("journal", "main", "moves", "texts"))

DEALER = 0
MOST_HANDS = 4
LONGEST_HAND = 22  # twenty-one aces and a card that busts them


class Hands:
    """An impossible card or split is ignored, since any program may be printing the log."""

    def __init__(self, rules: Rules) -> None:
        self._table = main.Table(main.Deck(0), rules.code)

    def deal(self, hand: int, card: int) -> None:
        table = self._table
        has_room = 0 <= hand <= table.hands and table.length[hand] < LONGEST_HAND
        if has_room and table.noted < main.JOURNAL_SIZE:
            table.give(hand, card)
            table.turn = hand or table.turn  # a split hand gets its second card as its turn comes

    def split(self) -> None:
        table = self._table
        is_pair = table.length[table.turn] == 2 and table.holders[table.noted - 1] == table.turn
        if is_pair and table.hands < MOST_HANDS:
            table.first = main.value(table.journal[table.noted - 1])
            table.split()

    def phrases(self) -> list[str]:
        """One for each hand that has a card, such as "You A♥ 7♣ soft 18"."""
        phrases = []
        for hand in range(self._table.hands + 1):
            cards = journal.cards_on_show(self._table, hand)
            words = ["??" if card == moves.NO_CARD else pretty(card) for card in cards]
            if self._table.length[hand] > 1:
                words.append(self._total(hand))
            if words:
                phrases.append(" ".join([self._owner(hand), *words]))
        return phrases

    def _owner(self, hand: int) -> str:
        if hand == DEALER:
            return "Dealer"
        if self._table.hands == 1:
            return "You"
        playing = hand == self._table.turn and self._table.length[DEALER] < 2
        return f"▶ Hand {hand}:" if playing else f"Hand {hand}:"

    def _total(self, hand: int) -> str:
        outcome = self._table.outcome(hand)
        words: str = texts.winning_hand(outcome) if outcome > 21 else texts.total(self._table, hand)
        return f"= {words}" if words.isdigit() else words.lower()
