import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bitjack.log.caption import caption as caption_of
from bitjack.log.events import Event, parse_line
from bitjack.log.state import GameState
from bitjack.play.programs import GameSource
from bitjack.play.simulated_board import SimulatedBoard
from bitjack.source.cards import parse_cards
from bitjack.source.settings import Settings
from host_sim.board import Hardware
from host_sim.driver import Driver
from host_sim.terminal.widgets import fold

START = "boot game=blackjack board=v2; offer stake=10 bank=500; ask what=bet"


def caption(log):
    """`1:AH` is short for a card line."""
    state = GameState()
    for line in log.split("; "):
        for part in line.split() if line[0].isdigit() else [line]:
            event = "card to={} card={}".format(*part.split(":")) if part[0].isdigit() else part
            state.read(parse_line(event))
    return [" | ".join(phrases) for phrases in caption_of(state)]


def test_the_first_prompt():
    assert caption(START)[1] == "Bank 500 | Bet 10 | A next bet  B deal  A+B menu"
    assert "menu" not in caption(START.replace("v2", "v1"))[1]


def test_a_soft_hand_against_a_hole_card():
    assert caption(f"{START}; bet stake=20; 1:AH 0:6S 1:7C; ask what=move") == [
        "Dealer 6♠ ?? | You A♥ 7♣ soft 18",
        "Bank 500 | Bet 20 | A hit  B stand  A+B more",
    ]


def test_without_the_peek_there_is_no_hole_card():
    assert caption(f"{START}; rules peek=no; 1:2H 0:6S 1:7C")[0] == "Dealer 6♠ | You 2♥ 7♣ = 9"


def test_a_resplit_follows_the_turn_and_21_is_no_blackjack():
    split = "act hand=1 move=split"
    log = f"{START}; 1:TH 0:6S 1:KC; {split}; 1:QD; {split}; 1:AH 2:5S"
    assert caption(log)[0] == (
        "Dealer 6♠ ?? | Hand 1: 10♥ A♥ soft 21 | ▶ Hand 2: K♣ 5♠ = 15 | Hand 3: Q♦"
    )


def test_the_last_round_stays_until_the_next_begins():
    log = f"{START}; 1:AH 0:6S 1:KC 0:9D; result net=15 bank=515; offer stake=20; ask what=bet"
    assert caption(log)[0] == "Dealer 6♠ 9♦ = 15 | You A♥ K♣ blackjack"
    assert caption(log)[1].startswith("Bank 515 | Bet 20 | Won 15")
    assert caption(f"{log}; bet stake=20; 1:2H")[0] == "You 2♥"


def test_a_card_dealt_before_the_bet_is_kept():
    log = f"{START}; result net=-10 bank=490; 1:5H; ask what=bet; bet stake=10; 0:9D 1:5C"
    assert caption(log)[0] == "Dealer 9♦ ?? | You 5♥ 5♣ = 10"


def test_a_list_names_its_item():
    log = f"{START}; offer move=double; ask what=more"
    assert caption(log)[1].endswith("Double?  A next  B choose  A+B back")


def test_doubles_splits_and_insurance_add_to_what_is_at_stake():
    log = f"{START}; bet stake=20; 1:8H 0:AS 1:8C; act move=insure; act move=split; 1:3D"
    assert caption(f"{log}; act move=double")[1] == "Bank 500 | Bet 60 | Insurance 10"


def test_a_hint_lasts_until_the_move_and_a_correction_until_the_next():
    log = f"{START}; bet stake=10; 1:2H 0:6S 1:TC; hint move=stand; ask what=move"
    assert "Hint: stand" in caption(log)[1]
    assert "Hint" not in caption(f"{log}; act move=hit")[1]
    log += "; mistake move=hit best=stand; act move=hit; 1:2D; ask what=move"
    assert "Best was stand" in caption(log)[1]
    assert "Best" not in caption(f"{log}; act move=stand")[1]


def test_a_sleeping_board_says_so():
    assert caption(f"{START}; sleep after=120")[1].endswith("Asleep: any button wakes it")
    assert caption(f"{START}; sleep after=120; ask what=bet") == caption(START)


def test_a_radio_seat_says_who_it_is_waiting_for():
    log = "boot game=radio board=v2; table seat=2 players=3; bet stake=10; wait for=bets"
    assert caption(log)[1] == "Seat 2, 3 playing | Bet 10 | Waiting for the others to bet"
    assert caption(f"{log}; 1:2H; void reason=gone") == [
        "No cards yet",
        "Seat 2, 3 playing | Bet 10 | Round void",
    ]


