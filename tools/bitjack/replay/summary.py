"""What a log adds up to, in constant memory."""

from dataclasses import dataclass

from bitjack.replay.referee import Round


@dataclass
class Summary:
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
    autoplayed: int = 0
    disagreements: int = 0

    def add(self, round_: Round) -> None:
        """A round that disagrees counts as the log tells it."""
        self.rounds += 1
        self.refereed += bool(round_.hands)
        self.blackjacks += round_.blackjack
        self.decisions += sum(decision.best is not None for decision in round_.decisions)
        self.mistakes += sum(decision.mistaken for decision in round_.decisions)
        if round_.bank is not None:
            self.bank = round_.bank
        if round_.net is not None:
            self.net += round_.net
            self.won += round_.net > 0
            self.pushed += round_.net == 0
            self.lost += round_.net < 0

    def lines(self) -> list[str]:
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
            "cut short": self.unfinished or None,
            "not logged": self.missing or None,
            "autoplay": f"{self.autoplayed} more: see --autoplay" if self.autoplayed else None,
        }
        return [f"{name:<12}{value}" for name, value in figures.items() if value is not None]
