"""The bankroll over time."""

from typing import NamedTuple

from bitjack.log.replay.referee import Round

MOST_POINTS = 4000


class Point(NamedTuple):
    rounds: int
    bank: int


class BankrollGraph:
    """Keeps a bounded number of points: the lowest, highest and last of each stretch of rounds."""

    def __init__(self) -> None:
        self.points: list[Point] = []
        self._rounds = 0

    def add(self, round_: Round) -> None:
        if round_.bank is None or round_.net is None:
            return
        opening = Point(self._rounds, round_.bank - round_.net)
        if self.points[-1:] != [opening]:  # the first round, or a restake
            self.points.append(opening)
        self._rounds += 1
        self.points.append(Point(self._rounds, round_.bank))
        if len(self.points) > MOST_POINTS:
            self._thin()

    def _thin(self) -> None:
        width = self._rounds // (MOST_POINTS // 8) + 1
        stretches: dict[int, list[Point]] = {}
        for point in self.points:
            stretches.setdefault(point.rounds // width, []).append(point)
        self.points = self.points[:1]
        for stretch in stretches.values():
            by_bank = sorted(stretch, key=lambda point: point.bank)
            self.points += sorted({by_bank[0], by_bank[-1], stretch[-1]})
