import csv
import io
import os
import shlex
import sys

import pytest
from PIL import Image

from bitjack.log.replay import advice
from bitjack.log.replay.reproduce import play_command
from bitjack.source.rules import CHOICES, Rules
from support.logs import as_bytes, random_log, rounds_in, written_round

GAME = [
    "boot game=blackjack version=0.1.0 board=v2 oled=yes",
    f"rules {Rules().text(' ')}",
    *written_round("1:AH 0:6S 1:KC 0:5D", 15, 515),
    *written_round("1:9H 0:9S 1:TC 1:stand 0:KD", 0, 515, 2),
    *written_round("1:6H 0:TS 1:6C 1:stand 0:QD", -20, 495, 3, stake=20),
    *written_round("1:8H 0:6D 1:8C 1:split 1:3S 1:double 1:9D 2:TD 2:stand 0:JD 0:7C", 30, 525, 4),
]


@pytest.fixture
def replay(tmp_path, monkeypatch, bitjack):
    """Runs the command on game.log, in a folder of its own."""
    monkeypatch.chdir(tmp_path)

    def run(lines, *options):
        (tmp_path / "game.log").write_bytes(as_bytes(lines))
        return bitjack("replay", "game.log", *options)

    return run


def rows(path):
    return list(csv.DictReader(io.StringIO(path.read_text())))


def test_the_summary(replay):
    assert replay(GAME) == (
        0,
        "mistake in round 3: stand on a pair of 6s against 10; best is hit (line 20), "
        "an average loss of 3.22 chips\n"
        "\n"
        "rounds      4\n"
        "won         2\n"
        "pushed      1\n"
        "lost        1\n"
        "blackjacks  1\n"
        "net         +25\n"
        "bankroll    525\n"
        "mistakes    1 in 5 moves\n"
        "their cost  3.2 chips, on average\n"
        "Every round agrees with the rules.\n",
        "",
    )


def test_a_disagreement_has_its_line_its_command_and_a_status(replay):
    status, out, err = replay([line.replace("net=15", "net=20") for line in GAME])
    assert status == 1
    assert out.startswith(
        "line 8: round 1 disagrees: the log has net=20, but it should be net=15\n  bitjack play "
    )
    assert err == "bitjack: game.log disagrees with the rules in 1 place\n"


def test_a_log_without_its_rules_can_be_told_them(replay):
    log = written_round("1:AH 0:6S 1:KC 0:5D", 12, 512)
    assert "try --rules" in replay(log)[2]
    assert replay(log, "--rules", "payout=6:5")[0] == 0


def test_the_summary_owns_up_to_what_it_did_not_count(replay):
    log = [
        *written_round("1:9H 0:9S 1:8C 1:stand 0:KD", -10, 0),
        "restake bank=500",
        *written_round("1:AH 0:6S 1:KC 0:5D", 15, 615, 4),
        "bet round=5 stake=10",
    ]
    status, out, err = replay(log)
    assert status == 1 and "lacks 2 rounds" in err
    assert {"restakes    1", "cut short   1", "not logged  2"} < set(out.splitlines())


def test_only_ten_mistakes_are_listed_unless_asked(replay):
    log = random_log(40)
    listed = replay(log, "--mistakes")[1].count("mistake in round")
    brief = replay(log)[1]
    assert brief.count("mistake in round") == 10 < listed
    assert f"and {listed - 10} more" in brief


def test_charts_are_worked_out_for_only_so_many_tables(monkeypatch):
    monkeypatch.setattr(advice, "MOST_CHARTS", 1)
    log = [*GAME[:15], "rules soft=hit", *GAME[15:]]
    rounds = rounds_in(log, adviser=advice.ChartAdviser())
    assert [round_.decisions[0].best is None for round_ in rounds[1:]] == [False, True, True]


def test_standard_input(monkeypatch, bitjack):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(as_bytes(GAME))))
    status, out, _ = bitjack("replay", "-")
    assert status == 0 and "rounds      4" in out


def test_a_reader_who_leaves_early_costs_neither_the_csv_nor_the_status(
    replay, tmp_path, monkeypatch
):
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "w") as pipe, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", pipe)
        status = replay([line.replace("net=15", "net=20") for line in GAME], "--csv", "r.csv")[0]
    assert (status, len(rows(tmp_path / "r.csv"))) == (1, 4)


