"""Serial logs for tests, printed by the firmware's own game.py from real rounds."""

import io
import random
from contextlib import redirect_stdout

from bitjack.log.events import Disagreement
from bitjack.log.reader import read_events
from bitjack.log.replay.checker import Checker
from bitjack.log.replay.referee import Round
from bitjack.source.loader import load
from bitjack.source.rules import Rules
from bitjack.source.settings import Settings
from support.radio import Protocol

main = load("main")
moves = load("moves")


class SeededDeck(main.Deck):
    def __init__(self, packs, chance):
        super().__init__(packs)
        self.chance = chance

    def pick(self):
        return self.chance.randrange(self.cursor, self.size)


class Silent:
    """Stands in for a module whose functions show things."""

    def __getattr__(self, name):
        return self

    def __call__(self, *args):
        pass


def random_log(rounds, rules="", seed=1, bank=500):
    """The lines of a game in which every legal move is as likely as any other."""
    chance, table_rules = random.Random(seed), Rules.parse(rules)
    table = main.Table(SeededDeck(table_rules.code[0], chance), table_rules.code, bank)

    def choose_bet(table):
        print("ask what=bet")
        return chance.choice([bet for bet in (10, 20, 50, 100, 200) if bet <= table.bank])

    def choose_move(table):
        move = chance.choice([move for move in range(moves.HINT) if table.allows(move)])
        if move != moves.DECLINE:
            print("ask what=move")
        return move

    firmware = Protocol(Settings(game="radio"))
    firmware._modules |= dict.fromkeys(
        ("full_edition", "full_turns", "buttons", "faults", "oled"), Silent()
    )
    game, serial_log = firmware.game, firmware.serial_log
    game.choose_bet, firmware.turns.choose_move = choose_bet, choose_move
    game.edition.settle = main.Table.settle
    with redirect_stdout(io.StringIO()) as log:
        serial_log.boot("blackjack", 0x3C)
        print(serial_log.RULES % table_rules.text(" "))
        for _ in range(rounds):
            game.play_round(table)
    return log.getvalue().splitlines()


def written_round(steps, net, bank, number=1, stake=10):
    """A round's lines from shorthand: `1:9H` is a card to hand 1, and `1:hit` is its move."""
    lines = [f"bet round={number} stake={stake}"]
    for step in steps.split():
        hand, what = step.split(":")
        lines.append(
            f"act hand={hand} move={what}" if what.islower() else f"card to={hand} card={what}"
        )
    return [*lines, f"result round={number} net={net} bank={bank}"]


def as_bytes(lines):
    return "".join(f"{line}\n" for line in lines).encode()


def findings(log, **options):
    """What replay finds in a log, given as lines or as bytes."""
    data = log if isinstance(log, bytes) else as_bytes(log)
    return list(Checker(Rules(), **options).follow(read_events(io.BytesIO(data))))


def rounds_in(log, **options):
    return [found for found in findings(log, **options) if isinstance(found, Round)]


def problems(log, **options):
    found = (getattr(found, "problem", found) for found in findings(log, **options))
    return [problem for problem in found if isinstance(problem, Disagreement)]
