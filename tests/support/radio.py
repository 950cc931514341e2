"""Parties of radio players, and an audit of their logs.

A player is the protocol alone (`BarePlayer`, which is fast) or a whole board (`BoardPlayer`).
"""

import builtins
import io
import random
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from functools import cache
from types import ModuleType

from bitjack.build import build
from bitjack.build.gather import program
from bitjack.log.events import Disagreement, parse_line
from bitjack.log.reader import read_events
from bitjack.log.replay.checker import Checker
from bitjack.log.replay.findings import NotLogged
from bitjack.log.replay.referee import Round
from bitjack.source.cards import parse_cards
from bitjack.source.rules import Rules
from bitjack.source.settings import Settings
from host_sim.board import Board, Hardware
from host_sim.devices import Air, Antenna, Packet
from host_sim.driver import PRESS_MS, LineReader
from host_sim.emulator import EmulatedBoard
from host_sim.shim import ShimBoard
from host_sim.shim.api.radio import DEFAULTS

RADIO = Settings(game="radio")
MONEY = re.compile("^boot |bank=")


def on_air(payload: bytes, table: int = 1) -> Packet:
    """A packet that the boards at that table are tuned to hear."""
    return Packet(8 * table - 1, DEFAULTS["address"], 21, DEFAULTS["data_rate"], payload)


def stacked(stack: str = "", rules: str = "", **changes) -> Settings:
    return replace(RADIO, rules=Rules.parse(rules), stack=parse_cards(stack, 8), **changes)


class Protocol:
    """The firmware's hardware-free modules, as attributes, on a seeded random source."""

    def __init__(self, settings: Settings = RADIO, seed: int = 1) -> None:
        self.options = settings
        self._sources = _files(settings)
        self._modules = {"random": random.Random(seed)}

    def __getattr__(self, name: str):
        if name not in self._modules:
            module = self._modules[name] = ModuleType(name)
            module.__builtins__ = vars(builtins) | {"__import__": self._import, "open": self._open}
            exec(compile(self._sources[name + ".py"], name, "exec"), vars(module))
        return self._modules[name]

    def _open(self, name, mode):
        return io.BytesIO(self._sources[name])

    def _import(self, name, *args):
        ours = name + ".py" in self._sources or name in self._modules
        return getattr(self, name) if ours else __import__(name, *args)


class BarePlayer:
    """A `RadioNode`, worked as the board's loop works it. With `chance` it plays by itself."""

    def __init__(self, protocol: Protocol, chance: random.Random | None = None) -> None:
        self.protocol = protocol
        self.chance = chance
        self.antenna = Antenna()
        self.lines: list[str] = []
        self.sent: list[bytes] = []
        self.saved, self.walkouts = protocol.options.bank, 0
        self.now = 0
        self.reset()

    def reset(self) -> None:
        options = self.protocol.options
        self.now = 0
        self.lines += [f"boot game=radio bank={self.saved}", "rules " + options.rules.text(" ")]
        self.seat = self.protocol.seat_client.SeatClient(
            self.saved, self.lines.append, self._save, self.walkouts
        )
        self.seat.restake()
        dealer = self.protocol.radio_dealer.RadioDealer()
        self.node = self.protocol.radio_node.RadioNode(self.seat, dealer, options.table, self.now)

    def _save(self, bank: int, walkouts: int) -> None:
        self.saved, self.walkouts = bank, walkouts

    def run(self, ms: int) -> None:
        self.now += ms
        seat, node = self.seat, self.node
        while self.antenna.inbox:
            node.hear(self.antenna.inbox.popleft().payload, self.now)
        while seat.behind():
            seat.step()
        if seat.history.over or (node.lost() and not seat.idle()):
            seat.restake()
            node.next_round()
        if self.chance and self.chance.random() < 0.7:
            seat.place(self.chance.choice((10, 10, 20, 50, 100, 200)))
            legal = [move for move in range(7) if seat.history.table.allows(move)]
            if legal:
                seat.play(self.chance.choice(legal))
        self.sent = node.tick(self.now)
        for payload in self.sent:
            self.antenna.transmit(on_air(payload, node.number))


