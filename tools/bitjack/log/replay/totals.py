"""What a log adds up to, in constant memory."""

from collections import Counter
from dataclasses import dataclass, field

from bitjack.lab.interval import Returns
from bitjack.log.events import Disagreement
from bitjack.log.replay.findings import Finding, Note, RideEnded, RideHand, UncheckedHand
from bitjack.log.replay.referee import Round


@dataclass
class Totals:
    """It counts the player's rounds, or else autoplay's. Problems count wherever they are."""

    autoplay: bool = False
    rounds: int = 0
    other_rounds: int = 0  # of the kind that is not counted
    refereed: int = 0  # those whose cards were played again
    won: int = 0
    pushed: int = 0
    lost: int = 0
    blackjacks: int = 0
    returns: Returns = field(default_factory=Returns)
    bank: int | None = None
    decisions: int = 0  # those that were compared with the best move
    mistakes: int = 0
    cost: float = 0  # of the mistakes, in chips
    best_ride: RideEnded | None = None
    found: Counter[type] = field(default_factory=Counter)  # how many of each other kind of finding

    @property
    def accuracy(self) -> float | None:
        """The percentage of moves that were right."""
        return 100 * (1 - self.mistakes / self.decisions) if self.decisions else None

    @property
    def rode(self) -> bool:
        return any(self.found[kind] for kind in (RideHand, UncheckedHand, RideEnded))

    def add(self, finding: Finding) -> None:
        if isinstance(finding, Round):
            self._add_round(finding)
        else:
            self.found[type(finding)] += finding.count if isinstance(finding, Note) else 1
        if isinstance(finding, RideEnded):
            self.best_ride = max(finding, self.best_ride or finding)

    def _add_round(self, round_: Round) -> None:
        """A round that disagrees counts as the log tells it."""
        self.found[Disagreement] += bool(round_.problem)
        if round_.autoplayed != self.autoplay:
            self.other_rounds += 1
            return
        self.rounds += 1
        self.refereed += bool(round_.hands)
        self.blackjacks += round_.blackjack
        self.decisions += sum(decision.best is not None for decision in round_.decisions)
        self.mistakes += len(round_.mistakes)
        self.cost += round_.cost
        if round_.bank is not None:
            self.bank = round_.bank
        if round_.net is not None:
            self.returns.add(round_.stake or 0, round_.net)
            self.won += round_.net > 0
            self.pushed += round_.net == 0
            self.lost += round_.net < 0
