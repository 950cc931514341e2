"""Everything that a build can choose. `bitjack` fills these in from its options."""

VERSION = "0.1.0"
BOARD = "v2"
FULL = True  # the full edition; False is the lean one, which fits a V1
DISPLAY = "either"  # a V1 is given a program for each, "oled" and "leds", and loads one of them

RULES = b"\x06\x4b\x11\x00\x0f\x00\x01\x04\x00\x01\x01\x00"  # rules.py names each byte
RULES_TEXT = (
    "decks=6 cut=75 dealer=17 soft=stand payout=3:2 double=any das=yes hands=4 "
    "resplit_aces=no surrender=yes peek=yes bet=before"
)
BANK = 500  # the bankroll when there is no save
STACK = b""  # cards to deal first, for tests

COLUMN_OFFSET = 0  # an SH1106 shows its memory from column 2, an SSD1306 from column 0
MUTE = False

TABLE = 1  # the radio game's table number, until another is chosen on the board
TABLES = 9
