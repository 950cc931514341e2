"""Follow the bankroll from round to round, and across restarts and lost lines."""

from bitjack.log.replay.findings import Remark


class Bankroll:
    def __init__(self) -> None:
        # What it may be, or nothing if that is unknown. After a wrong result both the log's figure
        # and the right one are accepted, so that later rounds are not blamed for it.
        self.possible: list[int] = []
        self._before_break: int | None = None
        self._at_stake = 0
        self._cause = ""

    def become(self, *possible: int | None) -> None:
        """With no figure, it becomes unknown."""
        self.possible = [chips for chips in possible if chips is not None]
        self._before_break = None

    def break_off(self, cause: str, at_stake: int) -> None:
        """It should come back as it is, give or take the bets of a round that was cut short."""
        if self.possible:
            self._before_break, self._at_stake = self.possible[0], at_stake
        self.possible, self._cause = [], cause

    def resume(self) -> None:
        """The round that was cut short carries on, so it cannot have been paid."""
        if not self.possible:
            self.become(self._before_break)

    def see(self, line: int, chips: int) -> list[Remark]:
        """The log shows this figure between two rounds."""
        if chips in self.possible:
            return []
        if self.possible:
            self.possible.append(chips)
            text = f"goes from {self.possible[0]:,} to {chips:,}, and no round says why"
        else:
            before = self._before_break
            self.become(chips)
            if before is None or abs(chips - before) <= self._at_stake:
                return []
            text = f"was {before:,} before {self._cause}, and is {chips:,} after"
        return [Remark(line, text=f"the bankroll {text}")]
