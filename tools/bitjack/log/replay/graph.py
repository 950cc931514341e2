"""The bankroll over time."""

from io import BytesIO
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

    def draw(self, kind: str) -> bytes:
        """`kind` is a format that matplotlib writes, such as `png`."""
        from matplotlib.figure import Figure
        from matplotlib.ticker import MaxNLocator

        figure = Figure(figsize=(9, 4.5), dpi=120, layout="constrained")
        axes = figure.subplots()
        rounds, banks = [p.rounds for p in self.points], [p.bank for p in self.points]
        axes.plot(rounds, banks, color="#0b6e4f", linewidth=1.5)
        if banks:
            axes.axhline(banks[0], color="grey", linewidth=0.8, linestyle="--")
            axes.set_title(f"Bankroll: from {banks[0]:,} to {banks[-1]:,} chips", loc="left")
        axes.set(xlabel="Rounds played", ylabel="Chips")
        axes.margins(x=0)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
            axis.set_major_formatter("{x:,.0f}")
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(axis="y", alpha=0.25)
        picture = BytesIO()
        figure.savefig(picture, format=kind)
        return picture.getvalue()
