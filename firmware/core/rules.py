"""A table's house rules are twelve bytes. These name the bytes: `rules[DECKS]` is 6."""

DECKS = 0
CUT = 1  # reshuffle between rounds once this percentage is dealt
DEALER_STANDS = 2  # on this total
HITS_SOFT = 3  # 1 if the dealer hits when that total is soft
PAYOUT = 4  # what a blackjack wins for each 10 chips: 15, 12 or 10
DOUBLE_FROM = 5  # doubling takes a total from here to 11; 0 allows any total, and so 12 allows none
DOUBLE_AFTER_SPLIT = 6
MOST_HANDS = 7
RESPLIT_ACES = 8
MAY_SURRENDER = 9
PEEK = 10  # 1 if the dealer takes a hole card, and checks it for a blackjack at once
BET_ON_FIRST = 11  # 1 if you see your first card before you bet