class BoardPlayer:
    """A whole board. With `chance`, it presses a button soon after each question."""

    def __init__(self, board: Board, chance: random.Random | None = None, bank: int = 500) -> None:
        self.board = board
        self.chance = chance
        self.antenna = board.hardware.radio
        self.lines: list[str] = []
        self.asked = ""  # the question on show
        self._bank = bank
        self._last_reset = 0, bank  # how long the log was then, and the save
        self._reader = LineReader(board.hardware.serial)
        self._holds: list[tuple[float, str]] = []  # what to hold, from when

    @classmethod
    def on_shim(
        cls, settings: Settings, seed: int, oled: bool = True, chance=None, program=None, files=None
    ):
        rom = _files(settings) | ({"radio_main.py": program} if program else {})
        board = ShimBoard(
            files or {}, Hardware.create(oled, seed=seed), rom=rom, entry="radio_main.py"
        )
        return cls(board, chance, settings.bank)

    @classmethod
    def on_runtime(cls, settings: Settings, seed: int, oled: bool = True, chance=None):
        board = EmulatedBoard(_hex(settings), "v2", Hardware.create(oled, seed=seed))
        return cls(board, chance, settings.bank)

    @property
    def saved(self) -> int:
        saves = [text.split() for name, text in self.board.read_files().items() if "save" in name]
        return max([(int(save[2]), int(save[3])) for save in saves if save] or [(0, self._bank)])[1]

    def reset(self) -> None:
        start, bank = self._last_reset
        self.lines += unlogged(self.lines[start:], bank, self.saved)
        self._last_reset = len(self.lines), self.saved
        self.board.reset()
        self.board.hardware.buttons.hold("")
        self._holds, self.asked = [], ""

    @property
    def pressing(self) -> bool:
        return bool(self._holds)

    def press(self, names: str, after_ms: float = 0) -> None:
        start = self.board.now_ms + after_ms
        self._holds = [(start, names), (start + PRESS_MS, "")]
        self.asked = ""

    def run(self, ms: int) -> None:
        if self._holds and self._holds[0][0] <= self.board.now_ms:
            self.board.hardware.buttons.hold(self._holds.pop(0)[1])
        self.board.run(ms)
        for line in self._reader.read():
            self.lines.append(line)
            assert "Error" not in line, self.lines[-10:]
            if line.startswith("ask what="):
                self.asked = line.removeprefix("ask what=")
        if self.chance and self.asked and not self._holds:
            keys = self.chance.choice(("A", "B", "B") + ("AB",) * (self.asked == "move"))
            self.press(keys, self.chance.randrange(200))


@cache
def _files(settings: Settings) -> dict[str, bytes]:
    return program(settings).files()


@cache
def _hex(settings: Settings) -> str:
    return build(settings, boards=("v2",)).hex


class Party:
    """Players within earshot of each other."""

    def __init__(self, players, air: Air | None = None, step_ms: int = 50) -> None:
        self.air = air or Air()
        self.step_ms = step_ms
        self.players = []
        self.watchers = []
        for player in players:
            self.add(player)

    def add(self, player):
        self.players.append(player)
        self.air.join(player.antenna)
        return player

    def remove(self, player) -> None:
        self.players.remove(player)
        self.air.leave(player.antenna)

    def run(self, ms: int) -> None:
        for _ in range(0, ms, self.step_ms):
            for player in self.players:
                player.run(self.step_ms)
            for watcher in self.watchers:
                watcher()

    def answer(self, player, keys: str, rest_ms: int = 100) -> None:
        """Press each key at that board's next question."""
        for key in keys.split():
            self.run_until(lambda: player.asked)
            player.press(key)
            self.run_until(lambda: not player.pressing)
        self.run(rest_ms)

    def run_until(self, done, ms: int = 60_000) -> None:
        for _ in range(0, ms, self.step_ms):
            if done():
                return
            self.run(self.step_ms)
        raise AssertionError([player.lines[-6:] for player in self.players])


