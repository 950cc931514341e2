"""`bitjack play` without its interface."""

import sys

import pytest
from PIL import Image

from bitjack.play.programs import GameSource
from bitjack.play.simulated_board import SimulatedBoard
from bitjack.source.settings import Settings
from host_sim.board import Hardware
from host_sim.colours import OLED_LIT
from host_sim.driver import Driver
from support.slow import ENGINES

WIN = ("--stack", "9H 6S TC KD 8D", "--keys", "B B")
STORY = [
    "bet round=1 stake=10",
    "card to=1 card=9H",
    "card to=0 card=6S",
    "card to=1 card=TC",
    "ask what=move",
    "act hand=1 move=stand",
    "card to=0 card=KD",
    "card to=0 card=8D",
    "result round=1 net=10 bank=510",
    "ask what=bet",
]


def story(outcome):
    assert (outcome.status, outcome.err) == (0, "")
    lines = outcome.lines[outcome.lines.index("ask what=bet") + 1 :]
    return [line for line in lines if line.split()[0] in ("bet", "card", "ask", "act", "result")]


def test_keys_answer_each_ask_and_the_run_ends_at_the_next(bitjack):
    outcome = bitjack("play", *WIN)
    assert story(outcome) == STORY
    assert outcome.lines[-1] == "ask what=bet"


def test_no_keys_stop_at_the_first_ask(bitjack):
    outcome = bitjack("play", "--keys", "", "--no-oled", "--rules", "decks=1,cut=0", "--bank", 70)
    assert story(outcome) == []
    assert all(word in " ".join(outcome.lines) for word in ("oled=no", "decks=1", "bank=70"))


@pytest.mark.slow
def test_the_bankroll_moves_from_engine_to_engine(bitjack, tmp_path):
    for engine, bank in (("shim", 510), ("v1", 520), ("v2", 530), ("shim", 540)):
        outcome = bitjack("play", *WIN, "--engine", engine, "--data-dir", tmp_path / "data")
        assert story(outcome) == [line.replace("510", str(bank)) for line in STORY]


@pytest.mark.parametrize("engine", ENGINES)
def test_blackjack_needs_no_controls_but_the_buttons(engine):
    game = GameSource.read(Settings())
    with SimulatedBoard(lambda: game, engine, Hardware.create(seed=1), saves=None) as board:
        driver = Driver(board)
        driver.wait_for("ask")
        driver.answer("B")
        assert board.hardware.inputs.shown() == []


def test_a_seed_repeats_a_game_and_each_board_gets_its_own(bitjack):
    def cards(seed):
        lines = bitjack("play", "--seed", seed, "--boards", 2, "--keys", "B").lines
        return [[line[4:] for line in lines if line.startswith(f"[{n}] card")] for n in (1, 2)]

    first, second = cards(7)
    assert first and first != second
    assert cards(7) == [first, second]
    assert first not in cards(8) and second not in cards(8)


@pytest.mark.parametrize(
    "option", [("--keys", "B B"), ("--stack", "AH"), ("--seed", 0), ("--bank", 500)]
)
def test_a_rigged_run_leaves_the_users_folder_alone(bitjack, home, option):
    assert bitjack("play", "--seconds", 20, *option).status == 0
    assert not list(home.iterdir())


def test_an_ordinary_run_finds_its_save_in_the_users_folder(bitjack, home):
    bitjack("play", "--seconds", 0)
    (game,) = home.rglob("blackjack")
    bitjack("play", *WIN, "--data-dir", game.parent)
    assert "offer stake=10 bank=510" in bitjack("play", "--seconds", 5).lines
    assert "offer stake=10 bank=500" in bitjack("play", "--keys", "").lines


@pytest.mark.parametrize("panel", ["ssd1306", "sh1106"])
def test_the_screenshot_shows_the_table(bitjack, tmp_path, panel):
    bitjack("play", *WIN[:2], "--keys", "B", "--panel", panel, "--screenshot", tmp_path / "a.png")
    picture = Image.open(tmp_path / "a.png")
    counts = {colour: count for count, colour in picture.getcolors(100_000)}
    assert 500 < counts[OLED_LIT] / 16 < 3500  # noise would light half of the 8,192 pixels


