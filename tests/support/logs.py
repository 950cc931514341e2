"""Serial logs for tests, printed by the firmware's own `serial_log` module from real rounds."""

import io
import random
from contextlib import redirect_stdout

from bitjack.game.loader import load
from bitjack.replay.reader import Disagreement, read_entries
from bitjack.replay.referee import Round
from bitjack.replay.session import Session
from bitjack.rules import Rules

main = load("main")
moves = load("moves")
serial_log = load("serial_log")


class SeededDeck(main.Deck):
    def __init__(self, packs, chance):
        super().__init__(packs)
        self.chance = chance

    def pick(self):
        return self.chance.randrange(self.cursor, self.size)


def random_log(rounds, rules="", seed=1, bank=500):
    """The lines of a game in which every legal move is as likely as any other."""
    chance, house = random.Random(seed), Rules.parse(rules)
    table = main.Table(SeededDeck(house.code[0], chance), house.code, bank)
    serial_log.shuffles = serial_log.entries = 0
    with redirect_stdout(io.StringIO()) as log:
        print("boot game=blackjack version=0.1.0 board=v2 oled=yes")
        print("rules", house.text(" "))
        for number in range(1, rounds + 1):
            _play_round(table, number, chance, house.as_dict()["bet"] == "first")
    return log.getvalue().splitlines()


def _play_round(table, number, chance, bet_first):
    if table.bank < 10:
        table.bank = 500
        print("restake bank=500")
    table.prepare()
    if bet_first:
        serial_log.new_hands()
    serial_log.catch_up(table)
    stake = chance.choice([bet for bet in moves.BETS if bet <= table.bank])
    print(f"ask what=bet\nbet round={number} stake={stake}")
    if not bet_first:
        serial_log.new_hands()
    table.deal(stake)
    serial_log.catch_up(table)
    while table.phase != moves.SHOWDOWN:
        move = chance.choice([move for move in range(moves.HINT) if table.allows(move)])
        if move != moves.DECLINE:
            print(f"ask what=move\nact hand={table.turn} move={moves.NAMES[move]}")
        table.act(move)
        serial_log.catch_up(table)
    table.play_dealer()
    serial_log.catch_up(table)
    table.settle()
    print(f"result round={number} net={table.net} bank={table.bank}")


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
    return list(Session(Rules(), **options).follow(read_entries(io.BytesIO(data))))


def rounds_in(log, **options):
    return [found for found in findings(log, **options) if isinstance(found, Round)]


def problems(log, **options):
    found = (getattr(found, "problem", found) for found in findings(log, **options))
    return [problem for problem in found if isinstance(problem, Disagreement)]
