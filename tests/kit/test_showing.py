"""Long rows, cards at a place, numbers, and an OLED that rests or comes and goes."""

import pytest

from bitjack.testing import Crashed
from support.slow import ENGINES, V2

IDLE_MS = 120_000


@pytest.mark.parametrize("engine", ENGINES)
def test_a_long_row_scrolls_with_its_labels_and_marks(play, engine):
    game = play(
        """
        hand = list(range(20))
        row.label(0, list("ABCDEFGHIJKLMNOPQRST"))
        row.show(1, hand, [19])
        kit.ask("look")
        print("chose place=%d" % row.select(4, hand, [19]))
        """,
        engine=engine,
    )

    def letters():
        return game.text(0).replace(" ", "")

    end = [game.columns(page) for page in range(4)]
    assert letters() == "EFGHIJKLMNOPQRST"
    game.answer("A")
    assert letters() == "ABCDEFGHIJKLMNOP" and game.columns(1) != end[1]
    assert game.text(4) == ("^" if engine == "v1" else "^ >")
    game.answer("A " * 10)
    assert letters() == "CDEFGHIJKLMNOPQR"
    assert game.text(4) == ("^" if engine == "v1" else "< ^ >")
    game.answer("A " * 9)
    assert [game.columns(page) for page in range(4)] == end
    assert any(game.columns(4)[-8:])
    game.answer("B")
    assert game.last("chose") == {"place": "19"}


@pytest.mark.parametrize("engine", ENGINES)
def test_a_card_at_a_place_leaves_the_rest_of_the_screen(play, engine):
    game = play(
        """
        draw.text(2, "Pile")
        for page, x, card in ((2, 113, 12), (7, 0, 255), (0, 40, 0), (1, 40, 13)):
            draw.card(page, x, card)
        kit.ask("look")
        draw.card(1, 40, None)
        draw.card(2, 113, 12, True)
        """,
        engine=engine,
    )

    def lit(page):
        return [x for x, column in enumerate(game.columns(page)) if column and x > 25]

    assert (lit(0), lit(3)) == (list(range(40, 55)), list(range(113, 128)))
    assert lit(2) == lit(0) + lit(3) and game.text(2).startswith("PILE")
    assert game.columns(0)[40:47] == game.columns(1)[40:47] != game.columns(2)[113:120]  # aces
    assert game.columns(0)[47:55] != game.columns(1)[47:55]
    game.answer("A")
    assert (lit(1), game.text(2)) == ([], "PILE")
    assert sum(game.columns(3)[114:127]) < sum(game.columns(0)[41:54]) and lit(3)


@pytest.mark.parametrize("place", ["0, 114", "0, -1", "8, 0"])
def test_a_card_off_the_screen_is_an_error_at_the_users_line(play, place):
    with pytest.raises(Crashed, match=r"off the screen.*mine.py, line 3"):
        play(f"draw.card({place}, 0)")


def test_any_number_shows_on_the_leds_until_the_next(play):
    game = play("for n in (0, 7, 23, 32, -5, 1000, 1):\n    kit.show_number(n)\n    kit.ask('on')")
    films = []
    for _ in range(7):
        game.run(5000)
        films.append(frozenset((game.run(40), game.led_image())[1] for _ in range(80)))
        game.answer("A")
    assert [len(film) == 1 for film in films] == [True, True, False, False, False, False, True]
    assert len(set(films)) == 7


def test_an_idle_oled_goes_dark_and_the_press_that_lights_it_does_nothing_else(play):
    game = play("draw.text(0, 'Hi')\nprint('got press=%d' % kit.ask('go'))")
    game.run(IDLE_MS - 1000)
    assert game.text(0) == "HI"
    game.run(5000)
    assert not any(game.hardware.oled.picture())
    game.hardware.plug_oled(False)
    game.hardware.plug_oled(True)
    game.press("A", rest_ms=500)
    assert game.text(0) == "HI" and not game.events("got")
    game.answer("B")
    assert game.last("got") == {"press": "2"}


def test_with_no_oled_to_light_a_late_press_counts(play):
    game = play("print('got press=%d' % kit.ask('go'))", oled=False)
    game.run(IDLE_MS + 5000)
    game.answer("A")
    assert game.last("got") == {"press": "1"}


@pytest.mark.parametrize("engine", ["shim", V2])
@pytest.mark.parametrize("question", ["kit.ask('go')", "kit.first_press('go', 60000)"])
def test_a_v2_gives_an_oled_the_whole_picture_within_a_second(play, engine, question):
    source = "draw.text(0, 'Hi')\nrow.show(1, [0, 1])\ndraw.card(5, 9, 3)\n" + question
    picture = play(source).hardware.oled.picture()
    game = play(source, engine=engine, oled=False)
    for unplugged_ms in (700, 0, 2000):
        game.run(unplugged_ms)
        game.hardware.plug_oled(True)
        game.run(1000)
        assert game.hardware.oled.picture() == picture
        game.hardware.plug_oled(False)
