"""The words that the table and its players share: moves, phases and hand numbers."""

# What a player can do.
HIT = 0
STAND = 1
DOUBLE = 2
SPLIT = 3
SURRENDER = 4
INSURE = 5
DECLINE = 6  # no insurance, thank you

# Where a round has got to, in order.
BETTING = 0
INSURING = 1
PLAYING = 2
SHOWDOWN = 3  # the player has finished; the dealer plays, and then the round is settled
SETTLED = 4

DEALER = 0  # the dealer's hand; the player's are numbered from 1
NO_CARD = 255
BLACKJACK = 22  # a blackjack's score: it beats an ordinary 21
