"""The figures for one board."""

import time
from collections.abc import Iterator
from itertools import count, pairwise
from statistics import mean, median

from bench.command import SMALLEST_FREE_HEAP
from bench.figures import Figure
from bench.frames import Frame
from bench.timed_player import TimedPlayer, Turn
from bitjack.build import Build
from host_sim.board import Hardware
from host_sim.driver import Driver
from host_sim.emulator import EmulatedBoard
from host_sim.emulator.heap import BYTES_PER_TABLE_BYTE
from host_sim.emulator.memory import FlashImage

ROUNDS = 40
HURRIED_ROUNDS = LED_ROUNDS = 10
SPARE_HEAP = 256
V1_CALL_DEPTH = 6
FIRST_PROMPT_MS = {"v1": 2800, "v2": None}
FIRST_PICTURE_MS = {"v1": 500, "v2": 1100}
V2_FIRST_MOVE_MS = 3200  # from a flash, if B is pressed as soon as the bet is asked for
V2_FREE_HEAP = 20 * 1024  # at that move
V2_RESERVE = 1500  # bytes of packed code, left for people's own changes
HIT_MS = {"v1": 300, "v2": None}
# V2's runtime reports a release 40 to 44 ms late. Taking off the least errs against the game.
V2_DEBOUNCE_MS = 40
# A board that sleeps longer than this between two frames is pausing on purpose.
PAUSE_MS = 40


def measure(made: Build, model: str, seed: int) -> Iterator[Figure]:
    yield from space(made, model)
    started = time.process_time()
    player = TimedPlayer(made.hex, model, seed)
    limit = FIRST_PROMPT_MS[model]
    yield Figure("first prompt, just flashed", player.wait_for_question(), "ms", at_most=limit)
    boot_cost = time.process_time() - started

    started, board_started = time.process_time(), player.board.now_ms
    turns = player.play(ROUNDS)
    speed = (player.board.now_ms - board_started) / 1000 / (time.process_time() - started)

    player.board.reset()
    yield Figure("first prompt, after a reset", player.wait_for_question(), "ms", at_most=limit)
    player.board.cut_power()
    player.board.reset()
    waited = player.wait_for_question()
    yield Figure("first prompt, from power-on", waited, "ms", at_most=limit)
    yield from play(turns, model)
    if model == "v1":
        spare = spare_heap(player.board.flash_image())
        yield Figure("heap that it can start without", spare, "bytes", at_least=SPARE_HEAP)
    else:
        yield from feel(turns, player)
        yield from first_move(made, seed)
    yield from on_the_leds(made, model, seed)
    yield Figure("emulator: host CPU time to the first prompt", boot_cost, "s", at_most=2)
    yield Figure("emulator: speed in play, against real time", speed, "times", at_least=1)


def first_move(made: Build, seed: int) -> Iterator[Figure]:
    driver = Driver(board := EmulatedBoard(made.hex, "v2", Hardware.create(seed=seed)))
    driver.wait_for("ask")
    while driver.answer("B") != "ask what=move":  # a blackjack, or insurance
        pass
    yield Figure("first move, with B at once", board.now_ms, "ms", V2_FIRST_MOVE_MS)
    yield Figure("  free heap there", board.free_heap(), "bytes", at_least=V2_FREE_HEAP)


def space(made: Build, model: str) -> Iterator[Figure]:
    usage = made.usage[model]
    yield Figure("code, shrunk", usage.source_bytes[0], "bytes")
    yield Figure("file space", usage.chunks, "chunks", at_most=usage.chunk_limit)
    if model == "v2":
        yield Figure("code that is loaded on demand", usage.part_bytes, "bytes")
        yield Figure("room left for packed code", usage.spare_bytes, "bytes", at_least=V2_RESERVE)
    if model == "v1":
        yield Figure("deepest chain of calls", len(usage.calls), at_most=V1_CALL_DEPTH)


def spare_heap(saved_game: FlashImage) -> int:
    """Take more and more of a V1's heap away, until it no longer reaches the first prompt."""
    sizes = count(0, BYTES_PER_TABLE_BYTE)
    return next(size for size in sizes if not _starts(saved_game, size + BYTES_PER_TABLE_BYTE))


def _starts(image: FlashImage, heap_taken: int) -> bool:
    board = EmulatedBoard(image, "v1", Hardware.create(seed=1), heap_taken=heap_taken)
    return Driver(board).wait_for(("ask", "MemoryError")).startswith("ask")


