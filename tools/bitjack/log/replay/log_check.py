"""All the checks of one log: the player's rounds, autoplay, rides, repeats and crashes."""

from collections.abc import Iterable, Iterator

from bitjack.log.events import Event
from bitjack.log.reader import CRASH
from bitjack.log.replay.autoplay import AutoplayChecker
from bitjack.log.replay.checker import Checker
from bitjack.log.replay.findings import Crashed, Finding, Repeated
from bitjack.log.replay.referee import Adviser, Round
from bitjack.log.replay.ride import RideChecker
from bitjack.source.rules import Rules

MOST_REMEMBERED = 1_000_000  # rounds, which take about 70 MB


class SeenRounds:
    """Knows a round again by its number, its cards and its chips; or in autoplay, by its run."""

    def __init__(self) -> None:
        self._fingerprints: set[int] = set()
        self._runs: dict[int, int] = {}  # each stretch of autoplay, and a name for its run

    def is_new(self, round_: Round) -> bool:
        # A run has several names if pieces of it came first, with nothing to show that they belong.
        runs = {one: self._runs.get(one, round_.stretches[0]) for one in round_.stretches}
        fingerprints = {hash((run, round_.number)) for run in set(runs.values())}
        if round_.fingerprint is not None:
            fingerprints.add(round_.fingerprint)
        is_new = self._fingerprints.isdisjoint(fingerprints)
        if len(self._fingerprints) < MOST_REMEMBERED:
            self._fingerprints |= fingerprints
            self._runs |= runs
        return is_new


class LogCheck:
    """`rules` and `radio` hold until the log says otherwise."""

    def __init__(
        self, rules: Rules | None = None, radio: bool = False, adviser: Adviser | None = None
    ) -> None:
        self._player, self._autoplay = Checker(rules, radio, adviser), AutoplayChecker(rules)
        self._ride = RideChecker()
        self._seen = SeenRounds()
        self._repeats: Repeated | None = None  # a stretch of them is reported as one

    def follow(self, events: Iterable[Event]) -> Iterator[Finding]:
        for event in events:
            yield from self.take(event)
        yield from self._without_repeats(self._player.finish() + self._autoplay.finish())
        yield from filter(None, [self._repeats])

    def take(self, event: Event) -> Iterator[Finding]:
        if event.word == CRASH:
            yield Crashed(event.line, text=event.text("text"))
        for checker in (self._player, self._autoplay, self._ride):
            yield from self._without_repeats(checker.take(event))

    def _without_repeats(self, findings: list[Finding]) -> Iterator[Finding]:
        for finding in findings:
            if not isinstance(finding, Round):
                yield finding
            elif self._seen.is_new(finding):
                yield from filter(None, [self._repeats, finding])
                self._repeats = None
            else:
                so_far = self._repeats or Repeated(finding.bet.line, 0)
                self._repeats = Repeated(so_far.line, so_far.count + 1)
