"""The bet sizes in firmware/core/moves.py, checked before they reach a board."""

from bitjack.errors import UserError
from bitjack.source.loader import error_in, load_afresh

MOST_BETS = 7  # piles of chips side by side on the OLED
MOST_LONG_BETS = 6  # the same, if a bet has four digits
LARGEST_BET = 3000  # a radio packet has 16 bits for a round's gain, which can be over 8 bets


def read_bets() -> tuple[int, ...]:
    moves = load_afresh("moves")
    bets = getattr(moves, "BETS", None)
    if not isinstance(bets, (tuple, list)) or not bets:
        raise bad_bets("write BETS like (10, 20, 50), or like (10,) for a single bet")
    for bet in bets:
        if type(bet) is not int or not 0 < bet <= LARGEST_BET or bet % 10:
            raise bad_bets(f"a bet of {bet!r} cannot work: use tens, from 10 to {LARGEST_BET}")
    if list(bets) != sorted(set(bets)):
        raise bad_bets("list the bets from the smallest to the largest, each once")
    most = MOST_BETS if bets[-1] < 1000 else MOST_LONG_BETS
    if len(bets) > most:
        raise bad_bets(f"{len(bets)} bets do not fit on the OLED: keep at most {most}")
    if bets[0] > moves.RESTAKE:
        raise bad_bets(f"RESTAKE gives {moves.RESTAKE} chips, too few to bet: lower the first bet")
    return tuple(bets)


def bad_bets(problem: str) -> UserError:
    return error_in("moves", "BETS", problem)