def test_the_csv(replay, tmp_path):
    replay(GAME, "--csv", "rounds.csv")
    table = rows(tmp_path / "rounds.csv")
    assert [row["net"] for row in table] == ["15", "0", "-20", "30"]
    assert table[3]["player"] == "8H 3S 9D / 8C TD"
    assert table[3]["dealer_cards"] == "6D JD 7C"
    assert table[3]["moves"] == "split double stand"
    assert {key: table[0][key] for key in CHOICES} == Rules().as_dict()


@pytest.mark.parametrize("text", ["=cmd|'/c'!A1", "@SUM(1)", "\x1b]0;x\x07", "[red]x", "\x9b2J"])
@pytest.mark.parametrize("old", ["round=2", "stake=20", "card=9H", "move=stand", "net=0"])
def test_a_logs_text_stays_text(replay, tmp_path, old, text):
    new = f"{old.partition('=')[0]}={text}"
    status, out, err = replay([line.replace(old, new) for line in GAME], "--csv", "rounds.csv")
    assert status == 1
    assert (out + err).replace("\n", "").isprintable()
    for row in rows(tmp_path / "rounds.csv"):
        for cell in row.values():
            assert cell.isprintable()
            assert cell[:1].isalnum() or cell.lstrip("-").isdigit() or not cell


@pytest.mark.slow
def test_the_plot(replay, tmp_path):
    assert replay(GAME, "--plot", "bank.PNG")[0] == 0
    colours = Image.open(tmp_path / "bank.PNG").convert("RGB").getcolors(100_000)
    assert any(colour == (0x00, 0x72, 0xB2) and pixels > 500 for pixels, colour in colours)


@pytest.mark.parametrize("lines", [[], ["Dear diary"], GAME[:6]])
def test_no_rounds_is_an_error_that_spares_an_old_csv(replay, tmp_path, lines):
    (tmp_path / "rounds.csv").write_text("precious")
    status, out, err = replay(lines, "--csv", "rounds.csv")
    assert (status, out) == (1, "")
    assert "no finished rounds" in err
    assert (tmp_path / "rounds.csv").read_text() == "precious"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["game.log", "rounds.csv"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--csv game.log", "is an input too"),
        ("--csv nowhere/rounds.csv", "cannot write"),
        ("--plot bank.doc", ".png, .svg or .pdf"),
        ("--plot same.png --csv same.png", "the same file"),
        ("--rules decks=0", "decks can be 1 to 8"),
    ],
)
def test_bad_options_are_refused_before_any_work(replay, tmp_path, options, cause):
    status, out, err = replay(GAME, *options.split())
    assert (status, out) == (1, "")
    assert cause in err
    assert (tmp_path / "game.log").read_bytes() == as_bytes(GAME)


@pytest.mark.parametrize("name", ["missing.log", "."])
def test_a_log_that_cannot_be_read(tmp_path, bitjack, name):
    status, _, err = bitjack("replay", tmp_path / name)
    assert status == 1 and "cannot read" in err


def test_the_command_for_one_round(replay):
    assert (
        'bitjack play --bank 495 --stack "8H 6D 8C JD 3S 9D TD 7C" --keys "B AB B AB B B"\n'
        in replay(GAME, "--round", "4")[1]
    )
    assert "no finished round 9" in replay(GAME, "--round", "9")[2]


def test_a_stake_that_the_buttons_lack_has_no_command(replay):
    log = written_round("1:AH 0:6S 1:KC 0:5D", 45, 545, stake=30)
    assert "the buttons cannot play this round" in replay(log, "--round", "1")[1]


def unlike_each_other(rounds):
    """One round for each set of moves, with each list of legal ones behind A+B."""
    kinds = {frozenset((d.move, d.legal) for d in r.decisions if d.move > 1): r for r in rounds}
    return list(kinds.values())[:8]


@pytest.mark.parametrize("rules", ["", "bet=first,peek=no,double=9-11,decks=1"])
@pytest.mark.slow
def test_the_command_really_plays_the_round_again(rules, bitjack):
    for round_ in unlike_each_other(rounds_in(random_log(300, rules, bank=100))):
        command = play_command(round_)
        outcome = bitjack(*shlex.split(command)[1:])
        assert outcome.status == 0
        [again] = rounds_in(outcome.lines)
        assert [str(step) for step in again.steps] == [str(step) for step in round_.steps], command
        assert (again.stake, again.net, again.bank) == (round_.stake, round_.net, round_.bank)
