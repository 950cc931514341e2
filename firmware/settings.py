"""What a build can choose. Edit a value here, or override it with an option of `bitjack`."""

from rules import DEFAULTS

RULES_TEXT = ""  # house rules, spelled as for --rules: "decks=2 soft=hit"
BANK = 500  # the bankroll when there is no save
STACK = b""  # the numbers of cards to deal first, for tests

COLUMN_OFFSET = 0  # an SH1106 shows its memory from column 2, an SSD1306 from column 0
MUTE = False
FULL = True  # False gives a V2 the lean edition of blackjack, which a V1 always has
RIDE = 0  # a ride number, such as 1234, to start on the offer of that ride

TABLE = 1  # the radio game's table number, until another is chosen on the board
TABLES = 9

VERSION = "0.3.0"

# Do not edit these: `bitjack` fills them in for each board.
RULES = DEFAULTS  # a byte for each rule
BOARD = "v2"
KIT_GAME = False  # True for any game but blackjack
DISPLAY = "either"  # a V1 is given a program for each, "oled" and "leds", and loads one of them
