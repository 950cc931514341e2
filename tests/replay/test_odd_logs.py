"""Logs that are wrapped, damaged or surprising get the right words, not a wrong answer."""

import random
import textwrap
from pathlib import Path

import pytest

from bitjack.log.replay.findings import Damaged, Remark
from bitjack.source.rules import Rules
from support.logs import findings, problems, random_log, rounds_in, written_round

LOGS = Path(__file__).parent / "logs"
BOOT = "boot game=blackjack version=0.1.0 board=v2 oled=yes"


def test_advice_follows_the_rules_after_a_wrap(bitjack):
    status, out, _ = bitjack("replay", LOGS / "wrapped_rules.log")
    assert status == 0 and "mistakes    0 in" in out


def test_the_rules_line_may_be_broken_anywhere():
    rules = "decks=2,cut=50,payout=6:5,double=10-11,resplit_aces=yes,surrender=no,bet=first"
    boot, line, *rest = random_log(2, rules)
    for width in range(20, len(line)):
        cut = [line[start : start + width] for start in range(0, len(line), width)]
        for wrapped in (cut, textwrap.wrap(line, width, break_on_hyphens=False)):
            found = findings([boot, *wrapped, *rest])
            assert [round_.rules for round_ in found] == [Rules.parse(rules)] * 2, wrapped


def test_missing_rules_are_named():
    [remark] = findings([f"rules {Rules().text(' ').partition(' surrender')[0]}"])
    assert "lacks surrender, peek, bet" in remark.text


def test_a_bankroll_that_changes_across_a_restart_is_pointed_out(bitjack):
    status, out, _ = bitjack("replay", LOGS / "bank_lost_at_boot.log")
    assert status == 0 and "was 9,500 before the board restarted, and is 500 after" in out


@pytest.mark.parametrize(
    ("between", "bank"),
    [([], 9015), (["bet round=2 stake=50"], 8965), (["newplayer bank=500"], 500)],
)
def test_but_not_one_that_is_accounted_for(between, bank):
    log = [*written_round("1:AH 0:6S 1:KC 0:5D", 15, 9015), *between, BOOT, f"offer bank={bank}"]
    assert not [found for found in findings(log) if isinstance(found, Remark)]


def test_a_new_player_starts_a_new_bankroll():
    blackjack = "1:AH 0:6S 1:KC 0:5D"
    log = [*written_round(blackjack, 15, 9015), "newplayer bank=500"]
    assert problems([*log, *written_round(blackjack, 15, 515, 2)]) == []


def test_lost_bytes_are_called_damage(bitjack):
    status, out, err = bitjack("replay", LOGS / "lost_bytes.log")
    assert status == 1 and "line 31: `card trd=TD` looks damaged" in out
    assert "disagrees" not in out + err


def test_so_are_bytes_lost_from_any_card_or_move():
    log, chance = random_log(6), random.Random(1)
    for place, line in enumerate(log):
        if line.startswith(("card", "act")):
            start = chance.randrange(1, len(line) - 1)
            damaged = line[:start] + line[start + chance.randint(1, 6) :]
            found = findings([*log[:place], damaged, *log[place + 1 :]])
            assert [d.line for d in found if isinstance(d, Damaged)] == [place + 1], damaged
            assert len(rounds_in([*log[:place], damaged, *log[place + 1 :]])) == 5


def test_a_move_that_is_best_for_the_cards_held_is_no_mistake(bitjack):
    status, out, _ = bitjack("replay", LOGS / "three_card_16.log")
    assert status == 0 and "mistakes    0 in 2 moves" in out
