"""Saves, rides, high scores and `flash`'s copies mean what they meant when they were stored."""

import shutil
from pathlib import Path
from zlib import crc32

import pytest

from released.promise import HERE, events, expected
from support.full import FullGame
from support.slow import ENGINES

SAVES, RIDES = expected("saves"), expected("rides")
RECORDS = "0.2.0/saves/ride_records"


def files_in(folder):
    """What the first board in a data folder holds."""
    return {path.name: path.read_bytes() for path in Path(folder).glob("*/board1/*")}


def banks(log):
    return {int(offer["bank"]) for offer in events(log, "offer") if "bank" in offer}


@pytest.fixture
def start():
    """Starts a V2 that holds these files."""
    games = []

    def start(files, **options):
        games.append(FullGame(files=files, **options))
        return games[-1]

    yield start
    for game in games:
        game.board.close()
    assert not any(game.events("Traceback") for game in games)


def take_up_the_ride(game):
    """The `ride` line. A paused ride has to be asked for."""
    if not game.events("ride"):
        game.answer("L B")
    return game.last("ride")


def leave_the_ride(game):
    if game.events("rideover"):  # it had the last fare already, and so has won
        assert game.last("rideover")["end"] == "won"
        game.answer("A")
    else:
        game.menu(*["perks"] * (game.last("ask")["what"] == "move"), "pause")


def assert_is_the_player_of(save, game):
    then = SAVES[save]
    assert game.last("offer")["bank"] == then["bank"]
    game.answer("AB")
    for item in ("table", "coach", "sound"):
        game.scroll_to(item)
        assert game.last("offer")["value"] == then[item]
    game.answer("AB")
    figures = game.statistics() | {"shuffles": then["statistics"]["shuffles"]}  # a start shuffles
    assert then["statistics"].items() <= figures.items()


@pytest.mark.parametrize("save", [save for save in SAVES if save not in RIDES])
def test_a_save_has_its_chips_choices_and_statistics(start, save):
    rules = "decks=2" if save.endswith("custom") else ""  # as that board was built
    assert_is_the_player_of(save, start(files_in(HERE / save), rules=rules, oled=False))


@pytest.mark.parametrize("save", RIDES)
def test_a_ride_goes_on_from_where_it_was(start, save):
    game, then = start(files_in(HERE / save), oled=False), RIDES[save]
    assert then["ride"].items() <= take_up_the_ride(game).items()
    if "first_card" in then and not game.events("rideover"):
        assert game.events("ridecard")[0].endswith(then["first_card"])
    if "offer" in then:
        assert then["offer"].items() <= game.last("offer").items()
    leave_the_ride(game)
    assert_is_the_player_of(save, game)


def test_routes_stay_open_and_keep_their_best_scores(start):
    game = start(files_in(HERE / RECORDS))
    game.answer("L")
    screens = {}
    while route := game.last("offer").get("route"):
        screens[route] = game.screen
        game.answer("AB")
    assert screens.keys() >= {"1", "2", "3"}
    assert screens["1"].says("1290") and screens["2"].says("1835")


@pytest.mark.slow
@pytest.mark.parametrize("save", ["0.1.0/saves/v2", "0.2.0/saves/ride_last_leg"])
def test_a_v1_keeps_what_only_a_v2_uses(bitjack, start, save):
    shutil.copytree(HERE / save, "data")
    played = bitjack('play --engine v1 --stack "TH TS KC KD" --keys "B B" --data-dir data')
    assert events(played, "result")[0]["net"] == "0"
    game = start(files_in("data"), oled=False)
    if save in RIDES:
        assert RIDES[save]["ride"].items() <= take_up_the_ride(game).items()
        leave_the_ride(game)
    assert_is_the_player_of(save, game)


@pytest.mark.slow
def test_the_real_runtime_takes_up_a_ride(bitjack):
    save = "0.2.0/saves/ride_last_leg"
    shutil.copytree(HERE / save, "data")
    [ride] = events(bitjack('play --engine v2 --keys "" --data-dir data'), "ride")
    assert RIDES[save]["ride"].items() <= ride.items()


@pytest.mark.parametrize(("damaged", "bank"), [("save0", 570), ("save1", 550)])
def test_either_file_of_a_save_stands_in_for_the_other(start, damaged, bank):
    files = files_in(HERE / "0.1.0/saves/v1") | {damaged: b"12345 1 99 7"}
    assert start(files, oled=False).last("offer")["bank"] == str(bank)


def test_the_default_data_folder_is_found(bitjack):
    shutil.copytree(HERE / "0.1.0/saves/v2", "share/bitjack")
    assert banks(bitjack("play --seconds 6")) == {550}


def test_the_radio_game_finds_its_chips_and_its_table(bitjack):
    shutil.copytree(HERE / "0.1.0/saves/radio", "data")
    played = bitjack('play --game radio --seed 1 --keys "" --data-dir data')
    assert banks(played) == {520} and events(played, "table")[0]["number"] == "3"


def test_each_board_finds_its_own_folder(bitjack):
    shutil.copytree(HERE / "0.1.0/saves/two_boards", "data")
    lines = bitjack("play --game radio --boards 2 --seconds 5 --seed 1 --data-dir data").split("\n")
    for number, bank in ((1, 490), (2, 480)):
        own = "\n".join(line[4:] for line in lines if line.startswith(f"[{number}] "))
        assert banks(own) == {bank}


def store_for(program, files):
    """A program's folder is named after its whole path."""
    path = Path(program).resolve()
    shutil.copytree(HERE / files, f"data/{path.stem}-{crc32(bytes(path)):08x}")


@pytest.mark.parametrize("command", ["run counter.py", "play --game counter.py"])
def test_a_users_program_finds_its_files(bitjack, command):
    store_for("counter.py", "0.1.0/saves/counter")
    assert "runs 2" in bitjack(f"{command} --seconds 1 --data-dir data").splitlines()


@pytest.mark.parametrize("engine", ENGINES)
def test_a_game_finds_its_high_scores(bitjack, engine):
    store_for("high.py", "0.2.0/saves/high_scores")
    played = bitjack(f'play --game high.py --engine {engine} --keys "" --data-dir data')
    assert "kit 35 12" in played.splitlines()


def test_flash_lists_the_copies_that_it_kept(bitjack):
    shutil.copytree(HERE / "0.2.0/flash", "share/bitjack/flash")
    first, second, third, *_ = bitjack("flash --saves").splitlines()
    assert "board-045413" in first and "570 chips" in first
    assert all(words in second for words in ("470 chips", "high scores", "may not have got back"))
    assert "no id" in third and "high scores" in third