def test_the_caption_follows_the_real_game_through_its_menu():
    game = GameSource.read(Settings(stack=parse_cards("9H 6S TC KD 2D", 6)))
    with SimulatedBoard(lambda: game, "shim", Hardware.create(seed=1), saves=None) as board:
        driver = Driver(board)
        driver.wait_for("ask")

        def after(keys):
            driver.answer(keys)
            return [" | ".join(phrases) for phrases in board.caption()]

        table = after("B B")
        assert table[0] == "Dealer 6♠ K♦ 2♦ = 18 | You 9♥ 10♣ = 19"
        assert after("AB") == ["Menu ▶ Ride", "A next  B choose  A+B back"]
        assert after("A B")[0] == "Menu ▶ Coach: On"
        assert after("A A B") == ["Statistics ▶ Rounds: 1", "A next  A+B back"]
        assert after("AB A B")[0] == "Autoplay ▶ Dealer: 17"
        driver.answer("A A A")
        driver.press("B", rest_ms=200)
        assert board.caption()[1] == ["A or B stop"]
        assert after("A")[1] == "A again  B done"
        assert after("B AB AB") == table
        assert after("AB A A B A")[0] == "Tables ▶ One deck"
        assert after("B") == ["No cards yet", "Bank 510 | Bet 10 | A next bet  B deal  A+B menu"]


def test_other_programs_have_no_caption():
    assert caption("boot game=snap; 1:AH; ask what=move") == []


WORDS = st.sampled_from(["card", "card", "card", "act", "result", "bet", "ask", "offer", "void"])
VALUES = st.fixed_dictionaries(
    {},
    optional={
        "to": st.sampled_from(["0", "1", "2", "4", "9", "x"]),
        "card": st.sampled_from(["KH", "AS", "??"]),
        "move": st.just("split"),
        "stake": st.sampled_from(["10", "²", "9" * 5000]),
        "what": st.sampled_from(["more", "again", "stats"]),
        "net": st.sampled_from(["", "-", "5"]),
    },
)


@settings(derandomize=True, max_examples=40, deadline=None, database=None)
@given(st.lists(st.tuples(WORDS, VALUES, st.integers(1, 40)), max_size=12))
def test_no_log_however_odd_breaks_it(events):
    state = GameState()
    state.read(Event("boot", {"game": "blackjack"}))
    for word, values, times in events:
        for _ in range(times):
            state.read(Event(word, values))
        assert len(caption_of(state)) == 2


def test_a_result_is_not_taken_for_that_of_the_next_bet():
    log = f"{START}; bet stake=10; 1:2H; result net=-10 bank=490; offer stake=10; ask what=bet"
    assert caption(log)[1].startswith("Bank 490 | Bet 10 | Lost 10 |")
    assert "Bet 20 | Last round: lost 10 |" in caption(f"{log}; offer stake=20; ask what=bet")[1]
    assert caption(f"{log}; newplayer bank=500; offer stake=10; ask what=bet") == caption(START)


def test_rules_that_are_said_again_leave_a_first_card_on_show():
    assert caption(f"{START}; rules bet=first; 1:5H; rules bet=first; bet stake=10")[0] == "You 5♥"


def kit_caption(game, keys, stack="", oled=True):
    game = GameSource.read(Settings(game=str(game), stack=parse_cards(stack, 1)))
    with SimulatedBoard(lambda: game, "shim", Hardware.create(oled, seed=1), saves=None) as board:
        driver = Driver(board)
        driver.wait_for("ask")
        driver.answer(keys)
        return [" | ".join(phrases) for phrases in board.caption()]


@pytest.mark.parametrize("oled", [True, False])
def test_a_kit_game_can_be_played_by_its_caption(oled):
    screen, leds = kit_caption("poker", "B A", "AH TS 3C 9D KH", oled)
    assert "Chips 19" in screen and "[A♥] 10♠ 3♣ 9♦ K♥" in screen and "B:Hold" in screen
    assert leds == "LEDs: 10♠"


def test_so_can_a_game_of_ones_own(tmp_path):
    (path := tmp_path / "mine.py").write_text(
        "import draw, kit\nfrom microbit import *\n"
        "draw.text(0, 'Old')\ndraw.text(0, 'Pile', right=3)\n"
        "draw.card(2, 40, 1)\ndraw.card(2, 0, draw.FACE_DOWN)\ndraw.card(4, 0, 5)\n"
        "draw.card(4, 0, None)\ndisplay.show(Image.HAPPY)\nkit.ask('go')\n"
    )
    assert kit_caption(path, "") == ["Pile | 3 | ?? | 2♥", "LEDs: happy"]


def test_long_captions_fold_between_phrases():
    assert fold(["one two", "three", "four five"], 16) == "one two | three\nfour five"
    assert fold(["A hit  B stand  A+B more"], 18) == "A hit  B stand\nA+B more"