def events(player, word: str) -> list[dict[str, str]]:
    return [parse_line(line).values for line in player.lines if line.startswith(word + " ")]


@dataclass
class Audit:
    """What some logs add up to. `audit` has checked them by then."""

    results: int = 0
    voids: int = 0
    seats: Counter = field(default_factory=Counter)  # how many deals paid 1, 2, 3 and 4 seats

    @property
    def shared(self) -> int:
        return self.seats.total() - self.seats[1]


def audit(players, settings: Settings = RADIO) -> Audit:
    """Check each log by the rules, each bankroll chip by chip, and the logs against each other."""
    found = Audit()
    by_deal = defaultdict(list)
    for player in players:
        lines = player.lines + unlogged(player.lines, settings.bank, player.saved)
        assert follow_bankroll(lines, settings.bank)[1] == player.saved
        paid = _paid_rounds(player, settings)
        for deal, round_ in paid.items():
            by_deal[deal].append(round_)
        found.results += len(paid)
        found.voids += len(events(player, "void"))
    decks = int(settings.rules.as_dict()["decks"])
    for deal, rounds in by_deal.items():
        dealer = rounds[0].hands[0]
        assert all(round_.hands[0] == dealer for round_ in rounds), deal
        cards = dealer + [card for round_ in rounds for hand in round_.hands[1:] for card in hand]
        assert max(Counter(cards).values()) <= decks, deal
        found.seats[len(rounds)] += 1
    return found


def unlogged(lines: list[str], bank: int, saved: int) -> list[str]:
    """A line that accounts for a save that is ahead of the log, if there is a good reason."""
    bank, logged = follow_bankroll(lines, bank)
    if saved == logged:
        return []
    if saved == bank:  # a restake, which is saved with the next card
        return [f"saved bank={saved}"]
    marks = [line for line in lines if line.startswith(("bet ", "result ", "void ", "boot "))]
    bet = parse_line(marks[-1])
    assert bet.word == "bet" and bank - saved <= 8.5 * int(bet.values["stake"]), lines[-9:]
    if saved < bank:  # a loss, which is saved as soon as it is certain
        return [f"saved bank={saved}"]
    return [f"result round={bet.values['round']} net={saved - bank} bank={saved}"]


def follow_bankroll(lines: list[str], bank: int) -> tuple[int, int]:
    """Only a result or a restake moves chips, and every start finds the last result saved.

    Returns the bankroll at the end, and what the save should hold.
    """
    saved = bank
    for event in filter(None, map(parse_line, filter(MONEY.search, lines))):
        if event.word == "boot":
            bank = saved
        elif event.word == "restake":
            assert bank < 10
            bank = 500
        elif event.word == "result":
            saved = bank = bank + int(event.values["net"])
        elif event.word == "saved":
            saved = bank = int(event.values["bank"])
        assert int(event.values.get("bank", bank)) == bank, event
    return bank, saved


def _paid_rounds(player, settings: Settings) -> dict[str, Round]:
    """The rounds that `bitjack replay` finds, by their `deal` lines."""
    log = io.BytesIO("".join(line + "\n" for line in player.lines).encode())
    paid = {}
    for finding in Checker(settings.rules).follow(read_events(log)):
        assert not isinstance(finding, Disagreement | NotLogged), finding
        if isinstance(finding, Round):
            assert finding.problem is None, finding.problem
            later = (player.lines[n] for n in range(finding.bet.line, len(player.lines)))
            deal = next(line for line in later if line.startswith("deal "))
            assert deal not in paid, f"paid twice for {deal}"
            paid[deal] = finding
    assert len(paid) == len(events(player, "result"))
    return paid
