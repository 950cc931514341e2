"""How quickly a V2 opens each part that it loads on demand, and whether that loses heap."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import NamedTuple

from bench.command import DRIFT_BYTES
from bench.figures import Figure
from bench.timed_player import TimedPlayer, Turn

OPENS_MS = 800
ACKNOWLEDGED_MS = 100
RIDE_PRESSES = 16  # enough for a stop and its perk


class Part(NamedTuple):
    name: str
    reach: Callable[[TimedPlayer], None]  # leaves the player one press away from it
    opens: str
    closes: str = ""


def _in_menu(item: str) -> Callable[[TimedPlayer], None]:
    def reach(player: TimedPlayer) -> None:
        if player.question == "ask what=bet":
            player.answer("AB")
        player.scroll_to(f"item={item}")

    return reach


def at_bet(player: TimedPlayer) -> None:
    while player.question != "ask what=bet":
        player.answer("AB" if player.question == "ask what=menu" else "B")


def _at_hint(player: TimedPlayer) -> None:
    while player.question != "ask what=move":
        player.answer("B")
    player.answer("AB")
    player.scroll_to("move=hint")


PARTS = (
    Part("the menu", at_bet, "AB", "AB"),
    Part("statistics", _in_menu("stats"), "B", "AB"),
    Part("autoplay", _in_menu("autoplay"), "B", "AB"),
    Part("new player", _in_menu("new-player"), "B", "AB"),
    Part("the Ride", at_bet, "L", "A"),
    Part("a hint", _at_hint, "B"),
)


def measure(hex_text: str, seed: int, openings: int) -> Iterator[Figure]:
    player = TimedPlayer(hex_text, "v2", seed)
    player.wait_for_question()
    for part in PARTS:
        yield from _open(player, part, openings)
    at_bet(player)
    yield from _ride(player)


def _open(player: TimedPlayer, part: Part, openings: int) -> Iterator[Figure]:
    turns, free = [], []
    for _ in range(openings):
        part.reach(player)
        turns.append(player.answer(part.opens))
        free.append((player.answer(part.closes) if part.closes else turns[-1]).free_heap)
    opened = max(turn.frames[-1].finished_ms - turn.answered_ms for turn in turns)
    yield Figure(f"{part.name}: on show, slowest of {openings}", opened, "ms", OPENS_MS)
    yield Figure("  the press is acknowledged", max(map(_lag, turns)), "ms", ACKNOWLEDGED_MS)
    yield Figure("  free heap while it is open", min(turn.free_heap for turn in turns), "bytes")
    # A leak lowers even the best reading. The first opening stores the part's names for good.
    quarter = max(1, openings // 4)
    drift = max(free[1 : 1 + quarter]) - max(free[-quarter:])
    yield Figure("  heap lost from the first quarter to the last", drift, "bytes", DRIFT_BYTES)


def _lag(turn: Turn) -> float:
    """To a change on the OLED or the LEDs."""
    return min(turn.frames[0].started_ms, turn.lit_ms) - turn.answered_ms


def _ride(player: TimedPlayer) -> Iterator[Figure]:
    """Each step of a ride is a part, which loads between two pictures."""
    player.answer("L")
    turns = [player.answer("B") for _ in range(RIDE_PRESSES)]
    busy = [
        after.finished_ms - before.finished_ms - (after.asleep_ms - before.asleep_ms)
        for turn in turns
        for before, after in pairwise(turn.frames)
    ]
    yield Figure("on a ride: the longest wait for its next step", max(busy), "ms", OPENS_MS)
    yield Figure("  lowest free heap at a prompt", min(turn.free_heap for turn in turns), "bytes")
