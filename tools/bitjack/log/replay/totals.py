"""What a log adds up to, in constant memory."""

from dataclasses import dataclass, field

from bitjack.lab.interval import Returns
from bitjack.log.events import Disagreement
from bitjack.log.replay import findings
from bitjack.log.replay.referee import Round
from bitjack.log.replay.ride import describe_ride


@dataclass
class Totals:
    """It counts the player's rounds, or else autoplay's. Problems count wherever they are."""

    autoplay: bool = False
    rounds: int = 0
    refereed: int = 0  # those whose cards were played again
    won: int = 0
    pushed: int = 0
    lost: int = 0
    blackjacks: int = 0
    net: int = 0
    bank: int | None = None
    decisions: int = 0  # those that were compared with the best move
    mistakes: int = 0
    unfinished: int = 0
    missing: int = 0
    restakes: int = 0
    other_rounds: int = 0  # of the kind that is not counted
    repeated: int = 0
    crashes: int = 0
    remarks: int = 0
    rules_unknown: int = 0
    rules_came: bool = False
    disagreements: int = 0
    damaged: int = 0
    cost: float = 0  # of the mistakes, in chips
    ride_hands: int = 0
    unchecked_hands: int = 0
    rides: int = 0
    best_ride: findings.RideEnded | None = None
    returns: Returns = field(default_factory=Returns)

    @property
    def accuracy(self) -> float | None:
        """The percentage of moves that were right."""
        return 100 * (1 - self.mistakes / self.decisions) if self.decisions else None

    @property
    def problems(self) -> int:
        return self.disagreements + self.damaged + self.missing + self.repeated + self.crashes

    @property
    def rode(self) -> bool:
        return bool(self.ride_hands or self.unchecked_hands or self.rides)

    def add(self, finding: findings.Finding) -> None:
        match finding:
            case Round() if finding.autoplayed != self.autoplay:
                self.other_rounds += 1
                self.disagreements += bool(finding.problem)
            case Round():
                self._add_round(finding)
            case findings.Unfinished():
                self.unfinished += 1
            case findings.Restaked():
                self.restakes += 1
            case findings.Repeated(_, rounds):
                self.repeated += rounds
            case findings.Crashed():
                self.crashes += 1
            case findings.Remark():
                self.remarks += 1
            case findings.RulesUnknown():
                self.rules_unknown += 1
            case findings.RulesGiven():
                self.rules_came = True
            case findings.NotLogged(_, rounds):
                self.missing += rounds
            case findings.Damaged():
                self.damaged += 1
            case findings.RideHand(hand):
                self.ride_hands += 1
                self.disagreements += bool(hand.problem)
            case findings.UncheckedHand():
                self.unchecked_hands += 1
            case findings.RideEnded():
                self.rides += 1
                self.best_ride = max(finding, self.best_ride or finding)
            case Disagreement():
                self.disagreements += 1

    def _add_round(self, round_: Round) -> None:
        """A round that disagrees counts as the log tells it."""
        self.rounds += 1
        self.disagreements += bool(round_.problem)
        self.cost += sum(decision.cost for decision in round_.decisions)
        self.refereed += bool(round_.hands)
        self.blackjacks += round_.blackjack
        self.decisions += sum(decision.best is not None for decision in round_.decisions)
        self.mistakes += sum(decision.mistaken for decision in round_.decisions)
        if round_.bank is not None:
            self.bank = round_.bank
        if round_.net is not None:
            self.net += round_.net
            self.returns.add(round_.stake or 0, round_.net)
            self.won += round_.net > 0
            self.pushed += round_.net == 0
            self.lost += round_.net < 0

    def figures(self) -> dict[str, str]:
        unchecked = self.unchecked_hands
        figures = {
            "rounds": self.rounds,
            "won": self.won,
            "pushed": self.pushed,
            "lost": self.lost,
            "blackjacks": self.blackjacks if self.refereed else None,
            "net": f"{self.net:+}" if self.net else 0,
            "restakes": self.restakes or None,
            "bankroll": self.bank,
            "mistakes": f"{self.mistakes} in {self.decisions} moves" if self.decisions else None,
            "their cost": f"{self.cost:,.1f} chips, on average" if self.mistakes else None,
            "ride hands": self.ride_hands or None,
            "not checked": f"{unchecked} of a ride's hands" if unchecked else None,
            "rides ended": self.rides or None,
            "best ride": describe_ride(self.best_ride) or None,
            "damaged": self.damaged or None,
            "cut short": self.unfinished or None,
            "repeated": self.repeated or None,
            "not logged": self.missing or None,
            "autoplay": f"{self.other_rounds} more: see --autoplay" if self.other_rounds else None,
        }
        return {name: str(value) for name, value in figures.items() if value is not None}
