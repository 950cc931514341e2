"""What a replay can find in a log, besides its rounds and its disagreements."""

from typing import NamedTuple

from bitjack.log.events import Disagreement
from bitjack.log.replay.referee import Round


class Unfinished(NamedTuple):
    """A round that was void, or of which the log holds only a part. It is not counted."""

    line: int


class NotLogged(NamedTuple):
    """Rounds that were played while nobody was keeping the log."""

    line: int
    rounds: int


class Restaked(NamedTuple):
    line: int


class Repeated(NamedTuple):
    """Rounds that the log has held once already. They are not counted again."""

    line: int
    rounds: int


class Crashed(NamedTuple):
    line: int
    error: str


class RulesUnknown(NamedTuple):
    """A round that does not fit the rules that were guessed, before the log gave its own."""

    line: int


class RulesGiven(NamedTuple):
    line: int


class Remark(NamedTuple):
    """Something that the reader should know, though it breaks no rule."""

    line: int
    text: str


class Damaged(NamedTuple):
    """A round that cannot be checked, because one of its lines lost some bytes."""

    line: int
    text: str


class RideHand(NamedTuple):
    """A hand of the Ride, played with chips of its own. ride.py follows those."""

    round: Round


class UncheckedHand(NamedTuple):
    """A hand of a ride whose route and perks are not known, since the log missed them."""

    line: int


class RideEnded(NamedTuple):
    """The fields are in this order so that the better of two rides is the greater."""

    route: int
    stop: int
    score: int
    number: int  # 0 in a log of release 0.2.0


Finding = (
    Round
    | Unfinished
    | NotLogged
    | Restaked
    | Repeated
    | Crashed
    | RulesUnknown
    | RulesGiven
    | Remark
    | Damaged
    | RideHand
    | UncheckedHand
    | RideEnded
    | Disagreement
)