@pytest.mark.slow
def test_a_recording_leaves_time_to_think(bitjack, tmp_path):
    def length_ms(*options):
        assert story(bitjack("play", *WIN, "--record", tmp_path / "a.gif", *options)) == STORY
        recording = Image.open(tmp_path / "a.gif")
        return sum(
            recording.seek(n) or recording.info["duration"] for n in range(recording.n_frames)
        )

    assert length_ms() - length_ms("--pause", 0) == pytest.approx(2000, abs=100)


@pytest.mark.parametrize(("line", "words"), [("1 // 0", "by zero"), ("f'{1}'", "no f-strings")])
def test_a_crash_names_the_users_own_main(bitjack, script, line, words):
    path = script(f"from main import Deck\n{line}", "main.py")
    assert bitjack("play", "--game", path, "--seconds", 1).refused(words, "(main.py, line 3)")


def test_another_game_runs_on_the_same_kit(bitjack):
    outcome = bitjack("play", "--game", "deck-demo", "--stack", "4S", "--keys", "A")
    assert outcome.status == 0
    assert any("16=4S" in line for line in outcome.lines)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ([], ["no terminal", "--keys"]),
        (["--keys", "B C"], ["no key 'C'"]),
        (["--keys", "2:A"], ["2:A", "--boards is 1"]),
        (["--keys", "", "--game", "rummy"], ["no game 'rummy'"]),
        (["--keys", "", "--stack", "1X"], ["no card"]),
        (["--keys", "B B", "--seconds", "0.1"], ["more --seconds"]),
        (["--keys", "", "--stack", "AH " * 7], ["AH", "6"]),
        (["--keys", "", "--rules", "colour=red"], ["colour"]),
        (["--keys", "", "--rules", "decks=9"], ["decks", "8"]),
        (["--keys", "", "--bank", "5"], ["--bank", "out of range"]),
        (["--seconds", "nan"], ["--seconds", "0 to 86400"]),
        (["--seconds", "-1"], ["--seconds"]),
        (["--boards", "0"], ["--boards", "1 to 8"]),
        (["--loss", "30"], ["--loss", "0 to 1"]),
        (["--engine", "v3"], ["--engine"]),
        (["--data-dir", ""], ["--data-dir", "empty"]),
    ],
)
def test_a_mistake_gets_one_line(bitjack, options, words):
    assert bitjack("play", *options).refused(*words)


@pytest.mark.parametrize(
    ("option", "name", "words"),
    [
        ("--data-dir", "notes.txt/data", "--data-dir"),
        ("--screenshot", "missing/a.png", "cannot write"),
        ("--screenshot", "notes.txt", ".png"),
        ("--record", "notes.txt/a.gif", "cannot write"),
    ],
)
def test_a_bad_place_to_write_is_refused_before_play(bitjack, tmp_path, option, name, words):
    (tmp_path / "notes.txt").write_text("precious")
    outcome = bitjack("play", *WIN, option, tmp_path / name)
    assert outcome.refused(words) and not outcome.lines
    assert (tmp_path / "notes.txt").read_text() == "precious"


def test_a_missing_emulator_is_explained_and_the_shim_needs_none(bitjack, monkeypatch):
    monkeypatch.setitem(sys.modules, "unicorn", None)
    assert bitjack("play", *WIN, "--engine", "v2").refused("unicorn", "pip install", "[emulator]")
    assert story(bitjack("play", *WIN)) == STORY


def test_a_crash_inside_the_kit_names_the_users_line(bitjack, tmp_path):
    (tmp_path / "mine.py").write_text("import cards\ndef show():\n    cards.name('x')\nshow()")
    status, _, err = bitjack("play", "--game", tmp_path / "mine.py", "--keys", "A")
    assert status == 1 and "(mine.py, line 3, which calls cards.py, line" in err


def test_a_game_of_ones_own_can_be_dealt_jokers(bitjack, tmp_path):
    (tmp_path / "mine.py").write_text(
        "import cards\nfrom main import Deck\ndeck = Deck(jokers=True)\ndeck.shuffle()\n"
        "print([cards.name(deck.draw()) for _ in range(3)])"
    )
    line = ["--game", tmp_path / "mine.py", "--stack", "jk 2H JK", "--keys", "1s"]
    assert "['JK', '2H', 'JK']" in bitjack("play", *line).out
