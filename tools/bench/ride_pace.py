"""How long a ride takes, on the shim's clock, for a player who skips nothing."""

from collections.abc import Iterator

from bench import ride_players as players
from bench.figures import Figure
from bitjack.build.gather import program
from bitjack.source.settings import Settings
from host_sim.board import Hardware
from host_sim.driver import Driver
from host_sim.shim import ShimBoard

RIDES = 3
THINKING_MS = {"ask what=ride": 2000, "ask what=move": 3000, "ask what=perk": 8000}
STEP_MS = 20


def winning_rides() -> Iterator[tuple[int, list[str]]]:
    """The numbers of rides that hitting below 17 wins, and the presses that do it."""
    keys: list[str] = []

    def pressing(side: int) -> int:  # a hit and the first perk are both 0, and both on A
        keys.append("AB"[side])
        return side

    for number in range(1000, 2000):
        keys = ["B"]
        trip = players.play(
            number,
            0,
            lambda ride, table: pressing(players.hit_below_17(ride, table)),
            lambda ride: pressing(players.any_pick(ride)),
        )
        if trip.won:
            yield number, keys


def ride_ms(number: int, keys: list[str], oled: bool) -> tuple[float, float]:
    """From the offer to the end of the ride, and how much of that the LEDs spent scrolling."""
    hardware = Hardware.create(oled, seed=1)
    scrolled = moved_at = 0.0

    def run(ms: float) -> None:
        nonlocal scrolled, moved_at
        for _ in range(0, int(ms), STEP_MS):
            before = hardware.leds.rows()
            board.run(min(ms, STEP_MS))
            if (rows := hardware.leds.rows()) != before:
                if [row[:4] for row in rows] == [row[1:] for row in before] and any(
                    map(any, before)
                ):
                    scrolled += min(board.now_ms - moved_at, 100)
                moved_at = board.now_ms

    with ShimBoard({}, hardware, rom=program(Settings(ride=number)).files()) as board:
        driver = Driver(board, run)
        question = driver.wait_for("ask")
        for key in keys:
            driver.run(THINKING_MS[question])
            question = driver.answer(key)
        assert "end=won" in driver.lines[-2], "the shim did not play the ride that the rules did"
        return board.now_ms, scrolled


def measure() -> Iterator[Figure]:
    rides = [ride for ride, _ in zip(winning_rides(), range(RIDES), strict=False)]
    for name, oled in ("with an OLED", True), ("on the LEDs alone", False):
        whole, scrolled = map(sum, zip(*(ride_ms(*ride, oled) for ride in rides), strict=True))
        yield Figure(f"a ride to the terminus, {name}", whole / RIDES / 60_000, "minutes", 6, 4)
    yield Figure("  of which scrolling", 100 * scrolled / whole, "%", at_most=16.6)
