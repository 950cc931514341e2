"""Replay accepts what the game does, and points at the line where a log departs from it."""

import pytest

from bitjack.log.replay.findings import NotLogged, Unfinished
from support.logs import findings, problems, random_log, rounds_in, written_round

BOOT = "boot game=blackjack version=0.1.0 board=v2 oled=yes"
RADIO = "boot game=radio version=0.1.0 board=v2 oled=yes"
WIN = "1:9H 0:6S 1:TC 1:stand 0:KD 0:8D"
TABLES = [
    "",
    "decks=1,cut=90,dealer=19,soft=hit,resplit_aces=yes",
    "decks=1,cut=0,payout=6:5,double=10-11,das=no,hands=2",
    "peek=no,dealer=12,double=no",
    "bet=first,dealer=16,decks=1,cut=90",
]


def reasons(log, **options):
    return [str(problem) for problem in problems(log, **options)]


@pytest.mark.parametrize("rules", TABLES)
def test_real_games_agree(rules):
    log = random_log(400, rules)
    assert reasons(log) == []
    assert len(rounds_in(log)) == 400


def test_the_random_games_reach_the_awkward_cases():
    log = random_log(400, TABLES[1])
    rounds = rounds_in(log)
    assert any(round_.reshuffled for round_ in rounds)
    assert any(len(round_.hands) > 2 for round_ in rounds)
    assert "restake bank=500" in log
    assert "act hand=1 move=insure" in log


@pytest.mark.parametrize("rules", TABLES)
def test_losing_any_line_of_a_round_is_noticed(rules):
    log = random_log(12, rules, seed=3)
    for place, line in enumerate(log[:-1]):
        if line.startswith("card to=0") and log[place + 1].startswith("card to=0"):
            continue  # without it, the dealer may still have a hand that the rules allow
        if line.startswith(("bet", "card", "act", "result")):
            assert problems(log[:place] + log[place + 1 :]), f"line {place + 1}: {line}"


@pytest.mark.parametrize("key", ["net", "bank", "round"])
def test_one_wrong_number_is_reported_once_at_its_line(key):
    log = random_log(8)
    for place in [n for n, line in enumerate(log) if line.startswith("result")][1:]:
        spoiled = log.copy()
        before, after = log[place].split(f"{key}=")
        value, *rest = after.split()
        spoiled[place] = " ".join([f"{before}{key}={int(value) + 10}", *rest])
        assert [problem.line for problem in problems(spoiled)] == [place + 1]


@pytest.mark.parametrize(
    ("steps", "net", "reason"),
    [
        (WIN, -10, "line 8: the log has net=-10, but it should be net=10"),
        ("1:9H 0:6S 1:TC 1:stand 0:KD", 10, "line 7: the dealer is due a card"),
        ("1:9H 0:7S 1:TC 1:stand 0:KD 0:8D", 10, "line 7: the round is over before"),
        ("1:9H 0:6S 1:TC 1:split", 10, "line 5: `act hand=1 move=split` is not allowed on hard 19"),
        ("1:9H 0:6S 1:TC 1:insure", 10, "line 5: `act hand=1 move=insure` is not allowed"),
        ("1:9H 0:6S 1:TC 1:dance", 10, "line 5: `act hand=1 move=dance` is not allowed"),
        ("1:9H 0:6S 1:TC 2:stand 0:KD", 10, "line 5: it is hand 1's turn"),
        ("1:9H 0:6S 1:TC 0:KD 0:8D", 10, "line 5: hand 1 has a move to make"),
        ("1:9H 1:TC 0:6S 1:stand", 10, "line 3: the dealer is due a card"),
        ("1:9H 0:6S 1:ZZ", 10, "line 4: cannot read card="),
        ("1:9H 0:KS 1:TC 1:stand 0:AD", -10, "line 5: the dealer is due a card"),  # no peek
        ("1:2H 0:6S 1:2H" + " 1:hit 1:2H" * 5, 10, "line 14: 2H comes up 7 times"),
    ],
)
def test_a_round_that_breaks_the_rules(steps, net, reason):
    [found] = reasons(written_round(steps, net, 500 + net))
    assert found.startswith(reason)


@pytest.mark.parametrize("stake", [0, -10, 15, 520])
def test_an_impossible_stake(stake):
    log = written_round(WIN, 10, 510) + written_round(WIN, stake, 510 + stake, 2, stake)
    assert reasons(log) == [f"line 9: a stake of {stake} is not possible with 510 chips"]


