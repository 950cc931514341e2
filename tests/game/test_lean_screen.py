"""The lean edition's OLED, read back from its pixels."""


def test_a_round(lean):
    game = lean("AH 6S 7C KD TD")
    assert game.text(7) == "A:BET B:DEAL"
    game.answer("A B")
    assert [game.text(page) for page in (0, 3, 7)] == [
        "DEALER 6 $500",
        "YOU SOFT 18 BET 20",
        "A:HIT B:STAND AB:MORE",
    ]
    assert game.cards(1) == ["6 spades", "back back"]
    assert game.cards(4) == ["A hearts", "7 clubs"]
    game.answer("B")
    assert game.cards(1) == ["6 spades", "K diamonds", "ten diamonds"]
    assert [game.text(page) for page in (0, 6)] == ["DEALER BUST 26 $520", "WIN +20"]


def test_four_hands(lean):
    game = lean("8H 6 8S T 8D 8C 2 3 4 5C")
    game.answer("B AB B AB B AB B B B B")
    assert game.text(6) == "10 11 12 13"
    assert game.text(3) == "#4 13 BET 40"
    assert game.cards(4) == ["8 clubs", "5 clubs"]


def test_a_long_bankroll_keeps_clear_of_the_dealers_total(lean):
    game = lean("T 6 7 K T", bank=100_000)
    game.answer("B B")
    assert game.text(0) == "DLR BUST 26 $100010"


def test_when_idle_it_goes_dark_and_the_press_that_lights_it_does_nothing_else(lean):
    game = lean("T 6 2 T 5")
    game.answer("B")
    picture = game.hardware.oled.picture()
    game.run(121_000)
    assert not any(game.hardware.oled.picture())
    game.press("A")
    assert game.hardware.oled.picture() == picture
    assert game.lines[-3:] == ["ask what=move", "screen lit=0", "screen lit=1"]
    game.answer("A")
    assert game.text(3) == "YOU 17 BET 10"


def test_eleven_cards(lean):
    game = lean("2S 6 2S T 2S 2S 2S 2S AD AD AD AD AD")
    game.answer("B" + " A" * 9)
    assert game.cards(4) == ["2 spades"] * 6 + ["A diamonds"] * 5


def test_no_hole_card_is_drawn_when_there_is_none(lean):
    game = lean("T 6S 2", "peek=no")
    game.answer("B")
    assert game.cards(1) == ["6 spades"]


def test_only_the_pages_that_change_are_sent(lean):
    game = lean()
    before = game.hardware.i2c.bytes_written
    game.answer("A")
    assert 128 < game.hardware.i2c.bytes_written - before < 2 * 128


def test_on_a_v2_the_leds_echo_the_total_and_then_the_result(lean):
    game = lean("T 6 2 T 7 T", display="either")
    seen = []
    for key in "BAB":
        game.answer(key)
        seen.append(game.leds())
    assert seen == ["12", "19", "win"]


def test_the_ace_of_hearts_is_drawn_although_its_number_is_0(lean):
    game = lean("2S 6 3S T AH AH")
    game.answer("B A A")
    assert game.cards(4) == ["2 spades", "3 spades", "A hearts", "A hearts"]
