"""The compiled code is the firmware's code."""

import json
import os
import random
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

import bitjack
from bitjack.lab.charts.chart import ROWS, UP_CARDS, Chart
from bitjack.lab.simulation import kernel
from bitjack.lab.simulation.seat import BOTTOMLESS, USUAL_CARDS, FlatSeat, Seat
from bitjack.lab.simulation.seeded import SeededDeck
from bitjack.lab.simulation.strategy import parse_betting
from bitjack.lab.simulation.user_functions import Callers
from bitjack.source.loader import FIRMWARE, load
from bitjack.source.rules import CHOICES, Rules
from support.command import IN_A_NEW_PROCESS

pytestmark = pytest.mark.slow

main, moves = load("main"), load("moves")
TABLE_STATE = ("net", "bank", "bet", "insurance", "hands", "hard", "length", "halves")


def any_rules(chance):
    chosen = {key: chance.choice(list(values)) for key, values in CHOICES.items()}
    chosen["cut"] = chance.choice(["0", "90", chosen["cut"]])
    chosen["decks"] = chance.choice(["1", chosen["decks"]])
    if chosen["peek"] == "no":
        del chosen["surrender"]
    return Rules().changed(chosen)


def wild_chart(chance):
    """It splits and hits so freely that it reaches every corner, and runs small shoes dry."""
    cells = {"hard": ["H", "H", "S", "DH", "RS"], "soft": ["H", "S", "DS", "RDH"]}
    cells["pair"] = ["P", "P", "P", "RP", "DP", "H"]
    return Chart({(row, up): chance.choice(cells[row[0]]) for row in ROWS for up in UP_CARDS})


@pytest.mark.parametrize("seed", range(60))
def test_the_compiled_and_the_plain_table_agree_in_every_round(seed):
    chance = random.Random(seed)
    rules, chart = any_rules(chance), wild_chart(chance)
    bet = ["flat", "flat", "martingale", "hi-lo:insure=0"][seed % 4]
    bank = chance.choice([305, BOTTOMLESS])
    seat = Seat(rules, chart, parse_betting(bet).bettor)
    seat.table.deck.state, seat.table.bank = seed, bank
    fast = kernel.CompiledSeat.of(seat, Callers({}))
    # The firmware's own Table, with its journal, on a deck that is mixed as it is dealt.
    table = main.Table(SeededDeck(rules.code[0], seed), rules.code, bank)
    for _ in range(300):
        if table.bank < 10:
            break
        fast.play(1)
        compiled = fast.record["table"]
        table.prepare()
        table.deck.mix(USUAL_CARDS)  # as the lab does, even if the round needs fewer
        table.deal(int(compiled["bet"]))
        if compiled["insurance"]:
            table.act(moves.INSURE)
        while table.phase != moves.SHOWDOWN:
            table.act(chart.best_move(table))
        table.play_dealer()
        table.settle()
        for name in TABLE_STATE:
            assert np.array_equal(compiled[name], getattr(table, name)), (name, rules.text())


@pytest.mark.parametrize("bet", ["flat", "martingale", "hi-lo", "first-card:A=100,5=20"])
def test_a_whole_seat_runs_the_same_as_plain_python(bet):
    rules = Rules.parse("decks=1,cut=90,bet=first")
    seat = Seat(rules, wild_chart(random.Random(1)), parse_betting(bet).bettor)
    record = kernel.record_of(seat)
    kernel.play(record.ctypes.data, 1000)
    seat.play(1000)
    assert record["tally"].item() == tuple(vars(seat.tally).values())


@pytest.mark.parametrize("seed", range(20))
def test_the_fastest_way_to_play_keeps_the_same_score(seed):
    chance = random.Random(seed)
    seat = Seat(any_rules(chance), wild_chart(chance), parse_betting("flat").bettor)
    seat.table.deck.state = seed
    quickest = kernel.CompiledSeat.of(seat, Callers({}))
    fast, usual = quickest.record, kernel.record_of(seat)
    quickest.play(20_000)
    kernel.play(usual.ctypes.data, 20_000)
    assert fast["tally"]["rounds"] == 20_000
    assert (fast["tally"], fast["overruled"]) == (usual["tally"], usual["overruled"])


def test_the_flat_seat_lets_the_table_say_when_a_round_is_over(monkeypatch):
    act = main.Table.act
    # A house rule of somebody's own: a double is only a hit, so play goes on after it.
    monkeypatch.setattr(
        main.Table,
        "act",
        lambda table, move: act(table, moves.HIT if move == moves.DOUBLE else move),
    )
    seat = FlatSeat(Rules(), wild_chart(random.Random(1)), parse_betting("flat").bettor)
    seat.play(200)
    assert seat.tally.rounds == 200


def test_the_labs_shuffle_reaches_every_order_equally():
    deck = SeededDeck(1)
    deck.size = 4
    orders = {}
    for _ in range(24_000):
        deck.cards[:4] = range(4)
        deck.shuffle()
        deck.mix(2)
        order = tuple(deck.draw() for _ in range(4))
        orders[order] = orders.get(order, 0) + 1
    assert len(orders) == 24
    assert sum((count - 1000) ** 2 / 1000 for count in orders.values()) < 50  # chi-squared, 99.9%


def test_compiled_code_is_kept_until_the_firmware_changes(tmp_path):
    shutil.copytree(Path(bitjack.__file__).parent, tmp_path / "bitjack")
    rules = shutil.copytree(FIRMWARE, tmp_path / "bitjack/board_files") / "main.py"
    (tmp_path / "main.py").write_text("raise SystemExit('a main.py of the user was run')")

    def run():
        words = ["lab", "sim", "--play", "dealer", "--rounds", "2000", "--seed", "1", "--json"]
        out = subprocess.check_output(
            [*IN_A_NEW_PROCESS, *words],
            cwd=tmp_path,
            env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")},
        )
        kept = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*.nbc")}
        return json.loads(out)[0]["net"], kept

    net, kept = run()
    assert kept
    assert run() == (net, kept)
    source = rules.read_text()
    rules.write_text(source.replace("self.net += self.gain(", "self.net += 2 * self.gain("))
    assert run()[0] == 2 * net != 0