def test_the_offer_of_a_bet_gives_the_first_bankroll():
    log = [BOOT, "offer stake=10 bank=500", *written_round(WIN, 10, 9000)]
    assert reasons(log) == ["line 10: the log has bank=9000, but it should be bank=510"]


def test_a_card_cannot_come_twice_from_one_pack():
    first, second = written_round(WIN, 10, 510), written_round(WIN, 10, 520, 2)
    start = ["rules decks=1", "shuffle count=1", *first]
    assert reasons(start + second) == [
        "line 12: 9H comes up 2 times, but a shoe with decks=1 has 1"
    ]
    assert reasons([*start, "shuffle count=2", *second]) == []


def test_the_cut_calls_for_a_shuffle():
    log = ["rules cut=0", "shuffle count=1", *written_round(WIN, 10, 510)]
    [reason] = reasons(log + written_round(WIN, 10, 520, 2))
    assert reason.startswith("line 11: no shuffle")


def test_a_restake_is_only_for_the_broke():
    log = [*written_round(WIN, 10, 30), "restake bank=500", *written_round(WIN, 10, 510, 2)]
    assert reasons(log) == ["line 9: a restake, though 30 chips were left"]


def test_rules_may_change_between_rounds():
    soft_17 = "1:TH 0:6S 1:7C 1:stand 0:AD"
    log = [
        *written_round(soft_17, 0, 500),
        "rules soft=hit colour=green",
        *written_round(f"{soft_17} 0:2C", -10, 490, 2),
    ]
    assert reasons(log) == []
    assert [round_.rules.differences() for round_ in rounds_in(log)] == ["", "soft=hit"]


def test_impossible_rules_are_reported():
    assert reasons(["rules decks=99"]) == ["line 1: decks=99 is not possible: decks can be 1 to 8"]


def test_unknown_words_and_keys_are_skipped():
    log = [f"{line} mood=calm" for line in written_round(WIN, 10, 510)]
    log[4:4] = ["coach best=stand", "autoplay rounds=1000 net=-40 bank=460", "MicroPython v1.18"]
    assert [(round_.net, round_.problem) for round_ in rounds_in(log)] == [(10, None)]


@pytest.mark.parametrize("interruption", [BOOT, "void round=2", "card to=<DAPLink:Overflow>=bet"])
def test_an_interrupted_round_is_not_counted(interruption):
    cut = written_round(WIN, 10, 520, 2)[:4]
    after = written_round(WIN, 10, 520, 1 if interruption == BOOT else 3)
    log = [*written_round(WIN, 10, 510), *cut, interruption, *after]
    first, void, last = findings(log)
    assert (first.problem, void, last.problem) == (None, Unfinished(9), None)


def test_a_boot_line_may_follow_the_stump_of_a_result():
    log = written_round(WIN, 10, 510) + written_round(WIN, 10, 520, 2)
    log[-1] = log[-1][:-1] + BOOT
    assert findings(log)[1:] == [Unfinished(9)]


def test_rounds_played_while_nobody_listened_are_noted():
    log = written_round(WIN, 10, 510) + written_round(WIN, 10, 300, 7)
    assert NotLogged(9, 5) in findings(log)
    assert reasons(log) == []


@pytest.mark.parametrize("rules", ["", "bet=first"])
def test_a_log_may_stop_and_take_up_again_anywhere(rules):
    log = random_log(7, rules, seed=5)
    ends = [place for place, line in enumerate(log) if line.startswith("result")]
    for stop in range(ends[0], ends[1] + 1):
        for start in range(ends[3], ends[4] + 1):
            assert reasons(log[:stop] + log[start:]) == [], (stop, start)


BUST = "1:9H 0:6S 1:7C 1:hit 1:KC 0:5D"


def test_a_radio_dealer_may_draw_on_for_another_seat():
    log = written_round(f"{BUST} 0:2C 0:9C", -10, 490)
    assert reasons([RADIO, *log]) == []
    assert reasons(log, radio=True) == []
    assert len(reasons([BOOT, *log])) == 1


@pytest.mark.parametrize("extra", ["0:2C", "0:9C 0:2C"])
def test_a_radio_dealer_still_keeps_to_the_limit(extra):
    assert len(reasons([RADIO, *written_round(f"{BUST} {extra}", -10, 490)])) == 1


def test_an_endless_round_is_reported_without_being_kept():
    [round_] = rounds_in(written_round("1:9H 0:6S 1:TC" + " 1:hit" * 5000, 10, 510))
    assert round_.problem.line == 6
    assert len(round_.steps) < 200
