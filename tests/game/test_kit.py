"""The kit, the examples, and a user's own game."""

import re
from collections import Counter
from itertools import combinations_with_replacement, groupby
from math import comb, prod

import pytest

from bitjack.build.gather import EXAMPLES
from bitjack.errors import UserError
from bitjack.source.loader import FIRMWARE
from bitjack.testing import Game
from host_sim.board import Hardware
from host_sim.shim.api.microbit import Microbit
from support.examples import ROUNDS
from support.oled_text import OledText


def test_deck_demo_reads_out_its_hand(lean):
    game = lean("4S AH 2H JC KC", game="deck-demo")
    assert game.cards(2) == ["4 spades", "A hearts", "2 hearts", "J clubs", "K clubs"]
    tick = game.hardware.leds.rows()
    assert any(map(any, tick))
    game.answer("A")
    said = [line.removeprefix("scroll text=") for line in game.events("scroll")]
    assert said == ["16=4S.", "0=AH.", "1=2H.", "49=JC.", "51=KC."]
    assert game.hardware.leds.rows() == tick


def test_deck_demo_counts_hands_and_shuffles(lean):
    game = lean(game="deck-demo")
    game.answer("B " * 10)
    assert game.events("scroll")[-2:] == ["scroll text=10X1", "scroll text=11X2"]
    assert game.text(5) == "HANDS 11 SHUFFLES 2"


def test_higher_lower(lean):
    game = lean("5H 9S 2D 2C KH", game="higher-lower")
    game.answer("B A B")
    assert game.text(0) == "STREAK 2 BEST 2"
    game.answer("A")
    assert game.text(0) == "STREAK 0 BEST 2"
    assert game.cards(2) == ["K hearts", "back back"]


def test_the_program_in_the_guide(lean, tmp_path):
    guide = (FIRMWARE.parent / "docs" / "your-own-game.md").read_text(encoding="utf-8")
    path = tmp_path / "war.py"
    path.write_text(re.search(r"```python\n(.*?)```", guide, re.DOTALL)[1])
    game = lean("KH 4S", game=str(path))
    game.answer("A")
    assert game.cards(2) == ["K hearts", "4 spades"]
    assert game.text(5) == "A WINS"


def test_a_program_called_main_with_a_module_of_its_own(lean, tmp_path):
    program = "from main import Deck\nimport helper\nhelper.ask(Deck(2).size)\n"
    (tmp_path / "main.py").write_text(program, encoding="utf-16", newline="\r\n")
    (tmp_path / "helper.py").write_text("def ask(n):\n    print('ask size=%d' % n)\n")
    assert lean(game=str(tmp_path / "main.py")).asked == "ask size=104"


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "there is no game"),
        ({"mine.py": "import kit\ndef ("}, "mine.py, line 2"),
        ({"mine.py": "import kit, draw", "draw.py": ""}, "draw.py has the name of one of"),
        ({"mine.py": "#" * 300_000}, "over the limit"),
    ],
)
def test_a_program_that_cannot_be_used_names_the_cause(lean, tmp_path, files, cause):
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    with pytest.raises(UserError, match=cause):
        lean(game=str(tmp_path / "mine.py"))


@pytest.fixture
def own(lean, tmp_path):
    """Runs a few lines that use the kit, as far as their first question."""

    def start(source, **options):
        imports = "import draw, kit, row, scores\nkit.connect()\n"
        (tmp_path / "mine.py").write_text(f"{imports}{source}\nkit.ask('end')\n", encoding="utf-8")
        return lean(game=str(tmp_path / "mine.py"), **options)

    return start


def without_oled():
    return Hardware.create(oled=False, seed=1)


def leds_over(game, ms):
    """Each picture that the LEDs show in turn, spelt as for Image()."""
    seen = []
    for _ in range(ms // 50):
        game.run(50)
        seen.append(":".join("".join(map(str, row)) for row in game.hardware.leds.rows()))
    return [picture for picture, _ in groupby(seen)]


def card_colours(game, page, count=5):
    """Whether each card in a row is mostly light, or dark."""
    columns = game.columns(page + 1)
    slots = [columns[x : x + 25] for x in range(1, 126, 25)][:count]
    return ["light" if sum(map(int.bit_count, slot)) > 80 else "dark" for slot in slots]


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        ('"Video poker"', "VIDEO POKER"),
        ('"a=b <c> [&*;@^_]"', "A=B <C> [&*;@^_]"),
        ('"é€😀\\n~{`", "ß!"', "□" * 7 + " □!"),
        ('"K♥ ♠♦♣"', "K♥ ♠♦♣"),
        ("12, -3.5", "12 -3.5"),
        ('"é" * 500', "□" * 21),
    ],
)
def test_text_takes_anything(own, arguments, shown):
    game = own(f"draw.text(3, {arguments})")
    assert game.text(3) == shown


