"""What a replay can find in a log, besides its rounds and its disagreements."""

from dataclasses import dataclass
from typing import NamedTuple

from bitjack.log.events import Disagreement
from bitjack.log.replay.referee import Round
from bitjack.source.loader import load


@dataclass(frozen=True)
class Note:
    """Each kind is a subclass. totals.py counts them, and remarks.py has the words for some."""

    line: int
    count: int = 1
    text: str = ""


class Unfinished(Note):
    """A round that was void, or of which the log holds only a part. It is not counted."""


class NotLogged(Note):
    """Rounds that were played while nobody was keeping the log."""


class Repeated(Note):
    """Rounds that the log has held once already. They are not counted again."""


class Damaged(Note):
    """A round that cannot be checked, as one of its lines lost bytes. `text` is what is left."""


class Crashed(Note):
    """A traceback. `text` is its error."""


class Restaked(Note):
    """The player went broke, and was given new chips."""


class RulesUnknown(Note):
    """A round that does not fit the rules that were guessed, before the log gave its own."""


class RulesGiven(Note):
    """The log has given its rules, so there is no more guessing."""


class Remark(Note):
    """Something that the reader should know, though it breaks no rule."""


class RideHand(Note):
    """A hand of the Ride that agrees with the rules."""


class UncheckedHand(Note):
    """A hand of a ride whose route and perks are not known, since the log missed them."""


class RideEnded(NamedTuple):
    """The fields are in this order so that the better of two rides is the greater."""

    route: int
    stop: int
    score: int
    number: int  # 0 in a log of release 0.2.0

    def __str__(self) -> str:
        where = "won" if self.stop == load("ride_rules").STOPS else f"stop {self.stop}"
        number = f", ride {self.number}" if self.number else ""
        return f"route {self.route}, {where}, score {self.score}{number}"


Finding = Round | Note | RideEnded | Disagreement
