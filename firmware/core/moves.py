"""The words that the table and its players share: moves, phases and hand numbers."""

# What a player can do.
HIT = 0
STAND = 1
DOUBLE = 2
SPLIT = 3
SURRENDER = 4
INSURE = 5
DECLINE = 6  # no insurance, thank you
HINT = 7  # HINT and BACK are not moves, but are offered in the same list
BACK = 8
NAMES = ("hit", "stand", "double", "split", "surrender", "insure", "decline", "hint", "back")
MORE = (SPLIT, DOUBLE, SURRENDER, HINT, BACK)  # the list that A+B opens during a hand

# Where a round has got to, in order.
BETTING = 0
INSURING = 1
PLAYING = 2
SHOWDOWN = 3  # the player has finished, and the dealer plays
SETTLING = 4
SETTLED = 5

DEALER = 0  # the dealer's hand; the player's are numbered from 1
NO_CARD = 255

# What Table.outcome() can give instead of a total. The negative ones always lose.
SURRENDERED = -2
BUSTED = -1
BLACKJACK = 22  # it beats an ordinary 21

BETS = (10, 20, 50, 100, 200)  # what the buttons offer; the table takes any multiple of 10
RESTAKE = 500  # for a player who has run out of chips