def test_the_right_hand_text_ends_at_the_edge_whatever_it_is_made_of(own):
    game = own('draw.text(0, "é", "é!")\ndraw.text(1, "E", "E!")')
    assert game.columns(0)[-7:] == game.columns(1)[-7:] != bytes(7)


def test_a_card_on_the_leds_is_its_rank_and_its_suit_by_turns(own):
    game = own("kit.show_card(22)", hardware=without_oled())
    ten, spade = "90999:90909:90909:90909:90999", "00900:09990:99999:99999:00900"
    assert leds_over(game, 2000) == [ten, spade, ten, spade]


def test_every_card_looks_different_on_the_leds(own):
    game = own("for card in list(range(53)) + [255]:\n    kit.show_card(card)\n    kit.ask('next')")
    looks = set()
    for _ in range(54):
        looks.add(frozenset(leds_over(game, 1100)))
        game.answer("A")
    assert len(looks) == 54


def test_a_question_with_a_time_limit(own):
    game = own("for _ in range(2):\n    print('got', kit.ask('quick', 1000))")
    asked = game.board.now_ms
    assert game.wait_for("got") == "got 0"
    assert 980 <= game.board.now_ms - asked <= 1030
    game.answer("B")
    assert game.events("got")[-1] == "got 2"


@pytest.mark.parametrize(("first", "winner"), [("A", 1), ("B", 2), ("AB", 3), ("", 0)])
def test_the_first_button_down_wins_a_race(own, first, winner):
    game = own("print('got', kit.first_press('race', 50))")
    game.hardware.buttons.hold(first)
    game.run(100)
    game.press("AB")
    assert game.events("got") == [f"got {winner}"]


def test_a_race_ends_though_the_clock_goes_back_to_0(own, monkeypatch):
    uptime = Microbit.running_time
    monkeypatch.setattr(Microbit, "running_time", lambda board: (uptime(board) - 1500) % 2**30)
    game = own("print('got', kit.first_press('race', 2000))")
    game.run(2500)
    assert game.events("got") == ["got 0"]


def test_a_long_list_scrolls_and_goes_round(own):
    game = own("print('got', kit.choose('Pick', ['item %d' % n for n in range(7)]))")
    assert [game.text(page) for page in (0, 1, 2, 5)] == ["PICK", "> ITEM 0", "ITEM 1", "ITEM 4"]
    game.answer("A A A A A A")
    assert [game.text(page) for page in (1, 5)] == ["ITEM 2", "> ITEM 6"]
    game.answer("A A AB B")
    assert game.events("got") == ["got 1"]
    assert not any(game.hardware.oled.picture())


def test_words_scroll_only_without_an_oled_and_a_press_skips_them(own):
    source = "kit.ask('go')\nkit.say(2, 'Well played')\nprint('said')"
    game = own(source)
    game.press("A")
    assert (game.events("said"), game.text(2)) == (["said"], "WELL PLAYED")
    game = own(source, hardware=without_oled())
    game.press("A")
    assert len(leds_over(game, 2000)) > 10 and not game.events("said")
    assert game.answer("B") == "ask what=end"


