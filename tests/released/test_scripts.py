"""`--keys` scripts play the same rounds, from nothing or from a released save."""

import shutil
from zlib import crc32

import pytest

from released.promise import HERE, assert_same_log, events, expected, read_save

SCRIPTS = expected("scripts")
BANK, SHUFFLES, RELEASED_PLACES = 2, 12, 18  # in a save, after its check value


def cases(wanted):
    return [
        pytest.param(name, marks=[pytest.mark.slow] if script.get("slow") else [])
        for name, script in SCRIPTS.items()
        if wanted(script)
    ]


def contents(folder):
    """Without the sequence number and the shuffles, which depend on when a save is written."""
    numbers = read_save(folder) + [0] * RELEASED_PLACES
    return numbers[BANK:SHUFFLES] + numbers[SHUFFLES + 1 : RELEASED_PLACES]


@pytest.mark.parametrize("name", cases(lambda script: True))
def test_a_script_gives_its_log_and_its_save(bitjack, name):
    script = SCRIPTS[name]
    if "reads" in script:
        shutil.copytree(HERE / "saves" / script["reads"], "data")
    assert_same_log(bitjack(script["command"]), (HERE / "logs" / f"{name}.log").read_text())
    if "writes" in script:
        kept = HERE / "saves" / script["writes"]
        [board] = kept.glob("*/board1")
        assert contents("data" / board.relative_to(kept)) == contents(board)


@pytest.mark.parametrize("damaged", ["save0", "save1"])
def test_either_save_stands_in_for_the_other(bitjack, tmp_path, damaged):
    shutil.copytree(HERE / "saves" / "v1", "data")
    board = tmp_path / "data" / "blackjack" / "board1"
    (board / damaged).unlink()
    bank = read_save(board)[BANK]
    (board / damaged).write_text("12345 1 99 7")
    assert banks(bitjack('play --keys "" --data-dir data')) == [bank]


def test_the_default_data_folder_is_found(bitjack):
    shutil.copytree(HERE / "saves" / "v2", "share/bitjack")
    bank = read_save("share/bitjack/blackjack/board1")[BANK]
    assert banks(bitjack("play --seconds 6")) == [bank]


def test_each_board_finds_its_own_folder(bitjack):
    shutil.copytree(HERE / "saves" / "two_boards", "data")
    lines = bitjack("play --game radio --boards 2 --seconds 5 --seed 1 --data-dir data").split("\n")
    for number in (1, 2):
        own = "\n".join(line[4:] for line in lines if line.startswith(f"[{number}] "))
        assert set(banks(own)) == {read_save(f"data/radio/board{number}")[BANK]}


@pytest.mark.parametrize("command", ["run counter.py", "play --game counter.py"])
def test_a_users_program_finds_its_files(bitjack, tmp_path, command):
    path = (tmp_path / "counter.py").resolve()
    folder = tmp_path / "data" / f"counter-{crc32(bytes(path)):08x}"
    shutil.copytree(HERE / "saves" / "counter", folder)
    assert "runs 2" in bitjack(f"{command} --seconds 1 --data-dir data").splitlines()


def banks(log):
    return [int(pairs["bank"]) for _, pairs in events(log) if "bank" in pairs]
