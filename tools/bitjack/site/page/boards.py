"""The boards on the page. Each tick lets their time pass, and reports what has changed."""

from collections.abc import Mapping, Sequence
from typing import Any

from bitjack.errors import UserError, printable
from bitjack.play.programs import GameSource
from bitjack.play.simulated_board import SimulatedBoard
from bitjack.play.stored_files import Saves
from bitjack.site.page import workspace
from bitjack.site.page.choices import BLACKJACKS, to_settings
from bitjack.site.page.file_texts import Texts, from_texts, to_texts
from bitjack.site.page.held_buttons import HeldButtons
from host_sim.board import Hardware, SimError
from host_sim.devices import Air
from host_sim.devices.neopixels import as_seen
from host_sim.driver import RADIO_STEP_MS, STEP_MS, LockStep
from host_sim.pace import Pace
from host_sim.tracebacks import Crash

TICK_BUDGET_S = 0.04
CAPTION_MS = 1500  # how long a sound's caption stays, so that a short one can be read
DIGITS = bytes.maketrans(bytes(range(10)), b"0123456789")

Json = dict[str, Any]


class StoredFiles(Saves):
    """Saves with no folder: the page stores them whenever a report has them."""

    def __init__(self, texts: Texts) -> None:
        self.files = from_texts(texts)

    def update(self, files: Mapping[str, bytes]) -> None:
        self.files = dict(files)


class PageBoard:
    def __init__(self, game: GameSource, saved: Texts, oled: bool) -> None:
        self._game = game
        self._saves = StoredFiles(saved)
        self.hardware = Hardware.create(oled=oled, panel=game.settings.panel)
        self.board = SimulatedBoard(lambda: game, "shim", self.hardware, self._saves)
        self._buttons = HeldButtons(self.hardware.buttons)
        self._reported: Json = {"files": to_texts(self._saves.files)}
        self._notes: list[tuple[float, int]] = []
        self._hz = 0
        # Blackjack may write its save as it starts. Only looking at it must change nothing.
        self._may_save = game.settings.game not in BLACKJACKS
        self._saying, self._said_ms = "", 0.0

    def act(self, name: str, value: Any) -> None:
        if name == "hold":
            self._may_save = True
            self._buttons.hold(value)
            self._buttons.update(self.board.now_ms)
        elif name == "reset":
            self.board.reset()
        elif name == "oled":
            self.hardware.plug_oled(bool(value))
        else:
            self.hardware.inputs.set(name, value)

    def watch(self) -> None:
        self._buttons.update(self.board.now_ms)
        if self.hardware.speaker.hz != self._hz:
            self._hz = self.hardware.speaker.hz
            self._notes.append((self.board.now_ms, self._hz))

    def report(self) -> Json:
        lines = self.board.transcript.take_lines()
        state = self._state()
        changes = {
            key: value
            for key, value in state.items()
            if key not in self._reported or self._reported[key] != value
        }
        notes, self._notes, self._reported = self._notes, [], state
        return changes | {key: news for key, news in (("lines", lines), ("notes", notes)) if news}

    def _caption_of_sound(self) -> str:
        begun = self.board.take_captions()
        if latest := begun[-1] if begun else printable(self.hardware.speaker.caption):
            self._saying, self._said_ms = latest, self.board.now_ms
        return self._saying if self.board.now_ms - self._said_ms < CAPTION_MS else ""

    def _state(self) -> Json:
        board, hardware, game = self.board, self.hardware, self.board.transcript.game
        if self._may_save:
            board.save()
        crash = Crash(board.fault) if board.fault else board.crash
        strips = hardware.neopixels.strips
        return {
            "leds": _digits(hardware.leds.pixels),
            "oled": _digits(hardware.oled.picture()) if hardware.oled_plugged else "",
            "caption": board.caption(),
            "notice": "" if crash else board.notice(),
            "problem": workspace.crash_problem(crash, self._game.source.paths) if crash else None,
            "unfinished": board.transcript.unfinished_line,
            "mayRide": game.question == "bet" and not game.ride.aboard,
            "controls": hardware.inputs.describe(),
            "strips": [[as_seen(colour) for colour in strips[pin]] for pin in sorted(strips)],
            "saying": self._caption_of_sound(),
            "prompting": board.prompting,
            "hasData": bool(hardware.log.labels),
            "files": to_texts(self._saves.files),
        }


def _digits(pixels: bytes | bytearray) -> str:
    return pixels.translate(DIGITS).decode()


_boards: list[PageBoard] = []
_pace: Pace | None = None


def start(options: Sequence[str], saves: Sequence[Texts], oled: bool) -> None:
    """Switch on a board for each of `saves`, all in radio range, in place of any others."""
    global _pace
    while _boards:
        _boards.pop().board.close()
    game = GameSource.read(to_settings(options))
    try:
        _boards.extend([PageBoard(game, saved, oled) for saved in saves])
    except SimError as error:
        raise UserError(str(error)) from None
    air = Air()
    step_ms = STEP_MS if len(_boards) == 1 else RADIO_STEP_MS
    clock = LockStep([one.board for one in _boards], step_ms)
    for one in _boards:
        air.join(one.hardware.radio)
        clock.watchers.append(one.watch)
    _pace = Pace(clock.run)


def tick(actions: Sequence[tuple[int, str, Any]]) -> Json:
    assert _pace
    for index, name, value in actions:
        _boards[index].act(name, value)
    _pace.catch_up(TICK_BUDGET_S)
    return {"ms": _boards[0].board.now_ms, "boards": [one.report() for one in _boards]}


def data_log(index: int) -> str:
    return _boards[index].hardware.log.csv()