def on_the_leds(made: Build, model: str, seed: int) -> Iterator[Figure]:
    player = TimedPlayer(made.hex, model, seed, oled=False)
    board = player.board
    while not any(board.hardware.leds.pixels) and board.now_ms < 2 * FIRST_PICTURE_MS[model]:
        player.driver.run(10)
    shown = board.now_ms
    yield Figure("no OLED: first picture, just flashed", shown, "ms", FIRST_PICTURE_MS[model])
    waited = shown + player.wait_for_question()
    yield Figure("no OLED: first prompt, just flashed", waited, "ms", FIRST_PROMPT_MS[model])
    lowest = min(turn.free_heap for turn in player.play(LED_ROUNDS))
    least = SMALLEST_FREE_HEAP[model]
    yield Figure("no OLED: lowest free heap at a prompt", lowest, "bytes", at_least=least)
    yield from led_pace(player)


def led_pace(player: TimedPlayer) -> Iterator[Figure]:
    """Stand on every hand, first reading all that the LEDs show and then skipping it."""
    stands: list[tuple[float, float]] = []
    while len(stands) < LED_ROUNDS:
        if player.question == "ask what=move":
            stands.append(player.time_scrolling("B"))
        else:
            player.answer("B")
    waits, scrolls = zip(*stands, strict=True)
    yield Figure("no OLED: a stand to the next bet, median", median(waits), "ms", at_most=5500)
    yield Figure("  time spent scrolling, longest", max(scrolls), "ms", at_most=2000)
    slowest = max(player.hurry_through_round() for _ in range(HURRIED_ROUNDS))
    yield Figure("no OLED: a practised round, slowest", slowest, "ms", at_most=3000)


def play(turns: list[Turn], model: str) -> Iterator[Figure]:
    lowest = min(turn.free_heap for turn in turns)
    yield Figure(
        "lowest free heap at a prompt", lowest, "bytes", at_least=SMALLEST_FREE_HEAP[model]
    )
    hits = [turn for turn in turns if turn.plain_hit]
    waits = [turn.frames[-1].finished_ms - turn.released_ms for turn in hits]
    yield Figure("release to finished picture after a hit, median", median(waits), "ms")
    yield Figure(f"  slowest of {len(hits)}", max(waits), "ms", at_most=HIT_MS[model])
    yield Figure("I2C traffic for a hit, mean", mean(turn.i2c_bytes for turn in hits), "bytes")
    traffic = mean(turn.i2c_bytes for turn in turns if turn.moved)
    yield Figure("I2C traffic for any move and all it leads to, mean", traffic, "bytes")


def frame_gaps(frames: list[Frame]) -> Iterator[float]:
    for before, after in pairwise(frames):
        if after.asleep_ms - before.asleep_ms < PAUSE_MS:
            yield after.finished_ms - before.finished_ms


def feel(turns: list[Turn], player: TimedPlayer) -> Iterator[Figure]:
    lags = [t.frames[0].started_ms - t.released_ms - V2_DEBOUNCE_MS for t in turns if t.frames]
    yield Figure("press seen to end, to first change, median", median(lags), "ms")
    yield Figure(f"  slowest of {len(lags)}", max(lags), "ms", at_most=50)

    gaps = sorted(gap for turn in turns for gap in frame_gaps(turn.frames))
    yield Figure("animation, mean", 1000 / mean(gaps), "fps", at_least=25)
    yield Figure("  19 frames in 20 come within", gaps[len(gaps) * 19 // 20], "ms", at_most=40)
    yield Figure(f"  slowest of {len(gaps):,}", gaps[-1], "ms", at_most=55)
    # The first frame only answers the press. The move is then saved, before any card is shown.
    moving = max(gap for turn in turns for gap in frame_gaps(turn.frames[1:]))
    yield Figure("  slowest once the move has been saved", moving, "ms", at_most=55)

    rounds = [player.hurry_through_round() for _ in range(HURRIED_ROUNDS)]
    yield Figure("a practised round, median", median(rounds), "ms")
    yield Figure(f"  slowest of {len(rounds)}", max(rounds), "ms", at_most=3000)

    played, ms = player.autoplay()
    yield Figure(f"autoplay of {played:,} rounds", ms / 1000, "s", at_most=20)
