"""The strategy lab: works out the best way to play, and plays millions of rounds to test ideas.

A user's own player returns one of the moves named here. `chart`, `chartfile` and `calculate` need
only the base install; simulating needs numba, and plotting needs matplotlib.
"""

from bitjack.game.loader import load

_moves = load("moves")

HIT: int = _moves.HIT
STAND: int = _moves.STAND
DOUBLE: int = _moves.DOUBLE
SPLIT: int = _moves.SPLIT
SURRENDER: int = _moves.SURRENDER
INSURE: int = _moves.INSURE
DECLINE: int = _moves.DECLINE

DEALER: int = _moves.DEALER