@pytest.mark.parametrize("full", [False, True])
def test_cards_in_a_row_are_marked_labelled_and_selected(own, full):
    game = own(
        "hand = [0, 14, 28, 42, 53]\nrow.show(2, hand, [1, 4])\n"
        "row.label(1, ['', 'Held'] + [''] * 3)\n"
        "for _ in range(2):\n    print('got', row.select(5, hand))",
        full=full,
    )
    assert card_colours(game, 2) == ["light", "dark", "light", "light", "dark"]
    assert {x // 25 for x, column in enumerate(game.columns(1)) if column} == {1}
    game.answer("A A")
    assert {x // 25 for x, column in enumerate(game.columns(5)) if column} == {2}
    game.answer("B AB")
    assert game.events("got") == ["got 2", "got None"]
    assert not any(game.columns(5))


@pytest.mark.parametrize("full", [False, True])
def test_a_row_holds_any_number_of_cards_up_to_sixteen(own, full):
    game = own(
        "for n in range(17):\n    row.show(0, [255] * (n > 0) + list(range(n - 1)))\n"
        "    row.label(3, ['long word'] * n)\n    kit.ask('next')",
        full=full,
    )
    for count in range(17):
        assert sum(lit for lit, _ in groupby(game.columns(0), bool)) == count
        game.answer("A")


def test_a_v2_has_the_full_editions_faces(own):
    game = own("row.show(0, [0, 25, 255])", full=True)
    assert OledText(game.hardware).hand(0) == "AH KS ??"


@pytest.mark.parametrize(("mute", "notes"), [(False, 4), (True, 0)])
def test_a_tune_plays_unless_muted(own, mute, notes):
    game = own("kit.play(kit.WIN)", mute=mute)
    game.run(1000)
    assert game.hardware.speaker.notes_started == notes


def test_each_game_has_a_high_score_that_only_rises(own):
    calls = "[('a b', 5), ('c', 9), ('a b', 3), ('a b', 7), ('c',), ('d',)]"
    game = own(f"print('got', [scores.best(*call) for call in {calls}])", files={"save0": b"mine"})
    game.restart()
    assert game.events("got") == ["got [5, 9, 5, 7, 9, 0]", "got [7, 9, 7, 7, 9, 0]"]
    files = game.board.read_files()
    assert (sorted(files), files["save0"]) == (["best0", "best1", "save0"], b"mine")


@pytest.mark.parametrize("damaged", [b"", b"30", b"30 a", b"30 a 2", b"30 a 21 b 1", b"\xff\xff"])
@pytest.mark.parametrize("good", ["best0", "best1"])
def test_a_power_cut_while_saving_costs_only_the_newest_high_score(own, good, damaged):
    files = {"best0": damaged, "best1": damaged, good: b"21 a 11 b 10"}
    game = own("print('got', scores.best('a'), scores.best('b', 12))", files=files)
    assert game.events("got") == ["got 11 12"]
    assert game.board.read_files()[good] == b"21 a 11 b 10"


def test_the_reference_lists_the_whole_kit():
    page = (FIRMWARE.parent / "docs" / "kit.md").read_text(encoding="utf-8")
    calls = re.findall(r'(?m)^def (\w+).*\n +"""', (FIRMWARE / "kit" / "kit.py").read_text())
    assert [call for call in calls if f"`kit.{call}(" not in page] == []


@pytest.mark.parametrize(
    ("stack", "keys", "result", "message"),
    [
        ("6H TS 4D 5C KD 9S", "A B", "you=19 dealer=25 wins=1", "YOU WIN!"),
        ("6H TS 4D KC", "A", "you=24 dealer=6 wins=0", "BUST!"),
        ("AH AS 6D 6C", "B", "you=17 dealer=17 wins=0", "A TIE"),
        ("TH AS 6D 9C KC", "AB A B", "you=16 dealer=20 wins=0", "YOU LOSE"),
    ],
)
def test_twenty_one(lean, stack, keys, result, message):
    game = lean(stack, game="twenty-one")
    assert game.answer(keys) == "ask what=again"
    assert (game.events("result"), game.text(7)) == ([f"result {result}"], f"{message} B:AGAIN")


def test_poker_judges_hands_as_often_as_they_should_come():
    """Every set of ranks, weighed by the ways to give it suits, against the well-known counts."""
    poker = {}
    source = (EXAMPLES / "poker.py").read_text()
    exec(source[source.index("ACE, JACK") : source.index("def show")], poker)
    found = Counter()
    for ranks in combinations_with_replacement(range(13), 5):
        flushes = 4 * (len(set(ranks)) == 5)
        ways = prod(comb(4, count) for count in Counter(ranks).values())
        mixed = [rank + 13 * (place % 4) for place, rank in enumerate(ranks)]
        found[poker["judge"](mixed)[0]] += ways - flushes
        found[poker["judge"](list(ranks))[0]] += flushes
    counts = [found[name] for name, _ in poker["PAY_TABLE"]]
    assert counts == [4, 36, 624, 3744, 5108, 10200, 54912, 123552, 337920]


def test_poker_holds_draws_pays_and_remembers(lean):
    game = lean("AH KS TC JD 4H QS", game="poker")
    game.answer("B A B A B A B A B B")
    assert card_colours(game, 2) == ["dark"] * 4 + ["light"]
    game.answer("AB")
    assert (game.text(0), game.text(6)) == ("CHIPS 23 BEST 23", "STRAIGHT +4")
    game.answer("A")
    assert game.text(1) == "> ROYAL FLUSH 250"
    game.restart()
    assert game.text(0) == "CHIPS 19 BEST 23"


def test_snap(lean):
    game = lean("7H 7S 2C 9D 3H 3S 5H 5S", game="snap")
    game.answer("B")
    game.wait_for("ask")
    game.answer("A A AB")  # a snap, a slip and a dead heat
    game.answer("B")
    game.wait_for("ask")
    game.answer("A")
    assert game.events("point") == [
        "point to=A a=1 b=0",
        "point to=B a=1 b=1",
        "point to=A a=2 b=1",
        "point to=B a=2 b=2",
    ]
    assert game.answer("B") == "ask what=again"
    assert game.text(6) == "A WINS 3-2"


@pytest.mark.parametrize("oled", [True, False], ids=["oled", "leds"])
@pytest.mark.slow
@pytest.mark.parametrize("engine", ["v1", "v2"])
@pytest.mark.parametrize("example", ROUNDS)
def test_an_example_plays_from_its_hex(example, engine, oled):
    if (example, engine, oled) == ("eights", "v2", False):
        pytest.skip("its scrolling takes long to emulate, and the shim plays it")
    stack, keys, line = ROUNDS[example]
    with Game(example, stack, engine=engine, oled=oled) as game:
        game.answer(keys)
        assert line in game.lines
        assert game.board.free_heap() >= 1000
        assert (game.hardware.speaker.notes_started > 0) == (engine == "v2" and example != "eights")
