"""Says in plain words what is on the table. It knows only what the serial log has told it."""

from typing import Any

from bitjack.cards import NUMBERS, pretty
from bitjack.loader import load
from bitjack.log import Event

CARD_GAMES = ("blackjack", "radio")
DEALER = 0
HANDS = ("0", "1", "2", "3", "4")
LONGEST_HAND = 22  # twenty-one aces would stand by themselves

BUTTONS = {
    "bet": "A next bet  B deal",
    "insurance": "Insurance?  A take it  B decline",
    "move": "A hit  B stand  A+B more",
}
LIST_BUTTONS = "A next  B choose  A+B back"


class Caption:
    def __init__(self) -> None:
        self._boot({})

    def read(self, event: Event) -> None:
        word, values = event
        if word == "boot":
            self._boot(values)
        elif word == "rules":
            self._hole_card = values.get("peek") != "no"
        elif word == "ask":
            self._question = values.get("what", "")
        elif word == "offer":
            self._offer = values
            self._note_money(values)
        elif word in ("bet", "card", "act", "result", "restake", "void"):
            self._question, self._offer = "", {}
            self._note_money(values)
            self._play(word, values)

    def lines(self) -> list[list[str]]:
        """The hands, then the money and the buttons, as phrases that are best kept unbroken."""
        if self._game not in CARD_GAMES:
            return []
        money = [f"{label} {amount}" for label, amount in self._money.items() if amount]
        status = [*money, self._outcome, self._buttons()]
        return [self._table() or ["No cards yet"], [phrase for phrase in status if phrase]]

    def _boot(self, values: dict[str, str]) -> None:
        self._game = values.get("game", "")
        self._has_menu = self._game == "blackjack" and values.get("board") != "v1"
        self._hole_card = True
        self._money = {"Bank": "", "Bet": ""}
        self._question = ""
        self._offer: dict[str, str] = {}
        self._clear()

    def _clear(self) -> None:
        self._hands: list[list[int]] = [[], []]
        self._turn = 1
        self._outcome = ""
        self._over = False

    def _note_money(self, values: dict[str, str]) -> None:
        self._money["Bank"] = values.get("bank", self._money["Bank"])
        self._money["Bet"] = values.get("stake", self._money["Bet"])

    def _play(self, word: str, values: dict[str, str]) -> None:
        if word in ("bet", "card") and self._over:  # the last round stays on show until now
            self._clear()
        if word == "card" and values.get("to") in HANDS and values.get("card") in NUMBERS:
            self._deal(int(values["to"]), NUMBERS[values["card"]])
        elif word == "act" and values.get("move") == "split":
            self._split()
        elif word == "result":
            self._outcome, self._over = _outcome(values.get("net", "")), True
        elif word == "void":
            self._outcome, self._over = "Bet returned", True
        elif word == "restake":
            self._outcome = "Out of chips: staked again"

    def _deal(self, hand: int, card: int) -> None:
        if hand < len(self._hands) and len(self._hands[hand]) < LONGEST_HAND:
            self._hands[hand].append(card)
            self._turn = hand or self._turn  # a split hand gets its second card as its turn comes

    def _split(self) -> None:
        pair = self._hands[self._turn]
        if len(pair) == 2 and len(self._hands) < len(HANDS):
            self._hands.append([pair.pop()])

    def _table(self) -> list[str]:
        firmware = load("main")
        phrases = []
        for hand, cards in enumerate(self._hands):
            if cards:
                table = firmware.Table(firmware.Deck())
                table.hands = len(self._hands) - 1
                for card in cards:
                    table.give(hand, card)
                words = [self._owner(hand), *map(pretty, cards), self._total(table, hand)]
                phrases.append(" ".join(filter(None, words)))
        return phrases

    def _owner(self, hand: int) -> str:
        if hand == DEALER:
            return "Dealer"
        if len(self._hands) == 2:
            return "You"
        return f"▶ Hand {hand}:" if hand == self._turn and not self._over else f"Hand {hand}:"

    def _total(self, table: Any, hand: int) -> str:
        total: int = table.total(hand)
        if table.length[hand] == 1:
            return "??" if hand == DEALER and self._hole_card else ""
        if table.score(hand) == load("moves").BLACKJACK:
            return "blackjack"
        return (
            f"bust {total}" if total > 21 else f"soft {total}" if table.soft(hand) else f"= {total}"
        )

    def _buttons(self) -> str:
        if self._question == "bet" and self._has_menu:
            return BUTTONS["bet"] + "  A+B menu"
        if self._question in BUTTONS or not self._question:
            return BUTTONS.get(self._question, "")
        item = " ".join(self._offer.values()) or self._question
        return f"{item.capitalize()}?  {LIST_BUTTONS}"


def _outcome(net: str) -> str:
    if net == "0":
        return "Push"
    return f"Lost {net[1:]}" if net.startswith("-") else f"Won {net}"
