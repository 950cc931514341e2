"""Follow the shoe from round to round: no card too often, and a shuffle at the cut."""

from collections import Counter

from bitjack.log.events import Disagreement
from bitjack.log.replay.referee import Round, rule, too_many_copies
from bitjack.source.cards import PACK


class Shoe:
    def __init__(self) -> None:
        self._seen: Counter[int] | None = None  # since the last shuffle, if the log shows it

    def shuffle(self) -> None:
        self._seen = Counter()

    def lose_track(self) -> None:
        self._seen = None

    def deal(self, round_: Round) -> None:
        """Take a finished round's cards out of the shoe."""
        if round_.shared_dealer:
            return  # a seat sees too little of the shoe to follow it
        if round_.reshuffled:
            # Only the discards went back in, so this round's cards are still out.
            self._seen = Counter(round_.dealt)
            return
        if self._seen is None:
            return
        decks, cut = round_.rules.code[rule.DECKS], round_.rules.code[rule.CUT]
        gone = self._seen.total()
        if gone and gone * 100 >= decks * PACK * cut:
            reason = f"no shuffle, though {gone} of {decks * PACK} cards have gone and cut={cut}"
            raise Disagreement(round_.bet.line, reason)
        for event in round_.steps:
            if event.word == "card":
                card = event.card()
                self._seen[card] += 1
                if self._seen[card] > decks:
                    raise Disagreement(event.line, too_many_copies(card, decks))
